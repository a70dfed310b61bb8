"""Dijkstra's algorithm over a whole grid, writing straight into the arrays of a distance field."""

import math

import cython

from pathkit.routing.config import SearchConfig
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.goals import Goals
from pathkit.search.tree import Tree

INFINITY = cython.declare(cython.double, math.inf)


class DijkstraSpace(GridSpace):
    """A space with no goal, in which each node is its own record, and g is in plain costs.

    Its tree uses the field's arrays: see `Tree.adopt_records`.

    Attributes:
        lengths: The length of a move, by 8 * move byte + direction. An illegal move is infinitely
            long, so all eight can be relaxed with no branch.
        improved: How many moves of this batch have lowered a g.
        has_slow_marks: The grid has thin walls, links or seams, so `slow_marks` must be tested.
    """

    def __init__(self, goals: Goals) -> None:
        GridSpace.__init__(self, Tree(0), goals)
        if not cython.compiled:
            self.lengths = [0.0] * (256 * 8)
        for direction in range(8):
            length: float = self.diagonal_length if direction & 1 else 1.0
            for moves in range(256):
                self.lengths[8 * moves + direction] = length if moves >> direction & 1 else INFINITY

    def configure(self, config: SearchConfig) -> None:
        GridSpace.configure(self, config)
        self.has_slow_marks = self.table.layers.has_barriers or not self.table.is_plain()
        self.per_cost, self.straight = 1.0, self.table.cost_range.least
        for direction in range(8):
            self.step_units[direction] = self.lengths[8 * 255 + direction]

    def expand_batch(self, count: cython.int) -> cython.int:
        index: cython.Py_ssize_t
        slow_count: cython.Py_ssize_t = 0
        self.improved = 0
        for index in range(count):
            node: cython.Py_ssize_t = self.tree.batch_records[index]
            if self._needs_slow_path(node):
                self.batch_nodes[slow_count] = node
                slow_count += 1
            elif self.is_reversed:  # A constant argument lets the compiler specialise the call.
                self._step_from(node, self.tree.batch_costs[index], True)
            else:
                self._step_from(node, self.tree.batch_costs[index], False)
        self._enqueue_improved()
        for index in range(slow_count):
            node = self.batch_nodes[index]
            self.expand_node(node, node, self.tree.costs[node])
        return 0

    def _needs_slow_path(self, node: cython.Py_ssize_t) -> cython.bint:
        """Whether a cell has a slow mark, or a neighbour whose node lies outside the arrays."""
        is_inner: cython.bint = self.width < node < self.last_inner_node
        return not is_inner or (self.has_slow_marks and self.marks[node] & self.slow_marks != 0)

    def _step_from(self, node: cython.Py_ssize_t, cost: float, is_reversed: cython.bint) -> None:
        """Relaxes every move from a node. The loop is unrolled."""
        first: cython.Py_ssize_t = 8 * self.moves[node]
        above: cython.Py_ssize_t = node - self.width
        below: cython.Py_ssize_t = node + self.width
        self._step(node, cost, first, 0, node + 1, is_reversed)
        self._step(node, cost, first, 2, below, is_reversed)
        self._step(node, cost, first, 4, node - 1, is_reversed)
        self._step(node, cost, first, 6, above, is_reversed)
        if self.has_diagonals:
            self._step(node, cost, first, 1, below + 1, is_reversed)
            self._step(node, cost, first, 3, below - 1, is_reversed)
            self._step(node, cost, first, 5, above - 1, is_reversed)
            self._step(node, cost, first, 7, above + 1, is_reversed)

    def _step(
        self,
        node: cython.Py_ssize_t,
        cost: float,
        first: cython.Py_ssize_t,
        direction: cython.int,
        other: cython.Py_ssize_t,
        is_reversed: cython.bint,
    ) -> None:
        """Relaxes the move from `node` to `other`. `first` is the node's row of `lengths`.

        If that lowers the other's g, it appends node << 3 | direction to the tree's `next_nodes`.
        """
        cost += self.cell_costs[node if is_reversed else other] * self.lengths[first + direction]
        best: float = self.tree.costs[other]
        self.tree.costs[other] = min(best, cost)
        self.tree.next_nodes[self.improved] = 8 * node + direction
        self.improved += cost < best

    def _enqueue_improved(self) -> cython.int:
        """Sets the parent of each node whose g `_step` has lowered, and pushes it."""
        index: cython.Py_ssize_t
        for index in range(self.improved):
            step: cython.Py_ssize_t = self.tree.next_nodes[index]
            node: cython.Py_ssize_t = (step >> 3) + self.offsets[step & 7]
            self.tree.parents[node] = step >> 3
            self.tree.reopened += self.tree.closed[node]
            self.tree.closed[node] = False
            self.tree.frontier.new_records[index] = node
            self.tree.frontier.new_priorities[index] = self.tree.costs[node]
            self.tree.frontier.new_ties[index] = 0.0
        return self.tree.frontier.push_new(self.improved)

    def relax_move(self, record: cython.int, node: cython.int, cost: float) -> cython.int:
        if cost >= self.tree.costs[node]:
            return 0
        self.tree.costs[node], self.tree.parents[node] = cost, record
        self.tree.closed[node] = False
        return self.tree.enqueue(node, 0.0)

    def relax_link(self, record: cython.int, node: cython.int, cost: float) -> cython.int:
        return self.relax_move(record, node, cost)
