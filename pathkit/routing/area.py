"""Movement ranges: every cell that a unit can get to, and how."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pathkit.buffers import view
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.routing import harvest
from pathkit.routing.asking import View
from pathkit.routing.grid_path import GridPath
from pathkit.routing.plan import field_plan
from pathkit.routing.query import Query
from pathkit.routing.results import no_path
from pathkit.routing.router import router_of
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status

NO_COST = np.zeros(1)


def reachable(
    grid: Grid, start: Numbers, max_cost: float | None = None, *, ignore: Ignore = ()
) -> "Area":
    """The cells that can be reached from `start` for at most `max_cost`.

    >>> list(reachable(Grid.from_text("..3.."), (1, 0), max_cost=3))
    [(1, 0), (0, 0), (2, 0)]
    """
    router = router_of(grid)
    plan = field_plan(grid._movement, max_cost, is_reversed=False)
    node = np.array([grid._lattice.node_of("start", start)], np.intc)
    with View(grid, ignore).held():
        query = router.take_query()
        query.flood(view(node), view(NO_COST), plan)
        query.advance(MOST_EXPANSIONS)
        area = Area(grid, query)
        router.recycle(query)
    return area


class Area:
    """What `reachable` returns: a collection of cells, cheapest first. Edits do not change it."""

    def __init__(self, grid: Grid, query: Query) -> None:
        self._grid = grid
        self._nodes, self._costs, self._parents = harvest.by_record(query)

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
        mask.ravel()[self._nodes] = True
        mask.flags.writeable = False
        return mask

    def cost_to(self, cell: Numbers) -> float:
        """Infinite outside the area."""
        place = self._places.get(self._grid._lattice.node_of("cell", cell))
        return math.inf if place is None else float(self._costs[place])

    def path_to(self, cell: Numbers) -> GridPath:
        """The cheapest way to a cell. Outside the area it is empty, and "unreachable"."""
        place = self._places.get(self._grid._lattice.node_of("cell", cell), -1)
        if place < 0:
            return no_path(Status.UNREACHABLE if self else Status.START_BLOCKED)
        cost, nodes = self._costs.item(place), []
        while place >= 0:
            nodes.append(self._nodes.item(place))
            place = self._parents.item(place)
        return router_of(self._grid).path_along(nodes[::-1], cost)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self._nodes.tolist(), range(len(self)), strict=True))

    def __contains__(self, cell: Numbers) -> bool:
        return self._grid._lattice.find_node("cell", cell) in self._places

    def __iter__(self) -> Iterator[Cell]:
        order = np.argsort(self._costs, kind="stable")
        return map(self._grid._lattice.cell_of, self._nodes[order].tolist())

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<Area of {len(self)} cells>"
