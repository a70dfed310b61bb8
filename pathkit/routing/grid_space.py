"""A grid as a search space, one step at a time."""

import math

import cython
from cython.cimports.libc.math import sqrt

from pathkit import checks
from pathkit.grid.directions import STEPS, node_offsets
from pathkit.grid.table import CellTable
from pathkit.routing.plan import Plan
from pathkit.search.revision import REOPEN, TAKE_CHEAPER
from pathkit.search.space import Space
from pathkit.search.tree import Tree

# The search counts in whole units, this many to a straight step at the least cost. Sums of
# whole numbers are exact, so equal ways tie exactly; a step is off by under 1 in 10**8.
STEP = cython.declare(cython.double, 2.0**26)
ROUNDER = cython.declare(cython.double, 2.0**52)

# The direction of a step, by (sign of dy + 1) * 3 + (sign of dx + 1). No step gives 8.
DIRECTION_BY_SIGNS = [
    (*STEPS, (0, 0)).index((dx, dy)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)
]


class GridSpace(Space):
    """Nodes are cells, successors are legal moves, and the estimate is a distance to the goal."""

    def __init__(self, tree: Tree, table: CellTable, most_successors: int = len(STEPS)) -> None:
        Space.__init__(self, tree, most_successors)
        self.table = table
        self.cell_costs = table.costs
        self.moves = table.moves
        self.width = table.width
        self.has_diagonals = table.has_diagonals
        self.dx = [dx for dx, _ in STEPS]
        self.dy = [dy for _, dy in STEPS]
        self.offsets = node_offsets(table.width)
        self.direction_by_signs = DIRECTION_BY_SIGNS
        self.step_units = [0.0 for _ in STEPS]
        self.straight = STEP
        self.diagonal: float = round(STEP * table.diagonal_cost)
        self.plan: Plan | None = None

    def aim(self, goal: cython.int, plan: Plan) -> None:
        """Sets up for a query on the grid as it is now."""
        direction: cython.int
        self.goal = goal
        self.goal_x = goal % self.width
        self.goal_y = goal // self.width
        self.per_cost = STEP / self.table.cost_range.least
        for direction in range(8):
            length: cython.double = self.diagonal if direction & 1 else STEP
            self.step_units[direction] = length / self.table.cost_range.least
        if plan is not self.plan:
            self._adopt(plan)
        self.overestimate = self.named_overestimate

    def _adopt(self, plan: Plan) -> None:
        self.offers_all = plan.rule not in (TAKE_CHEAPER, REOPEN)
        self.function = plan.function
        self.has_function = plan.function is not None
        self.named_overestimate = 0.0 if self.has_function else plan.overestimate
        self.is_euclidean = plan.heuristic == "euclidean"
        self.per_long_axis = 0.0 if plan.heuristic == "zero" else STEP
        short_axis = {"manhattan": STEP, "octile": self.diagonal - STEP}
        self.per_short_axis = short_axis.get(plan.heuristic, 0.0)
        self.plan = plan

    def expand(self, record: cython.int) -> cython.int:
        direction: cython.int
        offer: cython.int
        node: cython.int = self.tree.nodes[record]
        cost: cython.double = self.tree.costs[record]
        count: cython.int = 0
        for direction in range(0, 8, 2):
            count += self._try_step(count, node, cost, direction)
        if self.has_diagonals:
            for direction in range(1, 8, 2):
                count += self._try_step(count, node, cost, direction)
        for offer in range(count):
            self.estimates[offer] = self._estimate(self.successors[offer])
        return count

    def _try_step(
        self, offer: cython.int, node: cython.int, cost: cython.double, direction: cython.int
    ) -> cython.int:
        """Writes an offer, and returns whether to keep it: a branch here would mispredict."""
        legal: cython.int = self.moves[node] >> direction & 1
        successor: cython.int = node + (self.offsets[direction] & -legal)
        # A double as large as ROUNDER has no bits left for a fraction, so adding it rounds.
        cost += (self.cell_costs[successor] * self.step_units[direction] + ROUNDER) - ROUNDER
        self.successors[offer] = successor
        self.costs[offer] = cost
        return legal & ((cost < self.tree.costs[self.tree.record_of[successor]]) | self.offers_all)

    def arrival(self, dx: cython.int, dy: cython.int) -> cython.int:
        """The last direction of a leg, which runs diagonally (or else horizontally) first."""
        across: cython.int = abs(dx)
        down: cython.int = abs(dy)
        keeps_x: cython.int = across >= down if self.has_diagonals else down == 0
        keeps_y: cython.int = down >= across if self.has_diagonals else True
        sign_x: cython.int = ((dx > 0) - (dx < 0)) * keeps_x
        sign_y: cython.int = ((dy > 0) - (dy < 0)) * keeps_y
        return self.direction_by_signs[(sign_y + 1) * 3 + sign_x + 1]

    def is_goal(self, node: cython.int) -> cython.bint:
        return node == self.goal

    def estimate(self, node: cython.int) -> cython.double:
        return self._estimate(node)

    def _estimate(self, node: cython.int) -> cython.double:
        across: cython.int = abs(node % self.width - self.goal_x)
        down: cython.int = abs(node // self.width - self.goal_y)
        if self.is_euclidean:
            squares: cython.double = 1.0 * across * across + 1.0 * down * down
            return STEP * cython.cast(cython.double, sqrt(squares))
        distance: cython.double = (
            max(across, down) * self.per_long_axis + min(across, down) * self.per_short_axis
        )
        if self.has_function and node != self.goal:
            return self._ask_function(node, distance)
        return distance

    def _ask_function(self, node: cython.int, safe_estimate: cython.double) -> cython.double:
        """Also notes how far the caller's heuristic exceeds a safe one, which proves a bound."""
        estimate: cython.double
        with cython.gil:
            estimate = max(self._call_function(node), 0.0) * self.per_cost
        self.overestimate = max(self.overestimate, estimate / safe_estimate)
        return estimate

    def _call_function(self, node: cython.int) -> cython.double:
        assert self.function is not None
        cell = self.table.cell_of(node)
        value = self.function(cell, self.table.cell_of(self.goal))
        if type(value) is float and not math.isnan(value):
            return value
        return checks.number(f"the heuristic's value for {cell}", value)
