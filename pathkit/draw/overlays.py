"""Draws what the search sees, over whatever the surface holds."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.draw.arguments import require
from pathkit.draw.camera import Camera
from pathkit.draw.shading import shade_cells
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid

Color = tuple[int, int, int]

WALL = (40, 20, 60)
WALL_OPACITY = 170
COSTLY = (225, 110, 20)
COSTLIEST_OPACITY = 150
ROUTE = (255, 214, 64)
OUTLINE = (40, 32, 36)
START = (255, 255, 255)
LINE_PER_CELL = 1 / 8
THINNEST_LINE = 2


def grid(surface: pygame.Surface, grid: Grid, *, offset: Numbers = (0, 0), zoom: float = 1) -> None:
    """Shades walls dark, and open cells the more orange the more they cost."""
    require("grid", grid, Grid)
    costs = grid.costs
    shade_cells(
        surface, grid, Camera(surface, offset, zoom), lambda part: _shades(costs[part], costs)
    )


def _shades(costs: NDArray[np.float64], all_costs: NDArray[np.float64]) -> NDArray[np.uint8]:
    """RGBA for each cell, on the whole grid's scale so that scrolling changes no shade."""
    pixels = np.empty((*costs.shape, 4), np.uint8)
    pixels[:] = (*COSTLY, 0)
    least, greatest = all_costs.min(), all_costs.max(where=all_costs < math.inf, initial=0)
    if greatest > least:
        share = np.log(np.minimum(costs, greatest) / least) / math.log(greatest / least)
        pixels[..., 3] = np.rint(share * COSTLIEST_OPACITY)
    pixels[costs == math.inf] = (*WALL, WALL_OPACITY)
    return pixels


def path(
    surface: pygame.Surface,
    grid: Grid,
    cells: Sequence[Cell],
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color = ROUTE,
) -> None:
    """Draws a line through the cells' centres, with a dot at each end. It breaks at `jumps`."""
    require("grid", grid, Grid)
    camera = Camera(surface, offset, zoom)
    jumps = set(getattr(cells, "jumps", ()))
    runs: list[list[tuple[int, int]]] = []
    previous = None
    for cell in cells:
        if not runs or (jumps and (previous, cell) in jumps):
            runs.append([])
        runs[-1].append(camera.point(*grid.center(cell)))
        previous = cell
    if not runs:
        return
    width = max(round(min(grid.tile_size) * camera.zoom * LINE_PER_CELL), THINNEST_LINE)
    for ink, start_ink, margin in ((OUTLINE, OUTLINE, 1), (color, START, 0)):
        for run in runs:
            pygame.draw.lines(surface, ink, False, [run[0], *run], width + 2 * margin)
            for end in (run[0], run[-1]):
                pygame.draw.circle(surface, ink, end, width + margin)
        pygame.draw.circle(surface, start_ink, runs[0][0], width + 2 + margin)
        pygame.draw.circle(surface, ink, runs[-1][-1], width + 2 + margin)
