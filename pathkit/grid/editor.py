"""Every edit goes through here: into the layers, and on to the table of each kind of unit."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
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
from pathkit.grid.table import CellTable

MOST_TERRAINS = 255


class Cover(NamedTuple):
    nodes: array[int]
    cost: float


class Passage(NamedTuple):
    source: int
    target: int
    cost: float
    one_way: bool


class Editor:
    """Arguments have been checked. Obstacles and links are known by their keys."""

    def __init__(self, geometry: Geometry, own_costs: NDArray[Any], walls: NDArray[Any]) -> None:
        self.geometry = geometry
        self.lattice = Lattice(geometry, None)
        self.layers = Layers(view(own_costs.ravel()), view(walls.ravel().view(np.uint8)))
        self.lock = RLock()
        self._tables: dict[int, list[CellTable]] = {}
        self.obstacles: dict[int, Cover] = {}
        self.links: dict[int, Passage] = {}
        self.terrains: dict[str, int] = {}
        self._lifted: set[int] = set()
        self._last_key = 0
        self._versions = count(1)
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
        for cover in self.obstacles.values():
            self._set_cover(cover, True)
        for passage in self.links.values():
            self._set_passage(passage, True)

    def set_walls(self, nodes: Ints, wall: bool) -> None:
        with self.lock:
            self.layers.set_walls(nodes, wall)
            self._settle(nodes, may_ease=not wall)

    def set_own_costs(self, nodes: Ints, cost: float) -> None:
        with self.lock:
            self.layers.set_own_costs(nodes, cost)
            self._settle(nodes)

    def set_terrain(self, nodes: Ints, name: object) -> None:
        with self.lock:
            self.layers.set_terrain(nodes, 0 if name is None else self.terrain_number(name))
            self._settle(nodes)

    def terrain_number(self, name: object) -> int:
        key = terrain_key(name)
        if key not in self.terrains and len(self.terrains) == MOST_TERRAINS:
            raise ArgumentError(f"a grid can have at most {MOST_TERRAINS} terrain names")
        return self.terrains.setdefault(key, len(self.terrains) + 1)

    def set_barred(
        self, node: int, other: int, direction: int, barred: bool, one_way: bool
    ) -> None:
        with self.lock:
            has_changed = self.layers.set_barred(node, direction, barred)
            if not one_way:
                has_changed |= self.layers.set_barred(other, direction ^ 4, barred)
            if has_changed:
                self._settle(
                    memoryview(array("i", (node, other))), always=True, may_ease=not barred
                )

    def new_key(self) -> int:
        with self.lock:
            self._last_key += 1
            return self._last_key

    def set_obstacle(self, key: int, cover: Cover | None) -> None:
        with self.lock:
            old = self.obstacles.get(key)
            # The new goes on before the old comes off, so cells under both never change.
            if cover is None:
                self.obstacles.pop(key, None)
            else:
                self.obstacles[key] = cover
            for each, present in ((cover, True), (old, False)):
                if each is not None and key not in self._lifted:
                    self._set_cover(each, present)

    def set_link(self, key: int, passage: Passage | None) -> None:
        with self.lock:
            if passage is not None:
                self.links[key] = passage
                self._set_passage(passage, True)
            elif key in self.links:
                self._set_passage(self.links.pop(key), False)

    @contextmanager
    def supposing(self, lifted: Iterable[int], added: Cover | None = None) -> Iterator[None]:
        """Holds the lock, with obstacles lifted or one added. Afterwards nothing has changed."""
        with self.lock:
            keys = {key for key in lifted if key not in self._lifted}
            versions = [(each, each.version) for each in self._all_tables()]
            own_version = self.version
            self._suppose(keys, added, True)
            supposed = self.version
            try:
                yield
            finally:
                is_unedited = supposed == self.version
                self._suppose(keys, added, False)
                if is_unedited:
                    self.version = own_version
                    for table, version in versions:
                        table.version = version

    def _suppose(self, keys: set[int], added: Cover | None, begins: bool) -> None:
        self._lifted ^= keys
        for key in filter(self.obstacles.__contains__, sorted(keys)):
            self._set_cover(self.obstacles[key], not begins)
        if added is not None:
            self._set_cover(added, begins)

    def _set_cover(self, cover: Cover, present: bool) -> None:
        nodes = memoryview(cover.nodes)
        self.layers.set_cover(nodes, cover.cost, present)
        self._settle(nodes, may_ease=not present)

    def _set_passage(self, passage: Passage, present: bool) -> None:
        ends = passage.source, passage.target
        for source, target in [ends] if passage.one_way else [ends, ends[::-1]]:
            for chains, node, other in (
                (self.layers.links, source, target),
                (self.layers.backlinks, target, source),
            ):
                (chains.add if present else chains.remove)(node, other, passage.cost)
        self._settle(memoryview(array("i", ends)), always=True)

    def _settle(self, nodes: Ints, always: bool = False, may_ease: bool = True) -> None:
        version = self.version = next(self._versions)
        for table in self._all_tables():
            table.settle(nodes, version, always, may_ease)

    def add_tables(self, tables: list[CellTable]) -> int:
        """They follow every edit from now on, in this order."""
        key = self.new_key()
        self._tables[key] = tables
        return key

    def drop_tables(self, key: int) -> None:
        """The garbage collector calls this from any thread, so it must not wait for the lock."""
        del self._tables[key]

    def _all_tables(self) -> list[CellTable]:
        return [table for tables in self._tables.copy().values() for table in tables]


def terrain_key(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ArgumentTypeError(f"a terrain is a name such as 'water', not {checks.show(name)}")
    return name.strip().casefold()
