"""Grid traversal (DDA): each cell that a line crosses, from one cell's centre to another's."""

import cython
from cython.cimports.libc.math import sqrt

from pathkit.grid import directions
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

EAST = cython.declare(cython.int, directions.EAST)
SOUTH = cython.declare(cython.int, directions.SOUTH)
WEST = cython.declare(cython.int, directions.WEST)
NORTH = cython.declare(cython.int, directions.NORTH)


class GridRay:
    """Call `begin`, then `advance` until `is_done`. It uses integers, so it is exact.

    A line through the corner of a square steps diagonally. A line that touches the corner of a
    hexagon could pass on either side, and `nudge`, 1 or -1, says which.

    Attributes:
        u, v: The current cell, relative to the start.
        du, dv: The last cell, relative to the start.
        error: On squares, how much further along the line the next column is than the next row.
        exits: On squares, the direction into the next column (1), row (2), or both at once (3).
        heading: On hexagons, the index of the direction that is closest to the line's.
    """

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.hex_directions = list(directions.HEX_DIRECTIONS)
        self.exits = [0, 0, 0, 0]

    def begin(
        self, node: cython.int, end_u: cython.int, end_v: cython.int, nudge: cython.int
    ) -> None:
        self.start_u = self.lattice.u_of(node)
        self.start_v = self.lattice.v_of(node)
        self.du = end_u - self.start_u
        self.dv = end_v - self.start_v
        self.u = self.v = self.heading = 0
        self.nudge = nudge
        self.error = abs(self.dv) - abs(self.du)
        across: cython.int = EAST if self.du > 0 else WEST
        down: cython.int = SOUTH if self.dv > 0 else NORTH
        self.exits[1], self.exits[2] = across, down
        self.exits[3] = across + down >> 1 if down - across < NORTH else NORTH + 1
        best: float = 0.0
        for index in range(6 if self.lattice.is_hex else 0):
            direction: cython.int = self.hex_directions[index]
            along: float = self._dot(
                self.du, self.dv, self.lattice.du[direction], self.lattice.dv[direction]
            )
            if along > best:
                best, self.heading = along, index

    def is_done(self) -> cython.bint:
        return self.u == self.du and self.v == self.dv

    def advance(self) -> cython.int:
        """Moves to the next cell, and returns the direction."""
        direction: cython.int = (
            self._exit_of_hexagon() if self.lattice.is_hex else self._exit_of_square()
        )
        self.u += self.lattice.du[direction]
        self.v += self.lattice.dv[direction]
        return direction

    def skip_unmarked(self, table: CellTable, node: cython.Py_ssize_t) -> cython.int:
        """Advances from `node` to the first marked cell or the end, and returns that node.

        Unmarked cells are squares whose neighbours cost the same, so they need only a test of
        the move. Returns -1 if one is illegal.
        """
        mark_mask: cython.Py_ssize_t = -1 if table.marked_count else 0
        while not (self.is_done() or table.marks[node & mark_mask]):
            direction: cython.int = self._exit_of_square()
            if not table.moves[node] >> direction & 1:
                return -1
            self.u += self.lattice.du[direction]
            self.v += self.lattice.dv[direction]
            node += table.offsets[direction]
        return node

    def node(self) -> cython.int:
        return self.lattice.node_at(self.start_u + self.u, self.start_v + self.v)

    def fraction_before(self, direction: cython.int) -> float:
        """How much of the line lies before the cell that `advance` just entered."""
        du: float = self.lattice.du[direction]
        dv: float = self.lattice.dv[direction]
        to_edge: float = self._dot(self.u - du / 2, self.v - dv / 2, du, dv)
        return to_edge / self._dot(self.du, self.dv, du, dv)

    def length(self) -> float:
        """The length of the whole line, in steps."""
        length: float = sqrt(self._dot(self.du, self.dv, self.du, self.dv))
        return length

    def _exit_of_square(self) -> cython.int:
        goes_across: cython.int = self.error <= 0
        goes_down: cython.int = self.error >= 0
        self.error += 2 * (goes_across * abs(self.dv) - goes_down * abs(self.du))
        return self.exits[goes_across + 2 * goes_down]

    def _exit_of_hexagon(self) -> cython.int:
        ahead: cython.int = self.hex_directions[self.heading]
        right: cython.int = self.hex_directions[(self.heading + 1) % 6]
        left: cython.int = self.hex_directions[(self.heading + 5) % 6]
        if self._side_of_corner(ahead, right) < 0:
            return right
        return left if self._side_of_corner(ahead, left) > 0 else ahead

    def _side_of_corner(self, direction: cython.int, other: cython.int) -> cython.longlong:
        """Positive if the corner between two neighbours lies to the right of the line."""
        u: cython.longlong = 3 * self.u + self.lattice.du[direction] + self.lattice.du[other]
        v: cython.longlong = 3 * self.v + self.lattice.dv[direction] + self.lattice.dv[other]
        return 2 * (self.du * v - self.dv * u) + self.nudge

    def _dot(self, u: float, v: float, other_u: float, other_v: float) -> float:
        """The dot product of two lattice vectors. On hexagons the axes are at 60 degrees."""
        slant: float = (u * other_v + v * other_u) / 2 if self.lattice.is_hex else 0.0
        return u * other_u + v * other_v + slant
