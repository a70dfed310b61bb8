"""Solves many routes for each release of the GIL, for which threads would otherwise queue."""

from array import array
from typing import Any

import cython
import numpy as np

from pathkit.buffers import Ints, zeros
from pathkit.routing.config import SearchConfig
from pathkit.routing.engine.solver import Solver
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.paths import results
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status

MOST_TRIPS = 64
EXPANSIONS_WITHOUT_GIL = cython.declare(cython.const[cython.longlong], 1 << 19)
# Work is counted in expansions. Less than LEAST_WORK is not worth a wait for the GIL.
LEAST_WORK = cython.declare(cython.const[cython.int], 500)
WORK_PER_PATH = cython.declare(cython.const[cython.int], 30)
FOUND = cython.declare(object, Status.FOUND)


def routine_goals(workspace: Workspace, starts: Ints, goals: Any, config: SearchConfig) -> Any:
    """For each trip, its goal's node if a `BatchWorker` can solve it, and otherwise -1."""
    nodes = zeros(len(goals), np.intc)
    is_routine: cython.bint = config.is_routine and workspace.table.is_plain()
    for trip in range(len(goals)):
        node: cython.int = workspace.table.lattice.find_node("goal", goals[trip])
        can_solve = is_routine and workspace.reachability.is_reachable(starts[trip], node)
        nodes[trip] = node if can_solve else -1
    return nodes


class BatchWorker:
    """One thread's part of `find_paths`. A trip is a place in `starts`, `goals` and `paths`.

    Attributes:
        cells: The paths found since it last had the GIL, each from one of `ends` to the next.
        fewest_trips: How many trips to take on at once, going by the work that the last took.
    """

    def __init__(
        self, solver: Solver, config: SearchConfig, starts: Ints, goals: Ints, paths: Any
    ) -> None:
        self.solver, self.config = solver, config
        self.starts, self.goals, self.paths = starts, goals, paths
        self.fewest_trips = 1
        self.storage = array("i")
        self.cells: Ints = self.starts[:0]
        if not cython.compiled:
            self.ends, self.expansions = [0] * (MOST_TRIPS + 1), [0] * MOST_TRIPS
            self.costs = [0.0] * MOST_TRIPS

    def route(self, first: cython.int, end: cython.int) -> cython.int:
        """Fills in some of up to `MOST_TRIPS` paths, from the first on. Returns the next trip."""
        done: cython.int
        self.solver.begin_search(self.starts[first], self.goals[first], self.config)
        with cython.nogil:
            done = self._solve_some(first, end)
        work: cython.longlong = 1
        for place in range(done):
            work += self.expansions[place] + WORK_PER_PATH
            cells = self.storage[self.ends[place] : self.ends[place + 1]]
            self.paths[first + place] = results.plain_path(
                cells, self.costs[place], FOUND, self.expansions[place], 1.0
            )
        self.fewest_trips = LEAST_WORK * done // work + 1
        first += done
        if first == end or self.goals[first] < 0:
            return first
        self.solver.advance(MOST_EXPANSIONS)  # A long search paused, so that Ctrl-C can act.
        self.paths[first] = self.solver.result()
        return first + 1

    def _solve_some(self, first: cython.int, end: cython.int) -> cython.int:
        """Returns how many trips it finished."""
        budget: cython.longlong = EXPANSIONS_WITHOUT_GIL
        for place in range(end - first):
            if self.goals[first + place] < 0:
                return place
            self.solver.restart(self.starts[first + place], self.goals[first + place])
            if not self.solver.solve(budget):
                return place
            self._keep(place)
            budget -= self.expansions[place]
        return end - first

    def _keep(self, place: cython.int) -> cython.int:
        index: cython.Py_ssize_t
        self.costs[place], self.expansions[place] = self.solver.cost, self.solver.expansions()
        count: cython.int = self.solver.path.to_cells()
        first: cython.Py_ssize_t = self.ends[place]
        if first + count > len(self.cells):
            with cython.gil:
                self.storage = self.storage + array("i", [0]) * (first + count)
                self.cells = memoryview(self.storage)
        for index in range(count):
            self.cells[first + index] = self.solver.path.cells[index]
        self.ends[place + 1] = first + count
        return 0
