"""Flow fields: the way to the nearest goal from every cell at once."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.grid.query_filter import QueryFilter
from pathkit.grid.where import Where, nodes_in
from pathkit.routing.dijkstra_map import COURAGE, DenseDijkstraMap
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.options import checked_within, flood_config
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.results import no_path
from pathkit.routing.router import Router, router_of
from pathkit.routing.spaces.goals import nodes_within
from pathkit.search.path import Status

MOST_COURAGE = 100


@checks.names_unknown_options
def flow_field(
    grid: Grid, goals: Where, max_cost: float | None = None, *, within: int = 0, ignore: Ignore = ()
) -> FlowField:
    """The cheapest way from every cell to any of the goals: a cell, cells or a bool mask.

    Args:
        grid: The grid to search. The field follows its edits.
        goals: An (x, y) cell, a sequence of cells, or a bool mask of the grid's shape.
        max_cost: Leaves out the cells from which the way costs more. A straight step into an
            ordinary cell costs 1.
        within: Every cell within so many steps of a goal counts as a goal.
        ignore: An obstacle or several to pass through.

    Returns:
        The field. A cell with no way has an infinite distance, and no next cell.

    Raises:
        OutOfBoundsError: A goal is off the grid.
        ArgumentTypeError: `goals` is a mapping. Goals cannot be given values.

    >>> flow_field(Grid.from_text("..5.#"), (0, 0)).distances
    array([[ 0.,  1.,  2.,  7., inf]])
    """
    router = router_of(grid)
    core, filter = router.core, router.filter_for(ignore)
    sources = nodes_within(core.table, nodes_in(goals, core.lattice), checked_within(within))
    config = flood_config(core.movement, max_cost, is_reversed=True)
    return FlowField(
        router, filter, lambda: DenseDijkstraMap(router.workspace_for(filter), config, sources)
    )


class FlowField:
    """What `flow_field` returns. It works itself out again when read after an edit."""

    def __init__(
        self, router: Router, filter: QueryFilter, begin: Callable[[], DenseDijkstraMap]
    ) -> None:
        self._router, self._lattice, self._filter = router, router.core.lattice, filter
        self._begin = begin
        self._version = -1
        self._directions: NDArray[np.intc] | None = None
        self._current()

    @property
    def stale(self) -> bool:
        """Whether the grid has changed, so that the next read will take a search."""
        with self._router.lock:
            return self._version != self._router.workspace.version(self._filter)

    @property
    def distances(self) -> NDArray[np.float64]:
        """The cost of the way from each cell, by [y, x]; inf where there is none. Read-only."""
        return self._current().distances.reshape(self._lattice.height, self._lattice.width)

    @property
    def directions(self) -> NDArray[np.intc]:
        """The (dx, dy) of each cell's next step, by [y, x]; (0, 0) where there is none.

        A step across a seam points off the grid, and one through a link at its far end.
        """
        with self._router.lock:
            next_nodes = self._current().next_nodes
            if self._directions is None:
                steps = np.zeros((self._lattice.height, self._lattice.width, 2), np.intc)
                self._lattice.steps_between(next_nodes.data, steps.ravel().data)
                steps.flags.writeable = False
                self._directions = steps
            return self._directions

    def next_cell(self, cell: Numbers) -> Cell | None:
        """The cell to step to from an (x, y) cell. None at a goal, and where there is no way.

        Raises:
            OutOfBoundsError: The cell is off the grid.
        """
        node = self._current().next_nodes.item(self._lattice.node_of("cell", cell))
        return self._lattice.cell_of(node) if node >= 0 else None

    def path_from(self, cell: Numbers) -> GridPath:
        """The whole way from an (x, y) cell to a goal.

        Returns:
            The path. With no way it is empty and falsy, and its `status` says why.

        Raises:
            OutOfBoundsError: The cell is off the grid.
        """
        nodes = [self._lattice.node_of("cell", cell)]
        with self._router.lock:
            field = self._current()
            workspace = self._router.workspace_for(self._filter)
            if field.distances[nodes[0]] == math.inf:
                return no_path(self._why_no_way(workspace, nodes[0]))
            while (node := field.next_nodes.item(nodes[-1])) >= 0:
                nodes.append(node)
            return workspace.path_along(nodes)

    def flee(self, courage: float = COURAGE) -> FlowField:
        """A field that leads away from the goals, to open space rather than the nearest corner.

        Args:
            courage: A cell is worth this times its distance from the goals, less the cost of
                getting there. The higher it is, the sooner the way leads past a goal to get away.

        Raises:
            ArgumentError: `courage` is not over 1 and at most 100.

        >>> flow_field(Grid(5, 1), (1, 0)).flee().next_cell((2, 0))
        (3, 0)
        """
        factor = checks.number("courage", courage)
        if not 1 < factor <= MOST_COURAGE:
            raise ArgumentError(
                f"courage must be over 1 and at most {MOST_COURAGE}, not {factor:g}"
            )
        return FlowField(self._router, self._filter, lambda: self._current().flee(factor))

    def _why_no_way(self, workspace: Workspace, node: int) -> Status:
        if not workspace.table.is_open(node):
            return Status.START_BLOCKED
        goals = self._map.sources
        if workspace.reachability.reachable_among(node, goals):
            return Status.LIMIT
        are_walls = len(goals) and np.isinf(np.asarray(workspace.table.costs)[goals]).all()
        return Status.GOAL_BLOCKED if are_walls else Status.UNREACHABLE

    def _current(self) -> DenseDijkstraMap:
        with self._router.lock:
            version = self._router.workspace.version(self._filter)
            if self._version != version:
                field = self._begin().finish()
                field.distances.flags.writeable = False
                self._map, self._directions, self._version = field, None, version
            return self._map
