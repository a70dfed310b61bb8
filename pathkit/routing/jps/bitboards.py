"""Rows and columns as bitboards, so that a ray scans 64 cells at a time, as in block-based JPS."""

from functools import cache
from typing import Any

import cython
import numpy as np

from pathkit.buffers import Ints, busy_zeros, view
from pathkit.grid.directions import STEPS
from pathkit.grid.table import CellTable, Watcher
from pathkit.routing.jps.cache import JumpCache
from pathkit.routing.spaces.pruning import MOVE_BYTES, forced_moves

ALL_BITS = cython.declare(cython.ulonglong, 2**64 - 1)
LOW_HALF = cython.declare(cython.ulonglong, 2**32 - 1)


class Bitboards(Watcher):
    """Two bits for each cell and straight direction, which say where a ray stops and why.

    A *line* is a row or a column. A *place* is a position along it, counted in the direction of
    travel, so that every scan looks for the lowest set bit. Each block of 64 places has a pair of
    words, `stops` and then `turns`:

        stops  turns
        0      any    A ray passes through.
        1      1      A jump point: the cell has a forced neighbour, or is marked.
        1      0      A dead end: a ray cannot enter the cell.

    A pair is computed when a ray first needs it, and until then both words are zero. A block with
    no stops has all of `turns` set, to tell it from that. So a query pays only for the ground
    that it covers, and an edit only zeroes a few words.

    Attributes:
        words: The pair for a line and a block is at
            `first_words[direction] + block * strides[direction] + 2 * line`. A sweep reads
            neighbouring lines one after another, so this order keeps them in one cache line.
        lengths: By direction, the number of places in a line.
        first_places: By direction, the place of the cell in column 0 and row 0.
        cache: The cache of jumps, to which it passes on edits.
    """

    def __init__(self, table: CellTable) -> None:
        self.cache = JumpCache(table)
        self.moves = table.moves
        self.marks = table.marks
        self.bits: Ints = view(_bits_by_moves(table.square_rules))
        self.width = table.width
        self.dx, self.dy = table.lattice.du, table.lattice.dv
        self.offsets = table.offsets
        lengths = [table.width if dx else table.height for dx, _ in STEPS]
        line_counts = [table.height if dx else table.width for dx, _ in STEPS]
        self.lengths = lengths
        self.strides = [2 * count for count in line_counts]
        self.first_places = [(lengths[d] - 1) * (sum(step) < 0) for d, step in enumerate(STEPS)]
        first_words, word_count = [0] * len(STEPS), 0
        for direction in range(0, len(STEPS), 2):
            first_words[direction] = word_count
            word_count += 2 * (lengths[direction] // 64 + 1) * line_counts[direction]
        self.first_words = first_words
        self.words: Ints = busy_zeros(word_count, np.ulonglong)

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Zeroes the words that depend on these cells, so that they are computed again."""
        self.cache.changed(left, top, right, bottom)
        for direction in range(0, 8, 2):
            one_end: cython.int = self.place(left, top, direction)
            other_end: cython.int = self.place(right, bottom, direction)
            first_line: cython.int = top if self.dx[direction] else left
            last_line: cython.int = bottom if self.dx[direction] else right
            # A cell's moves also say whether the next place can be entered.
            for block in range(min(one_end, other_end) >> 6, (max(one_end, other_end) + 65) >> 6):
                first: cython.int = self.first_words[direction] + block * self.strides[direction]
                for line in range(first_line, last_line + 1):
                    index: cython.int = first + 2 * line
                    # Testing first avoids making the system allocate pages that are not in use.
                    if self.words[index] | self.words[index + 1]:
                        self.words[index] = self.words[index + 1] = 0

    def place(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        """The position of a cell along its line, for a ray in this direction."""
        return self.first_places[direction] + x * self.dx[direction] + y * self.dy[direction]

    def read_words(self, index: cython.int, direction: cython.int, has_marks: cython.bint) -> None:
        """Computes the pair of words at `index` from the cell table."""
        inside: cython.int = index - self.first_words[direction]
        first: cython.int = inside // self.strides[direction] << 6
        count: cython.int = min(self.lengths[direction] - first, 64)
        offset: cython.int = self.offsets[direction]
        line: cython.int = inside % self.strides[direction] >> 1
        node: cython.int = line * (self.width if self.dx[direction] else 1)
        node += (first - self.first_places[direction]) * offset
        low: cython.ulonglong = self._read_half(node, direction, min(count, 32))
        high: cython.ulonglong = self._read_half(node + 32 * offset, direction, count - 32)
        turns: cython.ulonglong = low >> 32 | high & ~LOW_HALF
        for bit in range(count if has_marks else 0):
            turns |= cython.cast(cython.ulonglong, self.marks[node + bit * offset] != 0) << bit
        entered: cython.ulonglong = (low & LOW_HALF) << 1 | high << 33 & ALL_BITS
        entered |= self.moves[node - offset] >> direction & 1 if first else 0
        stops: cython.ulonglong = entered ^ ALL_BITS | turns
        self.words[index] = stops
        self.words[index + 1] = turns & entered if stops else ALL_BITS

    def _read_half(
        self, node: cython.Py_ssize_t, direction: cython.Py_ssize_t, count: cython.int
    ) -> cython.ulonglong:
        """Packs two bits for each of up to 32 cells along a line, from `node` on.

        Bit i says that a ray can go on from cell i, and bit 32 + i that the cell has a forced
        neighbour. One table look-up and one shift then serve for both.
        """
        place: cython.Py_ssize_t
        offset: cython.Py_ssize_t = self.offsets[direction]
        bits: cython.ulonglong = 0
        for place in range(count - 1, -1, -1):
            bits = 2 * bits + self.bits[(direction << 8) + self.moves[node + place * offset]]
        return bits


@cache
def _bits_by_moves(rules: Any) -> Any:
    """By direction << 8 | move byte: 1 if a ray can go on, plus 2**32 for a forced neighbour."""
    goes_on = MOVE_BYTES >> np.arange(len(STEPS))[:, None] & 1
    turns = (forced_moves(*rules)[: len(STEPS)] != 0).astype(np.int64)
    return (goes_on | turns << 32).astype(np.ulonglong).ravel()
