"""Components: the sets of cells that two-way steps join. They stay exact under edits."""

import math

import cython
import numpy as np

from pathkit.buffers import Ints, grown, zeros
from pathkit.grid import directions, marks
from pathkit.grid.lattice import Lattice
from pathkit.grid.layers import Layers
from pathkit.grid.table import CellTable, Watcher

CHUNK_BITS = 4
MOST_LEVELS = 32
INFINITY = cython.declare(cython.double, math.inf)
BITS = cython.declare(cython.int, CHUNK_BITS)
SIDE = cython.declare(cython.int, 1 << CHUNK_BITS)
NEEDS_LATTICE = cython.declare(cython.int, marks.FENCED | marks.IRREGULAR)
WEST = cython.declare(cython.int, 1 << directions.WEST)
NORTH_WEST = cython.declare(cython.int, WEST << 1)
NORTH = cython.declare(cython.int, 1 << directions.NORTH)
NORTH_EAST = cython.declare(cython.int, NORTH << 1)
BACKWARD = cython.declare(cython.int, WEST | NORTH_WEST | NORTH | NORTH_EAST)
STRAIGHT = cython.declare(cython.const[cython.int], 0b01010101)
EAST_SIDE = cython.declare(cython.const[cython.int], 0)
SOUTH_SIDE = cython.declare(cython.const[cython.int], 1)
WEST_SIDE = cython.declare(cython.const[cython.int], 2)
NORTH_SIDE = cython.declare(cython.const[cython.int], 3)
OUTWARD_MOVES = [0b10000011, 0b00001110, 0b00111000, 0b11100000]
BORDER_SIZE = cython.declare(cython.const[cython.int], 16)  # Pieces, two to a pair.
ANY_WAY = cython.declare(cython.const[cython.int], 0b11111111)


