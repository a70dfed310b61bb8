"""Clearance for planning: a disc too wide for one cell plans as a block of cells, its footprint.

Any route that the block can take has room for the disc, so searches need know nothing of radii.
"""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from pathkit.errors import ArgumentError
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.core import core_of
from pathkit.grid.directions import HEX_DIRECTIONS, STEPS
from pathkit.grid.grid import Grid, grid_from_editor
from pathkit.grid.units import LARGEST_UNIT

EXACT_FIT = 1 - 1e-9
"""Shrinks a radius, so that rounding cannot stop a disc that fits a gap exactly."""


def footprint_of(grid: Grid) -> tuple[int, int]:
    """The cells that the grid's unit spans along each axis of the lattice."""
    last_u, last_v = core_of(grid).unit.offsets[-1]
    return last_u + 1, last_v + 1


def footprint_for(grid: Grid, radius: float) -> tuple[int, int]:
    """The smallest block in whose middle a disc clears the walls on each of the block's moves."""
    walls = WallSegments(core_of(grid).ground, core_of(grid).geometry)
    if radius > LARGEST_UNIT * walls.thinnest / 2:
        raise too_wide(grid, radius)
    if grid.connectivity == 6:
        sides, needed = range(1, LARGEST_UNIT + 1), radius * EXACT_FIT
        across = down = next((n for n in sides if _hex_clearance(grid, walls, n) >= needed), 0)
    else:
        area = abs(walls.u_x * walls.v_y - walls.u_y * walls.v_x)
        across = math.ceil(2 * radius * EXACT_FIT * math.hypot(walls.v_x, walls.v_y) / area) or 1
        down = math.ceil(2 * radius * EXACT_FIT * math.hypot(walls.u_x, walls.u_y) / area) or 1
    if not across:
        raise too_wide(grid, radius)
    return max(across, footprint_of(grid)[0]), max(down, footprint_of(grid)[1])


def grid_for(grid: Grid, footprint: tuple[int, int]) -> Grid:
    """A view of the grid for a footprint. It always avoids corners, as no disc can cut one."""
    if footprint == footprint_of(grid) and grid.corners == "avoid":
        return grid
    offsets = tuple((u, v) for v in range(footprint[1]) for u in range(footprint[0]))
    core = core_of(grid)
    unit = replace(core.unit, offsets=offsets)
    return grid_from_editor(Grid, core.editor, replace(core.movement, corners="avoid"), unit)


def too_wide(grid: Grid, radius: float) -> ArgumentError:
    across, down = grid.tile_size
    return ArgumentError(
        f"an agent of radius {radius:g} fits nowhere on this grid, whose tile_size is "
        f"{across:g} x {down:g}; positions, speeds and radii are in pixels"
    )


def _hex_clearance(grid: Grid, walls: WallSegments, side: int) -> float:
    """The largest radius that fits in the middle of side x side hexagons, as they take a step."""
    basis = np.array([[walls.u_x, walls.u_y], [walls.v_x, walls.v_y]])
    corners = np.array(core_of(grid).geometry.projection.corners)
    outline = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2])
    footprint, middle = set(product(range(side), repeat=2)), (side - 1) / 2
    room = walls.thinnest * side / 2
    for du, dv in (STEPS[direction] for direction in HEX_DIRECTIONS):
        swept = footprint | {(u + du, v + dv) for u, v in footprint}
        around = np.array([c for c in product(range(-2, side + 2), repeat=2) if c not in swept])
        points = (((around - middle) @ basis)[:, None] + outline).reshape(-1, 2)
        step = np.array([du, dv]) @ basis
        nearest = np.clip(points @ step / (step @ step), 0, 1)[:, None] * step
        room = min(room, np.linalg.norm(points - nearest, axis=1).min())
    return room
