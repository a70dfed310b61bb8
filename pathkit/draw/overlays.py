"""Draws what the search sees, over whatever the surface holds."""

import math
from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit import checks
from pathkit.draw.arguments import Color, checked_color, require
from pathkit.draw.camera import Camera
from pathkit.draw.passages import draw_edges, draw_links
from pathkit.draw.pen import OUTLINE as OUTLINE
from pathkit.draw.pen import line_width
from pathkit.draw.shading import shade_cells
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid

WALL = (40, 20, 60)
WALL_OPACITY = 170
COSTLY = (225, 110, 20)
COSTLIEST_OPACITY = 150
ROUTE = (255, 214, 64)
START = (255, 255, 255)


def grid(surface: pygame.Surface, grid: Grid, *, offset: Numbers = (0, 0), zoom: float = 1) -> None:
    """Shades walls dark, and open cells the more orange the more they cost.

    Thin walls are dark lines, ledges have a tip that points the way down, and links are arrows.
    """
    require("grid", grid, Grid)
    camera, costs = Camera(surface, offset, zoom), grid.costs
    shade_cells(surface, grid, camera, lambda part: _shades(costs[part], costs))
    draw_edges(surface, grid, camera, WALL)
    draw_links(surface, grid, camera)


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
    cells: Iterable[Cell],
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color = ROUTE,
) -> None:
    """Draws a line through the cells' centres, with a dot at each end. It breaks at `jumps`."""
    require("grid", grid, Grid)
    camera = Camera(surface, offset, zoom)
    color = checked_color(color)
    checks.points("cells", cells, ordered=True)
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
    width = line_width(grid, camera)
    for ink, start_ink, margin in ((OUTLINE, OUTLINE, 1), (color, START, 0)):
        for run in runs:
            pygame.draw.lines(surface, ink, False, [run[0], *run], width + 2 * margin)
            for end in (run[0], run[-1]):
                pygame.draw.circle(surface, ink, end, width + margin)
        pygame.draw.circle(surface, start_ink, runs[0][0], width + 2 + margin)
        pygame.draw.circle(surface, ink, runs[-1][-1], width + 2 + margin)
