"""The cell table: each cell's present cost, legal moves and mark, in arrays indexed by node."""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, view, zeros
from pathkit.grid import marks
from pathkit.grid.cost_range import CostRange
from pathkit.grid.cost_sources import CostSource
from pathkit.grid.directions import STEPS
from pathkit.grid.lattice import Lattice
from pathkit.grid.layers import Layers
from pathkit.grid.linked_lists import LinkedLists
from pathkit.grid.movement import OPEN_SIDES_NEEDED, WINDOW, Movement, moves_by_window, step_mask

INFINITY = cython.declare(cython.double, math.inf)
UNEVEN = cython.declare(cython.int, marks.UNEVEN)
FENCED = cython.declare(cython.int, marks.FENCED)
LINKED = cython.declare(cython.int, marks.LINKED)
IRREGULAR = cython.declare(cython.int, marks.IRREGULAR)
MIDDLE_BIT = cython.declare(cython.int, WINDOW.index((0, 0)))
# Refreshing one cell by itself costs about as much as this many in a pass over the grid.
BULK_EDIT_RATIO = cython.declare(cython.const[cython.int], 64)


class Watcher:
    """An observer of a cell table. Data derived from the table subclasses it, to follow edits."""

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Costs, moves or marks may have changed in these columns and rows, ends included."""

    def eased(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Called after `changed` if some step there may have become cheaper or legal."""


