"""Rows and columns as bits, so that a straight jump crosses 64 cells at a time."""

import cython
import numpy as np

from pathkit.buffers import Ints, view, zeros
from pathkit.grid.directions import STEPS, node_offsets
from pathkit.grid.table import CellTable, Watcher
from pathkit.routing.pruning import forced_moves
from pathkit.routing.sweep_memo import SweepMemo


class Lanes(Watcher):
    """For each straight direction, two bits a cell: a ray runs on here, or may turn here.

    A lane is a row or a column, with places counted in the direction of travel. The two words
    for 64 places are worked out when a ray first needs them; a zero first word means not
    known. So a query pays only for the ground it covers, and an edit zeroes a few words.
    """

    def __init__(self, table: CellTable) -> None:
        self.memo = SweepMemo(table)
        self.moves = table.moves
        self.marks = table.marks
        self.forced: Ints = view(forced_moves(*table.square_rules).ravel())
        self.width = table.width
        self.dx = [dx for dx, _ in STEPS]
        self.dy = [dy for _, dy in STEPS]
        self.offsets = node_offsets(table.width)
        lengths = [table.width if dx else table.height for dx, _ in STEPS]
        lane_counts = [table.height if dx else table.width for dx, _ in STEPS]
        self.lengths = lengths
        self.lane_counts = lane_counts
        self.first_places = [
            n - 1 if sum(step) < 0 else 0 for n, step in zip(lengths, STEPS, strict=True)
        ]
        first_words, word_count = [0] * len(STEPS), 0
        for direction in range(0, len(STEPS), 2):
            first_words[direction] = word_count
            word_count += (lengths[direction] + 63) // 64 * lane_counts[direction]
        self.first_words = first_words
        self.words: Ints = zeros(2 * word_count, np.ulonglong)

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        direction: cython.int
        lane: cython.int
        block: cython.int
        self.memo.changed(left, top, right, bottom)
        for direction in range(0, 8, 2):
            one_end: cython.int = self._place(left, top, direction) >> 6
            other_end: cython.int = self._place(right, bottom, direction) >> 6
            first_lane: cython.int = top if self.dx[direction] else left
            last_lane: cython.int = bottom if self.dx[direction] else right
            for block in range(min(one_end, other_end), max(one_end, other_end) + 1):
                for lane in range(first_lane, last_lane + 1):
                    index: cython.int = self._word_index(direction, lane, block << 6)
                    if self.words[index]:  # Writing to an unused page would have it supplied.
                        self.words[index] = 0

    def _place(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        return self.first_places[direction] + x * self.dx[direction] + y * self.dy[direction]

    def _word_index(self, direction: cython.int, lane: cython.int, place: cython.int) -> cython.int:
        # Neighbouring lanes share cache lines, as a sweep reads them one after another.
        return 2 * (self.first_words[direction] + (place >> 6) * self.lane_counts[direction] + lane)

    def read_words(
        self, index: cython.int, direction: cython.int, lane: cython.int, place: cython.int
    ) -> None:
        """Works out the words at `index`, which hold this place."""
        bit: cython.int
        first: cython.int = place & ~63
        node: cython.int = lane * (self.width if self.dx[direction] else 1)
        node += (first - self.first_places[direction]) * self.offsets[direction]
        runs: cython.ulonglong = 0
        turns: cython.ulonglong = 0
        for bit in range(min(self.lengths[direction] - first, 64)):
            moves: cython.int = self.moves[node]
            turns_here: cython.ulonglong = (
                self.forced[direction << 8 | moves] | self.marks[node]
            ) != 0
            # No ray enters a wall. Marking walls as clear keeps known words from being zero.
            is_clear: cython.ulonglong = (moves == 0) | (moves >> direction & 1)
            runs |= is_clear << bit
            turns |= turns_here << bit
            node += self.offsets[direction]
        self.words[index + 1] = turns
        self.words[index] = runs & ~turns
