"""Reads estimates off the potentials of `Landmarks`."""

import cython

from pathkit.buffers import Ints
from pathkit.search.tree import Tree

MOST_LANES = 32
FAR = 2**30 - 1
"""The potential of walls, and the most of any cell: no difference of two overflows."""

FURTHEST = cython.declare(cython.int, FAR)


class Gauge:
    """Holds the range of each lane over the goals of one search."""

    def __init__(
        self, potentials: Ints, lanes: int, per_cost: float, is_symmetric: cython.bint
    ) -> None:
        self.potentials = potentials
        self.lanes = lanes
        self.per_cost = per_cost
        self.is_symmetric = is_symmetric
        self.lows = [0 for _ in range(MOST_LANES)]
        self.highs = [0 for _ in range(MOST_LANES)]

    def clear(self) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.lanes):
            self.lows[lane], self.highs[lane] = FURTHEST, -FURTHEST

    def add_goal(self, node: cython.Py_ssize_t) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.lanes):
            self.lows[lane] = min(self.lows[lane], self.potentials[node * self.lanes + lane])
            self.highs[lane] = max(self.highs[lane], self.potentials[node * self.lanes + lane])

    def fetch(self, tree: Tree, count: cython.int) -> None:
        """Brings the potentials on offer into the cache, so that the waits for them overlap."""
        index: cython.Py_ssize_t
        touched: cython.int = 0
        for index in range(count):
            first: cython.Py_ssize_t = tree.offered_nodes[index] * self.lanes
            touched ^= self.potentials[first] ^ self.potentials[first + self.lanes - 1]
        self.touched = touched

    def raise_estimates(self, tree: Tree, count: cython.int, scale: cython.double) -> None:
        """Of the nodes on offer, to `scale` times their gaps."""
        index: cython.Py_ssize_t
        self.fetch(tree, count)
        for index in range(count):
            estimate: cython.double = self.gap(tree.offered_nodes[index]) * scale
            tree.offered_estimates[index] = max(tree.offered_estimates[index], estimate)

    def gap(self, node: cython.Py_ssize_t) -> cython.int:
        """The most that any lane must change by, on the way to a goal."""
        lane: cython.Py_ssize_t
        first: cython.Py_ssize_t = node * self.lanes
        gap: cython.int = 0
        if self.is_symmetric:
            for lane in range(self.lanes):
                potential: cython.int = self.potentials[first + lane]
                gap = max(gap, max(self.lows[lane] - potential, potential - self.highs[lane]))
        else:
            for lane in range(self.lanes):
                gap = max(gap, self.lows[lane] - self.potentials[first + lane])
        return gap
