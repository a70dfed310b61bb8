"""A grid's walls as line segments in pixels, for bodies that have a size."""

import math

import cython

from pathkit.geometry import segments
from pathkit.grid import directions
from pathkit.grid.directions import HEX_DIRECTIONS, STEPS
from pathkit.grid.geometry import Geometry
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

EXACT_FIT = cython.declare(cython.const[cython.double], 1 - 1e-9)
ALL_MOVES = cython.declare(cython.int, directions.ALL_MOVES)
MOST_SIDES = 6
NARROWEST_RING = 8  # To a cell. Only hexagons that are all but diamonds have less.


class WallSegments:
    """The centre of the lattice's point (u, v) is the origin, plus u and v times their strides.

    Side `i` of a cell runs from corner `i` to corner `i + 1`. A side of an open cell is solid
    if it faces a wall or the end of the map, or bears a thin wall. `thinnest` is the least
    distance across a cell, and `ring` the least from a cell to any but its neighbours.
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
        corners = geometry.projection.corners
        self.side_count = len(corners)
        ring = (corners * 2)[: MOST_SIDES + 1]
        self.corner_xs = [x for x, _ in ring]
        self.corner_ys = [y for _, y in ring]
        side_steps = HEX_DIRECTIONS if self.lattice.is_hex else range(0, len(STEPS), 2)
        sides, self.thinnest, shortest_side = [], math.inf, math.inf
        for index in range(MOST_SIDES):
            (x0, y0), (x1, y1) = ring[index], ring[index + 1]
            # The neighbour across a side lies twice as far off as the side's middle.
            misses = {}
            for direction in side_steps:
                u, v = STEPS[direction]
                across = self.x_at(u, v) - self.origin_x, self.y_at(u, v) - self.origin_y
                misses[direction] = math.dist(across, (x0 + x1, y0 + y1))
            sides.append(min(misses, key=misses.__getitem__))
            shortest_side = min(shortest_side, math.hypot(x1 - x0, y1 - y0))
            if length := math.hypot(x1 - x0, y1 - y0):
                self.thinnest = min(self.thinnest, 2 * abs(x0 * y1 - x1 * y0) / length)
        self.side_directions = sides
        self.ring: float = min(max(shortest_side, self.thinnest / NARROWEST_RING), self.thinnest)

    def margin(self, radius: float) -> cython.int:
        """How many cells away from its own a disc can touch."""
        rings: cython.int = cython.cast(cython.int, radius / self.ring * EXACT_FIT)
        return rings + 1

    def x_at(self, u: float, v: float) -> float:
        return self.origin_x + u * self.u_x + v * self.v_x

    def y_at(self, u: float, v: float) -> float:
        return self.origin_y + u * self.u_y + v * self.v_y

    def solid_sides(self, node: cython.int) -> cython.int:
        """A bit for each solid side. A wall, or a place off the map, has none."""
        solid: cython.int = 0
        if node < 0 or not self.table.step_mask & ~self.table.moves[node]:
            return 0
        for side in range(self.side_count if self.table.is_open(node) else 0):
            direction: cython.int = self.side_directions[side]
            if not self.table.moves[node] >> direction & 1:
                faces_wall: cython.bint = not self.table.is_open(
                    self.lattice.neighbor(node, direction)
                )
                solid |= (faces_wall or self.table.is_barred(node, direction, True)) << side
        return solid

    def is_in_the_open(self, node: cython.int) -> cython.bint:
        """True only if neither the cell nor its neighbours are walls, or bear any."""
        return node >= 0 and self.table.moves[node] == ALL_MOVES and not self.table.marks[node]

    def keeps_clear(
        self,
        u: cython.int,
        v: cython.int,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        radius: float,
    ) -> cython.bint:
        """Whether a segment, which crosses none, keeps `radius` from the solid sides of a cell."""
        solid: cython.int = self.solid_sides(self.lattice.node_at(u, v))
        for side in range(self.side_count if solid else 0):
            if solid >> side & 1:
                ax: float = self.x_at(u, v) + self.corner_xs[side]
                ay: float = self.y_at(u, v) + self.corner_ys[side]
                bx: float = self.x_at(u, v) + self.corner_xs[side + 1]
                by: float = self.y_at(u, v) + self.corner_ys[side + 1]
                squared: float = min(
                    segments.squared_gap(ax, ay, x0, y0, x1, y1),
                    segments.squared_gap(bx, by, x0, y0, x1, y1),
                    segments.squared_gap(x0, y0, ax, ay, bx, by),
                    segments.squared_gap(x1, y1, ax, ay, bx, by),
                )
                if squared < radius * radius * EXACT_FIT:
                    return False
        return True
