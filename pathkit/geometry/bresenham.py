"""Digital lines: the legal moves that stay closest to a straight line, as Bresenham's do.

On open ground, a shortest path between two cells uses at most two directions. One, the sweep,
is diagonal, or horizontal where there are no diagonal moves. The other is called the ray, as in
`routing.jps`; it has nothing to do with ray casts. A digital line interleaves the two evenly.
"""

import cython

from pathkit.buffers import Ints
from pathkit.grid import directions
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

# Bresenham's error term is in fixed point. Each time that it passes 1, the line makes a sweep.
FRACTION_BITS = cython.declare(cython.const[cython.int], 32)
HALF = cython.declare(cython.const[cython.longlong], 2**31)
FRACTION = cython.declare(cython.const[cython.longlong], 2**32 - 1)


class DigitalLine:
    """Call `aim`, then the others. `ray` and `sweep` are the directions of its two moves."""

    def __init__(self, table: CellTable) -> None:
        self.table = table
        self.lattice: Lattice = table.lattice
        self.direction_by_signs = directions.BY_SIGNS

    def aim(self, du: cython.int, dv: cython.int) -> cython.int:
        """Sets the line's extent, in the lattice's coordinates. Returns its number of steps."""
        sign_u: cython.int = (du > 0) - (du < 0)
        sign_v: cython.int = (dv > 0) - (dv < 0)
        # Hexagons have two of the four diagonals.
        diagonals: cython.bint = (
            sign_u != sign_v if self.lattice.is_hex else self.table.has_diagonals
        )
        is_wide: cython.bint = diagonals & (abs(du) > abs(dv))
        self.ray = self.direction_by(sign_u * is_wide, sign_v * (1 - is_wide))
        self.sweep = self.direction_by(sign_u, sign_v * diagonals)
        self.steps = fewest_steps(abs(du), abs(dv), diagonals)
        self.sweeps = self.steps - ray_steps(abs(du), abs(dv), diagonals)
        return self.steps

    def is_legal(self, node: cython.Py_ssize_t, cost: float, most_cost: float) -> cython.bint:
        """Whether the line from `node` is legal, and keeps `cost` plus its own to `most_cost`."""
        slope: cython.longlong = self._slope()
        error: cython.longlong = HALF
        ray, sweep, is_square = self.ray, self.sweep, self.lattice.is_square
        is_uniform: cython.bint = self.table.is_uniform()
        for _ in range(self.steps):
            error = (error & FRACTION) + slope
            direction: cython.Py_ssize_t = sweep if error >> FRACTION_BITS else ray
            if not self.table.moves[node] >> direction & 1:
                return False
            if is_square:
                node += self.table.offsets[direction]
            else:
                node = self.lattice.neighbor(node, direction)
            if not is_uniform:  # Where all cells cost the same, no way is cheaper than a line.
                length: float = self.table.diagonal_cost if direction & 1 else 1.0
                cost += self.table.costs[node] * length
                if cost > most_cost:
                    return False
        return True

    def draw(self, cells: Ints, first: cython.Py_ssize_t) -> None:
        """Fills in the (u, v) pairs between the line's ends. Its start is pair `first`."""
        step: cython.Py_ssize_t
        slope: cython.longlong = self._slope()
        error: cython.longlong = HALF
        u: cython.int = cells[2 * first]
        v: cython.int = cells[2 * first + 1]
        ray_u: cython.int = self.lattice.du[self.ray]
        ray_v: cython.int = self.lattice.dv[self.ray]
        aside_u: cython.int = self.lattice.du[self.sweep] - ray_u
        aside_v: cython.int = self.lattice.dv[self.sweep] - ray_v
        for step in range(first + 1, first + self.steps):
            error += slope
            u += ray_u
            v += ray_v
            sweeps: cython.int = error >> FRACTION_BITS
            cells[2 * step], cells[2 * step + 1] = u + sweeps * aside_u, v + sweeps * aside_v

    def direction_by(self, sign_u: cython.int, sign_v: cython.int) -> cython.int:
        """The direction of the step (sign_u, sign_v), each of which is -1, 0 or 1."""
        return self.direction_by_signs[(sign_v + 1) * 3 + sign_u + 1] & 7

    def _slope(self) -> cython.longlong:
        """Sweeps per step, rounded up so that the line ends where it should."""
        return (
            (cython.cast(cython.longlong, self.sweeps) << FRACTION_BITS) + self.steps - 1
        ) // self.steps


def fewest_steps(across: cython.int, down: cython.int, has_diagonals: cython.bint) -> cython.int:
    """The number of moves in a line that spans so many cells on each axis."""
    return max(across, down) if has_diagonals else across + down


def ray_steps(across: cython.int, down: cython.int, has_diagonals: cython.bint) -> cython.int:
    """How many of those moves are in the ray's direction."""
    return abs(across - down) if has_diagonals else down
