"""The base of the grid's search spaces: their units of cost, goal test and heuristic.

A search counts g and h in *units*, with `STEP` of them to a straight step into the cheapest cell.
Each step is rounded to a whole number of units. Sums of whole numbers are exact, so paths of equal
cost tie exactly, whatever the order of their steps. The error is under 1 in 10**8 a step.
"""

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

STEP = cython.declare(cython.const[cython.double], 13860 * 2.0**12)
# The landmarks' units to a step. Times the square root of 2 it is whole, to 2 parts in 10**9.
COARSE_STEP = 13860


class HeuristicSpace(Space):
    """A space whose nodes are cells, and whose heuristic is a distance to the goals.

    That is the distance over open ground, or the caller's function. An index, such as landmarks,
    may raise it. For a distance field steps are not rounded, so each g is their true sum.

    Attributes:
        straight, diagonal: The units of each kind of step into the cheapest cell.
        per_cost: The units to a cost of 1.
        per_potential: The units to 1 of the index's estimates.
        per_long_axis, per_short_axis: h is the first times the greater of |dx| and |dy|, plus
            the second times the lesser. That gives octile, Manhattan, Chebyshev or zero.
        uses_destinations: Many goals, links or the grid's shape need `Goals.destinations`.
        is_simple: `_distance` is the whole heuristic, apart from the index.
        named_overestimate: The most that a built-in heuristic can be, as a multiple of the true
            cost. It is 0 for the caller's function.
        overestimate: The same, but raised by the values that the caller's function has given.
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
        """Reads the goal again. On a plain grid whose one goal has moved, that is enough."""
        self.goal = self.goals.goal
        self.goal_x = self.goal % self.width
        self.goal_y = self.goal // self.width
        self.has_one_goal = self.goals.goal_count <= 1 and self.goals.within == 0
        self.asks_goal, self.known_goal = not self.has_one_goal, self.goal

    def apply_config(self, config: SearchConfig) -> None:
        """The part of `configure` that depends only on the config, and so can be skipped."""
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
        """Works out h for the tree's first `count` pending successors, and relaxes them."""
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
        """The heuristic, before the index raises it."""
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
        """The octile, Manhattan or Chebyshev distance to the one goal, in units."""
        across: cython.int = abs(node % self.width - self.goal_x)
        down: cython.int = abs(node // self.width - self.goal_y)
        return max(across, down) * self.per_long_axis + min(across, down) * self.per_short_axis

    def _ask_function(self, node: cython.int, safe_estimate: float) -> float:
        """The caller's heuristic, in units.

        It tracks the greatest ratio of that to an admissible estimate, from which a bound on the
        path's cost follows.
        """
        estimate: float
        with cython.gil:
            estimate = self._call_function(node) * self.per_cost
        self.overestimate = max(self.overestimate, estimate / safe_estimate)
        return estimate

    def _call_function(self, node: cython.int) -> float:
        """The least of the caller's estimates over the goals. Edits are refused meanwhile."""
        assert self.function is not None
        least: float = math.inf
        cell = self.lattice.cell_of(node)
        filter = self.goals.core.filter
        self.table.callbacks += 1
        try:
            for index in range(self.goals.goal_count):
                estimate = self.function(cell, self.lattice.cell_of(self.goals.node(index)))
                least = min(least, checked_estimate(estimate, cell))
        finally:
            self.table.callbacks -= 1
        if filter is not None:  # A query by the heuristic may have set another on this overlay.
            self.goals.core.set_filter(filter)
        return least
