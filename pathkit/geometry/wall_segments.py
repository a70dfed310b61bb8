"""A grid's walls as line segments in pixels, for bodies that have a size."""

import math
from itertools import pairwise

import cython

from pathkit.geometry import segments
from pathkit.grid import marks
from pathkit.grid.directions import HEX_DIRECTIONS, STEPS
from pathkit.grid.geometry import Geometry, Point
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

INFINITY = cython.declare(cython.double, math.inf)
FENCED = cython.declare(cython.int, marks.FENCED)
EXACT_FIT = cython.declare(cython.const[cython.double], 1 - 1e-9)
"""Shrinks a radius, so that rounding cannot stop a disc that fits a gap exactly."""
MOST_SIDES = 6
NARROWEST_RING = 1 / 8
"""As a fraction of a cell. It bounds the work on hexagons that are nearly diamonds."""


class WallSegments:
    """The outline of a cell, which of its sides are solid, and how near a disc comes to those.

    Side `i` of a cell runs from corner `i` to corner `i + 1`. A side of an open cell is solid
    if it faces a wall or the edge of the map, or has a thin wall on it. Lengths are in pixels.

    Attributes:
        origin_x, origin_y: The centre of the cell at the lattice's point (0, 0).
        u_x, u_y, v_x, v_y: The lattice's basis: how far one step in u, or in v, moves a centre.
        corner_xs, corner_ys: A cell's corners, relative to its centre. The first is repeated.
        side_directions: The direction of the move that crosses each side.
        thinnest: The least distance across a cell.
        ring: The width of the ring of neighbours round a cell, at its narrowest.
    """

    def __init__(self, table: CellTable, geometry: Geometry) -> None:
        self.table = table
        self.lattice: Lattice = table.lattice
        (x, y), center = geometry.origin, geometry.projection.center
        origin, along_u, along_v = [
            center(x + self.lattice.column_at(u, v), y + self.lattice.row_at(u, v))
            for u, v in ((0, 0), (1, 0), (0, 1))
        ]
        self.origin_x: float = origin[0]
        self.origin_y: float = origin[1]
        self.u_x: float = along_u[0] - origin[0]
        self.u_y: float = along_u[1] - origin[1]
        self.v_x: float = along_v[0] - origin[0]
        self.v_y: float = along_v[1] - origin[1]
        self.all_moves = table.step_mask if self.lattice.is_hex else 0xFF
        self.side_count = len(geometry.projection.corners)
        outline = (geometry.projection.corners * 2)[: MOST_SIDES + 1]
        self.corner_xs = [x for x, _ in outline]
        self.corner_ys = [y for _, y in outline]
        neighbors = {}
        for direction in HEX_DIRECTIONS if self.lattice.is_hex else range(0, len(STEPS), 2):
            u, v = STEPS[direction]
            neighbors[direction] = self.x_at(u, v) - self.origin_x, self.y_at(u, v) - self.origin_y
        sides, self.thinnest, shortest_side = [], math.inf, math.inf
        for (x0, y0), (x1, y1) in pairwise(outline):
            # The centre of the neighbour across a side is twice as far off as the side's middle.
            misses = [(math.dist(at, (x0 + x1, y0 + y1)), way) for way, at in neighbors.items()]
            sides.append(min(misses)[1])
            if length := math.hypot(x1 - x0, y1 - y0):
                self.thinnest = min(self.thinnest, 2 * abs(x0 * y1 - x1 * y0) / length)
            shortest_side = min(shortest_side, length)
        self.side_directions = sides
        self.ring: float = min(max(shortest_side, self.thinnest * NARROWEST_RING), self.thinnest)

    def margin(self, radius: float) -> cython.int:
        """How many cells away from its own a disc can touch."""
        rings: cython.int = cython.cast(cython.int, radius / self.ring * EXACT_FIT)
        return rings + 1

    def x_at(self, u: float, v: float) -> float:
        return self.origin_x + u * self.u_x + v * self.v_x

    def y_at(self, u: float, v: float) -> float:
        return self.origin_y + u * self.u_y + v * self.v_y

    def is_in_the_open(self, node: cython.int, radius: float) -> cython.bint:
        """A quick test, true only if a disc centred anywhere in the cell can touch no wall."""
        is_surrounded: cython.bint = node >= 0 and self.table.moves[node] == self.all_moves
        return is_surrounded and radius <= self.ring and not self.table.marks[node] & FENCED

    def has_clearance(
        self, u: cython.int, v: cython.int, span: cython.int, a: Point, b: Point, radius: float
    ) -> cython.bint:
        """Whether a disc that goes from `a` to `b` clears the walls near one cell on its way.

        Call it for each cell (u, v) that the line crosses. For a big unit, that is the first of
        its `span` x `span` cells. The caller must check that the line itself crosses no wall.
        """
        if span == 1 and self.is_in_the_open(self.lattice.node_at(u, v), radius):
            return True
        margin: cython.int = self.margin(radius)
        for near_v in range(v - margin, v + span + margin):
            for near_u in range(u - margin, u + span + margin):
                if self._squared_clearance(near_u, near_v, a, b) < radius * radius * EXACT_FIT:
                    return False
        return True

    def offset_from_wall(self, u: cython.int, v: cython.int, point: Point, radius: float) -> Point:
        """The vector to a point in cell (u, v) from the nearest solid side.

        It is infinite if no cell that a disc of this radius could touch has such a side.
        """
        least, offset = INFINITY, (INFINITY, 0.0)
        margin: cython.int = self.margin(radius)
        for near_v in range(v - margin, v + margin + 1):
            for near_u in range(u - margin, u + margin + 1):
                solid: cython.int = self._solid_sides(self.lattice.node_at(near_u, near_v))
                for side in range(self.side_count if solid else 0):
                    if solid >> side & 1:
                        x, y = self._offset_from_side(near_u, near_v, side, point)
                        if x * x + y * y < least:
                            least, offset = x * x + y * y, (x, y)
        return offset

    def _offset_from_side(self, u: cython.int, v: cython.int, side: cython.int, to: Point) -> Point:
        x: float = to[0] - self.x_at(u, v) - self.corner_xs[side]
        y: float = to[1] - self.y_at(u, v) - self.corner_ys[side]
        run_x: float = self.corner_xs[side + 1] - self.corner_xs[side]
        run_y: float = self.corner_ys[side + 1] - self.corner_ys[side]
        fraction: float = segments.closest_fraction(x, y, 0, 0, run_x, run_y)
        return x - fraction * run_x, y - fraction * run_y

    def _squared_clearance(self, u: cython.int, v: cython.int, a: Point, b: Point) -> float:
        """The squared distance from a segment to the nearest solid side of one cell.

        Two segments that do not cross are nearest at an end of one of them.
        """
        least: float = INFINITY
        solid: cython.int = self._solid_sides(self.lattice.node_at(u, v))
        for side in range(self.side_count if solid else 0):
            if solid >> side & 1:
                x, y = self.x_at(u, v), self.y_at(u, v)
                x0, y0 = x + self.corner_xs[side], y + self.corner_ys[side]
                x1, y1 = x + self.corner_xs[side + 1], y + self.corner_ys[side + 1]
                least = min(least, segments.squared_distance(x0, y0, a[0], a[1], b[0], b[1]))
                least = min(least, segments.squared_distance(x1, y1, a[0], a[1], b[0], b[1]))
                least = min(least, segments.squared_distance(a[0], a[1], x0, y0, x1, y1))
                least = min(least, segments.squared_distance(b[0], b[1], x0, y0, x1, y1))
        return least

    def _solid_sides(self, node: cython.int) -> cython.int:
        """A bit for each solid side. A wall, or a place off the map, has none."""
        solid: cython.int = 0
        if node < 0 or not self.table.step_mask & ~self.table.moves[node]:
            return 0
        for side in range(self.side_count if self.table.is_open(node) else 0):
            direction: cython.int = self.side_directions[side]
            if not self.table.moves[node] >> direction & 1:
                is_wall = not self.table.is_open(self.lattice.neighbor(node, direction))
                solid |= (is_wall or self.table.is_barred(node, direction, True)) << side
        return solid
