"""Jump point search: a grid as a space whose successors are the cells worth turning at."""

import cython

from pathkit.routing import jump_memo, jumper
from pathkit.routing.grid_space import GridSpace
from pathkit.routing.jump_memo import JumpMemo
from pathkit.routing.jumper import Jumper
from pathkit.routing.lanes import Lanes
from pathkit.routing.pruning import TIE_MARGIN
from pathkit.routing.target import Target
from pathkit.search.frontier import MOST_OFFERS
from pathkit.search.tree import Tree

# The most offers that leave room for the points of another cell's two entries.
FULL = cython.declare(cython.int, MOST_OFFERS - 2 * jumper.MOST_POINTS)
# On a long route all jumps reach equally far, so that they can be remembered.
FULL_REACH = cython.declare(cython.int, 512)
SHORTEST_LONG_ROUTE, LONGEST_SHORT_ROUTE = 16, 96
# Shorter sweeps are quicker to do than to look up. `surplus_steps` says how recent ones compare.
STEPS_WORTH_RECALLING = cython.declare(cython.int, 4)
MOST_SURPLUS = cython.declare(cython.int, 4096)
POINTS_AT = cython.declare(cython.int, jump_memo.FIRST_POINT)
SUMMARY_AT = cython.declare(cython.int, jump_memo.SUMMARY)


class JumpSpace(GridSpace):
    """Jumps reach about as far as the route that they would be part of is long.

    So a short query does the same work on a map of any size. From marked cells, and those in the
    target's box, every step is tried. Jumps stop at marks, so each is over ground of one cost.
    """

    def __init__(self, tree: Tree, target: Target, lanes: Lanes) -> None:
        GridSpace.__init__(self, tree, target)
        self.jumper = Jumper(target, lanes)
        self.memo: JumpMemo = lanes.memo
        self.points = self.memo.words
        self.surplus_steps = 0
        self.long_route = min(
            max(max(self.width, self.table.height) // 4, SHORTEST_LONG_ROUTE), LONGEST_SHORT_ROUTE
        )
        self.diagonal = min(
            max(self.diagonal, self.straight + TIE_MARGIN), 2 * self.straight - TIE_MARGIN
        )

    def expand_batch(self, count: cython.int) -> cython.int:
        index: cython.int
        self.found = 0
        self._set_rate(self.table.cost_range.least)
        self.locate_batch(count)
        reach: cython.int = self._reach()
        self.jumper.limit_reach(reach)
        self.surplus_steps = min(max(self.surplus_steps, -MOST_SURPLUS), MOST_SURPLUS)
        self.recalls = reach == FULL_REACH and self.surplus_steps >= 0
        if self.recalls:
            self.memo.find_all(self.batch_nodes, self.batch_moves, count)
        for index in range(count):
            if self.found > FULL:
                self._send_found()
            self._jump_from(index)
        return self._send_found()

    def _reach(self) -> cython.int:
        across: cython.int = abs(self.batch_xs[0] - self.goal_x)
        down: cython.int = abs(self.batch_ys[0] - self.goal_y)
        length: cython.double = max(across, down) + self.tree.batch_costs[0] / self.straight
        return cython.cast(cython.int, length) if length < self.long_route else FULL_REACH

    def _jump_from(self, index: cython.int) -> cython.int:
        node: cython.int = self.batch_nodes[index]
        x: cython.int = self.batch_xs[index]
        y: cython.int = self.batch_ys[index]
        moves: cython.int = self.batch_moves[index]
        across: cython.int = max(self.target.left - x, x - self.target.right)
        down: cython.int = max(self.target.top - y, y - self.target.bottom)
        if max(across, down) <= 0 or (self.table.marked_count and self.marks[node]):
            return self.expand(self.tree.batch_records[index], self.tree.batch_costs[index])
        if self.table.marked_count:
            self._set_rate(self.cell_costs[node])
        entry: cython.int = self.memo.entries[index] if self.recalls else 0
        if not entry:
            entry = self.jumper.jump(x, y, moves, self.recalls and self.memo.has_room())
        self._note_points(index, entry)
        longest_sweep: cython.int = self.points[entry + SUMMARY_AT] >> 24
        self.surplus_steps += longest_sweep - STEPS_WORTH_RECALLING
        if min(across, down) <= longest_sweep:
            self._note_points(index, self.jumper.seek(x, y, moves))
        return 0

    def _set_rate(self, rate: cython.double) -> None:
        self.ray_units = rate * self.step_units[0] + self.rounder - self.rounder
        self.sweep_units = rate * self.step_units[self.has_diagonals] + self.rounder - self.rounder

    def _note_points(self, index: cython.int, entry: cython.Py_ssize_t) -> None:
        each: cython.Py_ssize_t
        record: cython.int = self.tree.batch_records[index]
        node: cython.int = self.batch_nodes[index]
        cost: cython.double = self.tree.batch_costs[index]
        count: cython.Py_ssize_t = self.points[entry + SUMMARY_AT] >> 8 & 0xFFFF
        entry += POINTS_AT
        for each in range(count):
            point: cython.int = self.points[entry + each]
            sweeps: cython.int = point >> 8 & 0xFF
            rays: cython.int = point >> 16
            self.tree.offered_parents[self.found + each] = record
            self.tree.offered_nodes[self.found + each] = (
                node + sweeps * self.offsets[point & 7] + rays * self.offsets[point >> 3 & 7]
            )
            self.tree.offered_costs[self.found + each] = (
                cost + sweeps * self.sweep_units + rays * self.ray_units
            )
        self.found += count

    def _send_found(self) -> cython.int:
        count: cython.int = self.tree.drop_dearer(self.found, 0.0)
        self.found = 0
        return self.send_offers(count)
