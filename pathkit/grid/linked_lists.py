"""Adjacency lists in flat arrays, which compiled code can read without the GIL."""

import cython
import numpy as np

from pathkit.buffers import NO_FLOATS, NO_INTS, Floats, Ints, grown, zeros

FIRST_CAPACITY = 8


class LinkedLists:
    """A singly linked list for each node, with the entries of all in one pool.

    Entries are numbered from 1, and 0 ends a list. To read a node's list, follow `nexts` from
    `first(node)`. To read every entry, take those from 1 to `used` whose owner is not -1.

    Attributes:
        owners: The node whose list each entry is in, or -1 for a free entry.
        others, costs: The contents: a link's other end or an obstacle's key, and its cost.
        count: How many entries are in lists.
        used: The highest entry that has been handed out.
        free: The head of the list of free entries.
    """

    def __init__(self, node_count: int) -> None:
        self.node_count = node_count
        self.heads: Ints = NO_INTS  # Allocated by the first `add`, which many grids never call.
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
        """Removes one entry with these contents from a node's list, if there is one."""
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
