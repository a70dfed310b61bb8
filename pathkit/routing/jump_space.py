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
# The most jump points that can be noted with room left for those of another cell.
FULL = cython.declare(cython.int, MOST_OFFERS - 4 * (2 * LONGEST_SWEEP + 1))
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
        index: cython.int
        self.found = 0
        self.surplus_steps = min(max(self.surplus_steps, -MOST_SURPLUS), MOST_SURPLUS)
        self.is_recalling = self.surplus_steps > 0
        self.mark_mask = -1 if self.table.marked_count else 0  # With no marks, read just one.
        for index in range(count):
            record: cython.int = self.tree.batch_records[index]
            self.batch_nodes[index] = self.tree.nodes[record]
            self.batch_moves[index] = self._onward_moves(record)
        for index in range(count):
            self.record = self.tree.batch_records[index]
            if self.marks[self.batch_nodes[index] & self.mark_mask]:
                self.expand(self.record, self.tree.batch_costs[index])
            else:
                self._jump_from(
                    self.batch_nodes[index], self.tree.batch_costs[index], self.batch_moves[index]
                )
            if self.found > FULL:
                self._send_found()
        return self._send_found()

    def _onward_moves(self, record: cython.int) -> cython.int:
        node: cython.int = self.tree.nodes[record]
        parent: cython.int = self.tree.nodes[self.tree.parents[record] or record]
        dx: cython.int = node % self.width - parent % self.width
        arrival: cython.int = self.arrival(dx, node // self.width - parent // self.width)
        return self.onward[arrival << 8 | self.moves[node]]

    def _jump_from(self, node: cython.int, cost: cython.double, onward: cython.int) -> None:
        x: cython.int = node % self.width
        y: cython.int = node // self.width
        rate: cython.double = (
            self.cell_costs[node] if self.table.marked_count else self.table.cost_range.least
        )
        self.ray_units = rate * self.step_units[0] + self.rounder - self.rounder
        self.sweep_units = rate * self.step_units[self.has_diagonals] + self.rounder - self.rounder
        steps_left: cython.int = max(abs(x - self.goal_x), abs(y - self.goal_y))
        self.reach = steps_left + cython.cast(
            cython.int, min(cost * self.per_straight, LONGEST_REACH)
        )
        if self.reach >= self.long_route:
            self.reach = FULL_REACH
        rays: cython.int = onward & ~self.sweeps
        while rays:
            direction: cython.int = self.directions_in[rays << 3]
            self._cast_ray(node, x, y, cost, direction, self._steps_to_target(x, y, direction))
            rays &= rays - 1
        sweeps: cython.int = onward & self.sweeps
        recalls: cython.bint = self.is_recalling and self.reach == FULL_REACH
        swept: cython.int = 0
        while sweeps:
            direction = self.directions_in[sweeps << 3]
            limit: cython.int = min(
                (self.reach >> REACH_PER_STEP_BITS) + 1, self._steps_to_line_up(x, y, direction)
            )
            if recalls:
                swept += (
                    self._recall_sweep(node, x, y, cost, direction, limit) - STEPS_WORTH_RECALLING
                )
            else:
                swept += self._sweep(node, x, y, cost, direction, limit) - STEPS_WORTH_RECALLING
            sweeps &= sweeps - 1
        self.surplus_steps += swept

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
            self._note(
                point >> 32, cost + steps * self.sweep_units + (point & 0xFFFF) * self.ray_units
            )
        steps = summary >> 16 & 0xFF
        if steps >= limit:
            self._note(node + limit * self.offsets[direction], cost + limit * self.sweep_units)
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
        steps: cython.int = self._sweep(node, x, y, 0.0, direction, limit)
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
        steps: cython.int = 0
        longest: cython.int = 0
        while True:
            node += self.offsets[direction]
            x += self.dx[direction]
            y += self.dy[direction]
            cost += self.sweep_units
            steps += 1
            moves: cython.int = self.moves[node]
            if (
                (steps == limit)
                | self.forced[direction << 8 | moves]
                | self.marks[node & self.mark_mask]
            ):
                self._note(node, cost)
                break
            if moves >> left & 1:
                longest = max(longest, self._cast_ray(node, x, y, cost, left, 0))
            if moves >> right & 1:
                longest = max(longest, self._cast_ray(node, x, y, cost, right, 0))
            if not moves >> direction & 1:
                break
        self.longest_ray = longest
        return steps

    def _cast_ray(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
        to_target: cython.int,
    ) -> cython.int:
        """Notes where a ray stops, unless at a dead end. Its first step must be legal.

        Returns how far it looked, if sweeps are being recalled.
        """
        is_across: cython.bint = direction & 2 == 0
        lane: cython.int = y if is_across else x
        start: cython.int = self.lanes.first_places[direction] + (x if is_across else y) * (
            1 - (direction >> 1 & 2)
        )
        end: cython.int = start + min(self.reach, to_target or self.reach)
        place: cython.int = start + 1
        first: cython.int = self.lanes.first_words[direction] + lane
        while place < end:
            index: cython.int = 2 * (first + (place >> 6) * self.lanes.lane_counts[direction])
            if self.words[index] == 0:
                self.lanes.read_words(index, direction, lane, place)
            stops: cython.ulonglong = (self.words[index] ^ ALL_BITS) & (ALL_BITS << (place & 63))
            if stops:
                lowest: cython.ulonglong = stops & ~(stops - 1)
                if not lowest & self.words[index + 1] and not to_target:
                    return self._place_of(lowest, place) - start if self.is_recalling else 0
                place = self._place_of(lowest, place)
                break
            place = (place | 63) + 1
        steps: cython.int = min(place, end) - start
        self._note(node + steps * self.offsets[direction], cost + steps * self.ray_units)
        return place - start

    def _place_of(self, bit: cython.ulonglong, place_in_word: cython.int) -> cython.int:
        return (place_in_word & ~63) + self.bit_by_pattern[(bit * DE_BRUIJN & ALL_BITS) >> 58]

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

    def _note(self, node: cython.int, cost: cython.double) -> None:
        self.tree.offered_parents[self.found] = self.record
        self.tree.offered_nodes[self.found] = node
        self.tree.offered_costs[self.found] = cost
        self.found += 1

    def _send_found(self) -> cython.int:
        count: cython.int = self.tree.drop_dearer(self.found, 0.0)
        self.found = 0
        return self.send_offers(count)


def _steps_into(
    place: cython.int, step: cython.int, low: cython.int, high: cython.int
) -> cython.int:
    ahead: cython.int = low - place if step > 0 else place - high
    return max(ahead, 1) * (ahead + high - low > 0)
