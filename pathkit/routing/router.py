"""The way into routing, for the public queries and for agents. Each grid has one `Router`."""

import math
from array import array
from typing import Any

import cython

from pathkit import checks
from pathkit.buffers import IntList
from pathkit.grid import core as grid_core
from pathkit.grid.core import GridCore
from pathkit.grid.geometry import Cell
from pathkit.grid.query_filter import NO_FILTER, QueryFilter, ignoring
from pathkit.routing.config import SearchConfig
from pathkit.routing.dijkstra_map import DijkstraMap
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.index import Index
from pathkit.routing.options import Options, checked_config, flood_config
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.sliced_route import SlicedRoute

UNFILTERED = cython.declare(QueryFilter, NO_FILTER)
MOST_CONFIGS = 64
PLAIN_TYPES = frozenset((str, float, int, bool))
# A filter that differs from every overlay's by more obstacles than this gets one of its own, so
# that teams which each ignore their own members do not undo each other's work.
MOST_CHANGES = 32
MOST_OVERLAYS = 4


class Router:
    """Gives each query a workspace with its filter applied. Callers hold `lock`, except for `find`.

    A query with no filter reads the grid's own table. One with a filter reads an overlay: a
    workspace on a private twin of that table, which follows the grid's edits. So it has every
    fast path, and the grid is never written to. An overlay keeps its last filter, and the next
    query pays only for the obstacles in which its own differs.
    """

    def __init__(self, core: GridCore) -> None:
        self.core, self.lock = core, core.lock
        self.acquire, self.release = core.lock.acquire, core.lock.release
        self.workspace = Workspace(core)
        self.overlays: list[Workspace] = []
        self.default_config = SearchConfig(core.movement)
        self.configs: dict[Any, SearchConfig] = {}

    def find(
        self, start: object, goal: object, config: SearchConfig, filter: QueryFilter
    ) -> GridPath:
        self.acquire()  # Quicker than `with`. Compiled, Ctrl-C cannot land before the `try`.
        try:
            return self.workspace_for(filter).find(start, goal, config)
        finally:
            self.release()

    def workspace_for(self, filter: QueryFilter) -> Workspace:
        """A workspace with the filter applied. The next call may apply another filter to it."""
        overlay: Workspace
        if filter is UNFILTERED:
            return self.workspace
        for overlay in self.overlays:
            if overlay.core.filter is not None and overlay.core.filter.matches(filter):
                return overlay
        overlay = self._nearest_overlay(filter)
        overlay.core.set_filter(filter)
        return overlay

    def _nearest_overlay(self, filter: QueryFilter) -> Workspace:
        overlay: Workspace
        nearest: Workspace | None = None
        fewest: float = MOST_CHANGES if len(self.overlays) < MOST_OVERLAYS else math.inf
        for overlay in self.overlays:
            shown: QueryFilter = overlay.core.filter or UNFILTERED
            changes: cython.int = len(shown.ignored ^ filter.ignored)
            if changes <= fewest:
                nearest, fewest = overlay, changes
        if nearest is None:
            nearest = Workspace(self.core.twin())
            nearest.set_index(self.workspace.index)
            self.overlays.append(nearest)
        return nearest

    def set_index(self, index: Index | None) -> None:
        for workspace in (self.workspace, *self.overlays):
            workspace.set_index(index)

    def filter_for(self, ignore: Any) -> QueryFilter:
        is_default: cython.bint = type(ignore) is tuple and len(ignore) == 0
        return UNFILTERED if is_default else ignoring(ignore, self.core.editor)

    def parse(self, options: Any) -> tuple[SearchConfig, QueryFilter]:
        """Checks the keyword options of `find_path`, given as a dict that this may change."""
        checks.known_options(options, Options.__annotations__)
        filter = self.filter_for(options.pop("ignore", ()))
        return self.config_for(tuple(options), tuple(options.values())), filter

    def config_for(self, names: Any, values: Any) -> SearchConfig:
        """`checked_config`, cached unless an option is an object that could change."""
        flags: cython.int = 0  # True equals 1, so the key says which values are bools.
        is_plain: cython.bint = True
        for value in values:
            flags = 2 * flags + (type(value) is bool)
            is_plain &= value is None or type(value) in PLAIN_TYPES
        config = self.configs.get((names, values, flags)) if is_plain else None
        if config is None:
            config = checked_config(self.core.movement, **dict(zip(names, values, strict=True)))
            if is_plain:
                if len(self.configs) == MOST_CONFIGS:
                    self.configs.clear()
                self.configs[names, values, flags] = config
        return config

    # The rest is what agents use. These take node numbers, not cells, and no filter.

    def is_reachable(self, start: cython.int, goal: cython.int) -> cython.bint:
        return self.workspace.reachability.is_reachable(start, goal)

    def component_of(self, node: cython.int) -> cython.int:
        """A label that open nodes share if two-way steps join them. It holds until an edit."""
        return self.workspace.reachability.component_of(node)

    def nearest_reachable(
        self, start: cython.int, column: cython.int, row: cython.int
    ) -> list[int]:
        """The reachable nodes that tie for nearest to a place. A start of -1 reaches them all."""
        return self.workspace.reachability.nearest(start, column, row)

    def begin_route(self, start: int, goal: Cell) -> SlicedRoute:
        """The route to a cell, or as near to it as can be reached."""
        return SlicedRoute(self.workspace, start, goal, self.config_for(("partial",), (True,)))

    def begin_dijkstra_map(self, goals: IntList) -> DijkstraMap:
        """The ways from every cell to the nearest of some nodes."""
        config = flood_config(self.core.movement, None, is_reversed=True)
        return DijkstraMap(self.workspace, config, memoryview(array("i", goals)))


ROUTER = cython.declare(object, Router)


def router_of(grid: object) -> Router:
    """The router of what a caller gave as a grid. Anything but a `Grid` is an error."""
    router: Router = grid_core.attachment_of(grid, ROUTER)
    return router
