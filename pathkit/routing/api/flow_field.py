"""Flow fields: the way to the nearest goal from every cell at once."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import view
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.grid.where import Where
from pathkit.routing.api.goal_ring import nodes_around
from pathkit.routing.engine import dijkstra_map
from pathkit.routing.engine.view import View
from pathkit.routing.engine.workspace import router_of
from pathkit.routing.options import Plan, field_plan
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.results import no_path
from pathkit.search.path import Status

type Seeds = tuple[NDArray[np.intc], NDArray[np.float64]]

COURAGE = 1.6
MOST_COURAGE = 100


def flow_field(
    grid: Grid, goals: Where, max_cost: float | None = None, *, within: int = 0, ignore: Ignore = ()
) -> FlowField:
    """The cheapest way from every cell to any of the goals: a cell, cells or a bool mask.

    Cells dearer than `max_cost` are left out. `within` and `ignore` are as for `find_path`.

    >>> flow_field(Grid.from_text("..5.#"), (0, 0)).distances
    array([[ 0.,  1.,  2.,  7., inf]])
    """
    router_of(grid)
    nodes = np.asarray(nodes_around(grid, goals, within), np.intc)
    plan = field_plan(grid._movement, max_cost, is_reversed=True)
    return FlowField(grid, View(grid, ignore), plan, lambda: (nodes, np.zeros(len(nodes))))


def flight_costs(distances: NDArray[np.float64], courage: float) -> NDArray[np.float64]:
    """What it costs to stop in each cell, against the furthest from the threat."""
    costs: NDArray[np.float64] = courage * (distances.max(initial=0) - distances)
    return costs


class FlowField:
    """What `flow_field` returns. It works itself out again when read after an edit."""

    def __init__(self, grid: Grid, view: View, plan: Plan, seeds: Callable[[], Seeds]) -> None:
        self._grid = grid
        self._view = view
        self._plan = plan
        self._seeds = seeds
        self._version = -1
        self._current()

    @property
    def stale(self) -> bool:
        """Whether the grid has changed, so that the next read will take a search."""
        with self._grid._table.lock:
            return self._version != self._view.version

    @property
    def distances(self) -> NDArray[np.float64]:
        """The cost of the way from each cell, by [y, x]; inf where there is none."""
        return self._current().distances.reshape(self._grid.height, self._grid.width)

    @property
    def directions(self) -> NDArray[np.intc]:
        """The (dx, dy) of each cell's next step, by [y, x]; (0, 0) where there is none.

        A step across a seam points off the grid, and one through a link at its far end.
        """
        return self._current().directions

    def next_cell(self, cell: Numbers) -> Cell | None:
        """The next cell on the way. None at a goal, and where there is no way."""
        lattice = self._grid._lattice
        node = self._current().next_nodes.item(lattice.node_of("cell", cell))
        return lattice.cell_of(node) if node >= 0 else None

    def path_from(self, cell: Numbers) -> GridPath:
        """The whole way from a cell."""
        grid = self._grid
        nodes = [grid._lattice.node_of("cell", cell)]
        with grid._table.lock:
            flow = self._current()
            with self._view.held():
                if flow.distances[nodes[0]] == math.inf:
                    return no_path(self._why_no_way(nodes[0]))
                while (node := flow.next_nodes.item(nodes[-1])) >= 0:
                    nodes.append(node)
                return router_of(grid).path_along(nodes)

    def flee(self, courage: float = COURAGE) -> FlowField:
        """A field that leads away from the goals, to open space rather than the nearest corner.

        A cell is worth `courage` times its distance from the goals, less the cost of getting
        there. The higher it is, the sooner the way leads past a goal to get away.
        """
        factor = checks.number("courage", courage)
        if not 1 < factor <= MOST_COURAGE:
            raise ArgumentError(
                f"courage must be over 1 and at most {MOST_COURAGE}, not {factor:g}"
            )

        def seeds() -> Seeds:
            distances = self._current().distances
            nodes = np.flatnonzero(distances < math.inf).astype(np.intc)
            return nodes, flight_costs(distances[nodes], factor)

        plan = field_plan(self._grid._movement, None, is_reversed=True)
        return FlowField(self._grid, self._view, plan, seeds)

    def _why_no_way(self, node: int) -> Status:
        if not self._grid._table.is_open(node):
            return Status.START_BLOCKED
        goals = self._flow.seeds
        if router_of(self._grid).reach.reached_among(node, goals.data):
            return Status.LIMIT
        are_walls = len(goals) and np.isinf(self._grid.costs.ravel()[goals]).all()
        return Status.GOAL_BLOCKED if are_walls else Status.UNREACHABLE

    def _current(self) -> Flow:
        with self._grid._table.lock:
            if self._version != self._view.version:
                seeds = self._seeds()
                with self._view.held():
                    self._flow = Flow(self._grid, self._plan, *seeds)
                self._version = self._view.version
            return self._flow


class Flow:
    """A field as it was at one moment, in read-only arrays indexed by node."""

    def __init__(self, grid: Grid, plan: Plan, seeds: NDArray[Any], costs: NDArray[Any]) -> None:
        self._lattice = grid._lattice
        self.seeds = seeds
        self.distances: NDArray[np.float64]
        self.next_nodes: NDArray[np.intc]
        router = router_of(grid)
        query = router.take_query()
        self.distances, self.next_nodes = dijkstra_map.flood_all(
            query, view(seeds), view(costs), plan
        )
        router.recycle(query)
        self.distances.flags.writeable = False

    @cached_property
    def directions(self) -> NDArray[np.intc]:
        lattice = self._lattice
        steps = np.zeros((lattice.height, lattice.width, 2), np.intc)
        lattice.steps_between(self.next_nodes.data, steps.ravel().data)
        steps.flags.writeable = False
        return steps
