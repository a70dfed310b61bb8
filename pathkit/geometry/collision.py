"""Moves a disc among walls, in pixels."""

import math

import cython
from cython.cimports.libc.math import floor, sqrt

from pathkit.geometry import segments
from pathkit.geometry.wall_segments import MOST_SIDES, WallSegments
from pathkit.grid import marks
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

INFINITY = cython.declare(cython.double, math.inf)
FENCED = cython.declare(cython.int, marks.FENCED)
HAIR = 1e-6  # Of a cell: the least radius, so that a centre is never on a wall's very edge.
TOUCHING = cython.declare(cython.const[cython.double], 1 - 1e-9)
GRAZING = cython.declare(cython.const[cython.double], 1 - 1e-7)
FURTHEST_CELL = cython.declare(cython.const[cython.double], 2.0**27)
MOST_PUSHES = cython.declare(cython.const[cython.int], 10)
MOST_CROSSINGS = cython.declare(cython.const[cython.int], 8)
MOST_PIECES = cython.declare(cython.const[cython.int], 1 << 16)  # A longer slide falls short.


class DiscMover:
    """A cursor: a position and the cell that holds it, which is -1 off the grid.

    The centre leaves a cell only by a legal move, so nothing tunnels. `shift` adds up how far
    wrapping has carried it since `resume` or `place`.
    """

    def __init__(self, walls: WallSegments) -> None:
        self.walls = walls
        self.table: CellTable = walls.table
        self.lattice: Lattice = walls.lattice
        self.nearest = self.away_x = self.away_y = 0.0
        self.hair = HAIR * walls.thinnest
        self.area = walls.u_x * walls.v_y - walls.u_y * walls.v_x
        self.all_moves = self.table.step_mask if self.lattice.is_hex else 0xFF
        normal_xs, normal_ys, reaches = [], [], []
        for side in range(MOST_SIDES):
            x, y = walls.corner_xs[side], walls.corner_ys[side]
            across, down = walls.corner_ys[side + 1] - y, x - walls.corner_xs[side + 1]
            length = math.copysign(math.hypot(across, down) or 1, across * x + down * y)
            normal_xs.append(across / length)
            normal_ys.append(down / length)
            reaches.append((across * x + down * y) / length)
        self.normal_xs, self.normal_ys, self.reaches = normal_xs, normal_ys, reaches

    def resume(self, x: float, y: float, u: cython.int, v: cython.int) -> None:
        self.x: float = x
        self.y: float = y
        self.u: int = u
        self.v: int = v
        self.node: int = self.lattice.node_at(u, v)
        self.shift_x = self.shift_y = 0.0

    def place(self, x: float, y: float) -> None:
        """Goes anywhere, whatever is in the way."""
        across: float = x - self.walls.origin_x
        down: float = y - self.walls.origin_y
        u: float = (across * self.walls.v_y - down * self.walls.v_x) / self.area
        v: float = (down * self.walls.u_x - across * self.walls.u_y) / self.area
        u = floor(min(max(u, -FURTHEST_CELL), FURTHEST_CELL) + 0.5)
        v = floor(min(max(v, -FURTHEST_CELL), FURTHEST_CELL) + 0.5)
        self.resume(x, y, cython.cast(cython.int, u), cython.cast(cython.int, v))
        for side in range(2 * self.walls.side_count if self.lattice.is_hex else 0):
            if self._room(side % self.walls.side_count) < 0:
                self._enter(side % self.walls.side_count)
        self._wrap()

    def gap_to(self, x: float, y: float) -> float:
        return segments.length(x - self.x, y - self.y)

    def exit_share(self, dx: float, dy: float) -> float:
        """How much of a move stays within the cell. `side` is where it leaves."""
        least: float = INFINITY
        for side in range(self.walls.side_count):
            rate: float = dx * self.normal_xs[side] + dy * self.normal_ys[side]
            if rate > 0 and self._room(side) < least * rate:
                least, self.side = self._room(side) / rate, side
        return max(least, 0.0)

    def slide(self, dx: float, dy: float, radius: float) -> None:
        """Moves as far as it can, along any wall that it meets."""
        longest: float = min(max(radius, self.walls.ring / 4), self.walls.ring) / 2
        length: float = sqrt(dx * dx + dy * dy)
        pieces: cython.int = cython.cast(cython.int, min(length / longest, MOST_PIECES)) + 1
        share: float = min(1.0 / pieces, longest / max(length, longest))
        for _ in range(pieces):
            x: float = self.x
            y: float = self.y
            u: cython.int = self.u
            v: cython.int = self.v
            self._cross(dx * share, dy * share)
            if not self.push_out(radius):
                self.x, self.y, self.u, self.v = x, y, u, v
                self.node = self.lattice.node_at(u, v)
                break
        self._wrap()

    def push_out(self, radius: float) -> cython.bint:
        """Moves clear of the walls. False if there is no room.

        The nearest side pushes first, or the joints of a straight wall would feel like bumps.
        """
        if self._is_roomy(radius):
            return True
        radius = max(radius, self.hair)
        margin: cython.int = self.walls.margin(radius)
        for _ in range(MOST_PUSHES):
            self.nearest = radius * radius * TOUCHING
            for v in range(self.v - margin, self.v + margin + 1):
                for u in range(self.u - margin, self.u + margin + 1):
                    self._find_nearer_side(u, v)
            if self.nearest == radius * radius * TOUCHING:
                return True
            self._push_from_nearest(radius)
        return False

    def line_cost(self, x: float, y: float, radius: float) -> float:
        """Each cell's cost times the pixels within it, on the way to a point; the cursor stays.

        Infinite if the centre cannot go that way, or a disc would touch a wall.
        """
        start_x: float = self.x
        start_y: float = self.y
        u: cython.int = self.u
        v: cython.int = self.v
        node: cython.int = self.node
        cost: float = self._walk_line(x - start_x, y - start_y, radius)
        self.u, self.v, self.node = u, v, node
        return cost

    def _walk_line(self, dx: float, dy: float, radius: float) -> float:
        billed: float = 0.0
        cost: float = 0.0
        while radius == 0 or self._clears_walls(self.x, self.y, dx, dy, radius):
            share: float = min(max(self.exit_share(dx, dy), billed), 1.0)
            cost += self.table.costs[self.node] * (share - billed)
            billed = share
            if share == 1:
                length: float = sqrt(dx * dx + dy * dy)
                return cost * length
            if not self._may_exit():
                break
            self._enter(self.side)
        return INFINITY

    def _clears_walls(self, x: float, y: float, dx: float, dy: float, radius: float) -> cython.bint:
        if self._is_roomy(radius):
            return True
        margin: cython.int = self.walls.margin(radius)
        for v in range(self.v - margin, self.v + margin + 1):
            for u in range(self.u - margin, self.u + margin + 1):
                if not self.walls.keeps_clear(u, v, x, y, x + dx, y + dy, radius * GRAZING):
                    return False
        return True

    def _cross(self, dx: float, dy: float) -> None:
        for _ in range(MOST_CROSSINGS):
            share: float = min(self.exit_share(dx, dy), 1.0)
            if share < 1 and not self._may_exit():
                rate: float = dx * self.normal_xs[self.side] + dy * self.normal_ys[self.side]
                excess: float = rate - self._room(self.side) + self.hair
                dx -= excess * self.normal_xs[self.side]
                dy -= excess * self.normal_ys[self.side]
                continue
            self.x += dx * share
            self.y += dy * share
            if share == 1:
                return
            self._enter(self.side)
            dx *= 1 - share
            dy *= 1 - share

    def _find_nearer_side(self, u: cython.int, v: cython.int) -> None:
        """`nearest` is the squared distance to a solid side, and `away` points from it."""
        solid: cython.int = self.walls.solid_sides(self.lattice.node_at(u, v))
        for side in range(self.walls.side_count if solid else 0):
            if not solid >> side & 1:
                continue
            x: float = self.x - self.walls.x_at(u, v) - self.walls.corner_xs[side]
            y: float = self.y - self.walls.y_at(u, v) - self.walls.corner_ys[side]
            run_x: float = self.walls.corner_xs[side + 1] - self.walls.corner_xs[side]
            run_y: float = self.walls.corner_ys[side + 1] - self.walls.corner_ys[side]
            share: float = segments.share_along(x, y, 0, 0, run_x, run_y)
            x -= share * run_x
            y -= share * run_y
            if x * x + y * y < self.nearest:
                self.nearest, self.away_x, self.away_y = x * x + y * y, x, y

    def _push_from_nearest(self, radius: float) -> None:
        gap: float = sqrt(self.nearest)
        if gap < self.hair / 2:  # On the side itself, there is no telling which way is away.
            self.away_x = self.walls.x_at(self.u, self.v) - self.x
            self.away_y = self.walls.y_at(self.u, self.v) - self.y
        share: float = (radius - gap) / segments.length(self.away_x, self.away_y)
        self._cross(self.away_x * share, self.away_y * share)

    def _is_roomy(self, radius: float) -> cython.bint:
        return (
            self.table.moves[self.node] == self.all_moves
            and radius <= self.walls.ring
            and not self.table.marks[self.node] & FENCED
        )

    def _room(self, side: cython.int) -> float:
        x: float = self.x - self.walls.origin_x - self.u * self.walls.u_x - self.v * self.walls.v_x
        y: float = self.y - self.walls.origin_y - self.u * self.walls.u_y - self.v * self.walls.v_y
        return self.reaches[side] - x * self.normal_xs[side] - y * self.normal_ys[side]

    def _may_exit(self) -> cython.bint:
        return self.table.moves[self.node] >> self.walls.side_directions[self.side] & 1 == 1

    def _enter(self, side: cython.int) -> None:
        self.u += self.lattice.du[self.walls.side_directions[side]]
        self.v += self.lattice.dv[self.walls.side_directions[side]]
        self.node = self.lattice.node_at(self.u, self.v)

    def _wrap(self) -> None:
        if self.node < 0 or not (self.lattice.wraps_x or self.lattice.wraps_y):
            return
        du: cython.int = self.lattice.u_of(self.node) - self.u
        dv: cython.int = self.lattice.v_of(self.node) - self.v
        dx: float = du * self.walls.u_x + dv * self.walls.v_x
        dy: float = du * self.walls.u_y + dv * self.walls.v_y
        self.x, self.y, self.u, self.v = self.x + dx, self.y + dy, self.u + du, self.v + dv
        self.shift_x += dx
        self.shift_y += dy
