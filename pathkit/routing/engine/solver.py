"""One search on a grid, from its start to its `GridPath`."""

import math
from typing import Any

import cython

from pathkit.buffers import Ints
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import MAX_CELLS, Cell, checked_cell
from pathkit.grid.table import CellTable
from pathkit.routing.components.reachability import Reachability
from pathkit.routing.jps.space import JumpSpace
from pathkit.routing.landmarks.index import Landmarks
from pathkit.routing.options import Order, Plan
from pathkit.routing.paths import results
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.reconstruct import Trail
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.corridors import CorridorSpace
from pathkit.routing.spaces.dijkstra import DijkstraSpace
from pathkit.routing.spaces.goals import Goals
from pathkit.routing.spaces.ida_star import GridWalk
from pathkit.routing.spaces.theta_star import ThetaStarSpace
from pathkit.search.best_first import BestFirst
from pathkit.search.frontier import Buckets, Frontier, Heap, Queue, Stack
from pathkit.search.options import weighted_bound
from pathkit.search.path import Status
from pathkit.search.reopening import REOPEN
from pathkit.search.slicing import let_python_run
from pathkit.search.tree import Tree

INFINITY = cython.declare(cython.double, math.inf)
EXPANSIONS_PER_TURN = cython.declare(cython.const[cython.longlong], 1 << 15)
TURNS_WITHOUT_GIL = cython.declare(cython.const[cython.int], 16)
# The search's whole units are coarser than a path's cost, which has the last word on max_cost.
UNIT_SLACK = cython.declare(cython.const[cython.double], 1 + 1e-7)
COST_SLACK = cython.declare(cython.const[cython.double], 1 + 1e-12)
# In least-cost steps. Wider buckets make larger batches, but reopen more nodes.
BUCKET_WIDTH = cython.declare(cython.const[cython.double], 0.5)
COST_SPREAD_PER_WIDTH = cython.declare(cython.const[cython.double], 16.0)
MOST_WIDENING = cython.declare(cython.const[cython.double], 16.0)
LONG_LINE = cython.declare(cython.const[cython.int], 16)
FURTHEST_GOAL = 4 * MAX_CELLS

RISING, QUEUE, STACK, DEEPENING = Order.RISING, Order.QUEUE, Order.STACK, Order.DEEPENING
REOPENING = cython.declare(cython.int, REOPEN)
FOUND, UNREACHABLE = Status.FOUND, Status.UNREACHABLE


