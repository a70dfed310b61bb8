"""A grid as agents of one size and kind find it."""

import math
from itertools import product
from typing import Any

import cython

from pathkit.agents.clearance import body_of
from pathkit.geometry import segments
from pathkit.geometry.collision import DiscMover
from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.core import core_of
from pathkit.grid.editor import MOST_TERRAINS
from pathkit.grid.grid import Grid
from pathkit.grid.lattice import Lattice
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable
from pathkit.routing.router import Router, router_of

INFINITY = cython.declare(cython.double, math.inf)
MOST_LAPS = 9


class AgentGrid:
    """Routes run over the nodes of `table`, and bodies among the `walls` of single cells.

    An agent that stands on a node, its anchor, is `middle` away from that cell's centre.
    `walker` holds the agent being moved, and `scout` is for looking elsewhere. Methods that
    find a point leave it in `x` and `y`.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.router: Router = router_of(grid)
        core = core_of(grid)
        self.table: CellTable = core.table
        self.lattice: Lattice = self.table.lattice
        self.walls = WallSegments(core.ground, core.geometry)
        self.walker, self.scout = DiscMover(self.walls), DiscMover(self.walls)
        self.steps = Steps(self.table)
        self.sight = LineOfSight(core.ground)
        self.no_terrains = memoryview(bytes(MOST_TERRAINS + 1))
        self.across, self.down = body_of(grid)
        u, v = (self.across - 1) / 2.0, (self.down - 1) / 2.0
        self.middle_x = self.walls.x_at(u, v) - self.walls.origin_x
        self.middle_y = self.walls.y_at(u, v) - self.walls.origin_y
        self.step_pixels = math.sqrt(abs(self.walker.area))
        self.version: float = -1
        self.was_edited = True
        # The offsets at which a point recurs on a grid that wraps. The first is none.
        across = (0, -grid.width, grid.width) if self.lattice.wraps_x else (0,)
        down = (0, -grid.height, grid.height) if self.lattice.wraps_y else (0,)
        laps = list(product(across, down))
        self.lap_count = len(laps)
        points = [grid.center(lap) for lap in (laps * MOST_LAPS)[:MOST_LAPS]]
        self.lap_xs = [x - points[0][0] for x, _ in points]
        self.lap_ys = [y - points[0][1] for _, y in points]

    def notice_edits(self) -> None:
        version: float = max(self.table.version, self.walls.table.version)
        self.was_edited = version != self.version
        self.version = version

    def point_at(self, node: cython.int, near_x: float, near_y: float) -> None:
        """Finds where an agent on a node stands, on the side of any seam that is nearer."""
        u: cython.int = self.lattice.u_of(node)
        v: cython.int = self.lattice.v_of(node)
        x: float = self.walls.x_at(u, v) + self.middle_x
        self.bring_near(x, self.walls.y_at(u, v) + self.middle_y, near_x, near_y)

    def bring_near(self, x: float, y: float, near_x: float, near_y: float) -> None:
        self.x: float = x
        self.y: float = y
        for lap in range(1, self.lap_count):
            gap: float = segments.length(
                x + self.lap_xs[lap] - near_x, y + self.lap_ys[lap] - near_y
            )
            if gap < segments.length(self.x - near_x, self.y - near_y):
                self.x, self.y = x + self.lap_xs[lap], y + self.lap_ys[lap]

    def anchor(self) -> cython.int:
        """The nearest open node that the walker can head straight for, or -1."""
        if self.across == self.down == 1:
            return self.walker.node
        best: cython.int = -1
        least: float = INFINITY
        first_u: cython.int = self.walker.u - self.across // 2 - 1
        first_v: cython.int = self.walker.v - self.down // 2 - 1
        for v in range(first_v, first_v + 4):
            for u in range(first_u, first_u + 4):
                x: float = self.walls.x_at(u, v) + self.middle_x
                y: float = self.walls.y_at(u, v) + self.middle_y
                gap: float = segments.length(x - self.walker.x, y - self.walker.y)
                node: cython.int = self.lattice.node_at(u, v)
                if (
                    gap < least
                    and self.table.is_open(node)
                    and self.walker.line_cost(x, y, 0) < INFINITY
                ):
                    best, least = node, gap
        return best

    def nearest_open(self, x: float, y: float) -> cython.int:
        """-1 if there is no open node at all."""
        node: cython.int
        self.scout.place(x - self.middle_x, y - self.middle_y)
        column: cython.int = self.lattice.column_at(self.scout.u, self.scout.v)
        best: cython.int = -1
        least: float = INFINITY
        for node in self.router.nearest_reachable(
            -1, column, self.lattice.row_at(self.scout.u, self.scout.v)
        ):
            self.point_at(node, x, y)
            if best < 0 or segments.length(self.x - x, self.y - y) < least:
                best, least = node, segments.length(self.x - x, self.y - y)
        return best

    def is_in_view(self, node: cython.int, x: float, y: float) -> cython.bint:
        self.scout.place(x, y)
        return self.scout.node >= 0 and self.sight.sees(node, self.scout.node, self.no_terrains)

    def step_cost(self, node: cython.int, other: cython.int) -> float:
        return self.steps.cost_between(node, other)

    def is_link(self, node: cython.int, other: cython.int) -> cython.bint:
        if not self.table.links.count:
            return False
        cost: float = self.steps.link_cost(node, other)
        return cost < INFINITY and cost <= self.step_cost(node, other)

    def cell_at(self, u: cython.int, v: cython.int) -> Any:
        x: cython.int = self.lattice.column_at(u, v) + self.lattice.origin_x
        return x, self.lattice.row_at(u, v) + self.lattice.origin_y

    def center(self, node: cython.int) -> Any:
        u: cython.int = self.lattice.u_of(node)
        v: cython.int = self.lattice.v_of(node)
        return self.walls.x_at(u, v) + self.middle_x, self.walls.y_at(u, v) + self.middle_y
