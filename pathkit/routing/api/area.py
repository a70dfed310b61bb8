"""Movement ranges: every cell that a unit can get to, and how."""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import view
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.routing.dijkstra_map import DenseDijkstraMap, DijkstraMap
from pathkit.routing.options import flood_config
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.results import no_path
from pathkit.routing.router import Router, router_of
from pathkit.search.path import Status

# An area that grows past one in so many of the grid's cells is worked out again, in dense arrays.
# One without a limit on its cost will most likely fill them, so it changes over sooner.
DENSE_SHARE, DENSE_SHARE_WITHOUT_LIMIT = 8, 256
NEVER_DENSE = 2048


@checks.names_unknown_options
def reachable(
    grid: Grid, start: Numbers, max_cost: float | None = None, *, ignore: Ignore = ()
) -> Area:
    """The cells that can be reached from `start` for at most `max_cost`.

    Args:
        grid: The grid to search.
        start: An (x, y) cell.
        max_cost: A unit's movement points: a straight step into an ordinary cell costs 1. The
            default is no limit.
        ignore: An obstacle or several to pass through, such as the unit's own body.

    Returns:
        The area, which includes the start. It is empty and falsy if the start is a wall.

    Raises:
        OutOfBoundsError: The start is off the grid.
        ArgumentError: `max_cost` is negative.

    >>> list(reachable(Grid.from_text("..3.."), (1, 0), max_cost=3))
    [(1, 0), (0, 0), (2, 0)]
    """
    router = router_of(grid)
    lattice, filter = router.core.lattice, router.filter_for(ignore)
    config = flood_config(router.core.movement, max_cost, is_reversed=False)
    source = memoryview(array("i", [lattice.node_of("start", start)]))
    with router.lock:
        workspace = router.workspace_for(filter)
        sparse = DijkstraMap(workspace, config, source)
        if sparse.advance(_most_expansions(lattice.size, config.max_cost)):
            nodes, costs, parents = sparse.records()
            return Area(router, view(nodes), costs, parents)
        del sparse  # This frees its scratch space for the next.
        dense = DenseDijkstraMap(workspace, config, source).finish()
        return DenseArea(router, dense.distances, dense.next_nodes)


def _most_expansions(cells: int, max_cost: float) -> int:
    if max_cost == math.inf:
        return cells // DENSE_SHARE_WITHOUT_LIMIT
    return max(cells // DENSE_SHARE, NEVER_DENSE)


class Area:
    """What `reachable` returns: a collection of cells, cheapest first. Edits do not change it.

    It supports `in`, `len` and iteration, all with (x, y) cells.
    """

    def __init__(
        self, router: Router, nodes: Sequence[int], costs: NDArray[Any], parents: NDArray[Any]
    ) -> None:
        """A node's place in `nodes` is its index in the arrays. A parent is a place, or -1."""
        self._router, self._lattice = router, router.core.lattice
        self._nodes, self._costs, self._parents = nodes, costs, parents

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """The cost of getting to each cell, by [y, x]; inf outside the area."""
        distances = np.full((self._lattice.height, self._lattice.width), math.inf)
        distances.ravel()[self._nodes] = self._costs
        distances.flags.writeable = False
        return distances

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """True for the cells of the area, by [y, x]."""
        mask = np.zeros((self._lattice.height, self._lattice.width), np.bool_)
        mask.ravel()[self._members()[0]] = True
        mask.flags.writeable = False
        return mask

    def cost_to(self, cell: Numbers) -> float:
        """The cost of getting to an (x, y) cell, or inf outside the area.

        Raises:
            OutOfBoundsError: The cell is off the grid.
        """
        place = self._place_of(self._lattice.node_of("cell", cell))
        return math.inf if place < 0 else float(self._costs[place])

    def path_to(self, cell: Numbers) -> GridPath:
        """The cheapest way from the start to an (x, y) cell.

        Returns:
            The path. For a cell outside the area it is empty and falsy, and "unreachable".

        Raises:
            OutOfBoundsError: The cell is off the grid.
        """
        place = self._place_of(self._lattice.node_of("cell", cell))
        if place < 0:
            return no_path(Status.UNREACHABLE if self else Status.START_BLOCKED)
        cost, nodes = self._costs.item(place), []
        while place >= 0:
            nodes.append(self._nodes[place])
            place = self._parents.item(place)
        with self._router.lock:
            return self._router.workspace.path_along(nodes[::-1], cost)

    def _place_of(self, node: int) -> int:
        return self._places.get(node, -1)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self._nodes, range(len(self)), strict=True))

    def _members(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The nodes of the area, and their costs."""
        return np.asarray(self._nodes), self._costs

    def __contains__(self, cell: Numbers) -> bool:
        return self._place_of(self._lattice.find_node("cell", cell)) >= 0

    def __iter__(self) -> Iterator[Cell]:
        nodes, costs = self._members()
        return map(self._lattice.cell_of, nodes[np.argsort(costs, kind="stable")].tolist())

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<Area of {len(self)} cells>"


class DenseArea(Area):
    """An area in arrays as large as the grid, in which each node's place is its own number."""

    def __init__(self, router: Router, costs: NDArray[Any], parents: NDArray[Any]) -> None:
        super().__init__(router, range(len(costs)), costs, parents)
        costs.flags.writeable = False
        self.distances = costs.reshape(self._lattice.height, self._lattice.width)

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