class CellTable:
    """The one source of truth on where a kind of unit can step, and at what cost.

    No move leads off the grid or into a wall, so searches need no bounds checks. Edits and
    queries hold the editor's lock.

    Attributes:
        costs: The cost of entering each cell; inf for a wall.
        moves: Each cell's move byte (see `directions`). Mask it with `step_mask` to get steps.
        marks: Each cell's mark (see `marks`). `marked_count` is how many are not 0.
        offsets: By direction, what a move adds to the node of a cell that is not IRREGULAR.
        sides_needed: How many of the two cells beside a diagonal move must be open.
        square_rules: The connectivity and the corner rule, as the key to JPS's tables.
        columns: Scratch space for `_shift_in_row`.
        version: The editor's version at the last edit that changed this table.
        callbacks: How many searches are waiting for a user's heuristic. Until it returns, the
            table must not change.
    """

    def __init__(self, lattice: Lattice, movement: Movement, source: CostSource) -> None:
        self.lattice = lattice
        self.source = source
        self.layers: Layers = source.layers
        self.links: LinkedLists = source.layers.links
        self.backlinks: LinkedLists = source.layers.backlinks
        self.barred: Ints = source.barred
        self.width, self.height = lattice.width, lattice.height
        self.offsets = [dy * lattice.width + dx for dx, dy in STEPS]
        self.window_bits = [WINDOW.index(step) for step in STEPS]
        self.has_diagonals = movement.connectivity != 4
        self.step_mask = step_mask(movement.connectivity)
        self.square_rules = 8 if self.has_diagonals else 4, movement.corners
        self.sides_needed = OPEN_SIDES_NEEDED[movement.corners]
        self.diagonal_cost = 1.0 if lattice.is_hex else movement.diagonal_cost
        costs = view(np.empty(lattice.size))
        self.costs: Floats = costs
        self.cost_range = CostRange(costs)
        self.moves: Ints = view(np.empty(lattice.size, np.uint8))
        self.marks: Ints = zeros(lattice.size, np.uint8)
        self.marked_count = 0
        self.columns: Ints = zeros(lattice.width + 2, np.intc)
        self.moves_by_window: Ints = moves_by_window(movement.connectivity, movement.corners).data
        self.watchers: list[Watcher] = []
        self.callbacks = 0
        self.rebuild(0)

    def is_open(self, node: cython.int) -> cython.bint:
        """Whether a node is not a wall. -1, for a cell off the grid, counts as a wall."""
        return node >= 0 and self.costs[node] < INFINITY

    def is_uniform(self) -> cython.bint:
        """Whether all open cells cost the same."""
        return self.cost_range.least >= self.cost_range.greatest

    def is_plain(self) -> cython.bint:
        """Whether every step just adds its offset to the node: no links, seams or staggering."""
        return self.lattice.is_plain and self.links.count == 0

    def is_barred(
        self, node: cython.int, direction: cython.int, walls_only: cython.bint
    ) -> cython.bint:
        """Whether a thin wall, or unless `walls_only` a ledge, lies on this side of a cell."""
        if not (self.layers.has_barriers and self.barred[node] >> direction & 1):
            return False
        other: cython.int = self.lattice.neighbor(node, direction)
        return not walls_only or (other >= 0 and self.barred[other] >> (direction ^ 4) & 1 == 1)

    def passes_corner(
        self,
        node: cython.int,
        direction: cython.int,
        left_open: cython.bint,
        right_open: cython.bint,
        walls_only: cython.bint,
    ) -> cython.bint:
        """Whether the corner rule allows a diagonal from a node, given thin walls and ledges.

        A diagonal passes between two side cells, and a barrier on the way through either one shuts
        that side. Even under "squeeze", one side must be free of barriers.

        Args:
            node: Where the diagonal starts.
            direction: Which way it goes.
            left_open: Whether the cell in `direction - 1` is open.
            right_open: Whether the cell in `direction + 1` is open.
            walls_only: The test is for sight, which passes over ledges. Otherwise it is for a unit,
                and one that has no diagonal steps needs both sides open.
        """
        left: cython.int = direction - 1
        right: cython.int = direction + 1 & 7
        left_clear: cython.bint = self._is_clear_via(node, left, right, walls_only)
        right_clear: cython.bint = self._is_clear_via(node, right, left, walls_only)
        open_sides: cython.int = (left_open & left_clear) + (right_open & right_clear)
        needed: cython.int = self.sides_needed if walls_only or self.has_diagonals else 2
        return (left_clear or right_clear) and open_sides >= needed

    def _is_clear_via(
        self, node: cython.int, first: cython.int, second: cython.int, walls_only: cython.bint
    ) -> cython.bint:
        """Whether no barrier stops a move in the direction `first`, and then one in `second`."""
        if not self.layers.has_barriers:
            return True
        side: cython.int = self.lattice.neighbor(node, first)
        return side < 0 or not (
            self.is_barred(node, first, walls_only) or self.is_barred(side, second, walls_only)
        )

    def update(
        self, nodes: Ints, version: cython.longlong, always: cython.bint, may_ease: cython.bint
    ) -> None:
        """Catches up with a change to the layers at these nodes.

        A large edit is handled by one pass over the whole grid.

        Args:
            nodes: The cells edited. Each position at which the unit would cover one is updated.
            version: The table's new version, if anything in it changes.
            always: Moves may have changed even where no cost has, as for a link or a thin wall.
            may_ease: Some step may have become cheaper or legal.
        """
        self.may_ease = may_ease
        few: cython.int = self.lattice.size // BULK_EDIT_RATIO + BULK_EDIT_RATIO
        for index in range(len(nodes)):
            u: cython.int = self.lattice.u_of(nodes[index])
            v: cython.int = self.lattice.v_of(nodes[index])
            for offset in range(self.source.cell_count):
                du, dv = self.source.us[offset], self.source.vs[offset]
                node: cython.int = self.lattice.node_at(u - du, v - dv)
                if node < 0:
                    continue
                before: float = self.costs[node]
                self.source.fill(self.costs, node, node + 1)
                if always or self.costs[node] != before:
                    self.version = version
                    if len(nodes) - index > few // self.source.cell_count:
                        self._refresh_all()
                        return
                    self._refresh_around(node)

    def rebuild(self, version: cython.longlong) -> None:
        """Works the whole table out afresh from the layers."""
        self.version, self.may_ease = version, True
        self._refresh_all()

    def _refresh_all(self) -> None:
        self.source.fill(self.costs, 0, self.lattice.size)
        self.cost_range.refresh(0, self.lattice.size - 1, self.source.is_even())
        self._refresh(0, 0, self.width - 1, self.height - 1)

    def _refresh_around(self, node: cython.int) -> None:
        """Refreshes a cell whose cost has been updated, and its eight neighbours."""
        self.cost_range.refresh(node, node, self.source.is_even())
        column: cython.int = node % self.width
        row: cython.int = node // self.width
        if self.lattice.is_regular(column, row):
            right: cython.int = min(column + 1, self.width - 1)
            self._refresh(max(column - 1, 0), max(row - 1, 0), right, min(row + 1, self.height - 1))
            return
        self._refresh(column, row, column, row)
        for direction in range(8):
            other: cython.int = self.lattice.step(column, row, direction)
            if other >= 0:
                x: cython.int = other % self.width
                self._refresh(x, other // self.width, x, other // self.width)

    def _refresh(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Works out the moves and marks of a rectangle of cells, and tells the watchers."""
        watcher: Watcher
        is_ordinary: cython.bint = self.is_plain() and self.is_uniform()
        self._shift_in_row(top - 1, left, right)
        self._shift_in_row(top, left, right)
        for row in range(top, bottom + 1):
            self._shift_in_row(row + 1, left, right)
            first: cython.int = row * self.width
            _slide_window(self.columns, self.moves_by_window, self.moves, first, left, right)
            if self.marked_count or self.layers.has_barriers or not is_ordinary:
                for column in range(left, right + 1):
                    self._mark(column, row)
        for watcher in self.watchers:
            watcher.changed(left, top, right, bottom)
            if self.may_ease:
                watcher.eased(left, top, right, bottom)

    def _shift_in_row(self, row: cython.int, left: cython.int, right: cython.int) -> None:
        """Shifts a row into `columns`, from one cell before `left` to one after `right`.

        `columns[x + 1]` has three bits, which say whether column x is open in each of the last
        three rows. The newest is bit 2. A row off the grid counts as walls.
        """
        column: cython.Py_ssize_t
        first: cython.Py_ssize_t = min(max(row, 0), self.height - 1) * self.width
        newest: cython.int = 4 if 0 <= row < self.height else 0
        for column in range(max(left - 1, 0), min(right + 2, self.width)):
            cost: float = self.costs[first + column]
            # For a wall, inf - inf is NaN. Comparing 32-bit floats lets the compiler vectorize.
            is_open: cython.int = cython.cast(cython.float, cost - cost) == 0
            self.columns[column + 1] = self.columns[column + 1] >> 1 | newest * is_open

    def _mark(self, column: cython.int, row: cython.int) -> None:
        """Works out a cell's mark. If it is FENCED or IRREGULAR, this corrects its moves too."""
        node: cython.int = row * self.width + column
        found: cython.int = 0
        if self.costs[node] < INFINITY:
            if not (self.lattice.is_plain or self.lattice.is_regular(column, row)):
                found = IRREGULAR
            if self.layers.has_barriers and self._is_fenced(column, row):
                found |= FENCED
            if found:
                self.moves[node] = self._moves_by_lattice(column, row, found & FENCED != 0)
            elif self._is_uneven(node):
                found = UNEVEN
            if self.links.count and (self.links.first(node) or self.backlinks.first(node)):
                found |= LINKED
        self.marked_count += (found != 0) - (self.marks[node] != 0)
        self.marks[node] = found

    def _is_uneven(self, node: cython.int) -> cython.bint:
        for direction in range(8):
            is_move: cython.int = self.moves[node] >> direction & 1
            if self.costs[node + self.offsets[direction] * is_move] != self.costs[node]:
                return True
        return False

    def _is_fenced(self, column: cython.int, row: cython.int) -> cython.bint:
        for direction in range(8):
            other: cython.int = self.lattice.step(column, row, direction)
            if other >= 0 and self.barred[other]:
                return True
        return self.barred[row * self.width + column] != 0

    def _moves_by_lattice(
        self, column: cython.int, row: cython.int, is_fenced: cython.bint
    ) -> cython.int:
        """An open cell's move byte, by the slow way that allows for seams, stagger and barriers."""
        node: cython.int = row * self.width + column
        window: cython.int = 1 << MIDDLE_BIT
        for direction in range(8):
            is_open: cython.int = self.is_open(self.lattice.step(column, row, direction))
            window |= is_open << self.window_bits[direction]
        moves: cython.int = self.moves_by_window[window]
        if not is_fenced:
            return moves
        for direction in range(1, 0 if self.lattice.is_hex else 8, 2):
            left_open: cython.bint = window >> self.window_bits[direction - 1] & 1 == 1
            right_open: cython.bint = window >> self.window_bits[direction + 1 & 7] & 1 == 1
            if not self.passes_corner(node, direction, left_open, right_open, False):
                moves &= ~(1 << direction)
        return moves & ~self.barred[node]


def _slide_window(
    columns: Ints,
    moves_by_window: Ints,
    moves: Ints,
    first: cython.Py_ssize_t,
    left: cython.int,
    right: cython.int,
) -> None:
    """Works out a row's move bytes, by sliding a 3x3 window of bits along `columns`.

    `_shift_in_row` must have been given the row below. `first` is the node of the row's column 0.

    It is not a method because a store to a byte may alias anything in C, so the compiler would
    reload each buffer from `self` for every cell.
    """
    column: cython.Py_ssize_t
    window: cython.Py_ssize_t = columns[left] << 3 | columns[left + 1] << 6
    for column in range(left, right + 1):
        window = window >> 3 | columns[column + 2] << 6
        moves[first + column] = moves_by_window[window]
