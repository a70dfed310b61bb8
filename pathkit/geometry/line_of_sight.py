"""Line of sight between two cells, and the cost of walking straight from one to the other."""

import math

import cython

from pathkit.buffers import Ints
from pathkit.geometry.raycast import GridRay
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

INFINITY = cython.declare(cython.double, math.inf)
BOTH_SIDES = cython.declare(cython.const[cython.int], 2)


class LineOfSight:
    """Tests lines between cell centres against one cell table."""

    def __init__(self, table: CellTable) -> None:
        self.table = table
        self.lattice: Lattice = table.lattice
        self.line = GridRay(table.lattice)

    def sees(self, node: cython.int, other: cython.int, through: Ints) -> cython.bint:
        """Whether no wall lies between two cells, either of which may itself be a wall.

        On a map that wraps it looks the shortest way, or all such ways if they tie. `through`
        has a flag for each terrain, set if walls of that terrain do not block the view.
        """
        across: cython.int
        down: cython.int
        self.through = through
        self.viewer, self.seen = node, other
        shortest: float = INFINITY
        is_seen: cython.bint = False
        for across in range(-self.lattice.wraps_x, self.lattice.wraps_x + 1):
            for down in range(-self.lattice.wraps_y, self.lattice.wraps_y + 1):
                column: cython.int = other % self.table.width + across * self.table.width
                row: cython.int = other // self.table.width + down * self.table.height
                u: cython.int = self.lattice.u_in(column, row)
                v: cython.int = self.lattice.v_in(column, row)
                self.line.begin(node, u, v, 1)
                if self.line.length() < shortest:
                    shortest, is_seen = self.line.length(), False
                if self.line.length() == shortest:
                    is_seen = is_seen or self._is_clear_to(u, v)
        return is_seen

    def _is_clear_to(self, u: cython.int, v: cython.int) -> cython.bint:
        """Tests the line from the viewer to a point of the lattice.

        A line along the edge between two hexagons is like a diagonal past a corner: the grid's
        corner rule says whether both sides must be clear, or only one.
        """
        is_clear: cython.bint = self._is_clear(u, v, 1)
        if self.lattice.is_hex and is_clear == (self.table.sides_needed == BOTH_SIDES):
            return self._is_clear(u, v, -1)
        return is_clear

    def _is_clear(self, u: cython.int, v: cython.int, nudge: cython.int) -> cython.bint:
        node: cython.int = self.viewer
        self.line.begin(node, u, v, nudge)
        while not self.line.is_done():
            direction: cython.int = self.line.advance()
            if direction & 1 and not self.lattice.is_hex:
                left = self._is_transparent(self.lattice.neighbor(node, direction - 1))
                right = self._is_transparent(self.lattice.neighbor(node, direction + 1 & 7))
                if not self.table.passes_corner(node, direction, left, right, True):
                    return False
            elif self.table.is_barred(node, direction, True):
                return False
            node = self.line.node()
            if not self._is_transparent(node):
                return False
        return True

    def _is_transparent(self, node: cython.int) -> cython.bint:
        if self.table.is_open(node) or node == self.seen or node == self.viewer:
            return True
        return node >= 0 and self.table.source.is_see_through(node, self.through)

    def walk_cost(
        self, node: cython.int, other: cython.int, charges_on_entry: cython.bint
    ) -> float:
        """The sum of each cell's cost times the length within it; infinite if a move is illegal.

        With `charges_on_entry`, the length within the first cell is charged at the last cell's
        cost. A line along a row or a diagonal then costs exactly what its steps do.
        """
        cost: float = self._walk(node, other, charges_on_entry, 1)
        if self.lattice.is_hex and cost < INFINITY:
            return max(cost, self._walk(node, other, charges_on_entry, -1))
        return cost

    def _walk(
        self, node: cython.int, other: cython.int, charges_on_entry: cython.bint, nudge: cython.int
    ) -> float:
        self.line.begin(node, self.lattice.u_of(other), self.lattice.v_of(other), nudge)
        rate: float = self.table.costs[other if charges_on_entry else node]
        counted = mean = 0.0
        while True:
            if self.table.costs[node] == rate:
                node = self.line.skip_unmarked(self.table, node)
            if node < 0:
                return INFINITY
            if self.line.is_done():
                return (mean + rate * (1 - counted)) * self.line.length()
            direction: cython.int = self.line.advance()
            if not self.table.moves[node] >> direction & 1:
                return INFINITY
            node = self.line.node()
            if self.table.costs[node] != rate:
                fraction: float = self.line.fraction_before(direction)
                mean += rate * (fraction - counted)
                rate, counted = self.table.costs[node], fraction
