"""Jump point search: a grid as a space whose successors are the cells worth turning at."""

import cython

from pathkit.routing import sweep_memo
from pathkit.routing.grid_space import GridSpace
from pathkit.routing.lanes import Lanes
from pathkit.routing.pruning import TIE_MARGIN, is_sweep
from pathkit.routing.sweep_memo import SweepMemo
from pathkit.routing.target import Target
from pathkit.search.frontier import MOST_OFFERS
from pathkit.search.tree import Tree

# A sweep that heads the wrong way is cut short, to go on only if the search comes back to it.
LONGEST_SWEEP = cython.declare(cython.int, 32)
REACH_PER_STEP_BITS = cython.declare(cython.int, 3)
# The most jump points that can be noted with room left for those of another sweep.
FULL = cython.declare(cython.int, MOST_OFFERS - 2 * (LONGEST_SWEEP + 1))
# On a long route all jumps reach equally far, so that they can be remembered.
FULL_REACH = cython.declare(cython.int, 512)
SHORTEST_LONG_ROUTE, LONGEST_SHORT_ROUTE = 16, 96
# Shorter sweeps are quicker to do than to look up. `surplus_steps` says how recent ones compare.
STEPS_WORTH_RECALLING = cython.declare(cython.int, 4)
MOST_SURPLUS = cython.declare(cython.int, 4096)
POINTS_AT = cython.declare(cython.int, sweep_memo.FIRST_POINT)
POINTS_PER_ENTRY = cython.declare(cython.int, sweep_memo.MOST_POINTS)
SUMMARY_AT = cython.declare(cython.int, sweep_memo.SUMMARY)
ALL_BITS = cython.declare(cython.ulonglong, 2**64 - 1)
# Multiplying by a de Bruijn number puts a different pattern in the top six bits for each bit.
DE_BRUIJN = cython.declare(cython.ulonglong, 0x03F79D71B4CB0A89)
BIT_BY_PATTERN = sorted(range(64), key=lambda bit: (int(DE_BRUIJN) << bit) % 2**64)
LONGEST_REACH = cython.declare(cython.double, 2.0**28)


