"""Movement ranges: every cell that a unit can get to, and how."""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.buffers import view
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.routing.engine import dijkstra_map
from pathkit.routing.engine.view import View
from pathkit.routing.engine.workspace import router_of
from pathkit.routing.options import field_plan
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.results import no_path
from pathkit.search.path import Status

NO_COST = view(np.zeros(1))
# An area that grows past one cell in so many is worked out again, in arrays as large as the grid.
# One without a limit on its cost will most likely fill them.
WIDE_SHARE, WIDE_SHARE_WITHOUT_LIMIT = 8, 256
NEVER_WIDE = 2048


def reachable(
    grid: Grid, start: Numbers, max_cost: float | None = None, *, ignore: Ignore = ()
) -> Area:
    """The cells that can be reached from `start` for at most `max_cost`.

    >>> list(reachable(Grid.from_text("..3.."), (1, 0), max_cost=3))
    [(1, 0), (0, 0), (2, 0)]
    """
    router = router_of(grid)
    plan = field_plan(grid._movement, max_cost, is_reversed=False)
    node = memoryview(array("i", [grid._lattice.node_of("start", start)]))
    with View(grid, ignore).held():
        query = router.take_query()
        dijkstra_map.flood(query, node, NO_COST, plan)
        query.advance(_most_expansions(grid._lattice.size, plan.max_cost))
        if query.path is None:
            area: Area = WideArea(grid, *dijkstra_map.flood_all(query, node, NO_COST, plan))
        else:
            area = Area(grid, *dijkstra_map.by_record(query))
        router.recycle(query)
    return area


def _most_expansions(cells: int, max_cost: float) -> int:
    if max_cost == math.inf:
        return cells // WIDE_SHARE_WITHOUT_LIMIT
    return max(cells // WIDE_SHARE, NEVER_WIDE)


class Area:
    """What `reachable` returns: a collection of cells, cheapest first. Edits do not change it."""

    def __init__(
        self, grid: Grid, nodes: Sequence[int], costs: NDArray[Any], parents: NDArray[Any]
    ) -> None:
        """The arrays are indexed by place, and a parent is a place too."""
        self._grid = grid
        self._nodes, self._costs, self._parents = nodes, costs, parents

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """The cost of getting to each cell, by [y, x]; inf outside the area."""
        distances = np.full((self._grid.height, self._grid.width), math.inf)
        distances.ravel()[self._nodes] = self._costs
        distances.flags.writeable = False
        return distances

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """True for the cells of the area, by [y, x]."""
        mask = np.zeros((self._grid.height, self._grid.width), np.bool_)
        mask.ravel()[self._members()[0]] = True
        mask.flags.writeable = False
        return mask

    def cost_to(self, cell: Numbers) -> float:
        """Infinite outside the area."""
        place = self._place_of(self._grid._lattice.node_of("cell", cell))
        return math.inf if place < 0 else float(self._costs[place])

    def path_to(self, cell: Numbers) -> GridPath:
        """The cheapest way to a cell. Outside the area it is empty, and "unreachable"."""
        place = self._place_of(self._grid._lattice.node_of("cell", cell))
        if place < 0:
            return no_path(Status.UNREACHABLE if self else Status.START_BLOCKED)
        cost, nodes = self._costs.item(place), []
        while place >= 0:
            nodes.append(self._nodes[place])
            place = self._parents.item(place)
        return router_of(self._grid).path_along(nodes[::-1], cost)

    def _place_of(self, node: int) -> int:
        return self._places.get(node, -1)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self._nodes, range(len(self)), strict=True))

    def _members(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The nodes of the area, and their costs."""
        return np.asarray(self._nodes), self._costs

    def __contains__(self, cell: Numbers) -> bool:
        return self._place_of(self._grid._lattice.find_node("cell", cell)) >= 0

    def __iter__(self) -> Iterator[Cell]:
        nodes, costs = self._members()
        return map(self._grid._lattice.cell_of, nodes[np.argsort(costs, kind="stable")].tolist())

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<Area of {len(self)} cells>"


class WideArea(Area):
    """Every node has a place, which is its own number."""

    def __init__(self, grid: Grid, costs: NDArray[Any], parents: NDArray[Any]) -> None:
        super().__init__(grid, range(len(costs)), costs, parents)
        costs.flags.writeable = False
        self.distances = costs.reshape(grid.height, grid.width)

    def _place_of(self, node: int) -> int:
        return node if node >= 0 and self._costs.item(node) < math.inf else -1

    def _members(self) -> tuple[NDArray[Any], NDArray[Any]]:
        nodes = np.flatnonzero(self._costs < math.inf)
        return nodes, self._costs[nodes]

    @cached_property
    def _size(self) -> int:
        return int(np.count_nonzero(self._costs < math.inf))

    def __len__(self) -> int:
        return self._size
