"""The grid on which a disc of some radius plans its way."""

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


def body_of(grid: Grid) -> tuple[int, int]:
    """The cells that the grid's unit spans along each axis of the lattice."""
    last_u, last_v = core_of(grid).unit.offsets[-1]
    return last_u + 1, last_v + 1


def body_for(grid: Grid, radius: float) -> tuple[int, int]:
    """The block of cells in whose middle a disc can make every legal move."""
    walls = WallSegments(core_of(grid).ground, core_of(grid).geometry)
    if radius > LARGEST_UNIT * walls.thinnest / 2:
        raise too_wide(grid, radius)
    if grid.connectivity == 6:
        sides = range(1, LARGEST_UNIT + 1)
        across = down = next((n for n in sides if _neck(grid, walls, n) >= radius * EXACT_FIT), 0)
    else:
        area = abs(walls.u_x * walls.v_y - walls.u_y * walls.v_x)
        across = math.ceil(2 * radius * EXACT_FIT * math.hypot(walls.v_x, walls.v_y) / area) or 1
        down = math.ceil(2 * radius * EXACT_FIT * math.hypot(walls.u_x, walls.u_y) / area) or 1
    if not across:
        raise too_wide(grid, radius)
    return max(across, body_of(grid)[0]), max(down, body_of(grid)[1])


def grid_for(grid: Grid, body: tuple[int, int]) -> Grid:
    """No disc can graze a corner, so it avoids them whatever the grid's rule."""
    if body == body_of(grid) and grid.corners == "avoid":
        return grid
    offsets = tuple((u, v) for v in range(body[1]) for u in range(body[0]))
    core = core_of(grid)
    unit = replace(core.unit, offsets=offsets)
    return grid_from_editor(Grid, core.editor, replace(core.movement, corners="avoid"), unit)


def too_wide(grid: Grid, radius: float) -> ArgumentError:
    across, down = grid.tile_size
    return ArgumentError(
        f"an agent of radius {radius:g} fits nowhere on this grid, whose tile_size is "
        f"{across:g} x {down:g}; positions, speeds and radii are in pixels"
    )


def _neck(grid: Grid, walls: WallSegments, side: int) -> float:
    """The least room round the middle of side x side hexagons, as they take a step."""
    strides = np.array([[walls.u_x, walls.u_y], [walls.v_x, walls.v_y]])
    corners = np.array(core_of(grid).geometry.projection.corners)
    outline = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2])
    body, middle = set(product(range(side), repeat=2)), (side - 1) / 2
    room = walls.thinnest * side / 2
    for du, dv in (STEPS[direction] for direction in HEX_DIRECTIONS):
        swept = body | {(u + du, v + dv) for u, v in body}
        around = np.array([c for c in product(range(-2, side + 2), repeat=2) if c not in swept])
        points = (((around - middle) @ strides)[:, None] + outline).reshape(-1, 2)
        step = np.array([du, dv]) @ strides
        nearest = np.clip(points @ step / (step @ step), 0, 1)[:, None] * step
        room = min(room, np.linalg.norm(points - nearest, axis=1).min())
    return room