class Query:
    """Owns the scratch space of a search, and is reused. Callers hold the table's lock.

    `expanded` adds up over searches until the caller resets it. A search goes on over a grid
    that was edited between two calls of `advance`, but its path may then be illegal.
    """

    def __init__(self, jumps: JumpSpace, reach: Reachability) -> None:
        self.jumps = jumps
        self.reach = reach
        self.table: CellTable = jumps.table
        self.tree: Tree = jumps.tree
        self.target: Goals = jumps.target
        self.space = self.steps = GridSpace(self.tree, self.target)
        self.floods: GridSpace | None = None
        self.fields: DijkstraSpace = None  # type: ignore[assignment]
        self.any_angles: GridSpace | None = None
        self.walk: GridWalk = None  # type: ignore[assignment]  # Made on first need.
        self.landmarks: Landmarks | None = None
        self.trail = Trail(self.steps)
        self.search = BestFirst()
        self.buckets = Buckets()
        self.heap: Heap | None = None
        self.plan: Plan | None = None
        self.path: GridPath | None = None
        self.expanded = 0
        self.is_straight = self.is_deepening = False
        # Getting the GIL back can take milliseconds, so only a long search lets go of it.
        self.expansions_with_gil = EXPANSIONS_PER_TURN

    def head_for(
        self, start: cython.int, goal: object, plan: Plan, is_hopeful: cython.bint = False
    ) -> None:
        """Begins a search for a cell, as the user gave it. A hopeful one assumes there is a way."""
        self._begin(start, plan)
        node: cython.int = self.table.lattice.find_node("goal", goal)
        if node < 0 and not self.is_partial:
            self.table.lattice.node_of("goal", goal)  # This names the fault.
        is_settled: cython.bint = is_hopeful and self.table.is_open(node)
        may_get_there: cython.bint = node >= 0
        if may_get_there and self._asks_regions_first(start, node):
            is_settled, may_get_there = True, self.reach.gets_to(start, node)
        if not self.table.is_open(start):
            self._fail(Status.START_BLOCKED)
        elif may_get_there and self.tries_line and self.trail.lay_line(start, node):
            self.is_straight = True
        elif may_get_there and (is_settled or self.reach.gets_to(start, node, self.within)):
            self.target.set_one(node, self.within)
            self._launch(FOUND)
        elif self.is_partial:
            x, y = checked_cell("goal", goal)
            column = min(max(x - self.table.lattice.origin_x, -FURTHEST_GOAL), FURTHEST_GOAL)
            row = min(max(y - self.table.lattice.origin_y, -FURTHEST_GOAL), FURTHEST_GOAL)
            self.target.set_many(self.reach.nearest(start, column, row))
            self._launch(Status.PARTIAL)
        elif self.within or self.table.is_open(node):
            self._fail(UNREACHABLE)
        else:
            self._fail(Status.GOAL_BLOCKED)

    def head_for_any(self, start: cython.int, goals: Ints, plan: Plan) -> None:
        index: cython.int
        self._begin(start, plan)
        if not self.table.is_open(start):
            self._fail(Status.START_BLOCKED)
            return
        self.target.set_many(self.reach.reached_among(start, goals))
        if self.target.goal_count:
            self._launch(FOUND)
            return
        are_walls: cython.bint = len(goals) > 0
        for index in range(len(goals)):
            are_walls &= not self.table.is_open(goals[index])
        self._fail(Status.GOAL_BLOCKED if are_walls else Status.UNREACHABLE)

    def stand_by(self, start: cython.int, goal: cython.int, plan: Plan) -> None:
        """Begins a search between two joined nodes, after which `search_again` may be called."""
        self._begin(start, plan)
        self.target.set_one(goal, 0)
        self._launch(FOUND)

    def search_again(self, start: cython.int, goal: cython.int) -> cython.int:
        self.start = start
        self.target.set_one(goal, 0)
        if self.target.is_gauged:
            self.target.set_gauge()
        self.space.follow_target()
        self.tree.restart()
        self.search.restart()
        return self.search.add_start(start, 0.0)

    def head_nowhere(self, plan: Plan) -> None:
        """Begins a search with no goal, and as yet no start."""
        self._begin(0, plan)
        self.target.set_many(())
        self.enter(self._space())

    def advance(self, budget: cython.longlong) -> None:
        """Expands at most `budget` nodes. `path` is set once the search has ended."""
        self.version = self.table.version
        if self.is_straight and self.path is None:
            if self.expanded == self.max_expanded:
                self._fail(Status.LIMIT)
            elif budget:
                self._go_straight()
            return
        while self.path is None:
            before: cython.longlong = self._progress()
            try:
                ended: cython.bint = self._run(min(budget, self.max_expanded - self.expanded))
            finally:
                self.expanded += self._progress() - before
            budget -= self._progress() - before
            self._refuse_edits()
            if ended:
                self._conclude()
            elif self.expanded == self.max_expanded:
                self._fail(Status.LIMIT)
            elif budget == 0:
                return
            else:
                let_python_run()

    def use_landmarks(self, landmarks: Landmarks | None) -> None:
        """A search that is under way does without both the old ones and the new."""
        if landmarks is not self.landmarks:
            self.landmarks = landmarks
            self.target.gauge, self.target.is_gauged = None, False  # type: ignore[assignment]

    def is_jumping(self) -> cython.bint:
        return self.space is self.jumps

    def cells(self, closed: cython.bint) -> list[Cell]:
        if self.is_straight:
            return [self.table.lattice.cell_of(self.start)] * (closed == (self.path is not None))
        nodes = self.walk.nodes() if self.is_deepening and closed else self.search.reached(closed)
        return [self.table.lattice.cell_of(node) for node in nodes]

    def scores(self, node: cython.int) -> Any:
        """g, h, f, the parent's node and whether it is closed; None for a node not reached."""
        record: cython.int
        for record in range(1, self.tree.size):
            if self.tree.nodes[record] == node:
                g = self.tree.costs[record] / self.space.per_cost
                h = self.space.estimate(node) / self.space.per_cost
                parent = (
                    self.tree.nodes[self.tree.parents[record]]
                    if self.tree.parents[record]
                    else None
                )
                return g, h, self.w * g + (1 - self.w) * h, parent, self.search.is_expanded(record)
        return None

    def _begin(self, start: cython.int, plan: Plan) -> None:
        self.start = self.target.start = start
        self.path = None
        self.version = self.table.version
        if plan is not self.plan:
            self._adopt(plan)
        self.tree.clear()
        self.search.begin(self.steps)
        self.space = self.trail.space = self.steps
        self.is_deepening = self.is_straight = False
        self.target.is_gauged = False

    def _adopt(self, plan: Plan) -> None:
        self.order = plan.order
        self.rule = plan.rule
        self.w = plan.w
        self.within = plan.within
        self.is_partial = plan.partial
        self.may_jump = plan.jumps and plan.heuristic != "zero" and self.table.lattice.is_square
        self.may_jump |= plan.must_jump
        self.tries_line = (
            self.may_jump and self.order is RISING and not (plan.must_jump or plan.within)
        )
        self.takes_landmarks = plan.takes_landmarks
        self.must_jump = plan.must_jump
        self.is_any_angle = plan.is_any_angle
        self.is_field = plan.is_field
        self.max_expanded = plan.max_expanded
        self.max_cost = plan.max_cost
        self.plan = plan

    def _asks_regions_first(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Where the regions are at hand, they rule a long line out sooner than walking it does."""
        width: cython.int = self.table.width
        is_long: cython.bint = (
            max(abs(start % width - goal % width), abs(start - goal) // width) > LONG_LINE
        )
        return self.tries_line and is_long and self.reach.regions.is_current()

    def _go_straight(self) -> None:
        """Expands the start, whose one successor is the goal."""
        self.expanded += 1
        cost: cython.double = self.trail.tally()
        if cost <= self.max_cost * COST_SLACK:
            self.path = results.path_of(self.trail, cost, FOUND, self.expanded, 1.0)
        else:
            self._fail(Status.LIMIT)

    def _launch(self, outcome: Status) -> None:
        self.outcome = outcome
        if self.landmarks is not None and self.takes_landmarks:
            self.landmarks.guide(self.target)
        self.enter(self._space())
        if self.order is DEEPENING:
            self.is_deepening = True
            self.walk.launch(self.start, self.w)
            self.walk.search.limit_cost(self.tree.max_cost, self.tree.trust)
        else:
            self.search.add_start(self.start, 0.0)
        self._refuse_edits()

    def enter(self, space: GridSpace) -> None:
        assert self.plan is not None
        self.space = self.trail.space = space
        self.space.aim(self.plan)
        # A jump point reached by a dearer way may have pruned moves that the best way needs.
        space.tree.begin(
            self._frontier(), self.w, REOPENING if self.space is self.jumps else self.rule
        )
        self.search.begin(self.space)
        self.search.may_give_up = space is self.jumps and self.plan.fallback is not None
        if self.max_cost < INFINITY:
            overestimate: cython.double = self.space.named_overestimate
            space.tree.limit_cost(
                self.max_cost * self.space.per_cost * (COST_SLACK if self.is_field else UNIT_SLACK),
                1.0 / overestimate if overestimate else 0.0,
            )

    def _space(self) -> GridSpace:
        if self.target.goal_count == 0:
            self.floods = (
                CorridorSpace(self.tree, self.target) if self.floods is None else self.floods
            )
            return self.floods
        if self.order is DEEPENING:
            self.walk = GridWalk(self.tree, self.target) if self.walk is None else self.walk
            return self.walk.space
        if self.is_any_angle:
            if self.any_angles is None:
                self.any_angles = ThetaStarSpace(self.tree, self.target)
            return self.any_angles
        box: cython.double = self.target.right - self.target.left
        box *= self.target.bottom - self.target.top
        if self.may_jump and self.jumps.pays_with(-INFINITY if self.must_jump else box):
            return self.jumps
        return self.steps

    def _frontier(self) -> Frontier:
        if self.order is RISING:
            spread: cython.double = self.table.cost_range.greatest / self.table.cost_range.least
            # A few dear cells do not spread the frontier out.
            spread *= 1.0 * self.table.marked_count / self.table.lattice.size
            widening: cython.double = min(max(spread / COST_SPREAD_PER_WIDTH, 1.0), MOST_WIDENING)
            widening *= 0.25 if self.target.is_gauged else 1.0  # Good estimates crowd the buckets.
            widening *= (
                1.0 if self.space.per_long_axis else 2.0
            )  # With none, f rises by whole steps.
            self.buckets.set_bucket_width(self.w * self.space.straight * BUCKET_WIDTH * widening)
            return self.buckets
        if self.order is QUEUE:
            return Queue()
        if self.order is STACK:
            return Stack()
        self.heap = Heap() if self.heap is None else self.heap
        return self.heap

    def _run(self, budget: cython.longlong) -> cython.bint:
        ended: cython.bint
        with_gil: cython.longlong = self.expansions_with_gil - self._progress()
        if with_gil > 0 or budget < self.expansions_with_gil or self.space.has_function:
            return self._run_loop(min(budget, with_gil if with_gil > 0 else EXPANSIONS_PER_TURN))
        with cython.nogil:
            ended = self._run_loop(min(budget, EXPANSIONS_PER_TURN * TURNS_WITHOUT_GIL))
        return ended

    def _run_loop(self, budget: cython.longlong) -> cython.bint:
        return self.walk.search.run(budget) if self.is_deepening else self.search.run(budget)

    def _progress(self) -> cython.longlong:
        return self.walk.search.expanded if self.is_deepening else self.search.expanded

    def _refuse_edits(self) -> None:
        if self.version != self.table.version:
            raise ArgumentError("the heuristic edited the grid that it was asked about")

    def _conclude(self) -> None:
        assert self.plan is not None
        if self.walk.search.found if self.is_deepening else self.search.goal:
            self._trace()
            cost: cython.double = self.trail.tally()
            if cost <= self.max_cost * COST_SLACK:
                self.path = results.path_of(
                    self.trail, cost, self.outcome, self.expanded, self._bound()
                )
                return
        elif not self._was_cut_short():
            self._fail(Status.UNREACHABLE)
            return
        if self.plan.fallback is None:
            self._fail(Status.LIMIT)
        else:
            self._begin(self.start, self.plan.fallback)
            self._launch(self.outcome)

    def _was_cut_short(self) -> cython.bint:
        if self.is_deepening:
            return self.walk.search.hit_cost_limit
        return self.tree.hit_cost_limit or self.search.gave_up

    def _trace(self) -> None:
        if self.is_any_angle:
            self.trail.load(self.space, self.search.route())
            self.trail.pull_tight()
        else:
            if self.is_deepening:
                self.trail.load(self.space, self.walk.nodes())
            else:
                self.trail.follow(self.search.goal)
            if self.space.overestimate < INFINITY:  # A line could cross what was pruned.
                self.trail.straighten()
        if self.order is not RISING or self.table.links.count:  # A loop of links may be free.
            self.trail.cut_loops()

    def _bound(self) -> cython.double:
        if self.order is RISING or self.trail.last == 0:
            return 1.0
        if self.order is STACK or self.is_any_angle:
            return INFINITY
        if self.order is QUEUE:  # No path has fewer steps.
            longest: cython.double = self.table.diagonal_cost if self.table.has_diagonals else 1.0
            spread: cython.double = self.table.cost_range.greatest / self.table.cost_range.least
            return INFINITY if self.table.links.count else spread * longest
        overestimate = self.space.overestimate
        if self.space.has_function:
            overestimate = round(overestimate, 7)  # Leaves out the rounding in the search's units.
        return weighted_bound(self.w, overestimate)

    def _fail(self, status: Status) -> None:
        self.path = results.no_path(status, self.expanded)
