"""What every search on a grid shares: its units, its goals and its estimates."""

import math

import cython
from cython.cimports.libc.math import sqrt

from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable
from pathkit.routing.config import SearchConfig
from pathkit.routing.spaces.goals import Goals
from pathkit.search.options import checked_estimate
from pathkit.search.space import Space
from pathkit.search.tree import Tree

# The search counts in whole units, this many to a straight step at the least cost. Sums of
# whole numbers are exact, so equal ways tie exactly; a step is off by under 1 in 10**8.
STEP = cython.declare(cython.const[cython.double], 13860 * 2.0**12)
# With this many to a step, a diagonal of root two is whole too, to 2 in 10**9.
COARSE_STEP = 13860


class HeuristicSpace(Space):
    """Nodes are cells, and the estimate is a distance to the goals.

    For a field, the units are not rounded, so that each g is the true sum of its steps.
    """

    def __init__(self, tree: Tree, goals: Goals) -> None:
        Space.__init__(self, tree)
        self.goals = goals
        self.table: CellTable = goals.table
        self.lattice: Lattice = goals.table.lattice
        self.width = goals.table.width
        self.straight = STEP
        self.diagonal: float = round(STEP * goals.table.diagonal_cost)
        self.config: SearchConfig | None = None

    def configure(self, config: SearchConfig) -> None:
        """Sets up for a query to the goals, on the grid as it is now."""
        if config is not self.config:
            self.apply_config(config)
        self.per_cost = STEP / self.table.cost_range.least
        if self.is_field:  # A power of two scales exactly.
            self.per_cost = math.ldexp(1.0, math.frexp(self.per_cost)[1])
        self.overestimate = self.named_overestimate
        self.per_potential = 0.0
        if self.goals.uses_index:
            self.per_potential = self.per_cost / self.goals.index_heuristic.per_cost
        self.follow_goals()
        has_formula: cython.bint = self.has_one_goal and self.table.is_plain()
        self.uses_destinations = self.per_long_axis > 0 and not has_formula
        self.is_simple = not (self.uses_destinations or self.is_euclidean or self.has_function)
        if self.uses_destinations:
            self.goals.set_destinations(self.per_short_axis / STEP, self.is_euclidean)

    def follow_goals(self) -> None:
        """Enough, in place of `configure`, when only a plain grid's one goal has moved."""
        self.goal = self.goals.goal
        self.goal_x = self.goal % self.width
        self.goal_y = self.goal // self.width
        self.has_one_goal = self.goals.goal_count <= 1 and self.goals.within == 0
        self.asks_goal, self.known_goal = not self.has_one_goal, self.goal

    def apply_config(self, config: SearchConfig) -> None:
        self.is_field = config.is_field
        self.function = config.function
        self.has_function = config.function is not None
        self.named_overestimate = 0.0 if self.has_function else config.overestimate
        self.is_euclidean = config.heuristic == "euclidean"
        self.per_long_axis = 0.0 if config.heuristic == "zero" else STEP
        short_axis = {"manhattan": STEP, "octile": self.diagonal - STEP}
        self.per_short_axis = short_axis.get(config.heuristic, 0.0)
        self.config = config

    def relax_successors(self, count: cython.int) -> cython.int:
        """Adds the estimates to the tree's `next_` arrays, and makes the offers."""
        index: cython.Py_ssize_t
        if self.is_simple:
            for index in range(count):
                self.tree.next_estimates[index] = self._distance(self.tree.next_nodes[index])
        else:
            for index in range(count):
                self.tree.next_estimates[index] = self._base_estimate(self.tree.next_nodes[index])
        if self.goals.uses_index:
            self.goals.index_heuristic.raise_estimates(self.tree, count, self.per_potential)
        return self.tree.relax_all(count)

    def is_goal(self, node: cython.int) -> cython.bint:
        return node == self.goal if self.has_one_goal else self.goals.contains(node)

    def estimate(self, node: cython.int) -> float:
        base: float = self._base_estimate(node)
        if self.goals.uses_index:
            return max(base, self.goals.index_heuristic.estimate(node) * self.per_potential)
        return base

    def _base_estimate(self, node: cython.int) -> float:
        """The estimate, but for landmarks."""
        distance: float
        if self.uses_destinations:
            distance = STEP * self.goals.destinations.distance(node, 0)
        elif self.is_euclidean:
            across: float = node % self.width - self.goal_x
            down: float = node // self.width - self.goal_y
            distance = STEP * sqrt(across * across + down * down)
        else:
            distance = self._distance(node)
        if self.has_function and distance > 0:
            return self._ask_function(node, distance)
        return distance

    def _distance(self, node: cython.int) -> float:
        across: cython.int = abs(node % self.width - self.goal_x)
        down: cython.int = abs(node // self.width - self.goal_y)
        return max(across, down) * self.per_long_axis + min(across, down) * self.per_short_axis

    def _ask_function(self, node: cython.int, safe_estimate: float) -> float:
        """Also notes how far the caller's heuristic exceeds a safe one, which proves a bound."""
        estimate: float
        with cython.gil:
            estimate = self._call_function(node) * self.per_cost
        self.overestimate = max(self.overestimate, estimate / safe_estimate)
        return estimate

    def _call_function(self, node: cython.int) -> float:
        """The least of the caller's estimates for the goals. Meanwhile the table is frozen."""
        assert self.function is not None
        least: float = math.inf
        cell = self.lattice.cell_of(node)
        self.table.callbacks += 1
        try:
            for index in range(self.goals.goal_count):
                estimate = self.function(cell, self.lattice.cell_of(self.goals.node(index)))
                least = min(least, checked_estimate(estimate, cell))
        finally:
            self.table.callbacks -= 1
        return least
