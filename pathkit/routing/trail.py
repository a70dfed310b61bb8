"""Turns a finished search into cells, and gives them a natural shape."""

from array import array

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, zeros
from pathkit.routing.grid_space import GridSpace

FIRST_CAPACITY = 256
# A line may be dearer than the stretch that it replaces by no more than rounding explains.
ROUNDING = cython.declare(cython.double, 1 + 1e-13)


class Trail:
    """`cells` holds x and y by turns, counted from the grid's corner, for steps 0 to `last`.

    Searches break ties by accident: into a dog-leg, an L or a zigzag. `straighten` replaces
    each stretch with the digital line between its ends, wherever that line is legal, has as
    many steps and costs no more.
    """

    def __init__(self, space: GridSpace) -> None:
        self.space = space
        self.last = 0
        self._allocate(FIRST_CAPACITY)

    def _allocate(self, capacity: cython.int) -> None:
        self.storage = array("i", bytes(8 * capacity))
        self.cells: Ints = memoryview(self.storage)
        self.spent: Floats = zeros(capacity, np.float64)
        self.repeats: Ints = zeros(capacity, np.intc)

    def follow(self, goal_record: cython.int) -> None:
        """Reads the way to a record, filling in the cells that jumps passed over."""
        self.last = self._count_steps(goal_record)
        if self.last >= len(self.spent):
            self._allocate(2 * self.last)
        self.is_uniform = self.space.table.is_uniform()
        _: cython.int
        record: cython.int = goal_record
        step: cython.int = self.last
        x: cython.int = self._x_of(record)
        y: cython.int = self._y_of(record)
        self._set(step, x, y)
        while step > 0:
            record = self.space.tree.parents[record]
            parent_x: cython.int = self._x_of(record)
            parent_y: cython.int = self._y_of(record)
            while x != parent_x or y != parent_y:
                direction: cython.int = self.space.arrival(x - parent_x, y - parent_y)
                for _ in range(self._run_length(abs(x - parent_x), abs(y - parent_y))):
                    x -= self.space.dx[direction]
                    y -= self.space.dy[direction]
                    step -= 1
                    self._set(step, x, y)

    def straighten(self) -> None:
        self.tally()
        anchor: cython.int = 0
        while anchor < self.last:
            turn: cython.int = self._next_turn(anchor)
            end: cython.int = self._furthest_in_line(anchor, turn)
            if end > turn:
                self._walk_line(anchor, end, True)
            anchor = end

    def cut_loops(self) -> None:
        """Lines and jumps can make an inexact path cross itself."""
        step: cython.int
        # The tree's index is borrowed, to hold minus the next step that visits each node.
        for step in range(self.last, -1, -1):
            self.repeats[step] = self.space.tree.record_of[self._node(step)]
            self.space.tree.record_of[self._node(step)] = -step
        for step in range(self.last + 1):
            self.space.tree.record_of[self._node(step)] = self.repeats[step]
        kept: cython.int = 0
        step = 0
        while step <= self.last:
            if self.repeats[step] < 0:
                step = -self.repeats[step]
            else:
                self._set(kept, self.cells[2 * step], self.cells[2 * step + 1])
                kept += 1
                step += 1
        self.last = kept - 1

    def tally(self) -> cython.double:
        """The cost of the trail. `spent` gets the cost up to each step."""
        step: cython.int
        straight: cython.double = 0.0
        diagonal: cython.double = 0.0
        for step in range(1, self.last + 1):
            x: cython.int = self.cells[2 * step]
            y: cython.int = self.cells[2 * step + 1]
            cost: cython.double = self._cost_at(y * self.space.width + x)
            is_diagonal: cython.int = (
                (x - self.cells[2 * step - 2]) & (y - self.cells[2 * step - 1]) & 1
            )
            diagonal += cost * is_diagonal
            straight += cost * (1 - is_diagonal)
            self.spent[step] = straight + diagonal * self.space.table.diagonal_cost
        return self.spent[self.last]

    def export(self) -> "array[int]":
        """A copy of the cells in the grid's own coordinates. This uses the trail up."""
        step: cython.int
        for step in range(self.last + 1):
            self.cells[2 * step] += self.space.table.origin_x
            self.cells[2 * step + 1] += self.space.table.origin_y
        return self.storage[: 2 * self.last + 2]

    def _count_steps(self, record: cython.int) -> cython.int:
        steps: cython.int = 0
        while self.space.tree.parents[record]:
            parent: cython.int = self.space.tree.parents[record]
            across: cython.int = abs(self._x_of(record) - self._x_of(parent))
            down: cython.int = abs(self._y_of(record) - self._y_of(parent))
            steps += self._fewest_steps(across, down)
            record = parent
        return steps

    def _fewest_steps(self, across: cython.int, down: cython.int) -> cython.int:
        return max(across, down) if self.space.has_diagonals else across + down

    def _run_length(self, across: cython.int, down: cython.int) -> cython.int:
        """How many steps of a leg go in its last direction."""
        return (abs(across - down) if self.space.has_diagonals else down) or across

    def _next_turn(self, step: cython.int) -> cython.int:
        dx: cython.int = self.cells[2 * step + 2] - self.cells[2 * step]
        dy: cython.int = self.cells[2 * step + 3] - self.cells[2 * step + 1]
        while (
            step < self.last
            and self.cells[2 * step + 2] - self.cells[2 * step] == dx
            and self.cells[2 * step + 3] - self.cells[2 * step + 1] == dy
        ):
            step += 1
        return step

    def _furthest_in_line(self, anchor: cython.int, good: cython.int) -> cython.int:
        """Doubles the line until it fails, then closes in on where it does."""
        bad: cython.int = self.last + 1
        while bad - good > 1:
            probe: cython.int = (good + bad) >> 1
            if bad > self.last:
                probe = min(2 * good - anchor, self.last)
            if self._walk_line(anchor, probe, False):
                good = probe
            else:
                bad = probe
        return good

    def _walk_line(self, first: cython.int, last: cython.int, write: cython.bint) -> cython.bint:
        """Whether the line between two steps can replace those between; `write` replaces them."""
        step: cython.int
        x: cython.int = self.cells[2 * first]
        y: cython.int = self.cells[2 * first + 1]
        dx: cython.int = self.cells[2 * last] - x
        dy: cython.int = self.cells[2 * last + 1] - y
        steps: cython.int = last - first
        if steps != self._fewest_steps(abs(dx), abs(dy)):
            return False
        # A line is rays and sweeps, evenly mixed.
        ray: cython.int = self.space.arrival(dx, dy)
        sweep: cython.int = self.space.arrival(
            (dx > 0) - (dx < 0), ((dy > 0) - (dy < 0)) * self.space.has_diagonals
        )
        sweeps: cython.int = steps - self._run_length(abs(dx), abs(dy))
        node: cython.int = y * self.space.width + x
        error: cython.int = steps >> 1
        cost: cython.double = self.spent[first]
        for step in range(first + 1, last + 1):
            error += sweeps
            is_sweep: cython.int = error >= steps
            error -= steps * is_sweep
            direction: cython.int = ray + (sweep - ray) * is_sweep
            if not self.space.moves[node] >> direction & 1:
                return False
            node += self.space.offsets[direction]
            if write:
                x += self.space.dx[direction]
                y += self.space.dy[direction]
                self._set(step, x, y)
            elif not self.is_uniform:  # On uniform ground no way is shorter than a line.
                length: cython.double = self.space.table.diagonal_cost if direction & 1 else 1.0
                cost += self.space.cell_costs[node] * length
        return cost <= self.spent[last] * ROUNDING

    def _cost_at(self, node: cython.int) -> cython.double:
        return self.space.table.cost_range.least if self.is_uniform else self.space.cell_costs[node]

    def _node(self, step: cython.int) -> cython.int:
        return self.cells[2 * step + 1] * self.space.width + self.cells[2 * step]

    def _x_of(self, record: cython.int) -> cython.int:
        return self.space.tree.nodes[record] % self.space.width

    def _y_of(self, record: cython.int) -> cython.int:
        return self.space.tree.nodes[record] // self.space.width

    def _set(self, step: cython.int, x: cython.int, y: cython.int) -> None:
        self.cells[2 * step] = x
        self.cells[2 * step + 1] = y
