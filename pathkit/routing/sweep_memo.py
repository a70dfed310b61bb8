"""Remembers what sweeps found. Routes keep turning at the same few corners, so most recur."""

import cython
import numpy as np

from pathkit.buffers import Ints, zeros
from pathkit.grid.directions import STEPS
from pathkit.grid.table import CellTable, Watcher

# An entry is its key, the clock when it was last known to be true, and its summary. Its jump
# points follow, each as node << 32 | sweep steps << 16 | ray steps.
ENTRY_WORDS = 16
FIRST_POINT = 3
MOST_POINTS = ENTRY_WORDS - FIRST_POINT
SUMMARY = 2
"""The word that holds extent << 32 | greatest limit << 24 | steps << 16 | its jump points."""

CELLS_PER_ENTRY = 32
FEWEST_ENTRY_BITS, MOST_ENTRY_BITS = 6, 16
WORDS = cython.declare(cython.int, ENTRY_WORDS)
POINTS_AT = cython.declare(cython.int, FIRST_POINT)
SUMMARY_AT = cython.declare(cython.int, SUMMARY)
ANY_LIMIT = cython.declare(cython.int, 0x7F)  # For a sweep that ended by itself.
CLOCK_AT = cython.declare(cython.int, 1)
TILE_BITS = cython.declare(cython.int, 5)
SCATTER = cython.declare(cython.longlong, 2654435761)


class SweepMemo(Watcher):
    """A cache with one place for each sweep. An edit voids the entries near its tiles."""

    def __init__(self, table: CellTable) -> None:
        self.width, self.height = table.width, table.height
        self.dx = [dx for dx, _ in STEPS]
        self.dy = [dy for _, dy in STEPS]
        bits = (int(table.lattice.size) // CELLS_PER_ENTRY - 1).bit_length()
        self.slot_mask = (1 << min(max(bits, FEWEST_ENTRY_BITS), MOST_ENTRY_BITS)) - 1
        self.words: Ints = zeros((self.slot_mask + 1) * ENTRY_WORDS, np.longlong)
        self.tiles_across = (self.width >> TILE_BITS) + 1
        self.edited_at: Ints = zeros(
            self.tiles_across * ((self.height >> TILE_BITS) + 1), np.longlong
        )
        self.clock = 0

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        across: cython.int
        down: cython.int
        self.clock += 1
        for down in range(top >> TILE_BITS, (bottom >> TILE_BITS) + 1):
            for across in range(left >> TILE_BITS, (right >> TILE_BITS) + 1):
                self.edited_at[down * self.tiles_across + across] = self.clock

    def find(self, node: cython.int, direction: cython.int, limit: cython.int) -> cython.int:
        """Where in `words` an entry starts that covers a sweep of so many steps, or -1."""
        entry: cython.int = self._entry(node, direction)
        if self.words[entry] != (node << 3 | direction) + 1:
            return -1
        if self.words[entry + SUMMARY_AT] >> 24 & 0xFF < limit:
            return -1
        if self.words[entry + CLOCK_AT] != self.clock:
            if not self._is_untouched(entry, node, direction):
                return -1
            self.words[entry + CLOCK_AT] = self.clock
        return entry

    def begin(
        self,
        node: cython.int,
        direction: cython.int,
        steps: cython.int,
        limit: cython.int,
        extent: cython.int,
    ) -> cython.int:
        """A new entry, for a sweep that read no cell further than `extent` along either axis."""
        entry: cython.int = self._entry(node, direction)
        summary: cython.longlong = extent
        self.words[entry] = (node << 3 | direction) + 1
        self.words[entry + CLOCK_AT] = self.clock
        self.words[entry + SUMMARY_AT] = (
            summary << 32 | (limit if steps == limit else ANY_LIMIT) << 24 | steps << 16
        )
        return entry

    def add(
        self, entry: cython.int, node: cython.int, sweep_steps: cython.int, ray_steps: cython.int
    ) -> None:
        point: cython.longlong = node
        count: cython.int = self.words[entry + SUMMARY_AT] & 0xFFFF
        self.words[entry + POINTS_AT + count] = point << 32 | sweep_steps << 16 | ray_steps
        self.words[entry + SUMMARY_AT] += 1

    def _entry(self, node: cython.int, direction: cython.int) -> cython.int:
        return ((node << 3 | direction) * SCATTER >> 20 & self.slot_mask) * WORDS

    def _is_untouched(
        self, entry: cython.int, node: cython.int, direction: cython.int
    ) -> cython.bint:
        across: cython.int
        down: cython.int
        extent: cython.int = self.words[entry + SUMMARY_AT] >> 32
        x: cython.int = node % self.width
        y: cython.int = node // self.width
        left: cython.int = max(x - extent * (self.dx[direction] <= 0), 0)
        right: cython.int = min(x + extent * (self.dx[direction] >= 0), self.width - 1)
        top: cython.int = max(y - extent * (self.dy[direction] <= 0), 0)
        bottom: cython.int = min(y + extent * (self.dy[direction] >= 0), self.height - 1)
        for down in range(top >> TILE_BITS, (bottom >> TILE_BITS) + 1):
            for across in range(left >> TILE_BITS, (right >> TILE_BITS) + 1):
                if self.edited_at[down * self.tiles_across + across] > self.words[entry + CLOCK_AT]:
                    return False
        return True
