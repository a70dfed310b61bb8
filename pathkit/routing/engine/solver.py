"""One query for a route: from its start and goals, through a strategy, to its `GridPath`."""

import math

import cython

from pathkit.buffers import Ints
from pathkit.grid.geometry import MAX_CELLS, checked_cell
from pathkit.grid.table import CellTable
from pathkit.routing.components.reachability import Reachability
from pathkit.routing.config import SearchConfig
from pathkit.routing.engine.scratch import Scratch
from pathkit.routing.engine.strategies import Strategies, Strategy
from pathkit.routing.engine.task import Task
from pathkit.routing.index import Index
from pathkit.routing.paths import results
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.reconstruct import PathBuffer
from pathkit.routing.spaces.goals import Goals, nodes_within
from pathkit.search.path import Status

INFINITY = cython.declare(cython.double, math.inf)
COST_SLACK = cython.declare(cython.const[cython.double], 1 + 1e-12)
LONG_LINE = cython.declare(cython.const[cython.int], 16)
REPAIRS_PER_QUERY = cython.declare(cython.const[cython.int], 2048)
FURTHEST_GOAL = 4 * MAX_CELLS
# Without the GIL, a status is its place in this tuple.
STATUSES = cython.declare(tuple, tuple(Status))
FOUND = cython.declare(cython.int, STATUSES.index(Status.FOUND))
PARTIAL = cython.declare(cython.int, STATUSES.index(Status.PARTIAL))
START_BLOCKED = cython.declare(cython.int, STATUSES.index(Status.START_BLOCKED))
GOAL_BLOCKED = cython.declare(cython.int, STATUSES.index(Status.GOAL_BLOCKED))
UNREACHABLE = cython.declare(cython.int, STATUSES.index(Status.UNREACHABLE))
LIMIT = cython.declare(cython.int, STATUSES.index(Status.LIMIT))


