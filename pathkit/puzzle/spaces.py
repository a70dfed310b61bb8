"""Adapts a puzzle to the IDA* loop and to the best-first loop, and sets each of them going."""

from collections.abc import Sequence

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros
from pathkit.puzzle.options import Settings
from pathkit.puzzle.position import Position
from pathkit.search.frontier import Heap
from pathkit.search.ida_space import IdaSpace
from pathkit.search.runner import BestFirstRunner, IdaStarRunner
from pathkit.search.space import Space
from pathkit.search.tree import Tree

SIDES = cython.declare(cython.const[cython.int], 4)
NO_CELL = cython.declare(cython.const[cython.int], -1)
CELL_BITS = cython.declare(cython.const[cython.int], 15)
CELL_MASK = cython.declare(cython.const[cython.int], (1 << 15) - 1)

FIRST_CAPACITY = 256
SLOTS_PER_NODE = 2
WORD_BITS = 64
NO_NODE = cython.declare(cython.const[cython.int], 0)
GOAL = cython.declare(cython.const[cython.int], 1)
# Fibonacci hashing: 2**64 over the golden ratio. The mask makes Python's ints wrap as C's do.
HASH_MULTIPLIER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
WORD_MASK = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)


class PuzzleIdaSpace(IdaSpace):
    """A puzzle as a space for IDA*. It slides the tiles of one `Position` to and fro.

    A move packs two cells of the blank: the new one in the low `CELL_BITS` bits, and the old one
    above them. The only duplicate that is pruned is the move straight back to `came_from`.
    """

    def __init__(self, position: Position) -> None:
        IdaSpace.__init__(self)
        self.position = position

    def restart(self) -> cython.int:
        self.came_from = NO_CELL
        return 0

    def list_moves(self, cost: float, estimate: float) -> cython.int:
        blank: cython.int = self.position.blank
        count: cython.int = 0
        for side in range(4):  # A literal, so that the compiler unrolls it.
            cell: cython.int = self.position.neighbors[SIDES * blank + side]
            self.moves[count] = blank << CELL_BITS | cell
            count += (cell != self.came_from) & (cell != NO_CELL)
        for side in range(count):
            self.costs[side] = cost + 1.0
            self.estimates[side] = self.position.estimate_after(
                self.moves[side] & CELL_MASK, estimate
            )
        return count

    def move(self, move: cython.int, cost: float) -> cython.bint:
        self.came_from = move >> CELL_BITS
        self.position.slide(move & CELL_MASK)
        return True

    def undo(self, move: cython.int) -> None:
        self.position.slide(move >> CELL_BITS)

    def is_goal(self) -> cython.bint:
        return self.position.blank == self.position.blank_tile and self.position.is_solved()