class JumpSpace(GridSpace):
    """A successor lies some sweep steps and then some ray steps away; `pruning` has the terms.

    Jumps reach no further than the length of the route that they would be part of, so a short
    query does the same work on a map of any size. They stop at marked cells, from which
    every step is tried, so each jump is over ground of one cost.
    """

    def __init__(self, tree: Tree, target: Target, lanes: Lanes) -> None:
        GridSpace.__init__(self, tree, target)
        self.lanes = lanes
        self.memo: SweepMemo = lanes.memo
        self.longest_ray = self.surplus_steps = 0
        self.is_learning = False
        self.long_route = min(
            max(max(self.width, self.table.height) // 4, SHORTEST_LONG_ROUTE), LONGEST_SHORT_ROUTE
        )
        self.words = lanes.words
        self.bit_by_pattern = BIT_BY_PATTERN
        self.per_straight = 1 / self.straight
        self.forced = lanes.forced
        self.sweeps = sum(is_sweep(self.table.square_rules[0], bit) << bit for bit in range(8))
        self.branch = 1 if self.has_diagonals else 2
        self.diagonal = min(
            max(self.diagonal, self.straight + TIE_MARGIN), 2 * self.straight - TIE_MARGIN
        )

    def expand_batch(self, count: cython.int) -> cython.int:
        """One pass for all rays and one for all sweeps leave few branches to mispredict."""
        index: cython.int
        self.found = 0
        self.surplus_steps = min(max(self.surplus_steps, -MOST_SURPLUS), MOST_SURPLUS)
        self.is_recalling = self.surplus_steps > 0
        self.mark_mask = -1 if self.table.marked_count else 0  # With no marks, read just one.
        self._set_rate(self.table.cost_range.least)
        self.locate_batch(count)
        for index in range(count if self.mark_mask else 0):
            if self.marks[self.batch_nodes[index]]:
                self.batch_moves[index] = 0
                self.expand(self.tree.batch_records[index], self.tree.batch_costs[index])
        for index in range(self.list_moves(count, ~self.sweeps)):
            self._ray_from(self.listed[index] >> 3, self.listed[index] & 7)
        for index in range(self.list_moves(count, self.sweeps)):
            if self.found > FULL:
                self._send_found()
            self._sweep_from(self.listed[index] >> 3, self.listed[index] & 7)
        return self._send_found()

    def _set_rate(self, rate: cython.double) -> None:
        self.ray_units = rate * self.step_units[0] + self.rounder - self.rounder
        self.sweep_units = rate * self.step_units[self.has_diagonals] + self.rounder - self.rounder

    def _start_from(self, index: cython.int) -> None:
        self.index = index
        self.record = self.tree.batch_records[index]
        if self.mark_mask:
            self._set_rate(self.cell_costs[self.batch_nodes[index]])

    def _reach(self) -> cython.int:
        """How many steps a jump from the current cell may take."""
        across: cython.int = abs(self.batch_xs[self.index] - self.goal_x)
        down: cython.int = abs(self.batch_ys[self.index] - self.goal_y)
        behind: cython.double = self.tree.batch_costs[self.index] * self.per_straight
        reach: cython.int = max(across, down) + cython.cast(cython.int, min(behind, LONGEST_REACH))
        return reach if reach < self.long_route else FULL_REACH

    def _ray_from(self, index: cython.int, direction: cython.int) -> None:
        self._start_from(index)
        node: cython.int = self.batch_nodes[index]
        x: cython.int = self.batch_xs[index]
        y: cython.int = self.batch_ys[index]
        cost: cython.double = self.tree.batch_costs[index]
        to_target: cython.int = self._steps_to_target(x, y, direction)
        if to_target:
            self._cast_far(node, x, y, cost, direction, to_target)
        else:
            self._cast_ray(node, x, y, cost, direction)

    def _sweep_from(self, index: cython.int, direction: cython.int) -> None:
        self._start_from(index)
        node: cython.int = self.batch_nodes[index]
        x: cython.int = self.batch_xs[index]
        y: cython.int = self.batch_ys[index]
        cost: cython.double = self.tree.batch_costs[index]
        reach: cython.int = self._reach()
        limit: cython.int = min(
            (reach >> REACH_PER_STEP_BITS) + 1, self._steps_to_line_up(x, y, direction)
        )
        if self.is_recalling and reach == FULL_REACH:
            steps: cython.int = self._recall_sweep(node, x, y, cost, direction, limit)
        else:
            steps = self._sweep(node, x, y, cost, direction, limit)
        self.surplus_steps += steps - STEPS_WORTH_RECALLING

    def _recall_sweep(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
        limit: cython.int,
    ) -> cython.int:
        """Notes just what `_sweep` would."""
        index: cython.int
        entry: cython.int = self.memo.find(node, direction, limit)
        if entry < 0:
            entry = self._learn_sweep(node, x, y, direction, limit)
        if entry < 0:
            return self._sweep(node, x, y, cost, direction, limit)
        summary: cython.longlong = self.memo.words[entry + SUMMARY_AT]
        for index in range(entry + POINTS_AT, entry + POINTS_AT + (summary & 0xFFFF)):
            point: cython.longlong = self.memo.words[index]
            steps: cython.int = point >> 16 & 0xFFFF
            if steps >= limit:
                break
            self._note_if(
                1, point >> 32, cost + steps * self.sweep_units + (point & 0xFFFF) * self.ray_units
            )
        steps = summary >> 16 & 0xFF
        self._note_if(
            steps >= limit, node + limit * self.offsets[direction], cost + limit * self.sweep_units
        )
        return min(steps, limit)

    def _learn_sweep(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        direction: cython.int,
        limit: cython.int,
    ) -> cython.int:
        """Returns its entry, or -1 if it finds too many jump points for one."""
        index: cython.int
        first: cython.int = self.found
        self.is_learning, self.longest_ray = True, 0
        steps: cython.int = self._sweep(node, x, y, 0.0, direction, limit)
        self.is_learning = False
        end: cython.int = self.found
        self.found = first
        if end - first > POINTS_PER_ENTRY:
            return -1
        entry: cython.int = self.memo.begin(node, direction, steps, limit, steps + self.longest_ray)
        for index in range(first, end):
            point: cython.int = self.tree.offered_nodes[index]
            across: cython.int = abs(point % self.width - x)
            down: cython.int = abs(point // self.width - y)
            if self.has_diagonals:
                self.memo.add(entry, point, min(across, down), abs(across - down))
            else:
                self.memo.add(entry, point, across, down)
        return entry

    def _sweep(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
        limit: cython.int,
    ) -> cython.int:
        """Casts rays to both sides at each step, and stops at the `limit`. Returns the steps."""
        left: cython.int = (direction - self.branch) & 7
        right: cython.int = (direction + self.branch) & 7
        # Where the two rays start in the lanes is tracked as the sweep goes.
        left_place: cython.int = self._place(x, y, left)
        right_place: cython.int = self._place(x, y, right)
        left_lane: cython.int = self._lane_index(x, y, left)
        right_lane: cython.int = self._lane_index(x, y, right)
        left_drift: cython.int = 2 * _lane(self.dx[direction], self.dy[direction], left)
        right_drift: cython.int = 2 * _lane(self.dx[direction], self.dy[direction], right)
        steps: cython.int = 0
        while True:
            node += self.offsets[direction]
            x += self.dx[direction]
            y += self.dy[direction]
            cost += self.sweep_units
            left_place += self.has_diagonals
            right_place += self.has_diagonals
            left_lane += left_drift
            right_lane += right_drift
            steps += 1
            moves: cython.int = self.moves[node]
            if (
                (steps == limit)
                | self.forced[direction << 8 | moves]
                | self.marks[node & self.mark_mask]
            ):
                self._note_if(1, node, cost)
                return steps
            if moves >> left & self._may_turn(left_lane, left_place, left):
                self._cast_ray(node, x, y, cost, left)
            if moves >> right & self._may_turn(right_lane, right_place, right):
                self._cast_ray(node, x, y, cost, right)
            if not moves >> direction & 1:
                return steps

    def _may_turn(self, lane: cython.int, place: cython.int, direction: cython.int) -> cython.int:
        """0 for most rays that meet a dead end, unless their lengths are wanted."""
        index: cython.int = self._word_index(lane, place, direction)
        runs: cython.ulonglong = self.words[index]
        stops: cython.ulonglong = (runs ^ ALL_BITS) >> (place & 63) >> 1
        turns: cython.ulonglong = self.words[index + 1] >> (place & 63) >> 1
        return (_lowest(stops) & ~turns == 0) | (runs == 0) | self.is_learning

    def _cast_ray(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
    ) -> None:
        """Notes where a ray stops, unless at a dead end. Its first step must be legal.

        Most stop within one word of their lane, and those take no unpredictable branch.
        """
        place: cython.int = self._place(x, y, direction) + 1
        index: cython.int = self._word_index(self._lane_index(x, y, direction), place, direction)
        runs: cython.ulonglong = self.words[index]
        stop: cython.ulonglong = _lowest((runs ^ ALL_BITS) >> (place & 63))
        if (stop == 0) | (runs == 0) | self.is_learning:
            self._cast_far(node, x, y, cost, direction, 0)
            return
        steps: cython.int = self._bit_number(stop) + 1
        is_turn: cython.int = self.words[index + 1] >> (place & 63) & stop != 0
        self._note_if(
            is_turn, node + steps * self.offsets[direction], cost + steps * self.ray_units
        )

    def _cast_far(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
        to_target: cython.int,
    ) -> None:
        """For any ray, which also stops at the end of its reach, or after `to_target` steps."""
        lane: cython.int = self._lane_index(x, y, direction)
        start: cython.int = self._place(x, y, direction)
        end: cython.int = start + min(self._reach(), to_target or FULL_REACH)
        place: cython.int = start + 1
        is_turn: cython.int = 1
        while place < end:
            index: cython.int = self._word_index(lane, place, direction)
            if self.words[index] == 0:
                self.lanes.read_words(index, direction, _lane(x, y, direction), place)
            stop: cython.ulonglong = _lowest((self.words[index] ^ ALL_BITS) >> (place & 63))
            if stop:
                place += self._bit_number(stop)
                is_turn = (self.words[index + 1] >> (place & 63) & 1) | (to_target != 0)
                break
            place = (place | 63) + 1
        self.longest_ray = max(self.longest_ray, place - start)
        steps: cython.int = min(place, end) - start
        self._note_if(
            is_turn, node + steps * self.offsets[direction], cost + steps * self.ray_units
        )

    def _place(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        return self.lanes.first_places[direction] + x * self.dx[direction] + y * self.dy[direction]

    def _lane_index(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        return 2 * (self.lanes.first_words[direction] + _lane(x, y, direction))

    def _word_index(self, lane: cython.int, place: cython.int, direction: cython.int) -> cython.int:
        return lane + 2 * (place >> 6) * self.lanes.lane_counts[direction]

    def _bit_number(self, bit: cython.ulonglong) -> cython.int:
        return self.bit_by_pattern[(bit * DE_BRUIJN & ALL_BITS) >> 58]

    def _steps_to_line_up(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        """How far a sweep may go before one of its rays could meet the target's box."""
        across: cython.int = _steps_into(x, self.dx[direction], self.target.left, self.target.right)
        down: cython.int = across
        if self.has_diagonals:
            down = _steps_into(y, self.dy[direction], self.target.top, self.target.bottom)
        return min(min(across, down) or LONGEST_SWEEP, LONGEST_SWEEP)

    def _steps_to_target(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        """How many steps take a ray to a cell of the target's box; 0 if none do."""
        in_rows: cython.bint = (self.target.top <= y) & (y <= self.target.bottom)
        in_columns: cython.bint = (self.target.left <= x) & (x <= self.target.right)
        if not in_rows | in_columns:
            return 0
        if self.dx[direction]:
            return in_rows * _steps_into(x, self.dx[direction], self.target.left, self.target.right)
        return in_columns * _steps_into(y, self.dy[direction], self.target.top, self.target.bottom)

    def _note_if(self, is_wanted: cython.int, node: cython.int, cost: cython.double) -> None:
        self.tree.offered_parents[self.found] = self.record
        self.tree.offered_nodes[self.found] = node
        self.tree.offered_costs[self.found] = cost
        self.found += is_wanted

    def _send_found(self) -> cython.int:
        count: cython.int = self.tree.drop_dearer(self.found, 0.0)
        self.found = 0
        return self.send_offers(count)


def _lane(x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
    return y + (x - y) * (direction >> 1 & 1)


def _lowest(bits: cython.ulonglong) -> cython.ulonglong:
    return bits & ~(bits - 1)


def _steps_into(
    place: cython.int, step: cython.int, low: cython.int, high: cython.int
) -> cython.int:
    ahead: cython.int = low - place if step > 0 else place - high
    return max(ahead, 1) * (ahead + high - low > 0)
