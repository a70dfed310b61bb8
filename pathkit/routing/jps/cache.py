"""A cache of the jump points found from each cell.

Routes keep turning at the same corners, so most scans recur. The cache does the job of the JPS+
table, but is filled on demand and survives edits.

An *entry* holds the result of one scan, as consecutive 32-bit words:

    0       the next entry in the same hash slot, or 0
    1       the node scanned from, or -1 once an edit has invalidated the entry
    2       the *summary*
    3 ...   the *points*, one for each jump point found

    summary   bits 24-31: the steps of the longest sweep
              bits 8-23:  the number of points
              bits 0-7:   the moves that were scanned, as a move byte

    point     bits 16-31: the steps along the ray
              bits 8-15:  the steps along the sweep, which comes first
              bits 3-5:   the ray's direction
              bits 0-2:   the sweep's direction
"""

import cython
import numpy as np

from pathkit.buffers import IntList, busy_zeros, view, zeros
from pathkit.grid.table import CellTable, Watcher
from pathkit.search.frontier import LARGEST_BATCH

NODE, SUMMARY, FIRST_POINT = 1, 2, 3
"""The offsets of an entry's fields."""

FULL_REACH = 512
"""The limit on a ray's steps in a long route. Only scans with this one limit are cached."""

WORDS_PER_CELL, PRECOMPUTED_WORDS_PER_CELL = 3, 10
MOST_CELLS = 1 << 21
FEWEST_WORDS, SCRATCH_WORDS = 1 << 14, 1 << 10
WORDS_PER_SLOT = 16
NODE_AT = cython.declare(cython.int, NODE)
SUMMARY_AT = cython.declare(cython.int, SUMMARY)
POINTS_AT = cython.declare(cython.int, FIRST_POINT)
MOVES_MASK = cython.declare(cython.const[cython.int], 0xFF)
COUNT_SHIFT = cython.declare(cython.const[cython.int], 8)
COUNT_MASK = cython.declare(cython.const[cython.int], 0xFFFF)
# More words than any one entry and its links take.
ROOM = cython.declare(cython.const[cython.int], 4096)
TILE_BITS = cython.declare(cython.const[cython.int], 4)
SKEW = cython.declare(cython.const[cython.int], 53)
SKEW_BITS = cython.declare(cython.const[cython.int], 10)
SCATTER = cython.declare(cython.const[cython.longlong], 2654435761)


