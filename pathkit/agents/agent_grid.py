"""A grid as it is for agents of one size and kind: where they can plan, stand and move."""

import math
from itertools import product

import cython

from pathkit.agents.clearance import footprint_of
from pathkit.geometry import segments
from pathkit.geometry.collision import DiscMover
from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.core import core_of
from pathkit.grid.editor import MOST_TERRAINS
from pathkit.grid.geometry import Cell, Point
from pathkit.grid.grid import Grid
from pathkit.grid.lattice import Lattice
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable
from pathkit.routing.router import Router, router_of

INFINITY = cython.declare(cython.double, math.inf)
MOST_WRAPS = 9


class AgentGrid:
    """Converts between the nodes that routes are made of and the pixels in which agents move.

    An agent plans as a block of cells, its footprint, and a node stands for the block's first
    cell. The node by which an agent joins a route is called its anchor.

    Attributes:
        table: The cell table for the whole footprint, on which routes are found.
        walls: The walls of single cells, with which discs collide.
        mover: Holds the disc that is being moved.
        probe: A second mover, for questions about other places.
        across, down: The footprint's size in cells.
        offset_x, offset_y: From the centre of the footprint's first cell to its middle.
        cell_size: The side of a square with the area of a cell, in pixels.
        wrap_xs, wrap_ys: The offsets at which a point recurs on a map that wraps. The first of
            the `wrap_count` is zero.
    """

    def __init__(self, grid: Grid) -> None:
        core = core_of(grid)
        self.router: Router = router_of(grid)
        self.table: CellTable = core.table
        self.lattice: Lattice = self.table.lattice
        self.walls = WallSegments(core.ground, core.geometry)
        self.mover, self.probe = DiscMover(self.walls), DiscMover(self.walls)
        self.steps = Steps(self.table)
        self.sight = LineOfSight(core.ground)
        self.no_terrains = memoryview(bytes(MOST_TERRAINS + 1))
        self.across, self.down = footprint_of(grid)
        u, v = (self.across - 1) / 2.0, (self.down - 1) / 2.0
        self.offset_x = self.walls.x_at(u, v) - self.walls.origin_x
        self.offset_y = self.walls.y_at(u, v) - self.walls.origin_y
        self.cell_size = math.sqrt(abs(self.mover.area))
        self.version: float = -1
        across = (0, -grid.width, grid.width) if self.lattice.wraps_x else (0,)
        down = (0, -grid.height, grid.height) if self.lattice.wraps_y else (0,)
        points = [grid.center(cell) for cell in product(across, down)]
        self.wrap_count = len(points)
        points = (points * MOST_WRAPS)[:MOST_WRAPS]  # A C array must be assigned whole.
        self.wrap_xs = [x - points[0][0] for x, _ in points]
        self.wrap_ys = [y - points[0][1] for _, y in points]

    def notice_edits(self) -> None:
        """Updates `version`, and sets `was_edited` to whether it has changed."""
        version: float = max(self.table.version, self.walls.table.version)
        self.was_edited, self.version = version != self.version, version

    def center(self, node: cython.int) -> Point:
        """Where an agent on a node stands."""
        return self._center_at(self.lattice.u_of(node), self.lattice.v_of(node))

    def center_near(self, node: cython.int, near_x: float, near_y: float) -> Point:
        """As `center`, but beyond the map's edge if wrapping makes that nearer to a point."""
        x, y = self.center(node)
        return self.nearest_image(x, y, near_x, near_y)

    def nearest_image(self, x: float, y: float, near_x: float, near_y: float) -> Point:
        """Of the places where (x, y) recurs on a map that wraps, the one nearest to a point."""
        best_x, best_y = x, y
        for wrap in range(1, self.wrap_count):
            image_x, image_y = x + self.wrap_xs[wrap], y + self.wrap_ys[wrap]
            distance: float = segments.length(image_x - near_x, image_y - near_y)
            if distance < segments.length(best_x - near_x, best_y - near_y):
                best_x, best_y = image_x, image_y
        return best_x, best_y

    def lattice_point(self, x: float, y: float) -> Cell:
        """The (u, v) on which an agent would stand to be at a point. It may be off the map."""
        self.probe.place(x - self.offset_x, y - self.offset_y)
        return self.probe.u, self.probe.v

    def cell_at(self, u: cython.int, v: cython.int) -> Cell:
        x: cython.int = self.lattice.column_at(u, v) + self.lattice.origin_x
        return x, self.lattice.row_at(u, v) + self.lattice.origin_y

    def anchor(self) -> cython.int:
        """The nearest open node that `mover` can head straight for, or -1."""
        if self.across == self.down == 1:
            return self.mover.node
        best: cython.int = -1
        least: float = INFINITY
        first_u, first_v = self.mover.u - self.across // 2 - 1, self.mover.v - self.down // 2 - 1
        for v in range(first_v, first_v + 4):
            for u in range(first_u, first_u + 4):
                x, y = self._center_at(u, v)
                distance, node = self.mover.distance_to(x, y), self.lattice.node_at(u, v)
                is_better: cython.bint = distance < least and self.table.is_open(node)
                if is_better and self.mover.line_cost(x, y, 0) < INFINITY:
                    best, least = node, distance
        return best

    def nearest_reachable(self, start: cython.int, u: cython.int, v: cython.int) -> list[int]:
        """The reachable nodes that tie for nearest to (u, v). A start of -1 reaches them all."""
        column, row = self.lattice.column_at(u, v), self.lattice.row_at(u, v)
        return self.router.nearest_reachable(start, column, row)

    def nearest_open(self, x: float, y: float) -> cython.int:
        """The open node nearest to a point, whatever lies between; -1 if there is none."""
        best: cython.int = -1
        least: float = INFINITY
        u, v = self.lattice_point(x, y)
        for node in self.nearest_reachable(-1, u, v):
            center_x, center_y = self.center_near(node, x, y)
            distance: float = segments.length(center_x - x, center_y - y)
            if best < 0 or distance < least:
                best, least = node, distance
        return best

    def is_in_view(self, node: cython.int, x: float, y: float) -> cython.bint:
        """Whether there is a line of sight from a single cell to the one under a point."""
        self.probe.place(x, y)
        return self.probe.node >= 0 and self.sight.sees(node, self.probe.node, self.no_terrains)

    def is_link(self, node: cython.int, other: cython.int) -> cython.bint:
        """Whether the cheapest step between two nodes is by a link."""
        cost: float = self.steps.link_cost(node, other) if self.table.links.count else INFINITY
        return cost < INFINITY and cost <= self.steps.cost_between(node, other)

    def _center_at(self, u: cython.int, v: cython.int) -> Point:
        return self.walls.x_at(u, v) + self.offset_x, self.walls.y_at(u, v) + self.offset_y
