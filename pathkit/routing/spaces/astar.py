"""A grid as a search space whose successors are single steps, for A*, Dijkstra, BFS and DFS.

`GridSpace.expand_node` is the textbook expansion. `expand_batch` does the same for many nodes at
once, in short loops with few branches.
"""

import cython
import numpy as np

from pathkit.buffers import Ints, view
from pathkit.grid import directions, marks
from pathkit.grid.directions import STEPS
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable
from pathkit.routing.config import SearchConfig
from pathkit.routing.spaces.goals import Goals
from pathkit.routing.spaces.heuristic import HeuristicSpace
from pathkit.routing.spaces.pruning import TIE_MARGIN, WIDEST_SPREAD_TO_PRUNE, onward_moves
from pathkit.search.frontier import LARGEST_BATCH
from pathkit.search.reopening import REOPEN, TAKE_CHEAPER
from pathkit.search.tree import Tree

# A double this large has no bits for a fraction, so adding and subtracting it rounds a number.
ROUND_BIAS = cython.declare(cython.const[cython.double], 2.0**52)
MARGIN = cython.declare(cython.double, TIE_MARGIN)
WIDEST_SPREAD = cython.declare(cython.double, WIDEST_SPREAD_TO_PRUNE)
# In units. A path must win by this much, which rejects ties even before they are rounded.
NEAR_TIE = cython.declare(cython.const[cython.double], 0.25)
LINK = cython.declare(cython.int, directions.LINK)

