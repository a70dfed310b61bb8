"""Jump point search: a grid as a space whose successors are the cells worth turning at."""

import cython

from pathkit.buffers import Ints
from pathkit.routing.grid_space import GridSpace
from pathkit.routing.lanes import Lanes
from pathkit.routing.target import Target
from pathkit.search.space import Space
from pathkit.search.tree import Tree

# A sweep that heads the wrong way is cut short, to go on only if the search comes back to it.
LONGEST_SWEEP = cython.declare(cython.int, 32)
REACH_PER_SWEEP_STEP = cython.declare(cython.int, 8)
MARGIN = cython.declare(cython.double, 4.0)  # In units: more than rounding can undo.
LONGEST_REACH = cython.declare(cython.double, 2.0**28)


class JumpSpace(GridSpace):
    """A successor lies some sweep steps and then some ray steps away; `pruning` has the terms.

    Jumps reach no further than the length of the route that they would be part of, so a short
    query does the same work on a map of any size. They stop at marked cells, from which
    every step is tried, so each jump is over ground of one cost.
    """

    def __init__(self, tree: Tree, target: Target, lanes: Lanes, onward: Ints, sweeps: int) -> None:
        GridSpace.__init__(self, tree, target)
        self.lanes = lanes
        self.onward = onward
        self.forced = lanes.forced
        self.sweeps = sweeps
        self.branch = 1 if self.has_diagonals else 2
        # Pruning assumes that a diagonal ties with neither one straight step nor two.
        self.diagonal = min(max(self.diagonal, self.straight + MARGIN), 2 * self.straight - MARGIN)

    def expand_batch(self, first: cython.int, end: cython.int) -> cython.int:
        return Space.expand_batch(self, first, end)

    def expand(self, record: cython.int, cost: cython.double) -> cython.int:
        node: cython.int = self.tree.nodes[record]
        if self.marks[node]:
            return self.expand_slowly(record, node, cost)
        self.ray_units = self.cell_costs[node] * self.step_units[0] + self.rounder - self.rounder
        self.sweep_units = self.cell_costs[node] * self.step_units[self.has_diagonals]
        self.sweep_units = self.sweep_units + self.rounder - self.rounder
        parent: cython.int = self.tree.nodes[self.tree.parents[record] or record]
        x: cython.int = node % self.width
        y: cython.int = node // self.width
        arrival: cython.int = self.arrival(x - parent % self.width, y - parent // self.width)
        steps_left: cython.int = max(abs(x - self.goal_x), abs(y - self.goal_y))
        self.reach = steps_left + cython.cast(cython.int, min(cost / self.straight, LONGEST_REACH))
        self.record = record
        onward: cython.int = self.onward[arrival << 8 | self.moves[node]]
        rays: cython.int = onward & ~self.sweeps
        while rays:
            self._cast_ray(node, x, y, cost, self.directions_in[rays << 3])
            rays &= rays - 1
        sweeps: cython.int = onward & self.sweeps
        while sweeps:
            self._sweep(node, x, y, cost, self.directions_in[sweeps << 3])
            sweeps &= sweeps - 1
        return 0

    def _sweep(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
    ) -> cython.int:
        left: cython.int = (direction - self.branch) & 7
        right: cython.int = (direction + self.branch) & 7
        steps: cython.int = min(self.reach // REACH_PER_SWEEP_STEP + 1, LONGEST_SWEEP)
        while True:
            node += self.offsets[direction]
            x += self.dx[direction]
            y += self.dy[direction]
            cost += self.sweep_units
            steps -= 1
            moves: cython.int = self.moves[node]
            if (
                steps == 0
                or self.forced[direction << 8 | moves] | self.marks[node]
                or self._is_at_target(x, y)
            ):
                return self._offer(node, cost)
            if moves >> left & 1:
                self._cast_ray(node, x, y, cost, left)
            if moves >> right & 1:
                self._cast_ray(node, x, y, cost, right)
            if not moves >> direction & 1:
                return 0

    def _cast_ray(
        self,
        node: cython.int,
        x: cython.int,
        y: cython.int,
        cost: cython.double,
        direction: cython.int,
    ) -> cython.int:
        ahead: cython.int = self._steps_to_target(x, y, direction)
        steps: cython.int = self.lanes.run(x, y, direction, self.reach, ahead == 0)
        if steps == 0:
            return 0
        if 0 < ahead < steps:
            steps = ahead
        return self._offer(node + steps * self.offsets[direction], cost + steps * self.ray_units)

    def _is_at_target(self, x: cython.int, y: cython.int) -> cython.bint:
        return (
            (self.target.left <= x)
            & (x <= self.target.right)
            & (self.target.top <= y)
            & (y <= self.target.bottom)
        )

    def _steps_to_target(self, x: cython.int, y: cython.int, direction: cython.int) -> cython.int:
        """How many steps take a ray to a cell of the target's box; 0 if none do."""
        if self.dx[direction]:
            if (y < self.target.top) | (y > self.target.bottom):
                return 0
            return _steps_into(x, self.dx[direction], self.target.left, self.target.right)
        if (x < self.target.left) | (x > self.target.right):
            return 0
        return _steps_into(y, self.dy[direction], self.target.top, self.target.bottom)

    def _offer(self, node: cython.int, cost: cython.double) -> cython.int:
        if cost >= self.tree.costs[self.tree.record_of[node]]:
            return 0
        return self.tree.offer(self.record, node, cost, self.estimate(node))


def _steps_into(
    place: cython.int, step: cython.int, low: cython.int, high: cython.int
) -> cython.int:
    if step > 0:
        return max(low - place, 1) if place < high else 0
    return max(place - high, 1) if place > low else 0
