"""A grid as a search space, one step at a time."""

import math

import cython
import numpy as np
from cython.cimports.libc.math import sqrt

from pathkit import checks
from pathkit.grid.directions import STEPS, node_offsets
from pathkit.grid.table import CellTable
from pathkit.routing.plan import Plan
from pathkit.search.frontier import LARGEST_BATCH
from pathkit.search.revision import REOPEN, TAKE_CHEAPER
from pathkit.search.space import Space
from pathkit.search.tree import Tree

# The search counts in whole units, this many to a straight step at the least cost. Sums of
# whole numbers are exact, so equal ways tie exactly; a step is off by under 1 in 10**8.
STEP = cython.declare(cython.double, 2.0**26)
ROUNDER = cython.declare(cython.double, 2.0**52)

# The direction of a step, by (sign of dy + 1) * 3 + (sign of dx + 1). No step gives 8.
DIRECTION_BY_SIGNS = [(*STEPS, (0, 0)).index((dx, dy)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
# For each move byte: its directions, first in a row of eight, and how many there are.
_UNSET = np.unpackbits(~np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
DIRECTIONS_IN = np.argsort(_UNSET, kind="stable").ravel().tolist()
MOVE_COUNTS = [moves.bit_count() for moves in range(256)]


class GridSpace(Space):
    """Nodes are cells, successors are legal moves, and the estimate is a distance to the goal."""

    def __init__(self, tree: Tree, table: CellTable) -> None:
        Space.__init__(self, tree)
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
        self.last_inner_node = table.width * (table.height - 1) - 1
        self.directions_in = DIRECTIONS_IN
        self.move_counts = MOVE_COUNTS
        self.listed = [0 for _ in range(len(STEPS) * LARGEST_BATCH)]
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
        self.wants_cheaper = plan.rule in (TAKE_CHEAPER, REOPEN)
        self.function = plan.function
        self.has_function = plan.function is not None
        self.named_overestimate = 0.0 if self.has_function else plan.overestimate
        self.is_euclidean = plan.heuristic == "euclidean"
        self.per_long_axis = 0.0 if plan.heuristic == "zero" else STEP
        short_axis = {"manhattan": STEP, "octile": self.diagonal - STEP}
        self.per_short_axis = short_axis.get(plan.heuristic, 0.0)
        self.plan = plan

    def expand_batch(self, first: cython.int, end: cython.int) -> cython.int:
        """Lists the steps worth offering, then offers them: neither pass waits on a branch."""
        index: cython.int
        count: cython.int = 0
        for index in range(first, end):
            count = self._list_steps(index, count)
        for index in range(count):
            self._offer_step(self.listed[index] >> 3, self.listed[index] & 7)
        return 0

    def _list_steps(self, index: cython.int, count: cython.int) -> cython.int:
        place: cython.Py_ssize_t
        node: cython.int = self.tree.nodes[self.tree.batch_records[index]]
        moves: cython.Py_ssize_t = self.moves[node] & self.table.step_mask
        if self.wants_cheaper and self.width < node < self.last_inner_node:
            moves &= self._cheaper_moves(node, self.tree.batch_costs[index])
        for place in range(8):
            self.listed[count + place] = index << 3 | self.directions_in[8 * moves + place]
        return count + self.move_counts[moves]

    def _offer_step(self, index: cython.int, direction: cython.int) -> cython.int:
        record: cython.int = self.tree.batch_records[index]
        node: cython.int = self.tree.nodes[record]
        successor: cython.int = node + self.offsets[direction]
        # A double as large as ROUNDER has no bits left for a fraction, so adding it rounds.
        units: cython.double = self._units(node, direction) + ROUNDER - ROUNDER
        cost: cython.double = self.tree.batch_costs[index] + units
        return self.tree.offer(record, successor, cost, self._estimate(successor))

    def _cheaper_moves(self, node: cython.int, cost: cython.double) -> cython.int:
        """The directions, legal or not, that beat the best way known. Nothing here branches."""
        direction: cython.int
        cheaper: cython.int = 0
        cost += 0.25  # Rules out most ties, and nothing that rounding would make cheaper.
        for direction in range(0, 8, 2):
            cheaper |= (
                cost + self._units(node, direction) < self._best(node, direction)
            ) << direction
        if self.has_diagonals:
            for direction in range(1, 8, 2):
                cheaper |= (
                    cost + self._units(node, direction) < self._best(node, direction)
                ) << direction
        return cheaper

    def _units(self, node: cython.Py_ssize_t, direction: cython.int) -> cython.double:
        return self.cell_costs[node + self.offsets[direction]] * self.step_units[direction]

    def _best(self, node: cython.Py_ssize_t, direction: cython.int) -> cython.double:
        return self.tree.costs[self.tree.record_of[node + self.offsets[direction]]]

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
        if self.has_function and distance > 0:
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
