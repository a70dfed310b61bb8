"""Gives hashable nodes the numbers that the search loops work with."""

from typing import Any

import cython
import numpy as np

from pathkit.buffers import Ints, grown, zeros

FIRST_CAPACITY = 256
SLOTS_PER_NODE = 4
# Fibonacci hashing: 2**64 over the golden ratio. The mask makes Python's ints wrap as C's do.
HASH_MULTIPLIER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
WORD_MASK = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)


class Numbering:
    """Numbers nodes from 0 in the order first seen. Nodes that are one key in a dict are one here.

    This is a hash table with linear probing. A dict would hash each new node twice, box its
    number, and have to grow again in every search.

    Attributes:
        nodes: The node with each number.
        hashes: A 32-bit hash of each node, by number.
        slots: The table. A slot holds a node's number plus 1, or 0 if it is empty.
        slot_of: The slot of each node, by number, so that `clear` need not scan the table.
    """

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.hashes: Ints = zeros(FIRST_CAPACITY, np.uintc)
        self.slot_of: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.slots: Ints = zeros(FIRST_CAPACITY * SLOTS_PER_NODE, np.intc)
        self.slot_mask = len(self.slots) - 1

    def number(self, node: Any) -> cython.int:
        """The node's number. A new node gets the next one."""
        hashed: cython.longlong = hash(node)
        word: cython.ulonglong = cython.cast(cython.ulonglong, hashed) & WORD_MASK
        code: cython.uint = ((word * HASH_MULTIPLIER) & WORD_MASK) >> 32
        slot: cython.int = code & self.slot_mask
        while self.slots[slot]:
            number: cython.int = self.slots[slot] - 1
            if self.hashes[number] == code:
                known = self.nodes[number]
                if known is node or known == node:
                    return number
            slot = (slot + 1) & self.slot_mask
        number = len(self.nodes)
        if number == len(self.hashes):
            self._grow()
        self.hashes[number] = code
        self.nodes.append(node)
        return self._place(number)

    def clear(self) -> None:
        for number in range(len(self.nodes)):
            self.slots[self.slot_of[number]] = 0
        del self.nodes[:]

    def _place(self, number: cython.int) -> cython.int:
        """Puts a node's number in the first free slot for its hash, and returns the number."""
        slot: cython.int = self.hashes[number] & self.slot_mask
        while self.slots[slot]:
            slot = (slot + 1) & self.slot_mask
        self.slots[slot] = number + 1
        self.slot_of[number] = slot
        return number

    def _grow(self) -> None:
        self.hashes = grown(self.hashes, 0)
        self.slot_of = grown(self.slot_of, 0)
        self.slots = zeros(len(self.hashes) * SLOTS_PER_NODE, np.intc)
        self.slot_mask = len(self.slots) - 1
        for number in range(len(self.nodes)):
            self._place(number)