# For each move byte: a row of eight that starts with its directions, and how many those are.
_UNSET = np.unpackbits(~np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
DIRECTIONS_IN = view(np.argsort(_UNSET, kind="stable").astype(np.short).ravel())
MOVE_COUNTS = view((1 - _UNSET).sum(axis=1, dtype=np.intc))


class GridSpace(HeuristicSpace):
    """The successors of a cell are its legal steps. A reversed search follows them backward.

    Attributes:
        step_units: By direction, the units of a step into a cell that costs 1.
        round_bias: `x + round_bias - round_bias` rounds x to whole units. For a field it is 0.
        offsets: By direction, what a move adds to the node. The second eight are for the cells
            that staggering shifts.
        charged_offsets: The same, to the cell whose cost is paid. In a reversed search that is
            the cell being expanded.
        onward: `pruning.onward_moves`, by direction of arrival << 8 | move byte.
        may_prune, prunes: Whether the config allows JPS's pruning of moves, and whether the grid's
            present costs do too.
        wants_cheaper: The reopening rule rejects paths that are no cheaper, so they can be
            dropped before their h is worked out.
        slow_marks: Cells with any of these marks are left to `expand_node`.
        batch_nodes, batch_xs, batch_ys, batch_moves, batch_shifts: For each record of the batch:
            its node, column and row, the moves to try, and its `Lattice.shift`.
    """

    def __init__(self, tree: Tree, goals: Goals) -> None:
        HeuristicSpace.__init__(self, tree, goals)
        table: CellTable = goals.table
        self.marks = table.marks
        self.step_mask = table.step_mask
        self.cell_costs = table.costs
        self.moves = table.moves
        self.has_diagonals = table.has_diagonals
        self.dx, self.dy = self.lattice.du, self.lattice.dv
        self.is_staggered = not self.lattice.is_square
        self.direction_by_signs = directions.BY_SIGNS
        self.last_inner_node = table.width * (table.height - 1) - 1
        self.directions_in: Ints = DIRECTIONS_IN
        self.move_counts: Ints = MOVE_COUNTS
        if not cython.compiled:
            self.step_units, self.listed = [0.0] * len(STEPS), [0] * len(STEPS) * LARGEST_BATCH
            self.batch_nodes, self.batch_moves = [0] * LARGEST_BATCH, [0] * LARGEST_BATCH
            self.offsets, self.charged_offsets = [0] * 16, [0] * 16
            self.batch_shifts = [0] * LARGEST_BATCH
            self.batch_xs, self.batch_ys = [0] * LARGEST_BATCH, [0] * LARGEST_BATCH
        for step in range(16):
            self.offsets[step] = self.lattice.dy[step] * self.width + self.lattice.dx[step]
        self.near_tie = NEAR_TIE
        self.diagonal_length: float = table.diagonal_cost
        self.onward: Ints = view(onward_moves(*table.square_rules).ravel())

    def configure(self, config: SearchConfig) -> None:
        HeuristicSpace.configure(self, config)
        least: float = self.table.cost_range.least
        diagonal: float = self.diagonal / least
        if self.is_field:
            diagonal = self.diagonal_length * self.per_cost
        for direction in range(8):
            self.step_units[direction] = diagonal if direction & 1 else self.per_cost
        self.is_uniform = self.table.is_uniform()
        is_mostly_even: cython.bint = 2 * self.table.marked_count < self.lattice.size
        is_narrow: cython.bint = self.table.cost_range.greatest <= least * WIDEST_SPREAD
        self.prunes = self.may_prune and is_mostly_even and is_narrow

    def apply_config(self, config: SearchConfig) -> None:
        HeuristicSpace.apply_config(self, config)
        # Pruning assumes that a diagonal costs more than one straight step and less than two.
        no_tie: cython.bint = self.straight + MARGIN <= self.diagonal <= 2 * self.straight - MARGIN
        suits_grid: cython.bint = (no_tie or not self.has_diagonals) and not self.is_staggered
        self.may_prune = config.prunes and config.rule == REOPEN and self.width > 2 and suits_grid
        self.round_bias = 0.0 if config.is_field else ROUND_BIAS
        self.is_reversed = config.is_reversed
        self.steps = Steps(self.table, self.is_reversed)
        self.slow_marks = marks.LINKED | marks.FENCED * config.is_reversed
        if self.lattice.wraps_x or self.lattice.wraps_y:
            self.slow_marks |= marks.IRREGULAR
        for direction in range(16):
            self.charged_offsets[direction] = 0 if self.is_reversed else self.offsets[direction]
        self.wants_cheaper = config.rule in (TAKE_CHEAPER, REOPEN)

    def expand_batch(self, count: cython.int) -> cython.int:
        """Chooses each cell's moves, lists them as pending successors, and relaxes those."""
        for index in range(count):
            self.batch_nodes[index] = self.tree.nodes[self.tree.batch_records[index]]
        for index in range(count):
            self.batch_moves[index] = self._promising_moves(index)
        steps: cython.int = self.list_steps(count)
        is_unchecked: cython.bint = self.prunes or (self.is_staggered and self.wants_cheaper)
        self.relax_successors(self.tree.drop_dearer(steps, NEAR_TIE) if is_unchecked else steps)
        for index in range(count if self.table.marked_count else 0):
            if self.marks[self.batch_nodes[index]] & self.slow_marks:
                self.expand(self.tree.batch_records[index], self.tree.batch_costs[index])
        return 0

    def list_steps(self, count: cython.int) -> cython.int:
        """Turns `batch_moves` into the tree's pending successors. Returns how many there are."""
        steps: cython.int = self._list_moves(count)
        for step in range(steps):
            self._price_step(step)
        return steps

    def _promising_moves(self, index: cython.int) -> cython.int:
        """The move byte of a batch record, less the moves that are pruned or cannot lower a g."""
        node: cython.int = self.batch_nodes[index]
        moves: cython.int = self.moves[node] & self.step_mask
        mark: cython.int = self.marks[node] if self.table.marked_count else 0
        if mark & self.slow_marks:
            return 0
        if self.prunes and not mark:
            record: cython.int = self.tree.batch_records[index]
            offset: cython.int = node - self.tree.nodes[self.tree.parents[record] or record]
            return self.onward[self._direction_of(offset) << 8 | self.moves[node]]
        if self.is_staggered:
            self.batch_shifts[index] = self.lattice.shift(node % self.width, node // self.width)
        elif self.wants_cheaper and self.width < node < self.last_inner_node:
            moves &= self._cheaper_moves(node, self.tree.batch_costs[index])
        return moves

    def direction_of(self, offset: cython.int) -> cython.int:
        """`_direction_of` for other modules, which cannot inline it."""
        return self._direction_of(offset)

    def _direction_of(self, offset: cython.int) -> cython.int:
        """The direction of the move that adds `offset` to a node, or 8 for an offset of 0.

        The grid must be at least three cells wide, or offsets would be ambiguous.
        """
        dy: cython.int = (offset > 1) - (offset < -1)
        return self.direction_by_signs[(dy + 1) * 3 + min(max(offset - dy * self.width, -1), 1) + 1]

    def units_to(self, node: cython.int, direction: cython.int) -> float:
        """The rounded cost of a move from a node, in units."""
        return self._units(node, direction) + self.round_bias - self.round_bias

    def _list_moves(self, count: cython.int) -> cython.int:
        """Fills `listed` with batch index << 3 | direction, for each move. Returns how many.

        It always writes eight, and keeps only the real ones, so that nothing branches.
        """
        place: cython.Py_ssize_t
        end: cython.Py_ssize_t = 0
        for index in range(count):
            moves: cython.Py_ssize_t = self.batch_moves[index]
            for place in range(8):
                self.listed[end + place] = index << 3 | self.directions_in[8 * moves + place]
            end += self.move_counts[moves]
        return end

    def _price_step(self, step: cython.int) -> None:
        """Makes a pending successor, with its g, from one entry of `listed`."""
        index: cython.int = self.listed[step] >> 3
        direction: cython.int = self.listed[step] & 7
        if self.is_staggered:
            direction += 8 * self.batch_shifts[index]
        node: cython.int = self.batch_nodes[index]
        units: float = self._units(node, direction) + self.round_bias - self.round_bias
        self.tree.next_parents[step] = self.tree.batch_records[index]
        self.tree.next_nodes[step] = node + self.offsets[direction]
        self.tree.next_costs[step] = self.tree.batch_costs[index] + units

    def _cheaper_moves(self, node: cython.int, cost: float) -> cython.int:
        """The directions, legal or not, in which a move would lower the neighbour's g.

        All eight neighbours must lie within the arrays, as nothing is tested before it is read.
        """
        cheaper: cython.int = 0
        cost += NEAR_TIE
        for direction in range(0, 8, 2):
            cheaper |= self._is_cheaper(node, cost, direction) << direction
        if self.has_diagonals:
            for direction in range(1, 8, 2):
                cheaper |= self._is_cheaper(node, cost, direction) << direction
        return cheaper

    def _is_cheaper(
        self, node: cython.Py_ssize_t, cost: float, direction: cython.int
    ) -> cython.int:
        best: float = self.tree.costs[self.tree.record_of[node + self.offsets[direction]]]
        return cost + self._units(node, direction) < best

    def _units(self, node: cython.Py_ssize_t, direction: cython.int) -> float:
        """The cost of a move from a node in units, before rounding."""
        if self.is_uniform:  # This spares a visit to the grid's largest array.
            return self.table.cost_range.least * self.step_units[direction & 7]
        charged: cython.Py_ssize_t = node + self.charged_offsets[direction]
        return self.cell_costs[charged] * self.step_units[direction & 7]

    def expand(self, record: cython.int, cost: float) -> cython.int:
        return self.expand_node(record, self.tree.nodes[record], cost)

    def expand_node(self, record: cython.int, node: cython.int, cost: float) -> cython.int:
        """Relaxes each step from a node, links included. It suits every cell, but is slower."""
        self.steps.begin(node)
        while self.steps.advance():
            if self.steps.direction == LINK:
                self.relax_link(record, self.steps.node, cost + self.step_units_of(self.steps))
            else:
                self.relax_move(record, self.steps.node, cost + self.step_units_of(self.steps))
        return 0

    def step_units_of(self, steps: Steps) -> float:
        """The cost of an iterator's current step, in the search's units."""
        if steps.direction == LINK:
            return steps.rate * self.per_cost
        return steps.rate * self.step_units[steps.direction] + self.round_bias - self.round_bias

    def relax_move(self, record: cython.int, node: cython.int, cost: float) -> cython.int:
        """Relaxes a move from `record` to `node`. A subclass may change how, as Theta* does."""
        if self.wants_cheaper and cost >= self.tree.costs[self.tree.record_of[node]]:
            return 0
        return self.tree.relax(record, node, cost, self.estimate(node))

    def relax_link(self, record: cython.int, node: cython.int, cost: float) -> cython.int:
        """As `relax_move`, for a step that takes a link."""
        return self.tree.relax(record, node, cost, self.estimate(node))

    def locate_batch(self, count: cython.int) -> None:
        """Fills in the batch's nodes, columns, rows and onward moves, for JPS.

        A record's parent may be many cells away.
        """
        for index in range(count):
            record: cython.int = self.tree.batch_records[index]
            node: cython.int = self.tree.nodes[record]
            parent: cython.int = self.tree.nodes[self.tree.parents[record] or record]
            x: cython.int = node % self.width
            y: cython.int = node // self.width
            arrival: cython.int = self._arrival(x - parent % self.width, y - parent // self.width)
            self.batch_nodes[index], self.batch_xs[index], self.batch_ys[index] = node, x, y
            self.batch_moves[index] = self.onward[arrival << 8 | self.moves[node]]

    def arrival(self, dx: cython.int, dy: cython.int) -> cython.int:
        """`_arrival` for other modules, which cannot inline it."""
        return self._arrival(dx, dy)

    def _arrival(self, dx: cython.int, dy: cython.int) -> cython.int:
        """The direction of the last step of a jump by (dx, dy): a sweep, and then a ray."""
        across: cython.int = abs(dx)
        down: cython.int = abs(dy)
        keeps_x: cython.int = across >= down if self.has_diagonals else down == 0
        keeps_y: cython.int = down >= across if self.has_diagonals else True
        sign_x: cython.int = ((dx > 0) - (dx < 0)) * keeps_x
        sign_y: cython.int = ((dy > 0) - (dy < 0)) * keeps_y
        return self.direction_by_signs[(sign_y + 1) * 3 + sign_x + 1]
