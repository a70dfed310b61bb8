"""Turns a finished search into a list of cells, and adds up its cost, all without the GIL."""

from array import array

import cython
import numpy as np

from pathkit.buffers import Floats, IntList, Ints, zeros
from pathkit.geometry import bresenham
from pathkit.grid import marks
from pathkit.grid.lattice import Lattice
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable
from pathkit.routing.spaces.astar import GridSpace
from pathkit.search.tree import Tree

FIRST_CAPACITY = 256
IRREGULAR_MARKS = cython.declare(cython.int, marks.LINKED | marks.IRREGULAR)


class PathBuffer:
    """A path that is being built, in memory that is reused.

    Attributes:
        cells: The lattice coordinates u and v of each point in turn, for points 0 to `last`.
        spent: The cost up to each point, once `total_cost` has been called. It is left out for a
            plain path over cells that all cost the same.
        has_any_steps: Any step may be a leap or a long line, so `steps` must price each one.
        is_plain: Every step is a move to a neighbour on a square grid.
    """

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.table: CellTable = steps.table
        self.lattice: Lattice = steps.lattice
        self.width, self.is_square = self.lattice.width, self.lattice.is_square
        self._reserve(FIRST_CAPACITY)

    def begin(self, has_any_steps: cython.bint) -> None:
        self.has_any_steps = has_any_steps
        self.is_uniform = self.table.is_uniform()
        self.is_plain = self.table.is_plain() and not has_any_steps

    def resize(self, last: cython.int) -> cython.int:
        self.last = last
        if last >= len(self.spent):
            with cython.gil:
                self._reserve(2 * last)
        return 0

    def _reserve(self, last: cython.int) -> None:
        self.storage = array("i", bytes(8 * (last + 1)))
        self.cells: Ints = memoryview(self.storage)
        self.repeats: Ints = zeros(last + 1, np.intc)
        self.spent: Floats = zeros(last + 1, np.float64)

    def load(self, nodes: IntList) -> None:
        self.begin(True)
        self.resize(len(nodes) - 1)
        for step in range(len(nodes)):
            self.set_node(step, nodes[step])

    def reconstruct(
        self, space: GridSpace, record: cython.int, has_any_steps: cython.bint
    ) -> cython.int:
        """Follows the parents back from a record, filling in the cells that jumps passed over."""
        self.begin(has_any_steps)
        step: cython.int = 0
        each: cython.int = record
        while space.tree.parents[each]:
            node: cython.int = space.tree.nodes[each]
            each = space.tree.parents[each]
            step += self._steps_between(space.tree.nodes[each], node)
        self.resize(step)
        self.set_node(step, space.tree.nodes[record])
        while step > 0:
            record = space.tree.parents[record]
            if self._is_irregular(space.tree.nodes[record]):
                step -= 1
                self.set_node(step, space.tree.nodes[record])
            else:
                step = self._fill_jump(space, step, space.tree.nodes[record])
        return 0

    def _fill_jump(self, space: GridSpace, step: cython.int, parent: cython.int) -> cython.int:
        """Writes the cells from the point `step` back to its parent. Returns the parent's point."""
        x: cython.int = self.cells[2 * step]
        y: cython.int = self.cells[2 * step + 1]
        parent_x: cython.int = parent % self.width
        parent_y: cython.int = parent // self.width
        while x != parent_x or y != parent_y:
            direction: cython.int = space.arrival(x - parent_x, y - parent_y)
            across: cython.int = abs(x - parent_x)
            rays: cython.int = bresenham.ray_steps(across, abs(y - parent_y), space.has_diagonals)
            for _ in range(rays or across):
                x -= space.dx[direction]
                y -= space.dy[direction]
                step -= 1
                self._set(step, x, y)
        return step

    def _steps_between(self, parent: cython.int, node: cython.int) -> cython.int:
        if self._is_irregular(parent):
            return 1
        across: cython.int = abs(node % self.width - parent % self.width)
        down: cython.int = abs(node // self.width - parent // self.width)
        return bresenham.fewest_steps(across, down, self.table.has_diagonals)

    def cut_loops(self, tree: Tree) -> None:
        """Removes each stretch that returns to an earlier cell, as an inexact path may."""
        # This borrows the tree's map from nodes, to hold minus the next point that visits each.
        for step in range(self.last, -1, -1):
            self.repeats[step] = tree.record_of[self.node(step)]
            tree.record_of[self.node(step)] = -step
        for step in range(self.last + 1):
            tree.record_of[self.node(step)] = self.repeats[step]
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

    def total_cost(self) -> float:
        """Straight and diagonal steps are summed apart, so that their order changes no rounding."""
        straight: float = 0.0
        diagonal: float = 0.0
        if self.is_plain and self.is_uniform:
            diagonals: cython.int = 0
            for step in range(1, self.last + 1):
                diagonals += self._is_diagonal(step)
            length: float = self.last - diagonals + diagonals * self.table.diagonal_cost
            return length * self.table.cost_range.least
        for step in range(1, self.last + 1):
            if not self.is_plain and self._is_irregular(self.node(step - 1)):
                straight += self.steps.cost_between(self.node(step - 1), self.node(step))
            else:
                cost: float = self.table.costs[self.node(step)]
                is_diagonal: cython.int = self._is_diagonal(step)
                diagonal += cost * is_diagonal
                straight += cost * (1 - is_diagonal)
            self.spent[step] = straight + diagonal * self.table.diagonal_cost
        return self.spent[self.last]

    def _is_diagonal(self, step: cython.int) -> cython.int:
        across: cython.int = self.cells[2 * step] ^ self.cells[2 * step - 2]
        return across & (self.cells[2 * step + 1] ^ self.cells[2 * step - 1]) & 1

    def _is_irregular(self, node: cython.int) -> cython.bint:
        """Whether a step from this node may be other than a move on a square grid."""
        if self.is_plain:
            return False
        is_marked: cython.bint = self.table.marks[node] & IRREGULAR_MARKS != 0
        return self.has_any_steps or not self.is_square or is_marked

    def is_leap(self, step: cython.int) -> cython.bint:
        """Whether the step from this point takes a link or wraps."""
        node: cython.int = self.node(step)
        return self._is_irregular(node) and self.steps.is_leap(node, self.node(step + 1))

    def leaps(self) -> list[int]:
        found = []
        for step in range(self.last):
            if self.is_leap(step):
                found.append(step)
        return found

    def export(self) -> array[int]:
        return self.storage[: self.to_cells()]

    def to_cells(self) -> cython.int:
        """Rewrites `cells` as the grid's own (x, y), once. Returns how many numbers those are."""
        for step in range(0 if self.is_square else self.last + 1):
            node: cython.int = self.node(step)
            self._set(step, node % self.width, node // self.width)
        for step in range(self.last + 1 if self.lattice.origin_x or self.lattice.origin_y else 0):
            self.cells[2 * step] += self.lattice.origin_x
            self.cells[2 * step + 1] += self.lattice.origin_y
        return 2 * self.last + 2

    def node(self, step: cython.int) -> cython.int:
        if self.is_square:
            return self.cells[2 * step + 1] * self.width + self.cells[2 * step]
        return self.lattice.node_at(self.cells[2 * step], self.cells[2 * step + 1])

    def set_node(self, step: cython.int, node: cython.int) -> None:
        if self.is_square:
            self._set(step, node % self.width, node // self.width)
        else:
            self._set(step, self.lattice.u_of(node), self.lattice.v_of(node))

    def _set(self, step: cython.Py_ssize_t, u: cython.int, v: cython.int) -> None:
        self.cells[2 * step] = u
        self.cells[2 * step + 1] = v
