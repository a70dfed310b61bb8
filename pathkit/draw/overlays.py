"""Draws what the search sees, over whatever the surface holds."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.draw.arguments import require
from pathkit.draw.camera import Camera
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
    camera = Camera(surface, offset, zoom)
    # Only the cells in view: a large map, scaled whole, would fill the memory.
    rows, columns = grid._geometry.overlap(*camera.view())
    xs, ys = (
        camera.edges(axis, (grid.origin[axis] + np.arange(span.start, span.stop + 1)) * side)
        for axis, span, side in zip((0, 1), (columns, rows), grid.tile_size, strict=True)
    )
    shades = _shades(grid.costs[rows, columns], grid.costs)
    pixels = shades.repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
    if pixels.size:
        image = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "RGBA")
        surface.blit(image, (int(xs[0]), int(ys[0])))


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
    """Draws a line through the cells' centres, with a dot at each end."""
    require("grid", grid, Grid)
    camera = Camera(surface, offset, zoom)
    points = [camera.point(*grid.center(cell)) for cell in cells]
    if not points:
        return
    width = max(round(min(grid.tile_size) * camera.zoom * LINE_PER_CELL), THINNEST_LINE)
    for ink, start_ink, margin in ((OUTLINE, OUTLINE, 1), (color, START, 0)):
        pygame.draw.lines(surface, ink, False, [points[0], *points], width + 2 * margin)
        pygame.draw.circle(surface, start_ink, points[0], width + 2 + margin)
        pygame.draw.circle(surface, ink, points[-1], width + 2 + margin)
