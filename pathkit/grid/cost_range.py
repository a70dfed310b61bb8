"""The least and greatest cost of any open cell, kept exact under edits."""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, zeros

INFINITY = cython.declare(cython.double, math.inf)
LEAF_CELLS = cython.declare(cython.const[cython.int], 64)


class CostRange:
    """A segment tree of minima and maxima, so that an edit rereads 64 cells and not the map.

    Entry 1 is the root, entry `i` has the children `2i` and `2i + 1`, and the leaves come last.
    Each leaf covers `LEAF_CELLS` consecutive nodes.

    Attributes:
        least, greatest: The result. With no open cell, they are infinity and 0.
    """

    def __init__(self, costs: Floats) -> None:
        self.costs = costs
        self.cell_count = len(costs)
        self.leaf_count = (self.cell_count + LEAF_CELLS - 1) // LEAF_CELLS
        self.lows: Floats = zeros(2 * self.leaf_count, np.float64)
        self.highs: Floats = zeros(2 * self.leaf_count, np.float64)
        self.least = self.greatest = 0.0

    def refresh(self, first_node: cython.int, last_node: cython.int, is_even: cython.bint) -> None:
        """Rereads a range of nodes, ends included.

        `is_even` promises that all open cells cost the same, so one of each leaf is enough.
        """
        first: cython.int = self.leaf_count + first_node // LEAF_CELLS
        last: cython.int = self.leaf_count + last_node // LEAF_CELLS
        for entry in range(first, last + 1):
            self._read_leaf(entry, is_even)
        while last > 1:
            first, last = max(first >> 1, 1), last >> 1
            for entry in range(last, first - 1, -1):
                self.lows[entry] = min(self.lows[2 * entry], self.lows[2 * entry + 1])
                self.highs[entry] = max(self.highs[2 * entry], self.highs[2 * entry + 1])
        self.least = self.lows[1]
        self.greatest = self.highs[1]

    def _read_leaf(self, entry: cython.int, is_even: cython.bint) -> None:
        low: float = INFINITY
        high: float = 0.0
        first: cython.int = (entry - self.leaf_count) * LEAF_CELLS
        for node in range(first, min(first + LEAF_CELLS, self.cell_count)):
            cost: float = self.costs[node]
            if is_even:
                if cost < INFINITY:
                    low = high = cost
                    break
                continue
            low = min(low, cost)
            # For a wall, inf - inf is NaN, which `max` passes over. That spares a branch.
            high = max(high, cost + (cost - cost))
        self.lows[entry] = low
        self.highs[entry] = high
