"""Routes one trip after another without the GIL, for which threads would otherwise queue."""

from array import array
from typing import Any

import cython

from pathkit.buffers import Ints
from pathkit.routing.engine.solver import Query
from pathkit.routing.options import Plan
from pathkit.routing.paths import results
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status

MOST_TRIPS = 64
EXPANSIONS_WITHOUT_GIL = cython.declare(cython.const[cython.longlong], 1 << 19)
# In expansions: less work than this is not worth a wait for the GIL.
SHORTEST_STINT = cython.declare(cython.const[cython.int], 500)
EXPANSIONS_PER_PATH = cython.declare(cython.const[cython.int], 30)
FOUND = cython.declare(object, Status.FOUND)


class Worker:
    """`goals` are as `Router.routine_goals` gives them.

    `cells` holds the paths found since it last had the GIL, each from one of `ends` to the next.
    """

    def __init__(self, query: Query, plan: Plan, starts: Ints, goals: Ints, paths: Any) -> None:
        self.query = query
        self.plan = plan
        self.starts, self.goals = starts, goals
        self.paths = paths
        self.fewest_trips = 1
        self.storage = array("i")
        self.cells: Ints = self.starts[:0]
        if not cython.compiled:
            self.ends, self.expansions = [0] * (MOST_TRIPS + 1), [0] * MOST_TRIPS
            self.costs = [0.0] * MOST_TRIPS

    def route(self, first: cython.int, end: cython.int) -> cython.int:
        """Fills in some of up to `MOST_TRIPS` paths, from the first on. Returns the next trip."""
        place: cython.int
        done: cython.int
        self.query.stand_by(self.starts[first], self.goals[first], self.plan)
        with cython.nogil:
            done = self._search_some(first, end)
        effort: cython.longlong = 1
        for place in range(done):
            effort += self.expansions[place] + EXPANSIONS_PER_PATH
            cells = self.storage[self.ends[place] : self.ends[place + 1]]
            self.paths[first + place] = results.plain_path(
                cells, self.costs[place], FOUND, self.expansions[place], 1.0
            )
        self.fewest_trips = SHORTEST_STINT * done // effort + 1
        first += done
        if first == end or self.goals[first] < 0:
            return first
        self.query.expanded = self.query.search.expanded  # It paused, so that Ctrl-C can act.
        self.query.advance(MOST_EXPANSIONS)
        self.paths[first] = self.query.path
        return first + 1

    def _search_some(self, first: cython.int, end: cython.int) -> cython.int:
        """Returns how many trips it finished."""
        place: cython.int
        budget: cython.longlong = EXPANSIONS_WITHOUT_GIL
        for place in range(end - first):
            start: cython.int = self.starts[first + place]
            goal: cython.int = self.goals[first + place]
            if goal < 0:
                return place
            if self.query.tries_line and self.query.trail.lay_line(start, goal):
                self._keep(place, 1)
                continue
            self.query.search_again(start, goal)
            if not self.query.search.run(budget):
                return place
            budget -= self.query.search.expanded
            self.query.trail.follow(self.query.search.goal)
            self.query.trail.straighten()
            self._keep(place, self.query.search.expanded)
        return end - first

    def _keep(self, place: cython.int, expanded: cython.longlong) -> cython.int:
        index: cython.Py_ssize_t
        self.costs[place], self.expansions[place] = self.query.trail.tally(), expanded
        count: cython.int = self.query.trail.to_cells()
        first: cython.Py_ssize_t = self.ends[place]
        if first + count > len(self.cells):
            with cython.gil:
                self._reserve(first + count)
        for index in range(count):
            self.cells[first + index] = self.query.trail.cells[index]
        self.ends[place + 1] = first + count
        return 0

    def _reserve(self, count: cython.int) -> None:
        self.storage = self.storage + array("i", bytes(self.storage.itemsize * count))
        self.cells = memoryview(self.storage)
