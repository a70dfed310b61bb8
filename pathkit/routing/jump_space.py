"""Jump point search: a grid as a space whose successors are the cells worth turning at."""

import cython

from pathkit.routing.grid_space import GridSpace
from pathkit.routing.lanes import Lanes
from pathkit.routing.pruning import TIE_MARGIN, is_sweep
from pathkit.routing.target import Target
from pathkit.search.frontier import MOST_OFFERS
from pathkit.search.tree import Tree

# A sweep that heads the wrong way is cut short, to go on only if the search comes back to it.
LONGEST_SWEEP = cython.declare(cython.int, 32)
REACH_PER_STEP_BITS = cython.declare(cython.int, 3)
# The most jump points that can be noted with room left for those of another cell.
FULL = cython.declare(cython.int, MOST_OFFERS - 4 * (2 * LONGEST_SWEEP + 1))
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
        for index in range(count):
            record: cython.int = self.tree.batch_records[index]
            self.batch_nodes[index] = self.tree.nodes[record]
            self.batch_moves[index] = self._onward_moves(record)
        for index in range(count):
            self.record = self.tree.batch_records[index]
            if self.marks[self.batch_nodes[index]]:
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
        rays: cython.int = onward & ~self.sweeps
        while rays:
            direction: cython.int = self.directions_in[rays << 3]
            self._cast_ray(node, x, y, cost, direction, self._steps_to_target(x, y, direction))
            rays &= rays - 1
        sweeps: cython.int = onward & self.sweeps
        while sweeps:
            self._sweep(node, x, y, cost, self.directions_in[sweeps << 3])
            sweeps &= sweeps - 1

    def _sweep(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
    ) -> None:
        left: cython.int = (direction - self.branch) & 7
        right: cython.int = (direction + self.branch) & 7
        steps: cython.int = min(
            (self.reach >> REACH_PER_STEP_BITS) + 1, self._steps_to_line_up(x, y, direction)
        )
        while True:
            node += self.offsets[direction]
            x += self.dx[direction]
            y += self.dy[direction]
            cost += self.sweep_units
            steps -= 1
            moves: cython.int = self.moves[node]
            if (steps == 0) | self.forced[direction << 8 | moves] | self.marks[node]:
                self._note(node, cost)
                return
            if moves >> left & 1:
                self._cast_ray(node, x, y, cost, left, 0)
            if moves >> right & 1:
                self._cast_ray(node, x, y, cost, right, 0)
            if not moves >> direction & 1:
                return

    def _cast_ray(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
        to_target: cython.int,
    ) -> None:
        """Notes where a ray stops, unless at a dead end. Its first step must be legal."""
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
                    return
                place = (place & ~63) + self.bit_by_pattern[(lowest * DE_BRUIJN & ALL_BITS) >> 58]
                break
            place = (place | 63) + 1
        steps: cython.int = min(place, end) - start
        self._note(node + steps * self.offsets[direction], cost + steps * self.ray_units)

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
