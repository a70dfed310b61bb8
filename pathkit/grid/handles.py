"""Obstacles and links, as their owners hold them."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.arrays import GREATEST_COST
from pathkit.grid.editor import Cover, Editor, Passage
from pathkit.grid.geometry import Cell
from pathkit.grid.where import Where, nodes_in


def cover_of(where: Where, cost: float, editor: Editor) -> Cover:
    return Cover(array("i", nodes_in(where, editor.lattice).tobytes()), cost)


def passage_of(a: object, b: object, cost: object, one_way: object, editor: Editor) -> Passage:
    """Checks the arguments of `Grid.add_link`."""
    source, target = editor.lattice.node_of("a", a), editor.lattice.node_of("b", b)
    if source == target:
        raise ArgumentError(f"a link must join two cells, but both ends are {checks.show(a)}")
    if (cost := checks.not_negative("cost", cost)) > GREATEST_COST:
        raise ArgumentError(f"a link's cost must be at most {GREATEST_COST:g}, not {cost:g}")
    return Passage(source, target, cost, checks.flag("one_way", one_way))


@dataclass(frozen=True, repr=False, slots=True, weakref_slot=True)
class Obstacle:
    """Something that stands on cells. When it moves or goes, what lay under it comes back."""

    _editor: Editor
    _key: int

    @property
    def cells(self) -> list[Cell]:
        return [self._editor.lattice.cell_of(node) for node in self._cover().nodes]

    @property
    def cost(self) -> float:
        return self._cover().cost

    def move_to(self, where: Where) -> None:
        """Stands on these cells instead. With none, it is off the map for now."""
        with self._editor.lock:
            self._editor.set_obstacle(self._key, cover_of(where, self.cost, self._editor))

    def remove(self) -> None:
        """Takes it away for good. A second call does nothing."""
        self._editor.set_obstacle(self._key, None)

    def _cover(self) -> Cover:
        cover = self._editor.obstacles.get(self._key)
        if cover is None:
            raise ArgumentError("this obstacle has been removed; grid.add_obstacle makes another")
        return cover

    def __repr__(self) -> str:
        if self._key not in self._editor.obstacles:
            return "<Obstacle, removed>"
        return f"<Obstacle of cost {self.cost:g} on {checks.show(self.cells)}>"


@dataclass(frozen=True, repr=False)
class Link:
    """A portal or a stair from cell `a` to cell `b`."""

    _editor: Editor
    _key: int
    _passage: Passage

    @property
    def a(self) -> Cell:
        return self._editor.lattice.cell_of(self._passage.source)

    @property
    def b(self) -> Cell:
        return self._editor.lattice.cell_of(self._passage.target)

    @property
    def cost(self) -> float:
        return self._passage.cost

    @property
    def one_way(self) -> bool:
        return self._passage.one_way

    def remove(self) -> None:
        """Takes it away for good. A second call does nothing."""
        self._editor.set_link(self._key, None)

    def __repr__(self) -> str:
        return f"<Link {self.a} {'->' if self.one_way else '<->'} {self.b}, cost {self.cost:g}>"


type Ignore = Obstacle | Iterable[Obstacle]
