"""A route that is found over many frames, on a grid that may be edited between them."""

import math
from typing import Any

import cython

from pathkit.buffers import IntList
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell
from pathkit.grid.query_filter import QueryFilter
from pathkit.routing.config import SearchConfig
from pathkit.routing.engine.solver import Solver
from pathkit.routing.engine.strategies import Strategy
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.paths import results
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status

FRESH_STARTS = 2
"""The first edits each restart the search. Restarting for ever might never finish, so after this
many it carries on, and repairs the path that it finds."""

FREE_SETBACKS = 4
"""A setback is a slice in which the path that was found proves to be broken. Each one past this
many doubles the size of the slices, so that the search outruns the edits in the end."""


class SlicedRoute:
    """`path` is None until `advance` has finished. It is legal on the grid as it is then.

    Callers hold the grid's lock. After an exception, the next `advance` starts from the
    beginning with fresh scratch space, and so gives the same result.

    Attributes:
        is_stale: The grid has been edited since the search began, so its path must be checked.
        head, tail: While a way round a gap is being found, the path's nodes before and after it.
    """

    def __init__(
        self, workspace: Workspace, start: cython.int, goal: Cell, config: SearchConfig
    ) -> None:
        self.workspace, self.start, self.goal, self.config = workspace, start, goal, config
        self.filter: QueryFilter = workspace.core.filter  # type: ignore[assignment]
        self.version = self.edits = self.setbacks = 0
        self.is_advancing = False
        workspace.check_suits(config)
        self._start_over()
        self.path: GridPath | None = self.solver.result() if self.solver.is_done else None
        workspace.suspend(self.solver)
        self.is_whole = True

    def __del__(self) -> None:
        if getattr(self, "is_whole", False):
            self.workspace.give_back(self.solver)

    @property
    def expanded(self) -> int:
        return self.solver.expansions()

    @property
    def is_jumping(self) -> bool:
        """Whether it is running JPS, whose expansions each take longer than those of A*."""
        solver: Solver = self.solver
        return solver.is_searching and solver.strategy is solver.strategies.jump_point

    def advance(self, budget: cython.longlong) -> None:
        """Makes about `budget` expansions: more only if the path keeps breaking."""
        if self.is_advancing:
            raise ArgumentError("a heuristic cannot advance the search that called it")
        if self.path is not None:
            return
        was_whole, self.is_whole, self.is_advancing = self.is_whole, False, True
        try:
            self.workspace.core.set_filter(self.filter)
            if not was_whole:
                self._start_over()
            self.workspace.resume(self.solver)
            if self.version != self._version():
                self.version, self.is_stale = self._version(), True
                self.edits += 1
                if self.edits <= FRESH_STARTS:
                    self._restart()
            self._work(budget)
            self.workspace.suspend(self.solver)
            self.is_whole = True
        finally:
            self.is_advancing = False

    def nodes(self, closed: cython.bint) -> list[int]:
        """The closed nodes or the open ones, in the order in which they were reached."""
        if self.solver.is_searching:
            return self.solver.strategy.nodes(closed)
        # A straight line is one expansion of the start. A query refused at once makes none.
        is_closed: cython.bint = self.solver.is_done
        has_line: cython.bint = not is_closed or self.solver.expansions() > 0
        return [self.solver.start] if has_line and closed == is_closed else []

    def scores(self, node: cython.int) -> Any:
        """g, h, f, the parent's node and whether it is closed; None for a node not reached."""
        tree, space = self.solver.scratch.tree, self.solver.strategy.space
        for record in range(1, tree.size):
            if tree.nodes[record] == node:
                g, h = tree.costs[record] / space.per_cost, space.estimate(node) / space.per_cost
                parent = tree.nodes[tree.parents[record]] if tree.parents[record] else None
                is_closed = self.solver.scratch.loop.is_expanded(record)
                return g, h, tree.w * g + (1 - tree.w) * h, parent, is_closed
        return None

    def _version(self) -> cython.longlong:
        """An edit under an obstacle changes no step, but it may change the index's estimates."""
        index = self.workspace.index
        return max(self.workspace.version(self.filter), 0 if index is None else index.version())

    def _start_over(self) -> None:
        self.version, self.edits, self.setbacks = self._version(), 0, 0
        self.solver: Solver = self.workspace.take()
        self._restart()

    def _restart(self) -> None:
        self.head: list[int] = []
        self.tail: list[int] = []
        self.status: Status | None = None
        self.is_stale = False
        self.solver.begin(self.start, self.goal, self.config)

    def _work(self, budget: Any) -> None:
        budget <<= max(self.setbacks - FREE_SETBACKS, 0)
        limit: cython.longlong = self.solver.expansions() + min(budget, MOST_EXPANSIONS)
        had_setback: cython.bint = False
        while self.path is None and self.solver.advance(limit - self.solver.expansions()):
            found = self.solver.result()
            is_out_of_expansions = self.solver.expansions() == self.config.max_expanded
            if not self.is_stale or (not found and is_out_of_expansions):
                self.path = found
            elif found and (
                (self.status or found.status) is Status.FOUND or not self._can_reach_goal()
            ):
                self._repair(found)
            else:
                self._restart()
            had_setback = True
        self.setbacks += had_setback

    def _can_reach_goal(self) -> bool:
        """A search that is heading for the nearest cell misses an edit that opens a way."""
        goal = self.workspace.table.lattice.find_node("goal", self.goal)
        reachability = self.workspace.reachability
        return goal >= 0 and reachability.is_reachable(self.start, goal, self.config.within)

    def _repair(self, found: GridPath) -> None:
        """Finishes if the path is legal now, or else looks for a way round its first gap."""
        lattice = self.workspace.table.lattice
        strategy: Strategy = self.solver.strategy
        if not self.solver.is_searching:
            strategy = self.solver.strategies.stepwise
        self.status = self.status or found.status
        nodes = self.head + [lattice.node_of("cell", cell) for cell in found] + self.tail
        gap: cython.int = self._first_gap(strategy, nodes)
        if gap < 0:
            strategy.path.load(nodes)
            strategy.path.cut_loops(self.solver.scratch.tree)
            strategy.straightener.straighten()
            strategy.path.cut_loops(self.solver.scratch.tree)
            cost: float = strategy.path.total_cost()
            if cost <= self.config.max_cost:
                self.path = results.path_of(
                    strategy.path, cost, self.status, self.expanded, math.inf
                )
                return
        for end in range(gap + 1, len(nodes) if gap >= 0 else 0):
            if self.workspace.reachability.is_reachable(nodes[gap], nodes[end]):
                self.head, self.tail = nodes[:gap], nodes[end + 1 :]
                self.solver.begin(
                    nodes[gap], lattice.cell_of(nodes[end]), self.config.exact(math.inf)
                )
                return
        self._restart()

    def _first_gap(self, strategy: Strategy, nodes: IntList) -> cython.int:
        """The place of the first node from which the next step is illegal now, or -1."""
        for step in range(len(nodes) - 1):
            if strategy.path.steps.cost_between(nodes[step], nodes[step + 1]) == math.inf:
                return step
        return -1 if self.workspace.table.is_open(nodes[0]) else 0