class JumpCache(Watcher):
    """A chained hash table from a node and a move byte to an entry. It is emptied when full.

    Entries fill `words` from the front. The scanner always writes its result at `end`, where it
    is overwritten by the next unless `commit` keeps it.

    To follow edits, the grid is cut into *tiles* of 16x16 cells. Each has a linked list of the
    entries whose scans read it. A *link* of such a list is two words, the next link and the
    entry, and links fill `words` from the back. An edit invalidates the entries of its tiles, so
    it costs no more than making them did.

    Attributes:
        slots, tiles: The first entry of each hash slot, and the first link of each tile.
        entries: The output of `find_all`.
        summaries: Written only so that the compiler keeps the loads that prefetch memory.
        is_enabled: False while `words` is only large enough for the scanner's result.
        follows_edits: The tiles' lists are kept. Many grids never change, so that begins only
            with the first edit, which empties the cache.
        is_precomputed: `precompute` has filled it.
    """

    def __init__(self, table: CellTable) -> None:
        self.width, self.height = table.width, table.height
        self.moves = table.moves
        self.tiles_across = (self.width >> TILE_BITS) + 1
        if not cython.compiled:
            self.entries, self.summaries = [0] * LARGEST_BATCH, [0] * LARGEST_BATCH
        self.follows_edits = self.is_precomputed = False
        self.searches = 0
        self._resize(0)

    def begin_search(self) -> None:
        """Enables the cache for a grid's second search. The first may be its only one."""
        self.searches += 1
        if self.searches > 1 and not self.is_enabled:
            self._resize(WORDS_PER_CELL)

    def reset(self, is_precomputed: cython.bint) -> None:
        """Empties the cache. One to be precomputed is larger, and follows edits from the start."""
        self.is_precomputed = is_precomputed
        self.follows_edits |= is_precomputed
        self._resize(PRECOMPUTED_WORDS_PER_CELL * is_precomputed)

    def _resize(self, per_cell: cython.int) -> None:
        """Allocates an empty cache with so many words for each cell. 0 disables it."""
        word_count = FEWEST_WORDS + per_cell * min(self.width * self.height, MOST_CELLS)
        word_count = word_count if per_cell else SCRATCH_WORDS
        # All are allocated before any is stored, so that Ctrl-C cannot leave a mixed set.
        self.words, self.slots, self.tiles = (
            view(np.empty(word_count, np.intc)),
            busy_zeros(1 << (word_count // WORDS_PER_SLOT).bit_length(), np.intc),
            zeros(self.tiles_across * ((self.height >> TILE_BITS) + 1), np.intc),
        )
        self.words[0] = self.words[NODE_AT] = self.words[SUMMARY_AT] = 0
        self.slot_mask = len(self.slots) - 1
        self.end, self.last_link, self.is_enabled = POINTS_AT, word_count, per_cell > 0

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Invalidates the entries whose scans may have read these cells."""
        if not self.follows_edits:
            self._clear()
            self.follows_edits = True
        for down in range(top >> TILE_BITS, (bottom >> TILE_BITS) + 1):
            for across in range(left >> TILE_BITS, (right >> TILE_BITS) + 1):
                tile: cython.int = down * self.tiles_across + across
                while self.tiles[tile]:
                    link: cython.int = self.tiles[tile]
                    self.words[self.words[link + 1] + NODE_AT] = -1
                    self.tiles[tile] = self.words[link]

    def find_all(self, nodes: IntList, moves: IntList, count: cython.int) -> None:
        """As `find`, for a batch. It fills `entries`, and first empties the cache if it is full.

        Each step of the look-up has its own loop, so that the processor overlaps the cache misses.
        """
        if not self.has_room():
            self.is_precomputed = False
            self._clear()
        for index in range(count):
            self.entries[index] = self.slots[self._slot(nodes[index], moves[index])]
        for index in range(count):  # This only loads the entries into the CPU cache.
            self.summaries[index] = self.words[self.entries[index] + SUMMARY_AT]
        for index in range(count):
            self.entries[index] = self._search(self.entries[index], nodes[index], moves[index])

    def prefetch(self, nodes: IntList, count: cython.int) -> None:
        """Loads the hash slots and move bytes of these nodes into the CPU cache."""
        for index in range(count):
            self.summaries[0] ^= self.slots[self._slot(nodes[index], 0)] ^ self.moves[nodes[index]]

    def find(self, node: cython.int, moves: cython.int) -> cython.int:
        """The entry for a scan of these moves from a node, or 0."""
        return self._search(self.slots[self._slot(node, moves)], node, moves)

    def _search(self, entry: cython.int, node: cython.int, moves: cython.int) -> cython.int:
        """Follows a hash chain from `entry`."""
        while entry and not self._is_for(entry, node, moves):
            entry = self.words[entry]
        return entry

    def end_of(self, entry: cython.int) -> cython.int:
        """The word after an entry's last point, at which the next entry starts."""
        summary: cython.int = self.words[entry + SUMMARY_AT]
        return entry + POINTS_AT + (summary >> COUNT_SHIFT & COUNT_MASK)

    def has_spare_room(self) -> cython.bint:
        """Whether precomputing may go on. It leaves a quarter of the words for later searches."""
        return self.last_link - self.end > len(self.words) // 4 + ROOM

    def has_room(self) -> cython.bint:
        """Whether another entry and its links are sure to fit."""
        return self.last_link - self.end > 2 * ROOM

    def commit(self, node: cython.int) -> None:
        """Adds the entry that the scanner has written at `end` to the table."""
        summary: cython.int = self.words[self.end + SUMMARY_AT]
        slot: cython.int = self._slot(node, summary & MOVES_MASK)
        self.words[self.end] = self.slots[slot]
        self.words[self.end + NODE_AT] = node
        self.slots[slot] = self.end
        self.end += POINTS_AT + (summary >> COUNT_SHIFT & COUNT_MASK)

    def register_area(
        self, x: cython.int, y: cython.int, far_x: cython.int, far_y: cython.int
    ) -> None:
        """Links the entry at `end` to the tiles under a rectangle that its scan has read.

        The two corners may come in any order, and may lie off the grid.
        """
        left: cython.int = max(min(x, far_x), 0) >> TILE_BITS
        right: cython.int = min(max(x, far_x), self.width) >> TILE_BITS
        top: cython.int = max(min(y, far_y), 0) >> TILE_BITS
        bottom: cython.int = min(max(y, far_y), self.height) >> TILE_BITS
        for down in range(top, bottom + 1):
            for across in range(left, right + 1):
                tile: cython.int = down * self.tiles_across + across
                if self.words[self.tiles[tile] + 1] != self.end:
                    self.last_link -= 2
                    self.words[self.last_link] = self.tiles[tile]
                    self.words[self.last_link + 1] = self.end
                    self.tiles[tile] = self.last_link

    def _is_for(self, entry: cython.int, node: cython.int, moves: cython.int) -> cython.bint:
        tried: cython.int = self.words[entry + SUMMARY_AT] & MOVES_MASK
        other: cython.int = self.words[entry + NODE_AT]
        return (other ^ node) | (tried ^ moves) == 0

    def _slot(self, node: cython.longlong, moves: cython.int) -> cython.int:
        """The hash function. It keeps a row's neighbouring cells close, to share CPU cache lines.

        The skew stops rows from falling on the same slots when the width is a power of two.
        """
        place: cython.longlong = node + (node >> SKEW_BITS) * SKEW
        return place + (moves * SCATTER >> 24 & 7) & self.slot_mask

    def _clear(self) -> None:
        index: cython.Py_ssize_t
        if self.end > POINTS_AT:
            for index in range(len(self.slots)):
                self.slots[index] = 0
            for index in range(len(self.tiles)):
                self.tiles[index] = 0
        self.end, self.last_link = POINTS_AT, len(self.words)
