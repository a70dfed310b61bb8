"""Turns a finished search into cells, and gives them a natural shape."""

from array import array

import cython
import numpy as np

from pathkit.buffers import Floats, IntList, Ints, zeros
from pathkit.grid import marks
from pathkit.grid.lattice import Lattice
from pathkit.routing.spaces.astar import GridSpace

FIRST_CAPACITY = 256
# A line may be dearer than the stretch that it replaces by no more than rounding explains.
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-13)
# The sweeps that a line has made so far are counted in fixed point.
POINT = cython.declare(cython.const[cython.int], 32)
HALF = cython.declare(cython.const[cython.longlong], 2**31)
FRACTION = cython.declare(cython.const[cython.longlong], 2**32 - 1)
ODD_MARKS = cython.declare(cython.int, marks.LINKED | marks.IRREGULAR)


class Trail:
    """`cells` holds the lattice's u and v by turns, for steps 0 to `last`.

    Searches break ties by accident: into a dog-leg, an L or a zigzag. `straighten` replaces
    each stretch with the digital line between its ends, wherever that line is legal, has as
    many steps and costs no more. A leap is a step that takes a link or wraps.
    """

    def __init__(self, space: GridSpace) -> None:
        lattice: Lattice = space.lattice
        self.space = space
        self.lattice = lattice
        self.width = lattice.width
        self.is_square = lattice.is_square
        self._reserve(FIRST_CAPACITY)

    def _reserve(self, last: cython.int) -> None:
        self.storage = array("i", bytes(8 * (last + 1)))
        self.cells: Ints = memoryview(self.storage)
        self.spent: Floats = zeros(last + 1, np.float64)
        self.repeats: Ints = zeros(last + 1, np.intc)

    def _resize(self, last: cython.int) -> cython.int:
        self.last = last
        if last >= len(self.spent):
            with cython.gil:
                self._reserve(2 * last)
        return 0

    def _begin(self, is_loaded: cython.bint) -> None:
        self.is_loaded = is_loaded
        self.is_uniform = self.space.table.is_uniform()
        self.is_plain = self.space.table.is_plain() and not is_loaded

    def load(self, space: GridSpace, nodes: IntList) -> None:
        """Takes any nodes. The space is asked about every step between them."""
        step: cython.int
        self.space = space
        self._begin(True)
        self._resize(len(nodes) - 1)
        for step in range(len(nodes)):
            self._set_node(step, nodes[step])

    def follow(self, goal_record: cython.int) -> cython.int:
        """Reads the way to a record, filling in the cells that jumps passed over."""
        self._begin(False)
        self._resize(self._count_steps(goal_record))
        _: cython.int
        record: cython.int = goal_record
        step: cython.int = self.last
        self._set_node(step, self.space.tree.nodes[record])
        while step > 0:
            record = self.space.tree.parents[record]
            parent: cython.int = self.space.tree.nodes[record]
            if self._is_odd(parent):
                step -= 1
                self._set_node(step, parent)
                continue
            x: cython.int = self.cells[2 * step]
            y: cython.int = self.cells[2 * step + 1]
            parent_x: cython.int = parent % self.width
            parent_y: cython.int = parent // self.width
            while x != parent_x or y != parent_y:
                direction: cython.int = self.space.arrival(x - parent_x, y - parent_y)
                across: cython.int = abs(x - parent_x)
                for _ in range(
                    _ray_steps(across, abs(y - parent_y), self.space.has_diagonals) or across
                ):
                    x -= self.space.dx[direction]
                    y -= self.space.dy[direction]
                    step -= 1
                    self._set(step, x, y)
        return 0

    def lay_line(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Takes the line between two nodes, if it is legal and no way could be cheaper."""
        self._begin(False)
        if not self.is_plain or start == goal:
            return False
        across: cython.int = abs(start % self.width - goal % self.width)
        down: cython.int = abs(start // self.width - goal // self.width)
        self._resize(_fewest_steps(across, down, self.space.has_diagonals))
        self._set_node(0, start)
        self._set_node(self.last, goal)
        length: cython.double = self.last + (across + down - self.last) * (
            self.space.diagonal_length - 1
        )
        self.spent[self.last] = length * self.space.table.cost_range.least
        if not self._is_line_clear(0, self.last):
            return False
        self._draw_line(0, self.last)
        return True

    def straighten(self) -> None:
        step: cython.int
        if not self.is_uniform:
            self.tally()
        first: cython.int = 0
        for step in range(0 if self.is_plain else self.last):
            if self._is_leap(step):
                self._straighten_leg(first, step)
                first = step + 1
        self._straighten_leg(first, self.last)

    def _straighten_leg(self, anchor: cython.int, last: cython.int) -> None:
        stretch_end: cython.int = anchor
        while anchor < last:
            turn: cython.int = self._next_turn(anchor, last)
            end: cython.int = turn
            if turn < last and not self._is_taut(turn):
                if anchor >= stretch_end:  # Most stretches can be replaced whole.
                    end = stretch_end = self._end_of_stretch(anchor, turn, last)
                if end == turn or not self._is_line_clear(anchor, end):
                    end = self._furthest_in_line(anchor, turn, last)
            if end > turn:
                self._draw_line(anchor, end)
            anchor = end

    def _end_of_stretch(self, anchor: cython.int, turn: cython.int, last: cython.int) -> cython.int:
        """The first turn that is taut, or past which the trail has more steps than a line."""
        while True:
            following: cython.int = self._next_turn(turn, last)
            if not self._aim_line(anchor, following):
                return turn
            turn = following
            if turn == last or self._is_taut(turn):
                return turn

    def _is_taut(self, turn: cython.int) -> cython.bint:
        """Whether the trail bends round a wall here, so that no line can cut the bend."""
        if not self.lattice.is_plain:
            return False
        into: cython.int = self._direction(turn - 1)
        out: cython.int = self._direction(turn)
        if self.space.has_diagonals and (into - out) & 1 == 0:
            return False
        before: cython.int = self._node(turn - 1)
        if not self.space.moves[before] >> out & 1:
            return True
        return not self.space.moves[before + self.space.offsets[out]] >> into & 1

    def _direction(self, step: cython.int) -> cython.int:
        dx: cython.int = min(max(self.cells[2 * step + 2] - self.cells[2 * step], -1), 1)
        dy: cython.int = min(max(self.cells[2 * step + 3] - self.cells[2 * step + 1], -1), 1)
        return self._direction_by(dx, dy)

    def _direction_by(self, dx: cython.int, dy: cython.int) -> cython.int:
        return self.space.direction_by_signs[(dy + 1) * 3 + dx + 1] & 7

    def pull_tight(self) -> None:
        """Drops each point of an any-angle trail that saves nothing."""
        step: cython.int
        kept: cython.int = 0
        for step in range(1, self.last + 1):
            before: cython.int = self._node(kept)
            here: cython.int = self._node(step)
            if step < self.last:
                after: cython.int = self._node(step + 1)
                bent: cython.double = self.step_cost(before, here) + self.step_cost(here, after)
                if self.space.walk_cost(before, after) <= bent * ROUNDING:
                    continue
            kept += 1
            self._set_node(kept, here)
        self.last = kept

    def cut_loops(self) -> None:
        """Lines, jumps and mending can make an inexact path cross itself."""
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
        """The cost of the trail. Unless costs are uniform, `spent` gets that up to each step."""
        step: cython.int
        straight: cython.double = 0.0
        diagonal: cython.double = 0.0
        if self.is_plain and self.is_uniform:
            diagonals: cython.int = 0
            for step in range(1, self.last + 1):
                diagonals += self._is_diagonal(step)
            return (
                self.last - diagonals + diagonals * self.space.diagonal_length
            ) * self.space.table.cost_range.least
        for step in range(1, self.last + 1):
            if not self.is_plain and self._is_odd(self._node(step - 1)):
                straight += self.step_cost(self._node(step - 1), self._node(step))
            else:
                cost: cython.double = self.space.cell_costs[self._node(step)]
                is_diagonal: cython.int = self._is_diagonal(step)
                diagonal += cost * is_diagonal
                straight += cost * (1 - is_diagonal)
            self.spent[step] = straight + diagonal * self.space.diagonal_length
        return self.spent[self.last]

    def _is_diagonal(self, step: cython.int) -> cython.int:
        across: cython.int = self.cells[2 * step] ^ self.cells[2 * step - 2]
        return across & (self.cells[2 * step + 1] ^ self.cells[2 * step - 1]) & 1

    def step_cost(self, node: cython.int, other: cython.int) -> cython.double:
        return min(self.space.walk_cost(node, other), self.space.leap_cost(node, other))

    def leaps(self) -> list[int]:
        """The steps from which the trail leaps."""
        step: cython.int
        found = []
        for step in range(0 if self.is_plain else self.last):
            if self._is_leap(step):
                found.append(step)
        return found

    def export(self) -> array[int]:
        return self.storage[: self.to_cells()]

    def to_cells(self) -> cython.int:
        """Uses the trail up, for the grid's own coordinates. Returns how many numbers those are."""
        step: cython.int
        for step in range(0 if self.is_square else self.last + 1):
            node: cython.int = self._node(step)
            self._set(step, node % self.width, node // self.width)
        for step in range(self.last + 1 if self.lattice.origin_x or self.lattice.origin_y else 0):
            self.cells[2 * step] += self.lattice.origin_x
            self.cells[2 * step + 1] += self.lattice.origin_y
        return 2 * self.last + 2

    def _count_steps(self, record: cython.int) -> cython.int:
        steps: cython.int = 0
        while self.space.tree.parents[record]:
            node: cython.int = self.space.tree.nodes[record]
            record = self.space.tree.parents[record]
            parent: cython.int = self.space.tree.nodes[record]
            across: cython.int = abs(node % self.width - parent % self.width)
            down: cython.int = abs(node // self.width - parent // self.width)
            steps += (
                1 if self._is_odd(parent) else _fewest_steps(across, down, self.space.has_diagonals)
            )
        return steps

    def _is_odd(self, node: cython.int) -> cython.bint:
        """Whether a step from this node may be other than one column and row at the most."""
        if self.is_plain:
            return False
        return self.is_loaded or not self.is_square or self.space.marks[node] & ODD_MARKS != 0

    def _is_leap(self, step: cython.int) -> cython.bint:
        node: cython.int = self._node(step)
        return self._is_odd(node) and self.space.is_leap(node, self._node(step + 1))

    def _next_turn(self, step: cython.int, last: cython.int) -> cython.int:
        du: cython.int = self.cells[2 * step + 2] - self.cells[2 * step]
        dv: cython.int = self.cells[2 * step + 3] - self.cells[2 * step + 1]
        while (
            step < last
            and self.cells[2 * step + 2] - self.cells[2 * step] == du
            and self.cells[2 * step + 3] - self.cells[2 * step + 1] == dv
        ):
            step += 1
        return step

    def _furthest_in_line(
        self, anchor: cython.int, good: cython.int, last: cython.int
    ) -> cython.int:
        """Doubles the line until it fails, then closes in on where it does."""
        bad: cython.int = last + 1
        while bad - good > 1:
            probe: cython.int = (good + bad) >> 1
            if bad > last:
                probe = min(2 * good - anchor, last)
            if self._is_line_clear(anchor, probe):
                good = probe
            else:
                bad = probe
        return good

    def _aim_line(self, first: cython.int, last: cython.int) -> cython.bint:
        """Notes the line between two steps. False unless it has as many steps as the trail."""
        du: cython.int = self.cells[2 * last] - self.cells[2 * first]
        dv: cython.int = self.cells[2 * last + 1] - self.cells[2 * first + 1]
        sign_u: cython.int = (du > 0) - (du < 0)
        sign_v: cython.int = (dv > 0) - (dv < 0)
        diagonals: cython.bint = (
            sign_u != sign_v if self.lattice.is_hex else self.space.has_diagonals
        )
        is_wide: cython.bint = diagonals & (abs(du) > abs(dv))
        self.ray = self._direction_by(sign_u * is_wide, sign_v * (1 - is_wide))
        self.sweep = self._direction_by(sign_u, sign_v * diagonals)
        self.sweeps = last - first - _ray_steps(abs(du), abs(dv), diagonals)
        return last - first == _fewest_steps(abs(du), abs(dv), diagonals)

    def _is_line_clear(self, first: cython.int, last: cython.int) -> cython.bint:
        """Whether the line between two steps can replace those between."""
        _: cython.int
        if not self._aim_line(first, last):
            return False
        slope: cython.longlong = _slope(self.sweeps, last - first)
        share: cython.longlong = HALF
        node: cython.Py_ssize_t = self._node(first)
        cost: cython.double = self.spent[first]
        ray, sweep = self.ray, self.sweep
        is_square, is_uniform = self.is_square, self.is_uniform
        for _ in range(first, last):
            share = (share & FRACTION) + slope
            direction: cython.Py_ssize_t = sweep if share >> POINT else ray
            if not self.space.moves[node] >> direction & 1:
                return False
            if is_square:
                node += self.space.offsets[direction]
            else:
                node = self.lattice.neighbor(node, direction)
            if not is_uniform:  # On uniform ground no line is dearer.
                length: cython.double = self.space.diagonal_length if direction & 1 else 1.0
                cost += self.space.cell_costs[node] * length
                if cost > self.spent[last] * ROUNDING:
                    return False
        return True

    def _draw_line(self, first: cython.int, last: cython.int) -> None:
        """A line is rays and sweeps, evenly mixed."""
        step: cython.Py_ssize_t
        self._aim_line(first, last)
        slope: cython.longlong = _slope(self.sweeps, last - first)
        share: cython.longlong = HALF
        u: cython.int = self.cells[2 * first]
        v: cython.int = self.cells[2 * first + 1]
        ray_u: cython.int = self.space.dx[self.ray]
        ray_v: cython.int = self.space.dy[self.ray]
        aside_u: cython.int = self.space.dx[self.sweep] - ray_u
        aside_v: cython.int = self.space.dy[self.sweep] - ray_v
        for step in range(first + 1, last):
            share += slope
            u += ray_u
            v += ray_v
            sweeps: cython.int = share >> POINT
            self._set(step, u + sweeps * aside_u, v + sweeps * aside_v)

    def _node(self, step: cython.int) -> cython.int:
        if self.is_square:
            return self.cells[2 * step + 1] * self.width + self.cells[2 * step]
        return self.lattice.node_at(self.cells[2 * step], self.cells[2 * step + 1])

    def _set_node(self, step: cython.int, node: cython.int) -> None:
        if self.is_square:
            self._set(step, node % self.width, node // self.width)
        else:
            self._set(step, self.lattice.u_of(node), self.lattice.v_of(node))

    def _set(self, step: cython.Py_ssize_t, u: cython.int, v: cython.int) -> None:
        self.cells[2 * step] = u
        self.cells[2 * step + 1] = v


def _slope(sweeps: cython.longlong, steps: cython.longlong) -> cython.longlong:
    return ((sweeps << POINT) + steps - 1) // steps


def _fewest_steps(across: cython.int, down: cython.int, has_diagonals: cython.bint) -> cython.int:
    return max(across, down) if has_diagonals else across + down


def _ray_steps(across: cython.int, down: cython.int, has_diagonals: cython.bint) -> cython.int:
    return abs(across - down) if has_diagonals else down
