"""Theta*: any-angle search, in which a cell's parent may be any cell in its line of sight."""

import math

import cython

from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.goals import Goals
from pathkit.search.space import Space
from pathkit.search.tree import Tree

ROOT_TWO = cython.declare(cython.double, math.sqrt(2))
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-8)


class AnyAngleSteps(Steps):
    """The steps of an any-angle path, in which any clear straight line counts as one step."""

    def __init__(self, table: CellTable) -> None:
        Steps.__init__(self, table)
        self.sight = LineOfSight(table)
        self.diagonal_length = 1.0 if self.lattice.is_hex else ROOT_TWO

    def walk_cost(self, node: cython.int, other: cython.int) -> float:
        return self.sight.walk_cost(node, other, True)

    def is_leap(self, node: cython.int, other: cython.int) -> cython.bint:
        return self.leap_cost(node, other) < self.walk_cost(node, other)


class ThetaStarSpace(GridSpace):
    """Basic Theta*, with cell costs along each line.

    Lengths are Euclidean, whatever the grid's diagonal cost. No line crosses the seam of a map
    that wraps.
    """

    def __init__(self, tree: Tree, goals: Goals) -> None:
        GridSpace.__init__(self, tree, goals)
        self.sight = LineOfSight(self.table)
        if not self.lattice.is_hex:
            self.diagonal_length = ROOT_TWO
            self.diagonal = self.straight * ROOT_TWO

    def expand_batch(self, count: cython.int) -> cython.int:
        """Expands one record at a time, so that every move goes through `relax_move`."""
        return Space.expand_batch(self, count)

    def relax_move(self, record: cython.int, node: cython.int, cost: float) -> cython.int:
        """Tries the straight line from the record's parent to `node`, and failing that the move.

        The line's length gives a lower bound on its cost, which often spares the test of sight.
        """
        known: cython.int = self.tree.record_of[node]
        if self.tree.closed[known]:
            return 0
        parent: cython.int = self.tree.parents[record]
        if parent and parent != self.tree.parents[known]:
            anchor: cython.int = self.tree.nodes[parent]
            self.sight.line.begin(anchor, self.lattice.u_of(node), self.lattice.v_of(node), 1)
            to_beat: float = min(cost * ROUNDING, self.tree.costs[known] / ROUNDING)
            limit: float = to_beat - self.tree.costs[parent]
            if self.sight.line.length() * self.straight < limit:
                units: float = self.sight.walk_cost(anchor, node, True) * self.per_cost
                if units < limit:
                    return GridSpace.relax_move(self, parent, node, self.tree.costs[parent] + units)
        if cost * ROUNDING < self.tree.costs[known]:
            GridSpace.relax_move(self, record, node, cost)
        return 0
