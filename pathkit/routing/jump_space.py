"""Jump point search: a uniform grid as a space whose successors are the cells worth turning at."""

import cython

from pathkit.buffers import Ints
from pathkit.grid.table import CellTable
from pathkit.routing.grid_space import GridSpace
from pathkit.routing.lanes import Lanes
from pathkit.search.space import Space
from pathkit.search.tree import Tree

# A sweep that heads the wrong way is cut short, to go on only if the search comes back to it.
LONGEST_SWEEP = cython.declare(cython.int, 32)
REACH_PER_SWEEP_STEP = cython.declare(cython.int, 8)
LONGEST_REACH = cython.declare(cython.double, 2.0**28)


class JumpSpace(GridSpace):
    """A successor lies some sweep steps and then some ray steps away; `pruning` has the terms.

    Jumps reach no further than the length of the route that they would be part of, so a short
    query does the same work on a map of any size.
    """

    def __init__(
        self, tree: Tree, table: CellTable, lanes: Lanes, onward: Ints, sweeps: int
    ) -> None:
        GridSpace.__init__(self, tree, table)
        self.lanes = lanes
        self.onward = onward
        self.forced = lanes.forced
        self.sweeps = sweeps
        self.branch = 1 if table.has_diagonals else 2
        # Pruning assumes that a diagonal ties with neither one straight step nor two.
        self.diagonal = min(max(self.diagonal, self.straight + 1), 2 * self.straight - 1)
        self.sweep_units = self.diagonal if table.has_diagonals else self.straight

    def expand_batch(self, first: cython.int, end: cython.int) -> cython.int:
        return Space.expand_batch(self, first, end)

    def expand(self, record: cython.int, cost: cython.double) -> cython.int:
        node: cython.int = self.tree.nodes[record]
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
            if steps == 0 or node == self.goal or self.forced[direction << 8 | moves]:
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
        in_line: cython.bint = y == self.goal_y if self.dx[direction] else x == self.goal_x
        steps: cython.int = self.lanes.run(x, y, direction, self.reach, not in_line)
        if steps == 0:
            return 0
        if in_line:
            ahead: cython.int = (self.goal_x - x) * self.dx[direction]
            ahead += (self.goal_y - y) * self.dy[direction]
            if 0 < ahead < steps:
                steps = ahead
        return self._offer(node + steps * self.offsets[direction], cost + steps * self.straight)

    def _offer(self, node: cython.int, cost: cython.double) -> cython.int:
        if cost >= self.tree.costs[self.tree.record_of[node]]:
            return 0
        return self.tree.offer(self.record, node, cost, self.estimate(node))
