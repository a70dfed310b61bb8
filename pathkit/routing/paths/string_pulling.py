"""Pulls a path tight, as far as a disc can follow and the route gets no dearer."""

import math

import cython

from pathkit.buffers import IntList
from pathkit.errors import ArgumentError
from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.geometry.raycast import GridRay
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.geometry import Point
from pathkit.grid.lattice import Lattice

INFINITY = cython.declare(cython.double, math.inf)
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-12)
WIDEST_MARGIN = 64


class StringPuller:
    """`sight` is the unit's, and `walls` are those of the ground under it."""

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
        self.margin = walls.margin(radius)

    def points_along(self, leg: IntList) -> list[Point]:
        """For a stretch of a path that takes no link and does not wrap."""
        self.nodes = self._round_corners(leg)
        self.spent = [0.0]
        for step in range(1, len(self.nodes)):
            cost: float = self.sight.walk_cost(self.nodes[step - 1], self.nodes[step], False)
            self.spent.append(self.spent[step - 1] + (cost if cost < INFINITY else 0.0))
        step = 0
        kept = [self.nodes[0]]
        while step < len(self.nodes) - 1:
            step = self._furthest_in_view(step)
            kept.append(self.nodes[step])
        return [(self._x(node), self._y(node)) for node in kept]

    def _round_corners(self, leg: IntList) -> list[int]:
        """Where a step would take the disc through a wall, it goes by the cells along its line."""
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

    def _furthest_in_view(self, anchor: cython.int) -> cython.int:
        """Doubles the shortcut until it fails, then closes in on where it does."""
        last: cython.int = len(self.nodes) - 1
        good: cython.int = anchor + 1
        bad: cython.int = last + 1
        while bad - good > 1:
            probe: cython.int = min(2 * good - anchor, last) if bad > last else good + bad >> 1
            if self._is_shortcut(anchor, probe):
                good = probe
            else:
                bad = probe
        return good

    def _is_shortcut(self, first: cython.int, last: cython.int) -> cython.bint:
        cost: float = self.sight.walk_cost(self.nodes[first], self.nodes[last], False)
        is_no_dearer: cython.bint = self.spent[first] + cost <= self.spent[last] * ROUNDING
        return is_no_dearer and self._fits(self.nodes[first], self.nodes[last])

    def _fits(self, node: cython.int, other: cython.int) -> cython.bint:
        if self.radius == 0:
            return True
        x0: float = self._x(node)
        y0: float = self._y(node)
        x1: float = self._x(other)
        y1: float = self._y(other)
        self.line.begin(node, self.lattice.u_of(other), self.lattice.v_of(other), 1)
        is_small: cython.bint = self.margin == self.body_side == 1
        beyond: cython.int = self.body_side + self.margin
        while True:
            if not (is_small and self.walls.is_in_the_open(self.line.node())):
                here_u: cython.int = self.line.start_u + self.line.u
                here_v: cython.int = self.line.start_v + self.line.v
                for v in range(here_v - self.margin, here_v + beyond):
                    for u in range(here_u - self.margin, here_u + beyond):
                        if not self.walls.keeps_clear(u, v, x0, y0, x1, y1, self.radius):
                            return False
            if self.line.is_done():
                return True
            self.line.advance()

    def _x(self, node: cython.int) -> float:
        return self.walls.x_at(
            self.lattice.u_of(node) + self.middle, self.lattice.v_of(node) + self.middle
        )

    def _y(self, node: cython.int) -> float:
        return self.walls.y_at(
            self.lattice.u_of(node) + self.middle, self.lattice.v_of(node) + self.middle
        )
