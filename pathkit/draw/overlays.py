"""Draws what the search sees, over whatever the surface holds."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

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
    costs = grid.costs
    walls = costs == math.inf
    pixels = np.empty((*costs.shape, 4), np.uint8)
    pixels[:] = (*COSTLY, 0)
    least, greatest = costs.min(), costs.max(where=~walls, initial=0)
    if greatest > least:
        share = np.log(np.minimum(costs, greatest) / least) / math.log(greatest / least)
        pixels[..., 3] = share * COSTLIEST_OPACITY
    pixels[walls] = (*WALL, WALL_OPACITY)
    (x, y), (across, down) = grid.origin, grid.tile_size
    area = Camera(offset, zoom).rect(x * across, y * down, grid.width * across, grid.height * down)
    image = pygame.image.frombuffer(pixels.data, (grid.width, grid.height), "RGBA")
    surface.blit(pygame.transform.scale(image, area.size), area)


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
    camera = Camera(offset, zoom)
    points = [camera.point(*grid.center(cell)) for cell in cells]
    if not points:
        return
    width = max(round(min(grid.tile_size) * camera.zoom * LINE_PER_CELL), THINNEST_LINE)
    for ink, start_ink, margin in ((OUTLINE, OUTLINE, 1), (color, START, 0)):
        pygame.draw.lines(surface, ink, False, [points[0], *points], width + 2 * margin)
        pygame.draw.circle(surface, start_ink, points[0], width + 2 + margin)
        pygame.draw.circle(surface, ink, points[-1], width + 2 + margin)
