"""A short list for each node, which compiled code can read without the GIL."""

import cython
import numpy as np

from pathkit.buffers import NO_FLOATS, NO_INTS, Floats, Ints, grown, zeros

FIRST_CAPACITY = 8


class LinkedLists:
    """An entry is another node and a cost. Follow `nexts` from `first(node)` until it is 0.

    To see all entries, read those from 1 to `used` whose owner is not -1.
    """

    def __init__(self, node_count: int) -> None:
        self.node_count = node_count
        self.heads: Ints = NO_INTS  # Most grids never add an entry.
        self.nexts = self.owners = self.others = self.heads
        self.costs: Floats = NO_FLOATS
        self.count = self.used = self.free = 0

    def first(self, node: cython.int) -> cython.int:
        return self.heads[node] if self.count else 0

    def add(self, node: cython.int, other: cython.int, cost: float) -> None:
        entry: cython.int = self.free
        if entry:
            self.free = self.nexts[entry]
        else:
            entry = self.used + 1
            if entry == len(self.costs):
                self._grow()
            self.used = entry
        self.owners[entry] = node
        self.others[entry] = other
        self.costs[entry] = cost
        self.nexts[entry] = self.heads[node]
        self.heads[node] = entry
        self.count += 1

    def remove(self, node: cython.int, other: cython.int, cost: float) -> None:
        """Removes one such entry, if there is one."""
        before: cython.int = 0
        entry: cython.int = self.first(node)
        while entry and (self.others[entry] != other or self.costs[entry] != cost):
            before, entry = entry, self.nexts[entry]
        if not entry:
            return
        if before:
            self.nexts[before] = self.nexts[entry]
        else:
            self.heads[node] = self.nexts[entry]
        self.owners[entry] = -1
        self.nexts[entry] = self.free
        self.free = entry
        self.count -= 1

    def clear(self) -> None:
        for entry in range(1, self.used + 1):
            self.heads[max(self.owners[entry], 0)] = 0
        self.count = self.used = self.free = 0

    def _grow(self) -> None:
        if len(self.costs) < FIRST_CAPACITY:
            self.heads = zeros(self.node_count, np.intc)
        size = max(2 * len(self.costs), FIRST_CAPACITY)
        self.nexts = grown(self.nexts, size)
        self.owners = grown(self.owners, size)
        self.others = grown(self.others, size)
        self.costs = grown(self.costs, size)
