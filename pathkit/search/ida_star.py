"""Iterative-deepening A* (IDA*): depth-first passes under a rising threshold on f."""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros
from pathkit.search.ida_space import IdaSpace

FIRST_CAPACITY = 128
INFINITY = cython.declare(cython.double, math.inf)
LEAST_GROWTH = cython.declare(cython.const[cython.int], 2)
MOST_GROWTH = cython.declare(cython.const[cython.int], 4)
INTOLERABLE_GROWTH = cython.declare(cython.const[cython.int], 8)
TINY_PASS = cython.declare(cython.const[cython.int], 64)


class IdaStar:
    """Searches an `IdaSpace` with f = w*g + (1-w)*h, and can pause after any expansion.

    Call `begin`, then `run` until it returns true. If `found`, `route` gives the moves and
    `goal_cost` their cost. Where `run` pauses makes no difference to the result.

    Textbook IDA* takes as its next threshold the lowest f that the last pass pruned, which here
    is `lower_bound`. With real-valued costs that may admit only one more node a pass. So the
    threshold adds a `slack`, which is tuned to make each pass `LEAST_GROWTH` to `MOST_GROWTH`
    times the size of the last. A goal above the lower bound may not be the best, so its pass
    goes on as branch and bound.

    Attributes:
        moves, depths, costs, estimates: The stack of moves yet to be tried, `size` high. Each
            has the depth that it is made from, and the g and h that it leads to.
        path: The `depth` moves from the start to the current state.
        goal_path: The `goal_depth` moves to the best goal so far.
        must_expand: The current state has been entered, but its moves are not yet stacked.
        lowest_pruned, highest_entered: The extremes of f in this pass.
        pass_budget: A pass that has gone above the lower bound is abandoned after this many
            expansions: about `INTOLERABLE_GROWTH` times the size of the last.
    """

    def __init__(self) -> None:
        self.moves: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.depths: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.costs: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.estimates: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.path: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.goal_path: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.capacity = FIRST_CAPACITY
        self.size = self.pass_began = 0
        self.threshold = self.highest_entered = self.lowest_pruned = 0.0
        self.zero_or_infinity = [0.0, INFINITY]

    def begin(self, space: IdaSpace, w: float, start_estimate: float) -> None:
        """Starts a search from the space's current state. `w` must be above 0."""
        self.space = space
        self.w = w
        self.start_estimate = start_estimate
        self.limit_cost(INFINITY, 0.0)
        self.expanded = self.depth = self.goal_depth = self.last_pass_size = 0
        self.pass_budget = TINY_PASS
        self.found = self.hit_cost_limit = False
        self.goal_cost = INFINITY
        self.lower_bound = self._priority(0.0, start_estimate)
        self.slack = 0.0
        self.ended = start_estimate == INFINITY
        if not self.ended:
            self._begin_pass()

    def limit_cost(self, max_cost: float, trust: float) -> None:
        """Prunes moves with g + trust*h over `max_cost`. trust*h must never overestimate."""
        self.max_cost = max_cost
        self.trust = trust

    def run(self, budget: cython.longlong) -> cython.bint:
        """Makes at most `budget` expansions, and returns whether the search has ended."""
        while not self.ended:
            if self.must_expand:
                if budget <= 0:
                    return False
                self._expand()
                budget -= 1
            pass_size: cython.longlong = self.expanded - self.pass_began
            if self.size == 0:
                self._finish_pass()
            elif self.highest_entered > self.lower_bound and pass_size > self.pass_budget:
                self._abandon_pass()
            else:
                self._enter_next()
        return True

    def route(self) -> list[int]:
        """The moves from the start to the goal."""
        return [self.goal_path[depth] for depth in range(self.goal_depth)]

    def _priority(self, cost: float, estimate: float) -> float:
        return self.w * cost + (1.0 - self.w) * estimate

    def _expand(self) -> cython.int:
        """Stacks the moves within the threshold, so that the first listed is tried first."""
        count: cython.int = self.space.list_moves(self.cost, self.estimate)
        if self.size + self.depth + count > self.capacity:
            with cython.gil:
                self._grow(self.size + self.depth + count)
        size: cython.int = self.size
        lowest_pruned: float = self.lowest_pruned
        for index in range(count - 1, -1, -1):
            cost: float = self.space.costs[index]
            estimate: float = self.space.estimates[index]
            if not (estimate < INFINITY and cost + self.trust * estimate <= self.max_cost):
                self.hit_cost_limit |= estimate < INFINITY
                continue
            # Whether a move is pruned cannot be predicted, so nothing branches on it.
            priority: float = self._priority(cost, estimate)
            is_within: cython.int = priority <= self.threshold
            lowest_pruned = min(lowest_pruned, priority + self.zero_or_infinity[is_within])
            self.moves[size] = self.space.moves[index]
            self.depths[size] = self.depth
            self.costs[size] = cost
            self.estimates[size] = estimate
            size += is_within
        self.size = size
        self.lowest_pruned = lowest_pruned
        self.expanded += 1
        self.must_expand = False
        return 0

    def _enter_next(self) -> cython.int:
        """Pops a move, backtracks to its depth, and makes it unless it cannot beat the goal."""
        self.size -= 1
        move: cython.int = self.moves[self.size]
        cost: float = self.costs[self.size]
        estimate: float = self.estimates[self.size]
        priority: float = self._priority(cost, estimate)
        self._back_up(self.depths[self.size])
        if priority < self.w * self.goal_cost and self.space.move(move, cost):
            self.path[self.depth] = move
            self.depth += 1
            self.highest_entered = max(self.highest_entered, priority)
            self._arrive(cost, estimate)
        return 0

    def _back_up(self, depth: cython.int) -> None:
        while self.depth > depth:
            self.depth -= 1
            self.space.undo(self.path[self.depth])

    def _arrive(self, cost: float, estimate: float) -> cython.int:
        """Applies the goal test to the state just entered, whose g and h are given."""
        self.cost = cost
        self.estimate = estimate
        self.must_expand = not self.space.is_goal()
        if not self.must_expand:
            self._meet_goal()
        return 0

    def _meet_goal(self) -> None:
        """Keeps the path to this goal. The search ends if the lower bound proves it the best."""
        for depth in range(self.depth):
            self.goal_path[depth] = self.path[depth]
        self.goal_depth = self.depth
        self.goal_cost = self.cost
        self.found = True
        self.ended = self.w * self.goal_cost <= self.lower_bound

    def _begin_pass(self) -> cython.int:
        self._back_up(0)
        self.size = 0
        self.threshold = self.lower_bound + self.slack
        self.highest_entered = self.lower_bound
        self.lowest_pruned = INFINITY
        self.hit_cost_limit = False
        self.pass_began = self.expanded
        self.space.restart()
        return self._arrive(0.0, self.start_estimate)

    def _finish_pass(self) -> cython.int:
        """Ends the search if nothing pruned could beat the goal, or else begins a deeper pass."""
        if self.lowest_pruned >= self.w * self.goal_cost:
            self.ended = True
            return 0
        size: cython.longlong = self.expanded - self.pass_began - self.space.repeats
        if size > MOST_GROWTH * self.last_pass_size or self.space.repeats > MOST_GROWTH * size:
            self.slack /= 2
        elif size < LEAST_GROWTH * self.last_pass_size and self.space.repeats <= size:
            self.slack = max(2 * self.slack, self.lowest_pruned - self.lower_bound)
        self.lower_bound = self.lowest_pruned
        self.last_pass_size = size
        self.pass_budget = INTOLERABLE_GROWTH * size + TINY_PASS
        return self._begin_pass()

    def _abandon_pass(self) -> cython.int:
        """Begins the pass again with less slack. Doubling the budget bounds the wasted work."""
        self.slack = (self.highest_entered - self.lower_bound) / 2
        self.pass_budget *= 2
        return self._begin_pass()

    def _grow(self, capacity: cython.int) -> None:
        self.moves = grown(self.moves, capacity)
        self.depths = grown(self.depths, capacity)
        self.costs = grown(self.costs, capacity)
        self.estimates = grown(self.estimates, capacity)
        self.path = grown(self.path, capacity)
        self.goal_path = grown(self.goal_path, capacity)
        self.capacity = len(self.moves)