class PuzzleSpace(Space):
    """A puzzle as a space for the best-first loop.

    Boards are numbered as they are generated; the goal is node 1. A board's key is its tiles,
    packed into `words` 64-bit words of `keys`, and `slots` is a hash table with linear probing
    from keys to nodes. To look a board up, its key is written as the candidate: in the place of
    node `count`, the next free number. If the board is new, it keeps that number.
    """

    def __init__(self, position: Position) -> None:
        Space.__init__(self, Tree(FIRST_CAPACITY))
        self.position = position
        tile_bits = int(position.cells - 1).bit_length()
        word_of, place_in_word = np.divmod(np.arange(position.cells), WORD_BITS // tile_bits)
        self.word_of: Ints = word_of.astype(np.intc).data
        self.shift_of: Ints = (place_in_word * tile_bits).astype(np.intc).data
        self.words = self.word_of[position.cells - 1] + 1
        self.tile_mask = (1 << tile_bits) - 1
        self.capacity = FIRST_CAPACITY
        self.keys: Ints = zeros(FIRST_CAPACITY * self.words, np.ulonglong)
        self.blanks: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.estimates: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.slots: Ints = zeros(FIRST_CAPACITY * SLOTS_PER_NODE, np.intc)
        self.slot_mask = len(self.slots) - 1
        self.count = GOAL
        self._add_board(range(position.cells), position.blank_tile, 0.0)
        self.start = self._add_board(position.tiles, position.blank, position.estimate())

    def expand(self, record: cython.int, cost: float) -> cython.int:
        if self.count + SIDES >= self.capacity:
            with cython.gil:
                self._grow()
        node: cython.int = self.tree.nodes[record]
        parent: cython.int = self.tree.parents[record]
        came_from: cython.int = self.blanks[self.tree.nodes[parent]] if parent else NO_CELL
        blank: cython.int = self.blanks[node]
        self._load_position(node)
        for side in range(SIDES):
            cell: cython.int = self.position.neighbors[SIDES * blank + side]
            if cell not in (came_from, NO_CELL):
                estimate: float = self.position.estimate_after(cell, self.estimates[node])
                self._write_candidate(node, cell)
                successor: cython.int = self._number_candidate(cell, estimate)
                self.tree.relax(record, successor, cost + 1.0, self.estimates[successor])
        return 0

    def estimate(self, node: cython.int) -> float:
        return self.estimates[node]

    def is_goal(self, node: cython.int) -> cython.bint:
        return node == GOAL

    def _add_board(self, tiles: Sequence[int], blank: cython.int, estimate: float) -> cython.int:
        """Numbers the goal or the start. The candidate's key must still be all zeros."""
        for cell, tile in enumerate(tiles):
            self._xor_candidate(cell, tile)
        return self._number_candidate(blank, estimate)

    def _load_position(self, node: cython.int) -> None:
        """Unpacks a node's key into `position`, for the heuristic to read."""
        for cell in range(self.position.cells):
            word: cython.ulonglong = self.keys[node * self.words + self.word_of[cell]]
            self.position.tiles[cell] = (word >> self.shift_of[cell]) & self.tile_mask
        self.position.blank = self.blanks[node]
        self.position.refresh()

    def _write_candidate(self, node: cython.int, cell: cython.int) -> None:
        """Makes the candidate the board that `node` becomes when the tile in `cell` slides."""
        word: cython.Py_ssize_t
        for word in range(self.words):
            self.keys[self.count * self.words + word] = self.keys[node * self.words + word]
        difference: cython.int = self.position.tiles[cell] ^ self.position.blank_tile
        self._xor_candidate(cell, difference)
        self._xor_candidate(self.position.blank, difference)

    def _xor_candidate(self, cell: cython.int, bits: cython.ulonglong) -> None:
        """XORs `bits` into one cell of the candidate's key."""
        self.keys[self.count * self.words + self.word_of[cell]] ^= bits << self.shift_of[cell]

    def _number_candidate(self, blank: cython.int, estimate: float) -> cython.int:
        """The candidate's node. A new one is stored, with its blank's cell and its estimate."""
        slot: cython.Py_ssize_t = self._slot_of(self.count)
        if self.slots[slot] == NO_NODE:
            self.slots[slot] = self.count
            self.blanks[self.count] = blank
            self.estimates[self.count] = estimate
            self.count += 1
        return self.slots[slot]

    def _slot_of(self, node: cython.int) -> cython.Py_ssize_t:
        """The slot that holds a node with the same key, or else the empty one where it goes."""
        word: cython.Py_ssize_t
        code: cython.ulonglong = 0
        for word in range(self.words):
            code ^= self.keys[node * self.words + word]
            code = ((code ^ (code >> 32)) * HASH_MULTIPLIER) & WORD_MASK
        slot: cython.Py_ssize_t = (code >> 32) & self.slot_mask
        while self.slots[slot] != NO_NODE and not self._is_same(node, self.slots[slot]):
            slot = (slot + 1) & self.slot_mask
        return slot

    def _is_same(self, node: cython.int, other: cython.int) -> cython.bint:
        word: cython.Py_ssize_t = 0
        while word < self.words and (
            self.keys[node * self.words + word] == self.keys[other * self.words + word]
        ):
            word += 1
        return word == self.words

    def _grow(self) -> None:
        capacity = 2 * self.capacity
        self.keys = grown(self.keys, 0)
        self.blanks = grown(self.blanks, 0)
        self.estimates = grown(self.estimates, 0)
        self.tree.reserve_nodes(capacity)
        self.slots = zeros(capacity * SLOTS_PER_NODE, np.intc)
        self.slot_mask = len(self.slots) - 1
        for node in range(GOAL, self.count):
            self.slots[self._slot_of(node)] = node
        self.capacity = capacity


class PuzzleAStar(BestFirstRunner):
    """An A* search of a puzzle, ready to advance. `rule` is a constant from `search.reopening`."""

    def __init__(self, position: Position, settings: Settings, rule: int) -> None:
        BestFirstRunner.__init__(self)
        self.space = PuzzleSpace(position)
        self.space.tree.begin(Heap(), settings.w, rule)
        self.space.tree.limit_cost(settings.max_cost, settings.trust)
        self.search.begin(self.space)
        self.search.add_start(self.space.start, 0.0)

    def blanks(self) -> list[int]:
        """The blank's cell after each move of the solution."""
        return [self.space.blanks[cython.cast(cython.int, n)] for n in self.search.route()[1:]]


class PuzzleIdaStar(IdaStarRunner):
    """An IDA* search of a puzzle, ready to advance."""

    def __init__(self, position: Position, settings: Settings) -> None:
        IdaStarRunner.__init__(self)
        self.search.begin(PuzzleIdaSpace(position), settings.w, position.estimate())
        self.search.limit_cost(settings.max_cost, settings.trust)

    def blanks(self) -> list[int]:
        """The blank's cell after each move of the solution."""
        return [move & CELL_MASK for move in self.search.route()]
