"""The ALT estimate: the largest difference in potential between a node and the goals."""

import cython

from pathkit.buffers import Ints
from pathkit.routing.index import IndexHeuristic
from pathkit.search.tree import Tree

MOST_LANDMARKS = 32
FAR = 2**30 - 1
"""The potential of walls, and the most of any cell: no difference of two overflows."""

FURTHEST = cython.declare(cython.int, FAR)


class LandmarkHeuristic(IndexHeuristic):
    """`potentials` has a row for each node, and a column for each landmark; see `Landmarks`.

    `lows` and `highs` are each column's least and greatest potential among the goals. A route to
    any goal must climb at least to the low, and if steps are symmetric descend to the high.
    """

    def __init__(
        self, potentials: Ints, columns: int, per_cost: float, is_symmetric: cython.bint
    ) -> None:
        IndexHeuristic.__init__(self, per_cost)
        self.potentials = potentials
        self.columns = columns
        self.is_symmetric = is_symmetric
        self.lows = [0 for _ in range(MOST_LANDMARKS)]
        self.highs = [0 for _ in range(MOST_LANDMARKS)]

    def clear(self) -> None:
        column: cython.Py_ssize_t
        for column in range(self.columns):
            self.lows[column], self.highs[column] = FURTHEST, -FURTHEST

    def add_goal(self, node: cython.Py_ssize_t) -> None:
        column: cython.Py_ssize_t
        for column in range(self.columns):
            self.lows[column] = min(
                self.lows[column], self.potentials[node * self.columns + column]
            )
            self.highs[column] = max(
                self.highs[column], self.potentials[node * self.columns + column]
            )

    def prefetch(self, tree: Tree, count: cython.int) -> None:
        index: cython.Py_ssize_t
        touched: cython.int = 0
        for index in range(count):
            first: cython.Py_ssize_t = tree.next_nodes[index] * self.columns
            touched ^= self.potentials[first] ^ self.potentials[first + self.columns - 1]
        self.touched = touched  # Storing it keeps the compiler from dropping the reads.

    def raise_estimates(self, tree: Tree, count: cython.int, scale: float) -> None:
        index: cython.Py_ssize_t
        self.prefetch(tree, count)
        for index in range(count):
            estimate: float = self.estimate(tree.next_nodes[index]) * scale
            tree.next_estimates[index] = max(tree.next_estimates[index], estimate)

    def estimate(self, node: cython.Py_ssize_t) -> cython.int:
        column: cython.Py_ssize_t
        first: cython.Py_ssize_t = node * self.columns
        gap: cython.int = 0
        if self.is_symmetric:
            for column in range(self.columns):
                potential: cython.int = self.potentials[first + column]
                gap = max(gap, max(self.lows[column] - potential, potential - self.highs[column]))
        else:
            for column in range(self.columns):
                gap = max(gap, self.lows[column] - self.potentials[first + column])
        return gap
