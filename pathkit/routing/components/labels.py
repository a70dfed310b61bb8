"""Connected-component labelling that is lazy, and stays exact under edits.

A component is a set of cells joined by moves that are legal both ways. Links and one-way moves do
not join components: `reachability` follows those.

The grid is cut into *chunks* of 16x16 cells. A *piece* is a component of one chunk taken alone.
Chunks are the leaves of a quadtree, whose nodes are called *blocks*: a block of level n is 2**n
chunks on a side. Each block joins the pieces of its four quarters by union-find.
"""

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
OUTWARD_MOVES = [0b10000011, 0b00001110, 0b00111000, 0b11100000]  # The moves across each side.
BORDER_SIZE = cython.declare(cython.const[cython.int], 16)  # Room for 8 pairs of pieces.
ANY_WAY = cython.declare(cython.const[cython.int], 0b11111111)


class Components(Watcher):
    """The labels of one cell table. Each block is computed when a question first needs it.

    Union-find cannot split a set, so unions expire instead. A block gets a new *epoch*, a serial
    number, each time that it is computed, and a union counts only while it bears the present epoch
    of the block that made it. An edit zeroes the epochs of the blocks that contain it. Catching up
    then takes one chunk and the borders inside the blocks above it, however the edit splits or
    merges components.

    Attributes:
        epochs: By block, with the chunks first. 0 means out of date.
        last_epoch: The latest one given. 0 means that nothing has been labelled yet.
        first_blocks, blocks_across: By level, the number of its first block, and its width.
        pieces: By node, the cell's piece within its chunk. It means nothing for a wall.
        piece_counts: By chunk.
        parents, union_epochs: The union-find forest. It numbers piece p of chunk c as
            `p * chunk_count + c`, so that the arrays can grow when some chunk has more pieces.
        pairs, pair_counts, border_epochs: A cache for each *border*, numbered `4 * chunk + side`:
            the pairs of pieces that meet across it, twice their number, and `last_epoch` as it
            was when the border was scanned.
        border: The one being joined.
        label_parents: The union-find forest of provisional labels, while a chunk is labelled.
        joining_moves: The moves worth following. A diagonal that needs an open cell beside it
            joins nothing that straight moves do not.
        one_way_steps: By chunk, the moves from it that have no reverse, as pairs of nodes.
        changes: Counts edits, so that `Reachability` can tell when its own data is stale.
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
        """Allocates the large arrays. It is put off because many grids are never labelled."""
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
        """Marks the blocks over these cells as out of date, unless the edit can be patched."""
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
        """Absorbs an edit of one cell that neither splits nor joins pieces. Says whether it did.

        That is so if the cell's open neighbours form one arc round it, and so are connected with or
        without it. The cell must not be on the edge of its chunk.
        """
        is_inside: cython.bint = 0 < column & SIDE - 1 < SIDE - 1 and 0 < row & SIDE - 1 < SIDE - 1
        if not (is_inside and self.may_patch and not self.layers.has_barriers):
            return False
        node: cython.int = row * self.width + column
        arcs: cython.int = 0
        piece: cython.int = -1
        for direction in range(0, 8, 2):
            if self._is_open(node, direction):
                # An arc ends here, unless an open corner leads on to the next side.
                has_corner: cython.bint = self._is_open(node, direction + 1)
                arcs += not (has_corner and self._is_open(node, direction + 2 & 7))
                piece = self.pieces[node + self.offsets[direction]]
        if arcs > 1 or piece < 0:
            return False
        self.pieces[node] = piece
        return True

    def _is_open(self, node: cython.int, direction: cython.int) -> cython.bint:
        """Whether a cell's neighbour, which must be on the grid, is open."""
        return self.costs[node + self.offsets[direction]] < INFINITY

    def is_current(self) -> cython.bint:
        """Whether the whole quadtree is up to date, so that a question takes no labelling."""
        return self.epochs[self.first_blocks[self.top_level]] != 0

    def component_of(self, node: cython.int) -> cython.int:
        """A number for an open cell's component, which holds until the next edit."""
        self.refresh(self.top_level, 0, 0)
        column: cython.int = node % self.width
        row: cython.int = node // self.width
        return self._root(self._piece(column, row), self.top_level, column, row)

    def are_joined(self, node: cython.int, other: cython.int) -> cython.bint:
        """Whether two open cells are in one component.

        It works upward from the smallest block that holds both, and stops at the first that joins
        them. So near cells seldom need the whole map to be labelled.
        """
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
        """The component of one of a chunk's pieces. The labels must be current."""
        return self._root_of(piece * self.chunk_count + chunk, self.top_level)

    def _block(self, level: cython.int, column: cython.int, row: cython.int) -> cython.int:
        """The number of the block of this level that holds a cell."""
        bits: cython.int = BITS + level
        across: cython.int = self.blocks_across[level]
        return self.first_blocks[level] + (row >> bits) * across + (column >> bits)

    def _piece(self, column: cython.int, row: cython.int) -> cython.int:
        """A cell's piece, as the union-find forest numbers it."""
        chunk: cython.int = self._block(0, column, row)
        return self.pieces[row * self.width + column] * self.chunk_count + chunk

    def _root(
        self, piece: cython.int, level: cython.int, column: cython.int, row: cython.int
    ) -> cython.int:
        """Union-find's find: a piece's root within the block of this level that holds the cell.

        It follows the valid unions of each level in turn. Paths are shortened only within a level,
        so that the unions of a lower one outlive those above.
        """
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
        """Joins pieces across the borders between a block's four quarters.

        The top block also joins them across the seams of a map that wraps.
        """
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
        """Unites the pieces that meet across one side of the chunk at (left, top).

        The pairs are cached, as they are far quicker to read again than the border's cells.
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
        """Whether the border's pairs all fitted, and none of their chunks has been relabelled."""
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
        """Follows every move across the border, uniting pieces and caching the pairs."""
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
        """Unites the pieces at the ends of one move, if it is two-way and stays in the block."""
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
        """As `_root`, for a piece whose position is not at hand."""
        chunk: cython.int = piece % self.chunk_count
        column: cython.int = chunk % self.blocks_across[0] << BITS
        return self._root(piece, level, column, chunk // self.blocks_across[0] << BITS)

    def _is_mutual(self, other: cython.int, direction: cython.int) -> cython.bint:
        """Whether a move in this direction into `other` can be made in reverse too."""
        return self.moves[other] >> (direction ^ 4) & 1 == 1

    def _label_chunk(self, left: cython.int, top: cython.int) -> cython.int:
        """Finds a chunk's pieces by two-pass labelling.

        The first pass gives provisional labels and unites those that touch. The second replaces
        each with the number of its piece.
        """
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
        """The first pass, for one row: labels each cell from those to its west and north."""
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
        """The first pass for a cell whose moves may be one-way, wrap or be staggered.

        It also collects the cell's one-way moves. Returns the cell's label.
        """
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
        """Unites two provisional labels, by Rem's algorithm. No parent is above its child."""
        while self.label_parents[label] != self.label_parents[other]:
            if self.label_parents[label] < self.label_parents[other]:
                label, other = other, label
            parent: cython.int = self.label_parents[label]
            self.label_parents[label] = self.label_parents[other]
            label = parent
