"""Gives hashable nodes the numbers that the search loops work with."""

from typing import Any

import cython
import numpy as np

from pathkit.buffers import Ints, grown, zeros

FIRST_CAPACITY = 256
SLOTS_PER_NODE = 4
# Hashing multiplies by 2**64 over the golden ratio. The mask makes Python wrap as C does.
SCRAMBLER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
WORD_MASK = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)


class Numbering:
    """Numbers nodes from 0 in the order met, telling them apart as a dict would.

    A dict would hash each new node twice, box its number, and regrow in every search.
    """

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.codes: Ints = zeros(FIRST_CAPACITY, np.uintc)
        self.slot_of: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.slots: Ints = zeros(FIRST_CAPACITY * SLOTS_PER_NODE, np.intc)  # A number plus 1, or 0.
        self.slot_mask = len(self.slots) - 1

    def number(self, node: Any) -> cython.int:
        hashed: cython.longlong = hash(node)
        word: cython.ulonglong = cython.cast(cython.ulonglong, hashed) & WORD_MASK
        code: cython.uint = ((word * SCRAMBLER) & WORD_MASK) >> 32
        slot: cython.int = code & self.slot_mask
        while self.slots[slot]:
            number: cython.int = self.slots[slot] - 1
            if self.codes[number] == code:
                known = self.nodes[number]
                if known is node or known == node:
                    return number
            slot = (slot + 1) & self.slot_mask
        number = len(self.nodes)
        if number == len(self.codes):
            self._grow()
        self.codes[number] = code
        self.nodes.append(node)
        return self._place(number)

    def clear(self) -> None:
        number: cython.int
        for number in range(len(self.nodes)):
            self.slots[self.slot_of[number]] = 0
        del self.nodes[:]

    def _place(self, number: cython.int) -> cython.int:
        slot: cython.int = self.codes[number] & self.slot_mask
        while self.slots[slot]:
            slot = (slot + 1) & self.slot_mask
        self.slots[slot] = number + 1
        self.slot_of[number] = slot
        return number

    def _grow(self) -> None:
        number: cython.int
        self.codes = grown(self.codes, 0)
        self.slot_of = grown(self.slot_of, 0)
        self.slots = zeros(len(self.codes) * SLOTS_PER_NODE, np.intc)
        self.slot_mask = len(self.slots) - 1
        for number in range(len(self.nodes)):
            self._place(number)
