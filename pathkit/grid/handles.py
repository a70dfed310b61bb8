"""The public handles by which a game moves and removes its obstacles and links."""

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
    """Checks the cells of an obstacle, and copies them."""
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
    """Something that blocks cells or makes them dearer for a while: a crate, a door, a unit.

    `Grid.add_obstacle` returns it. It does not overwrite the cells' own costs, so those apply
    again when it moves or is removed. A query can overlook it, with `ignore=`.

    >>> grid = Grid(4, 1)
    >>> crate = grid.add_obstacle((1, 0))
    >>> crate.move_to([(2, 0), (3, 0)])
    >>> print(grid)
    ..##
    >>> crate.remove()
    >>> grid.walkable((2, 0))
    True
    """

    _editor: Editor
    _key: int

    @property
    def cells(self) -> list[Cell]:
        """The (x, y) cells that it covers.

        Raises:
            ArgumentError: It has been removed.
        """
        return [self._editor.lattice.cell_of(node) for node in self._cover().nodes]

    @property
    def cost(self) -> float:
        """The least that it costs to enter its cells; inf if it blocks them.

        Raises:
            ArgumentError: It has been removed.
        """
        return self._cover().cost

    def move_to(self, where: Where) -> None:
        """Moves it to other cells, in one edit.

        Args:
            where: An (x, y) cell, a sequence of cells, or a bool mask of the grid's shape. An
                empty list takes it off the map until the next move.

        Raises:
            OutOfBoundsError: A cell is off the grid. The obstacle stays where it was.
            ArgumentError: It has been removed.
        """
        with self._editor.lock:
            self._editor.set_obstacle(self._key, cover_of(where, self.cost, self._editor))

    def remove(self) -> None:
        """Removes it from the grid for good. A second call does nothing."""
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
    """A step between two cells that need not be neighbours: a portal, a stair or a ladder.

    `Grid.add_link` returns it. To change one, remove it and add another.
    """

    _editor: Editor
    _key: int
    _passage: Passage

    @property
    def a(self) -> Cell:
        """The (x, y) cell that it leads from."""
        return self._editor.lattice.cell_of(self._passage.source)

    @property
    def b(self) -> Cell:
        """The (x, y) cell that it leads to."""
        return self._editor.lattice.cell_of(self._passage.target)

    @property
    def cost(self) -> float:
        """The whole cost of the step. The cost of the cell entered is not added."""
        return self._passage.cost

    @property
    def one_way(self) -> bool:
        """Whether it leads only from `a` to `b`, and not back."""
        return self._passage.one_way

    def remove(self) -> None:
        """Removes it from the grid for good. A second call does nothing."""
        self._editor.set_link(self._key, None)

    def __repr__(self) -> str:
        return f"<Link {self.a} {'->' if self.one_way else '<->'} {self.b}, cost {self.cost:g}>"


type Ignore = Obstacle | Iterable[Obstacle]