class Components(Watcher):
    """A quadtree of blocks, each worked out when a question first needs it.

    Level 0 cuts a chunk of 16x16 cells into pieces. Each level above joins the pieces of four
    blocks along their seams, by union-find. An edit zeroes the epochs of the blocks over it,
    and a union counts only while its stamp is the epoch of its block. So catching up with an
    edit takes one chunk and some seams, however it splits or merges the map.
    """

    def __init__(self, table: CellTable) -> None:
        self.lattice: Lattice = table.lattice
        self.costs = table.costs
        self.moves = table.moves
        self.marks = table.marks
        self.width, self.height = table.width, table.height
        self.step_mask = table.step_mask
        is_squeezing: cython.bint = table.sides_needed == 0 or self.lattice.is_hex
        self.joining_moves = table.step_mask & (ANY_WAY if is_squeezing else STRAIGHT)
        # On a grid of 3x3, a change to all of it would pass for a change to one cell.
        self.may_patch = self.lattice.is_plain and not is_squeezing and self.lattice.size > 9
        self.layers: Layers = table.layers
        self.offsets = table.offsets
        self.top_level = max((max(self.width, self.height) - 1).bit_length() - CHUNK_BITS, 1)
        first_blocks, blocks_across, count = [0] * MOST_LEVELS, [0] * MOST_LEVELS, 0
        for level in range(self.top_level + 1):
            first_blocks[level] = count
            blocks_across[level] = (self.width - 1 >> CHUNK_BITS + level) + 1
            count += blocks_across[level] * ((self.height - 1 >> CHUNK_BITS + level) + 1)
        self.first_blocks, self.blocks_across = first_blocks, blocks_across
        self.chunk_count = first_blocks[1]
        self.epochs: Ints = zeros(count, np.longlong)
        self.last_epoch = self.changes = 0
        self.one_way_steps: dict[int, list[tuple[int, int]]] = {}

    def _allocate(self) -> None:
        """Many a grid is never labelled."""
        self.pieces: Ints = zeros(self.lattice.size, np.uint8)
        self.piece_counts: Ints = zeros(self.chunk_count, np.intc)
        self.parents: Ints = zeros(self.chunk_count, np.intc)
        self.union_epochs: Ints = zeros(self.chunk_count, np.longlong)
        self.outward_moves = OUTWARD_MOVES
        self.border_epochs: Ints = zeros(4 * self.chunk_count, np.longlong)
        self.pair_counts: Ints = zeros(4 * self.chunk_count, np.intc)
        self.pairs: Ints = zeros(4 * self.chunk_count * BORDER_SIZE, np.intc)
        if not cython.compiled:
            self.label_parents = [0] * (1 << 2 * CHUNK_BITS)

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        self.changes += 1
        if self.last_epoch == 0:
            return
        if right - left == bottom - top == 2 and self._patch_in_place(left + 1, top + 1):
            return
        for down in range(top >> BITS, (bottom >> BITS) + 1):
            for across in range(left >> BITS, (right >> BITS) + 1):
                for level in range(self.top_level + 1):
                    self.epochs[self._block(level, across << BITS, down << BITS)] = 0

    def _patch_in_place(self, column: cython.int, row: cython.int) -> cython.bint:
        """Takes in an edit of one cell that splits and joins no pieces, as most do."""
        is_inside: cython.bint = 0 < column & SIDE - 1 < SIDE - 1 and 0 < row & SIDE - 1 < SIDE - 1
        if not (is_inside and self.may_patch and not self.layers.has_barriers):
            return False
        node: cython.int = row * self.width + column
        arcs: cython.int = 0
        piece: cython.int = -1
        for direction in range(0, 8, 2):
            if self._is_open(node, direction):
                # An open corner joins this side to the next, round the cell.
                has_corner: cython.bint = self._is_open(node, direction + 1)
                arcs += not (has_corner and self._is_open(node, direction + 2 & 7))
                piece = self.pieces[node + self.offsets[direction]]
        if arcs > 1 or piece < 0:
            return False
        self.pieces[node] = piece
        return True

    def _is_open(self, node: cython.int, direction: cython.int) -> cython.bint:
        return self.costs[node + self.offsets[direction]] < INFINITY

    def is_current(self) -> cython.bint:
        return self.epochs[self.first_blocks[self.top_level]] != 0

    def component_of(self, node: cython.int) -> cython.int:
        """A number for an open cell's component, which holds until the next edit."""
        self.refresh(self.top_level, 0, 0)
        column: cython.int = node % self.width
        row: cython.int = node // self.width
        return self._root(self._piece(column, row), self.top_level, column, row)

    def are_joined(self, node: cython.int, other: cython.int) -> cython.bint:
        """Looks no further than the smallest block within which two open cells are joined."""
        x: cython.int = node % self.width
        y: cython.int = node // self.width
        other_x: cython.int = other % self.width
        other_y: cython.int = other // self.width
        for level in range(self.top_level + 1):
            if ((x ^ other_x) | (y ^ other_y)) >> BITS + level == 0:
                self.refresh(level, x, y)
                root: cython.int = self._root(self._piece(x, y), level, x, y)
                if root == self._root(self._piece(other_x, other_y), level, x, y):
                    return True
        return False

    def chunk_at(self, column: cython.int, row: cython.int) -> cython.int:
        return self._block(0, column, row)

    def component_of_piece(self, piece: cython.int, chunk: cython.int) -> cython.int:
        return self._root_of(piece * self.chunk_count + chunk, self.top_level)

    def _block(self, level: cython.int, column: cython.int, row: cython.int) -> cython.int:
        bits: cython.int = BITS + level
        across: cython.int = self.blocks_across[level]
        return self.first_blocks[level] + (row >> bits) * across + (column >> bits)

    def _piece(self, column: cython.int, row: cython.int) -> cython.int:
        chunk: cython.int = self._block(0, column, row)
        return self.pieces[row * self.width + column] * self.chunk_count + chunk

    def _root(
        self, piece: cython.int, level: cython.int, column: cython.int, row: cython.int
    ) -> cython.int:
        for each in range(1, level + 1):
            epoch: cython.longlong = self.epochs[self._block(each, column, row)]
            while self.union_epochs[piece] == epoch:
                parent: cython.int = self.parents[piece]
                if self.union_epochs[parent] == epoch:
                    self.parents[piece] = self.parents[parent]
                piece = parent
        return piece

    def refresh(self, level: cython.int, column: cython.int, row: cython.int) -> cython.int:
        """Brings the block that holds a cell up to date."""
        is_on_grid: cython.bint = column < self.width and row < self.height
        if not is_on_grid or self.epochs[self._block(level, column, row)]:
            return 0
        side: cython.int = SIDE << level
        half: cython.int = side >> 1
        left: cython.int = column & -side
        top: cython.int = row & -side
        if level == 0:
            self._label_chunk(left, top)
        else:
            for quarter in range(4):
                self.refresh(level - 1, left + half * (quarter & 1), top + half * (quarter >> 1))
        block: cython.int = self._block(level, left, top)
        self.last_epoch += 1
        self.epochs[block] = self.last_epoch
        try:
            self._join_quarters(level, left, top)
        except BaseException:  # Uncompiled, Ctrl-C can land here. The block is then not done.
            self.epochs[block] = 0
            raise
        return 0

    def _join_quarters(self, level: cython.int, left: cython.int, top: cython.int) -> None:
        """Unites the pieces along the borders inside a block, and at the top level the seams."""
        half: cython.int = SIDE << level >> 1
        for chunk in range(1 << level if level else 0):
            self._join_border(level, left + half - SIDE, top + chunk * SIDE, EAST_SIDE)
            self._join_border(level, left + chunk * SIDE, top + half - SIDE, SOUTH_SIDE)
        for chunk in range(1 << level if level == self.top_level else 0):
            if self.lattice.wraps_x:
                self._join_border(level, 0, chunk * SIDE, WEST_SIDE)
            if self.lattice.wraps_y:
                self._join_border(level, chunk * SIDE, 0, NORTH_SIDE)

    def _join_border(
        self, level: cython.int, left: cython.int, top: cython.int, side: cython.int
    ) -> None:
        """Unites the pieces that steps join across one side of a chunk, within their block.

        Those pairs are noted, as far fewer bytes than the border takes to read.
        """
        if left >= self.width or top >= self.height:
            return
        chunk: cython.int = self._block(0, left, top)
        self.border = 4 * chunk + side
        if not self._is_border_cached(chunk):
            self._scan_border(level, left, top, side)
            return
        first: cython.int = self.border * BORDER_SIZE
        for index in range(first, first + self.pair_counts[self.border], 2):
            self._unite_pieces(level, self.pairs[index], self.pairs[index + 1])

    def _is_border_cached(self, chunk: cython.int) -> cython.bint:
        scanned: cython.longlong = self.border_epochs[self.border]
        if self.epochs[chunk] > scanned or self.pair_counts[self.border] > BORDER_SIZE:
            return False
        first: cython.int = self.border * BORDER_SIZE
        for index in range(first, first + self.pair_counts[self.border], 2):
            if self.epochs[self.pairs[index + 1] % self.chunk_count] > scanned:
                return False
        return True

    def _scan_border(
        self, level: cython.int, left: cython.int, top: cython.int, side: cython.int
    ) -> None:
        # A staggered grid has steps of two rows, and directions that do not follow its axes.
        depth: cython.int = 1 if self.lattice.is_square else 2
        moves: cython.int = self.outward_moves[side] if self.lattice.is_square else ANY_WAY
        first_column: cython.int = left + (SIDE - depth) * (side == EAST_SIDE)
        first_row: cython.int = top + (SIDE - depth) * (side == SOUTH_SIDE)
        end_column: cython.int = min(left + (depth if side == WEST_SIDE else SIDE), self.width)
        end_row: cython.int = min(top + (depth if side == NORTH_SIDE else SIDE), self.height)
        self.border_epochs[self.border] = self.pair_counts[self.border] = 0
        self.last_here = self.last_there = -1
        for direction in range(8):
            if (moves & self.joining_moves) >> direction & 1:
                for row in range(first_row, end_row):
                    for column in range(first_column, end_column):
                        if self.moves[row * self.width + column] >> direction & 1:
                            self._join_across(level, column, row, direction)
        self.border_epochs[self.border] = self.last_epoch

    def _join_across(
        self, level: cython.int, column: cython.int, row: cython.int, direction: cython.int
    ) -> None:
        shift: cython.int = 0 if self.lattice.is_square else self.lattice.shift(column, row)
        x: cython.int = column + self.lattice.dx[shift << 3 | direction]
        y: cython.int = row + self.lattice.dy[shift << 3 | direction]
        if not (0 <= x < self.width and 0 <= y < self.height):  # It wraps.
            x, y = (x + self.width) % self.width, (y + self.height) % self.height
        is_in_block: cython.bint = ((x ^ column) | (y ^ row)) >> BITS + level == 0
        if not (is_in_block and self._is_mutual(y * self.width + x, direction)):
            return
        here: cython.int = self._piece(column, row)
        there: cython.int = self._piece(x, y)
        if here == there or (here == self.last_here and there == self.last_there):
            return
        self.last_here, self.last_there = here, there
        count: cython.int = self.pair_counts[self.border]
        if count < BORDER_SIZE:
            index: cython.int = self.border * BORDER_SIZE + count
            self.pairs[index], self.pairs[index + 1] = here, there
        self.pair_counts[self.border] = count + 2
        self._unite_pieces(level, here, there)

    def _unite_pieces(self, level: cython.int, piece: cython.int, other: cython.int) -> None:
        piece, other = self._root_of(piece, level), self._root_of(other, level)
        if piece != other:
            self.parents[max(piece, other)] = min(piece, other)
            self.union_epochs[max(piece, other)] = self.last_epoch

    def _root_of(self, piece: cython.int, level: cython.int) -> cython.int:
        chunk: cython.int = piece % self.chunk_count
        column: cython.int = chunk % self.blocks_across[0] << BITS
        return self._root(piece, level, column, chunk // self.blocks_across[0] << BITS)

    def _is_mutual(self, other: cython.int, direction: cython.int) -> cython.bint:
        return self.moves[other] >> (direction ^ 4) & 1 == 1

    def _label_chunk(self, left: cython.int, top: cython.int) -> cython.int:
        """Gives cells labels, and then each set of joined labels a piece."""
        if self.last_epoch == 0:
            self._allocate()
        chunk: cython.int = self._block(0, left, top)
        right: cython.int = min(left + SIDE, self.width)
        bottom: cython.int = min(top + SIDE, self.height)
        if self.one_way_steps:
            self.one_way_steps.pop(chunk, None)
        self.label_count = 0
        for row in range(top, bottom):
            self._label_row(row, left, right)
        count: cython.int = 0
        for label in range(self.label_count):
            # Parents come before their children, so each is by now replaced with its piece.
            parent: cython.int = self.label_parents[label]
            is_root: cython.bint = parent == label
            self.label_parents[label] = count if is_root else self.label_parents[parent]
            count += is_root
        if count < self.label_count:
            for row in range(top, bottom):
                for node in range(row * self.width + left, row * self.width + right):
                    self.pieces[node] = self.label_parents[self.pieces[node]]
        self.piece_counts[chunk] = count
        if count * self.chunk_count > len(self.union_epochs):
            self.parents = grown(self.parents, count * self.chunk_count)
            self.union_epochs = grown(self.union_epochs, count * self.chunk_count)
        return 0

    def _label_row(self, row: cython.int, left: cython.int, right: cython.int) -> cython.int:
        """Joins each cell to those before it in the chunk."""
        node: cython.Py_ssize_t
        width: cython.Py_ssize_t = self.width
        backward: cython.int = self.joining_moves & (BACKWARD if row & SIDE - 1 else WEST)
        inside: cython.int = backward & ~(WEST | NORTH_WEST)
        has_marks: cython.bint = self.layers.has_barriers or not self.lattice.is_plain
        label: cython.int = 0
        for node in range(row * width + left, row * width + right):
            moves: cython.int = self.moves[node] & inside
            inside = backward
            if has_marks and self.marks[node] & NEEDS_LATTICE:
                label = self._label_by_lattice(node)
            elif moves & NORTH:
                above: cython.int = self.pieces[node - width]
                if above != label and moves & WEST:
                    self._unite(label, above)
                label = above
            else:
                if not moves & WEST and self.costs[node] < INFINITY:
                    label = self._new_label()
                if moves & NORTH_WEST:
                    self._unite(label, self.pieces[node - width - 1])
                if moves & NORTH_EAST and node + 1 < row * width + right:
                    self._unite(label, self.pieces[node - width + 1])
            self.pieces[node] = label
        return 0

    def _label_by_lattice(self, node: cython.int) -> cython.int:
        column: cython.int = node % self.width
        row: cython.int = node // self.width
        label: cython.int = self._new_label()
        for direction in range(8):
            if not (self.moves[node] & self.step_mask) >> direction & 1:
                continue
            other: cython.int = self.lattice.step(column, row, direction)
            x: cython.int = other % self.width
            y: cython.int = other // self.width
            if not self._is_mutual(other, direction):
                self.one_way_steps.setdefault(self._block(0, column, row), []).append((node, other))
            elif other < node and ((x ^ column) | (y ^ row)) >> BITS == 0:
                self._unite(label, self.pieces[other])
        return label

    def _new_label(self) -> cython.int:
        """A provisional label that is joined to no other yet."""
        self.label_parents[self.label_count] = self.label_count
        self.label_count += 1
        return self.label_count - 1

    def _unite(self, label: cython.int, other: cython.int) -> None:
        while self.label_parents[label] != self.label_parents[other]:
            if self.label_parents[label] < self.label_parents[other]:
                label, other = other, label
            parent: cython.int = self.label_parents[label]
            self.label_parents[label] = self.label_parents[other]
            label = parent
