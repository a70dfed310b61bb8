"""String pulling: replaces a path by a few straight lines that a disc can follow."""

import math
from array import array

import cython

from pathkit.buffers import Floats, IntList, Ints, zeros
from pathkit.errors import ArgumentError
from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.geometry.raycast import GridRay
from pathkit.geometry.shortcuts import ShortcutFinder
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.geometry import Point
from pathkit.grid.lattice import Lattice

INFINITY = cython.declare(cython.double, math.inf)
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-12)
WIDEST_MARGIN = 64


class StringPuller(ShortcutFinder):
    """Takes each shortcut that has room for the disc, and costs no more than the path.

    `sight` reads the table of the whole unit, which spans `body_side` cells each way. `walls`
    reads the table of single cells, since those are what the disc collides with.

    Attributes:
        nodes: The path that is being pulled.
        spent: The cost of that path as far as each of its nodes.
    """

    def __init__(
        self, sight: LineOfSight, walls: WallSegments, body_side: int, radius: float
    ) -> None:
        self.sight = sight
        self.walls = walls
        self.lattice: Lattice = sight.lattice
        self.line = GridRay(sight.lattice)
        self.radius = radius
        self.body_side = body_side
        self.middle = (body_side - 1) / 2
        if radius > WIDEST_MARGIN * walls.thinnest:
            raise ArgumentError(
                f"a radius of {radius:g} pixels is over {WIDEST_MARGIN} cells; "
                "does the grid have its tile_size?"
            )

    def points_along(self, leg: IntList) -> list[Point]:
        """The pixel positions for a stretch of a path that takes no link and does not wrap."""
        self.nodes: Ints = memoryview(array("i", self._round_corners(leg)))
        self.spent: Floats = zeros(len(self.nodes), float)
        last: cython.int = len(self.nodes) - 1
        for step in range(last):
            cost: float = self.sight.walk_cost(self.nodes[step], self.nodes[step + 1], False)
            self.spent[step + 1] = self.spent[step] + (cost if cost < INFINITY else 0.0)
        anchor: cython.int = 0
        points = [self._point(self.nodes[0])]
        while anchor < last:
            anchor = self.furthest(anchor, anchor + 1, last)
            points.append(self._point(self.nodes[anchor]))
        return points

    def is_shortcut(self, first: cython.int, last: cython.int) -> cython.bint:
        cost: float = self.sight.walk_cost(self.nodes[first], self.nodes[last], False)
        is_no_dearer: cython.bint = self.spent[first] + cost <= self.spent[last] * ROUNDING
        return is_no_dearer and self._fits(self.nodes[first], self.nodes[last])

    def _round_corners(self, leg: IntList) -> list[int]:
        """Adds a detour at each step that is legal for a point, but too tight for the disc."""
        node: cython.int
        nodes = leg[:1]
        for node in leg[1:]:
            before: cython.int = nodes[len(nodes) - 1]
            if (
                not self._fits(before, node)
                and self.sight.walk_cost(before, node, False) < INFINITY
            ):
                nodes += self._detour(before, node)
            else:
                nodes.append(node)
        return nodes

    def _detour(self, node: cython.int, end: cython.int) -> list[int]:
        """The cells along a line, with one more wherever the disc must go round a corner."""
        line: GridRay = GridRay(self.lattice)
        line.begin(node, self.lattice.u_of(end), self.lattice.v_of(end), 1)
        nodes = []
        while not line.is_done():
            direction: cython.int = line.advance()
            if not self._fits(node, line.node()):
                nodes.append(self._side_cell(node, line.node(), direction))
            node = line.node()
            nodes.append(node)
        return nodes

    def _side_cell(self, node: cython.int, other: cython.int, direction: cython.int) -> cython.int:
        """A cell beside a diagonal step, by way of which the disc can make it in two."""
        for turn in range(-1, 2 if direction & 1 and not self.lattice.is_hex else -1, 2):
            side: cython.int = self.lattice.neighbor(node, direction + turn & 7)
            if side >= 0 and self._is_clear(node, side) and self._is_clear(side, other):
                return side
        raise ArgumentError(
            f"a disc of radius {self.radius:g} does not fit between {self.lattice.cell_of(node)} "
            f"and {self.lattice.cell_of(other)}; find the path on grid.for_unit(size=...), "
            "with corners='avoid'"
        )

    def _is_clear(self, node: cython.int, other: cython.int) -> cython.bint:
        return self.sight.walk_cost(node, other, False) < INFINITY and self._fits(node, other)

    def _fits(self, node: cython.int, other: cython.int) -> cython.bint:
        """Whether the disc keeps clear of the walls on the line between two nodes."""
        if self.radius == 0:
            return True
        start, end = self._point(node), self._point(other)
        self.line.begin(node, self.lattice.u_of(other), self.lattice.v_of(other), 1)
        while True:
            u, v = self.line.start_u + self.line.u, self.line.start_v + self.line.v
            if not self.walls.has_clearance(u, v, self.body_side, start, end, self.radius):
                return False
            if self.line.is_done():
                return True
            self.line.advance()

    def _point(self, node: cython.int) -> Point:
        """The middle of the unit's body when it stands on a node."""
        u, v = self.lattice.u_of(node) + self.middle, self.lattice.v_of(node) + self.middle
        return self.walls.x_at(u, v), self.walls.y_at(u, v)