class Solver(Task):
    """Call a `begin` method, then `advance` or `solve` until it is done, then `result`.

    Beginning settles what it can without a search: a blocked end, a goal in another component,
    or a straight line to the goal. Callers hold the grid's lock. A search goes on over a grid
    that was edited while it was paused, but its path may then be illegal.

    Attributes:
        is_searching: The strategy has been begun. If not, and the solver is not done, then
            `path` holds a straight line to the goal, which will count as one expansion.
        expanded_before: The expansions of this query's earlier searches.
    """

    def __init__(self, scratch: Scratch, reachability: Reachability, thread: int) -> None:
        Task.__init__(self)
        self.scratch, self.reachability, self.thread = scratch, reachability, thread
        self.table: CellTable = scratch.table
        self.goals: Goals = scratch.goals
        self.strategies = Strategies(scratch)
        self.strategy: Strategy = self.strategies.stepwise
        self.index: Index | None = None
        self.forget()

    def forget(self) -> None:
        """Makes the next `begin` a new query. Otherwise its expansions add to the last one's."""
        self.expanded_before, self.is_searching = 0, False

    def use_index(self, index: Index | None) -> None:
        """A search that is under way when the index changes goes on with plain distances."""
        if index is not self.index:
            self.goals.index_heuristic, self.goals.uses_index = None, False  # type: ignore[assignment]
            self.index = index

    def begin(
        self,
        start: cython.int,
        goal: object,
        config: SearchConfig,
        assume_reachable: cython.bint = False,
    ) -> None:
        """For a goal cell as the user gave it. `assume_reachable` skips the check of components."""
        self._reset(start, config)
        node: cython.int = self.table.lattice.find_node("goal", goal)
        if node < 0 and not config.partial:
            self.table.lattice.node_of("goal", goal)  # This raises the error.
        may_get_there: cython.bint = node >= 0
        known_reachable: cython.bint = assume_reachable and self.table.is_open(node)
        if may_get_there and self._asks_components_first(start, node):
            known_reachable, may_get_there = True, self.reachability.is_reachable(start, node)
        if not self.table.is_open(start):
            self._end(START_BLOCKED)
        elif may_get_there and self._try_line(start, node):
            return
        elif may_get_there and (
            known_reachable or self.reachability.is_reachable(start, node, config.within)
        ):
            self.goals.set_one(node, config.within)
            self._search(FOUND)
        elif config.partial:
            x, y = checked_cell("goal", goal)
            column = min(max(x - self.table.lattice.origin_x, -FURTHEST_GOAL), FURTHEST_GOAL)
            row = min(max(y - self.table.lattice.origin_y, -FURTHEST_GOAL), FURTHEST_GOAL)
            self.goals.set_many(self.reachability.nearest(start, column, row))
            self._search(PARTIAL)
        else:
            self._end(UNREACHABLE if config.within or self.table.is_open(node) else GOAL_BLOCKED)

    def begin_nearest(self, start: cython.int, goals: Ints, config: SearchConfig) -> None:
        """For the cheapest to reach of many goal nodes."""
        self._reset(start, config)
        if not self.table.is_open(start):
            self._end(START_BLOCKED)
            return
        ends: Ints = nodes_within(self.table, goals, config.within)
        self.goals.set_many(self.reachability.reachable_among(start, ends))
        if self.goals.goal_count:
            self._search(FOUND)
        elif config.partial and len(goals):
            self.goals.set_many(self.reachability.nearest_to_any(start, goals))
            self._search(PARTIAL)
        else:
            are_walls: cython.bint = len(ends) > 0 and not config.within
            for index in range(len(ends)):
                are_walls &= not self.table.is_open(ends[index])
            self._end(GOAL_BLOCKED if are_walls else UNREACHABLE)

    def begin_search(self, start: cython.int, goal: cython.int, config: SearchConfig) -> None:
        """For a routine config and a reachable goal. Afterwards `restart` may be called."""
        self._reset(start, config)
        self.goals.set_one(goal, 0)
        self._search(FOUND)

    def restart(self, start: cython.int, goal: cython.int) -> cython.int:
        """Begins a new query like the last, for another reachable goal. It needs no GIL."""
        self.start, self.expanded_before, self.is_done = start, 0, False
        self.is_searching = not self._try_line(start, goal)
        if self.is_searching:
            self.goals.set_one(goal, 0)
            if self.goals.uses_index:
                self.goals.load_index_heuristic()
            self.strategy.restart(start)
        return 0

    def solve(self, budget: cython.longlong) -> cython.bint:
        """Searches, and at the end leaves `status`, `path` and `cost`. It needs no GIL."""
        budget = min(budget, self.config.max_expanded - self.expansions())
        if self.is_searching and self.strategy.run(budget):
            self._conclude(self.strategy.build_path())
        elif not self.is_searching and budget:
            self.expanded_before += 1
            self._conclude(True)
        elif self.expansions() == self.config.max_expanded:
            self._end(LIMIT)
        return self.is_done

    def expansions(self) -> cython.longlong:
        return self.expanded_before + (self.strategy.expansions() if self.is_searching else 0)

    def result(self) -> GridPath:
        """The path of a query that is done. It can be taken only once."""
        status, expanded = STATUSES[self.status], self.expansions()
        if self.status != self.status_if_found:
            return results.no_path(status, expanded)
        is_optimal: cython.bint = not self.is_searching or self.path.last == 0
        bound: float = 1.0 if is_optimal else self.strategy.bound()
        return results.path_of(self.path, self.cost, status, expanded, bound)

    def _reset(self, start: cython.int, config: SearchConfig) -> None:
        self.expanded_before = self.expansions()
        self.start = self.goals.start = start
        self.config = config
        self.path: PathBuffer = self.scratch.path
        self.status = self.status_if_found = FOUND
        self.is_done = self.is_searching = self.goals.uses_index = False
        self.scratch.tree.clear()

    def _try_line(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Puts the straight line in `path` if it is an optimal route, and says whether it is."""
        return self.config.tries_line and self.scratch.straightener.lay_line(start, goal)

    def _asks_components_first(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Labels that are up to date rule a long line out sooner than walking along it does."""
        width: cython.int = self.table.width
        steps: cython.int = max(abs(start % width - goal % width), abs(start - goal) // width)
        is_long: cython.bint = self.config.tries_line and steps > LONG_LINE
        return is_long and self.reachability.components.is_current()

    def _search(self, status_if_found: cython.int) -> None:
        """Begins the strategy that suits the goals, which have been set."""
        self.status_if_found = status_if_found
        # After an edit, each query repairs a little of the index, and does without until it holds.
        if self.index is not None and self.config.uses_index:
            if self.goals.index_heuristic is None:
                self.goals.index_heuristic = self.index.new_heuristic()
            if self.index.repair(REPAIRS_PER_QUERY):
                self.goals.load_index_heuristic()
        self.strategy = self.strategies.choose(self.config)
        self.path = self.strategy.path
        self.needs_gil = self.config.function is not None
        self.strategy.begin(self.config, self.start)
        self.is_searching = True

    def _conclude(self, has_path: cython.bint) -> cython.int:
        """Ends the query, or goes on with an exact search if an inexact one fell short."""
        self.cost = self.path.total_cost() if has_path else INFINITY
        if has_path and self.cost <= self.config.max_cost * COST_SLACK:
            self._end(self.status_if_found)
        elif not (has_path or self.strategy.was_cut_short()):
            self._end(UNREACHABLE)
        elif self.config.fallback is None:
            self._end(LIMIT)
        else:
            with cython.gil:
                status_if_found: cython.int = self.status_if_found
                self._reset(self.start, self.config.fallback)
                self._search(status_if_found)
        return 0

    def _end(self, status: cython.int) -> None:
        self.status, self.is_done = status, True
