"""Gives a path a natural shape, at no more cost.

A search breaks ties by accident, into a dog-leg, an L or a zigzag. Players expect a line.
"""

import cython

from pathkit.geometry.bresenham import DigitalLine
from pathkit.geometry.shortcuts import ShortcutFinder
from pathkit.grid.table import CellTable
from pathkit.routing.paths.reconstruct import PathBuffer

# A line may be dearer than the stretch that it replaces by no more than rounding explains.
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-13)


class Straightener(ShortcutFinder):
    """Replaces stretches of a path by digital lines that are legal and have as many steps."""

    def __init__(self, path: PathBuffer) -> None:
        self.path = path
        self.table: CellTable = path.table
        self.line = DigitalLine(path.table)

    def lay_line(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Makes the path a line between two nodes, if that is legal and no way could be cheaper."""
        self.path.begin(False)
        if not self.path.is_plain or start == goal:
            return False
        across: cython.int = goal % self.table.width - start % self.table.width
        down: cython.int = goal // self.table.width - start // self.table.width
        steps: cython.int = self.line.aim(across, down)
        diagonals: cython.int = abs(across) + abs(down) - steps
        length: float = steps + diagonals * (self.table.diagonal_cost - 1)
        if not self.line.is_legal(start, 0.0, length * self.table.cost_range.least * ROUNDING):
            return False
        self.path.resize(steps)
        self.path.set_node(0, start)
        self.path.set_node(steps, goal)
        self.line.draw(self.path.cells, 0)
        return True

    def straighten(self) -> None:
        """Each leg of the path, from one leap to the next, is straightened by itself."""
        if not self.path.is_uniform:
            self.path.total_cost()  # This fills `spent`.
        first: cython.int = 0
        for step in range(0 if self.path.is_plain else self.path.last):
            if self.path.is_leap(step):
                self._straighten_leg(first, step)
                first = step + 1
        self._straighten_leg(first, self.path.last)

    def is_shortcut(self, first: cython.int, last: cython.int) -> cython.bint:
        return self._aim_line(first, last) and self.line.is_legal(
            self.path.node(first), self.path.spent[first], self.path.spent[last] * ROUNDING
        )

    def _straighten_leg(self, anchor: cython.int, last: cython.int) -> None:
        stretch_end: cython.int = anchor
        while anchor < last:
            turn: cython.int = self._next_turn(anchor, last)
            end: cython.int = turn
            if turn < last and not self._is_taut(turn):
                if anchor >= stretch_end:  # Most stretches can be replaced whole, so try that.
                    end = stretch_end = self._end_of_stretch(anchor, turn, last)
                if end == turn or not self.is_shortcut(anchor, end):
                    end = self.furthest(anchor, turn, last)
            if end > turn:
                self._aim_line(anchor, end)
                self.line.draw(self.path.cells, anchor)
            anchor = end

    def _end_of_stretch(self, anchor: cython.int, turn: cython.int, last: cython.int) -> cython.int:
        """The first turn that is taut, or past which the path has more steps than a line."""
        while True:
            following: cython.int = self._next_turn(turn, last)
            if not self._aim_line(anchor, following):
                return turn
            turn = following
            if turn == last or self._is_taut(turn):
                return turn

    def _is_taut(self, turn: cython.int) -> cython.bint:
        """Whether the path bends round a wall here, so that no line can cut the bend."""
        if not self.table.lattice.is_plain:
            return False
        into: cython.int = self._direction(turn - 1)
        out: cython.int = self._direction(turn)
        if self.table.has_diagonals and (into - out) & 1 == 0:
            return False
        before: cython.int = self.path.node(turn - 1)
        if not self.table.moves[before] >> out & 1:
            return True
        return not self.table.moves[before + self.table.offsets[out]] >> into & 1

    def _direction(self, step: cython.int) -> cython.int:
        du: cython.int = self.path.cells[2 * step + 2] - self.path.cells[2 * step]
        dv: cython.int = self.path.cells[2 * step + 3] - self.path.cells[2 * step + 1]
        return self.line.direction_by(min(max(du, -1), 1), min(max(dv, -1), 1))

    def _next_turn(self, step: cython.int, last: cython.int) -> cython.int:
        du: cython.int = self.path.cells[2 * step + 2] - self.path.cells[2 * step]
        dv: cython.int = self.path.cells[2 * step + 3] - self.path.cells[2 * step + 1]
        while (
            step < last
            and self.path.cells[2 * step + 2] - self.path.cells[2 * step] == du
            and self.path.cells[2 * step + 3] - self.path.cells[2 * step + 1] == dv
        ):
            step += 1
        return step

    def _aim_line(self, first: cython.int, last: cython.int) -> cython.bint:
        """Aims the line between two points. False unless it has as many steps as the path."""
        du: cython.int = self.path.cells[2 * last] - self.path.cells[2 * first]
        dv: cython.int = self.path.cells[2 * last + 1] - self.path.cells[2 * first + 1]
        return self.line.aim(du, dv) == last - first


class AnyAngleStraightener(Straightener):
    """For a path of turning points, as Theta* finds. It drops the points that save nothing."""

    def straighten(self) -> None:
        self.path.total_cost()  # This fills `spent`.
        anchor: cython.int = 0
        kept: cython.int = 0
        while anchor < self.path.last:
            anchor = self.furthest(anchor, anchor + 1, self.path.last)
            kept += 1
            self.path.set_node(kept, self.path.node(anchor))
        self.path.last = kept

    def is_shortcut(self, first: cython.int, last: cython.int) -> cython.bint:
        cost: float = self.path.steps.walk_cost(self.path.node(first), self.path.node(last))
        return self.path.spent[first] + cost <= self.path.spent[last] * ROUNDING
