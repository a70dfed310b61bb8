"""One query on a grid, from its start to its `GridPath`."""

import math
from array import array

import cython

from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell
from pathkit.grid.table import CellTable
from pathkit.routing.grid_path import GridPath
from pathkit.routing.grid_space import GridSpace
from pathkit.routing.jump_space import JumpSpace
from pathkit.routing.plan import Order, Plan
from pathkit.routing.trail import Trail
from pathkit.search.best_first import BestFirst
from pathkit.search.frontier import Buckets, Frontier, Heap, Queue, Stack
from pathkit.search.options import weighted_bound
from pathkit.search.path import Status
from pathkit.search.revision import REOPEN
from pathkit.search.slicing import let_python_run
from pathkit.search.tree import Tree

INFINITY = cython.declare(cython.double, math.inf)
EXPANSIONS_PER_TURN = cython.declare(cython.longlong, 1 << 15)
# The search's whole units are coarser than a path's cost, which has the last word on max_cost.
UNIT_SLACK = cython.declare(cython.double, 1 + 1e-7)
COST_SLACK = cython.declare(cython.double, 1 + 1e-12)
# In least-cost steps. Wider buckets make larger batches, but reopen more nodes.
BUCKET_WIDTH = cython.declare(cython.double, 0.5)
COST_SPREAD_PER_WIDTH = cython.declare(cython.double, 16.0)
MOST_WIDENING = cython.declare(cython.double, 16.0)

RISING, QUEUE, STACK = Order.RISING, Order.QUEUE, Order.STACK
FOUND = Status.FOUND


class Query:
    """Owns the scratch space of a search, and is reused. Callers hold the table's lock."""

    def __init__(self, steps: GridSpace, jumps: JumpSpace) -> None:
        self.steps = steps
        self.jumps = jumps
        self.table: CellTable = steps.table
        self.tree: Tree = steps.tree
        self.trail = Trail(steps)
        self.search = BestFirst()
        self.buckets = Buckets()
        self.heap = Heap()
        self.path: GridPath | None = None

    def begin(self, start: cython.int, goal: cython.int, plan: Plan) -> None:
        self.start = start
        self.goal = goal
        self.asked = plan
        self.max_expanded = plan.max_expanded
        self.max_cost = plan.max_cost
        self.expanded = 0
        self.path = None
        self._launch(plan)

    def advance(self, budget: cython.longlong) -> None:
        """Expands at most `budget` nodes. `path` is set once the search has ended."""
        if self.path is None and self.version != self.table.version:
            self._launch(self.asked)
        while self.path is None:
            before: cython.longlong = self.search.expanded
            allowed: cython.longlong = min(budget, self.max_expanded - self.expanded)
            try:
                ended: cython.bint = self.search.run(min(allowed, EXPANSIONS_PER_TURN))
            finally:
                self.expanded += self.search.expanded - before
            budget -= self.search.expanded - before
            self._refuse_edits()
            if ended:
                self._conclude()
            elif self.expanded == self.max_expanded:
                self._fail(Status.LIMIT)
            elif budget == 0:
                return
            else:
                let_python_run()

    def cells(self, closed: cython.bint) -> list[Cell]:
        return [self.table.cell_of(node) for node in self.search.reached(closed)]

    def _launch(self, plan: Plan) -> None:
        is_uniform: cython.bint = self.table.is_uniform()
        if not is_uniform and plan.must_jump:
            costs = self.table.cost_range
            raise ArgumentError(
                f"algorithm 'jps' needs all open cells to cost the same, but they cost from "
                f"{costs.least:g} to {costs.greatest:g}; use 'auto' or 'astar'"
            )
        self.plan = plan
        self.version = self.table.version
        self.tree.clear()
        self.search.begin(self.steps)
        if not self.table.is_open(self.start):
            self._fail(Status.START_BLOCKED)
        elif not self.table.is_open(self.goal):
            self._fail(Status.GOAL_BLOCKED)
        else:
            self._seed(is_uniform and plan.jumps)

    def _seed(self, jumping: cython.bint) -> None:
        plan = self.plan
        self.space: GridSpace = self.jumps if jumping else self.steps
        self.space.aim(self.goal, plan)
        # A jump point reached by a dearer way may have pruned moves that the best way needs.
        rule: cython.int = REOPEN if jumping else plan.rule
        w: cython.double = plan.w
        self.tree.begin(self._frontier(w), w, rule)
        self.search.begin(self.space)
        if self.max_cost < INFINITY:
            overestimate: cython.double = self.space.named_overestimate
            self.tree.limit_cost(
                self.max_cost * self.space.per_cost * UNIT_SLACK,
                1.0 / overestimate if overestimate else 0.0,
            )
        self.search.add_start(self.start, 0.0)
        self._refuse_edits()

    def _frontier(self, w: cython.double) -> Frontier:
        order = self.plan.order
        if order is RISING:
            spread: cython.double = self.table.cost_range.greatest / self.table.cost_range.least
            widening: cython.double = min(max(spread / COST_SPREAD_PER_WIDTH, 1.0), MOST_WIDENING)
            self.buckets.set_bucket_width(w * self.space.straight * BUCKET_WIDTH * widening)
            return self.buckets
        if order is QUEUE:
            return Queue()
        if order is STACK:
            return Stack()
        return self.heap

    def _refuse_edits(self) -> None:
        if self.version != self.table.version:
            raise ArgumentError("the heuristic edited the grid that it was asked about")

    def _conclude(self) -> None:
        if self.search.goal:
            self.trail.follow(self.search.goal)
            if self.space.overestimate < INFINITY:  # A line could cross what was pruned.
                self.trail.straighten()
            if self.plan.order is not RISING:
                self.trail.cut_loops()
            cost: cython.double = self.trail.tally()
            if cost <= self.max_cost * COST_SLACK:
                self.path = GridPath(self.trail.export(), cost, FOUND, self.expanded, self._bound())
                return
        elif not self.tree.hit_cost_limit:
            self._fail(Status.UNREACHABLE)
            return
        if self.plan.fallback is None:
            self._fail(Status.LIMIT)
        else:
            self._launch(self.plan.fallback)

    def _bound(self) -> cython.double:
        order = self.plan.order
        if order is RISING or self.start == self.goal:
            return 1.0
        if order is STACK:
            return INFINITY
        if order is QUEUE:  # No path has fewer steps.
            longest: cython.double = self.table.diagonal_cost if self.table.has_diagonals else 1.0
            return self.table.cost_range.greatest / self.table.cost_range.least * longest
        overestimate = self.space.overestimate
        if self.space.has_function:
            overestimate = round(overestimate, 7)  # Leaves out the rounding in the search's units.
        return weighted_bound(self.plan.w, overestimate)

    def _fail(self, status: Status) -> None:
        self.path = GridPath(array("i"), INFINITY, status, self.expanded, INFINITY)
