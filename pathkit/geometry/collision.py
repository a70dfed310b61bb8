"""Collision between a disc and a grid's walls, in pixels: sweeping, sliding and pushing out."""

import math

import cython
from cython.cimports.libc.math import floor, sqrt

from pathkit.geometry import segments
from pathkit.geometry.wall_segments import MOST_SIDES, WallSegments
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

INFINITY = cython.declare(cython.double, math.inf)
EPSILON = 1e-6
"""In cells. It is also the least radius, so that a centre is never exactly on a wall's edge."""
TOUCHING = cython.declare(cython.const[cython.double], 1 - 1e-9)
"""Scales a squared radius, so that a disc which has been pushed out no longer overlaps."""
GRAZING = cython.declare(cython.const[cython.double], 1 - 1e-7)
"""Scales a radius, so that a disc which touches a wall can still go along it."""
FURTHEST_CELL = cython.declare(cython.const[cython.double], 2.0**27)  # Keeps (u, v) in a C int.
MOST_PUSHES = cython.declare(cython.const[cython.int], 10)
MOST_CROSSINGS = cython.declare(cython.const[cython.int], 8)
MOST_PIECES = cython.declare(cython.const[cython.int], 1 << 16)  # A longer slide falls short.


class DiscMover:
    """A position that moves among walls. One instance serves many discs, each in its turn.

    The centre leaves a cell only by a legal move, so a disc cannot tunnel through a wall.

    Attributes:
        x, y: The disc's centre.
        u, v, node: The cell that holds the centre. `node` is -1 off the grid.
        shift_x, shift_y: How far wrapping round the map has moved it since `resume` or `place`.
        normal_xs, normal_ys: The outward unit normal of each side of a cell.
        side_distances: How far each side is from the cell's centre.
        area: The signed area of a cell, which is the determinant of the lattice's basis.
        epsilon: A length too small to matter.
    """

    def __init__(self, walls: WallSegments) -> None:
        self.walls = walls
        self.table: CellTable = walls.table
        self.lattice: Lattice = walls.lattice
        self.epsilon = EPSILON * walls.thinnest
        self.area = walls.u_x * walls.v_y - walls.u_y * walls.v_x
        normal_xs, normal_ys, side_distances = [], [], []
        for side in range(MOST_SIDES):
            x, y = walls.corner_xs[side], walls.corner_ys[side]
            across, down = walls.corner_ys[side + 1] - y, x - walls.corner_xs[side + 1]
            length = math.copysign(math.hypot(across, down) or 1, across * x + down * y)
            normal_xs.append(across / length)
            normal_ys.append(down / length)
            side_distances.append((across * x + down * y) / length)
        self.normal_xs, self.normal_ys, self.side_distances = normal_xs, normal_ys, side_distances

    def resume(self, x: float, y: float, u: cython.int, v: cython.int) -> None:
        """Takes up a disc whose cell is already known."""
        self.x: float = x
        self.y: float = y
        self.u: int = u
        self.v: int = v
        self.node: int = self.lattice.node_at(u, v)
        self.shift_x = self.shift_y = 0.0

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Goes to a point, even one in a wall or off the map. Returns it, wrapped onto the map."""
        across: float = x - self.walls.origin_x
        down: float = y - self.walls.origin_y
        u: float = (across * self.walls.v_y - down * self.walls.v_x) / self.area
        v: float = (down * self.walls.u_x - across * self.walls.u_y) / self.area
        u = floor(min(max(u, -FURTHEST_CELL), FURTHEST_CELL) + 0.5)
        v = floor(min(max(v, -FURTHEST_CELL), FURTHEST_CELL) + 0.5)
        self.resume(x, y, cython.cast(cython.int, u), cython.cast(cython.int, v))
        # Rounding (u, v) finds a parallelogram, whose corners belong to neighbouring hexagons.
        for side in range(2 * self.walls.side_count if self.lattice.is_hex else 0):
            if self._distance_inside(side % self.walls.side_count) < 0:
                self._enter(side % self.walls.side_count)
        self._wrap()
        return self.x, self.y

    def jump(self, from_x: float, from_y: float, x: float, y: float) -> None:
        """As `place`, for a trip through a link. Like wrapping, it counts as a shift."""
        x, y = self.place(x, y)
        self.shift_x, self.shift_y = x - from_x, y - from_y

    def distance_to(self, x: float, y: float) -> float:
        return segments.length(x - self.x, y - self.y)

    def exit_fraction(self, dx: float, dy: float) -> float:
        """The fraction of a move at which the centre leaves its cell. Sets `side` to where."""
        least: float = INFINITY
        for side in range(self.walls.side_count):
            rate: float = dx * self.normal_xs[side] + dy * self.normal_ys[side]
            if rate > 0 and self._distance_inside(side) < least * rate:
                least, self.side = self._distance_inside(side) / rate, side
        return max(least, 0.0)

    def slide(self, dx: float, dy: float, radius: float) -> tuple[float, float]:
        """Moves by (dx, dy), sliding along walls. Returns where it ends, before any wrapping.

        It moves in pieces of at most half a cell, and pushes the disc out of the walls after
        each. It stops before a piece that leaves the disc no room.
        """
        longest: float = min(max(radius, self.walls.ring / 4), self.walls.ring) / 2
        length: float = sqrt(dx * dx + dy * dy)
        pieces: cython.int = cython.cast(cython.int, min(length / longest, MOST_PIECES)) + 1
        fraction: float = min(1.0 / pieces, longest / max(length, longest))
        for _ in range(pieces):
            x, y, u, v, node = self.x, self.y, self.u, self.v, self.node
            self._cross(dx * fraction, dy * fraction)
            if not self.push_out(radius):
                self.x, self.y, self.u, self.v, self.node = x, y, u, v, node
                break
        self._wrap()
        return self.x - self.shift_x, self.y - self.shift_y

    def push_out(self, radius: float) -> cython.bint:
        """Moves clear of the walls. False if there is no room.

        The nearest side pushes first, or the joints of a straight wall would feel like bumps.
        """
        if self.walls.is_in_the_open(self.node, radius):
            return True
        radius = max(radius, self.epsilon)
        for _ in range(MOST_PUSHES):
            dx, dy = self.walls.offset_from_wall(self.u, self.v, (self.x, self.y), radius)
            if dx * dx + dy * dy >= radius * radius * TOUCHING:
                return True
            distance: float = segments.length(dx, dy)
            if distance < self.epsilon / 2:  # On the side itself, so head for the cell's centre.
                dx = self.walls.x_at(self.u, self.v) - self.x
                dy = self.walls.y_at(self.u, self.v) - self.y
            fraction: float = (radius - distance) / segments.length(dx, dy)
            self._cross(dx * fraction, dy * fraction)
        return False

    def line_cost(self, x: float, y: float, radius: float) -> float:
        """The cost of going straight to a point: each cell's cost times the pixels within it.

        It is infinite if the centre would make an illegal move, or the disc would overlap a
        wall. The position does not change.
        """
        u, v, node = self.u, self.v, self.node
        cost: float = self._walk_line(x - self.x, y - self.y, radius * GRAZING)
        self.u, self.v, self.node = u, v, node
        return cost

    def _walk_line(self, dx: float, dy: float, radius: float) -> float:
        """Advances the cell along the line, and leaves (x, y) at its start."""
        start, end = (self.x, self.y), (self.x + dx, self.y + dy)
        counted = cost = 0.0
        while radius == 0 or self.walls.has_clearance(self.u, self.v, 1, start, end, radius):
            fraction: float = min(max(self.exit_fraction(dx, dy), counted), 1.0)
            cost += self.table.costs[self.node] * (fraction - counted)
            counted = fraction
            if fraction == 1:
                return cost * segments.length(dx, dy)
            if not self._may_exit():
                break
            self._enter(self.side)
        return INFINITY

    def _cross(self, dx: float, dy: float) -> None:
        """Moves the centre from cell to cell. It slides along a side that it may not cross."""
        for _ in range(MOST_CROSSINGS):
            fraction: float = min(self.exit_fraction(dx, dy), 1.0)
            if fraction < 1 and not self._may_exit():
                rate: float = dx * self.normal_xs[self.side] + dy * self.normal_ys[self.side]
                excess: float = rate - self._distance_inside(self.side) + self.epsilon
                dx -= excess * self.normal_xs[self.side]
                dy -= excess * self.normal_ys[self.side]
                continue
            self.x += dx * fraction
            self.y += dy * fraction
            if fraction == 1:
                return
            self._enter(self.side)
            dx *= 1 - fraction
            dy *= 1 - fraction

    def _distance_inside(self, side: cython.int) -> float:
        """How far the centre is from one side of its cell. Negative if it is beyond it."""
        x: float = self.x - self.walls.origin_x - self.u * self.walls.u_x - self.v * self.walls.v_x
        y: float = self.y - self.walls.origin_y - self.u * self.walls.u_y - self.v * self.walls.v_y
        return self.side_distances[side] - x * self.normal_xs[side] - y * self.normal_ys[side]

    def _may_exit(self) -> cython.bint:
        return self.table.moves[self.node] >> self.walls.side_directions[self.side] & 1 == 1

    def _enter(self, side: cython.int) -> None:
        self.u += self.lattice.du[self.walls.side_directions[side]]
        self.v += self.lattice.dv[self.walls.side_directions[side]]
        self.node = self.lattice.node_at(self.u, self.v)

    def _wrap(self) -> None:
        """Brings a disc that has crossed the seam of a wrapping map back onto the map."""
        if self.node < 0 or not (self.lattice.wraps_x or self.lattice.wraps_y):
            return
        du: cython.int = self.lattice.u_of(self.node) - self.u
        dv: cython.int = self.lattice.v_of(self.node) - self.v
        dx: float = du * self.walls.u_x + dv * self.walls.v_x
        dy: float = du * self.walls.u_y + dv * self.walls.v_y
        self.x, self.y, self.u, self.v = self.x + dx, self.y + dy, self.u + du, self.v + dv
        self.shift_x += dx
        self.shift_y += dy
