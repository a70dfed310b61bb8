"""Every edit goes through here: into the layers, and on to the tables of each kind of unit."""

import weakref
from array import array
from collections.abc import Callable
from threading import RLock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import Ints, view
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Geometry
from pathkit.grid.lattice import Lattice
from pathkit.grid.layers import Layers

MOST_TERRAINS = 255
LAST_KEY = 2**31 - 1  # Compiled code stores keys as C ints.


class Cover(NamedTuple):
    """The cells that an obstacle stands on, and its cost."""

    nodes: array[int]
    cost: float


class Passage(NamedTuple):
    """A link, from one node to another."""

    source: int
    target: int
    cost: float
    one_way: bool


class Editor:
    """The map that a grid shares with its `for_unit` grids. Callers have checked the arguments.

    Obstacles and links are known by their keys. Each edit happens entirely or not at all.
    """

    def __init__(self, geometry: Geometry, own_costs: NDArray[Any], walls: NDArray[Any]) -> None:
        self.geometry = geometry
        self.lattice = Lattice(geometry, None)
        self.layers = Layers(view(own_costs.ravel()), view(walls.ravel().view(np.uint8)))
        self.lock = RLock()
        self._followers: list[weakref.ref[Any]] = []
        self.obstacles: dict[int, Cover] = {}
        self.links: dict[int, Passage] = {}
        self.terrains: dict[str, int] = {}
        self._last_key = 0
        self.version = 0
        """Changes with every edit, even one that no table shows."""

    def __reduce__(self) -> tuple[Any, ...]:
        layers = self.layers
        with self.lock:
            arrays = layers.own_costs, layers.walls, layers.terrains, layers.barred
            own_costs, walls, terrains, barred = map(np.array, arrays)
            records = dict(self.terrains), dict(self.obstacles), dict(self.links), self._last_key
        return Editor, (self.geometry, own_costs, walls), (terrains, barred, *records)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        terrains, barred, self.terrains, self.obstacles, self.links, self._last_key = state
        np.asarray(self.layers.terrains)[:] = terrains
        np.asarray(self.layers.barred)[:] = barred
        self.layers.has_barriers = bool(barred.any())
        self._relist()

    def add_follower(self, core: object) -> None:
        """Keeps a `GridCore` up to date for as long as something else holds it."""
        self._followers = [*(each for each in self._followers if each()), weakref.ref(core)]

    def set_walls(self, nodes: Ints, wall: bool) -> None:
        self._edit(nodes, self.layers.set_walls, (nodes, wall), may_ease=not wall)

    def set_own_costs(self, nodes: Ints, cost: float) -> None:
        self._edit(nodes, self.layers.set_own_costs, (nodes, cost))

    def set_terrain(self, nodes: Ints, name: object) -> None:
        number = 0 if name is None else self.terrain_number(name)
        self._edit(nodes, self.layers.set_terrain, (nodes, number))

    def terrain_number(self, name: object) -> int:
        """The number that stands for a terrain in the layers. A new name gets the next one."""
        key = terrain_key(name)
        with self.lock:
            if key not in self.terrains and len(self.terrains) == MOST_TERRAINS:
                raise ArgumentError(f"a grid can have at most {MOST_TERRAINS} terrain names")
            return self.terrains.setdefault(key, len(self.terrains) + 1)

    def set_barred(
        self, node: int, other: int, direction: int, barred: bool, one_way: bool
    ) -> None:
        """Stops or allows the step from `node` to `other`, and unless `one_way` the step back."""
        sides = [(node, direction)] if one_way else [(node, direction), (other, direction ^ 4)]

        def write() -> None:
            for side in sides:
                self.layers.set_barred(*side, barred)

        with self.lock:
            if any(self.layers.barred[each] >> side & 1 != barred for each, side in sides):
                ends = memoryview(array("i", (node, other)))
                self._edit(ends, write, (), always=True, may_ease=not barred)

    def new_key(self) -> int:
        """A key that no obstacle or link has."""
        with self.lock:
            key = self._last_key % LAST_KEY + 1
            while key in self.obstacles or key in self.links:
                key = key % LAST_KEY + 1
            self._last_key = key
            return key

    def set_obstacle(self, key: int, cover: Cover | None) -> None:
        """Adds or moves an obstacle, or with None removes it."""
        with self.lock:
            if parts := [each.nodes for each in (cover, self.obstacles.get(key)) if each]:
                self._edit(memoryview(sum(parts, array("i"))), self._write_obstacle, (key, cover))

    def set_link(self, key: int, passage: Passage | None) -> None:
        """Adds a link, or with None removes it."""
        with self.lock:
            if link := passage or self.links.get(key):
                ends = memoryview(array("i", (link.source, link.target)))
                self._edit(ends, self._write_link, (key, passage), always=True)

    def _edit(
        self,
        nodes: Ints,
        write: Callable[..., None],
        arguments: tuple[Any, ...],
        always: bool = False,
        may_ease: bool = True,
    ) -> None:
        """Writes a change to the layers, and updates every table at these nodes.

        If Ctrl-C lands part of the way through, the edit is completed before the exception goes
        on. So calling `write` twice must leave the records as calling it once does.
        """
        with self.lock:
            cores = [core for follower in self._followers if (core := follower())]
            for core in cores:
                core.refuse_edit_in_callback()
            self.version += 1
            try:
                write(*arguments)
                for core in cores:
                    core.update(nodes, self.version, always, may_ease)
            except BaseException:
                write(*arguments)
                self._relist()
                for core in cores:
                    core.rebuild(self.version)
                raise

    def _write_obstacle(self, key: int, cover: Cover | None) -> None:
        if old := self.obstacles.get(key):
            self.layers.set_cover(memoryview(old.nodes), key, old.cost, False)
        if cover is None:
            self.obstacles.pop(key, None)
        else:
            self.obstacles[key] = cover
            self.layers.set_cover(memoryview(cover.nodes), key, cover.cost, True)

    def _write_link(self, key: int, passage: Passage | None) -> None:
        if passage is not None:
            self.links[key] = passage
            self.layers.set_link(*passage, True)
        elif key in self.links:
            self.layers.set_link(*self.links.pop(key), False)

    def _relist(self) -> None:
        """Fills the layers' lists of obstacles and links afresh, from the two dicts."""
        for lists in (self.layers.cover, self.layers.links, self.layers.backlinks):
            lists.clear()
        for key, cover in self.obstacles.items():
            self.layers.set_cover(memoryview(cover.nodes), key, cover.cost, True)
        for passage in self.links.values():
            self.layers.set_link(*passage, True)


def terrain_key(name: object) -> str:
    """A terrain's name as it is stored: in lower case, with no space round it."""
    if not isinstance(name, str) or not name.strip():
        raise ArgumentTypeError(f"a terrain is a name such as 'water', not {checks.show(name)}")
    return name.strip().casefold()
