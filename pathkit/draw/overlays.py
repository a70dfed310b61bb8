"""Draws a grid's walls and costs, and paths across it, over whatever the surface holds."""

import math
from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit import checks
from pathkit.draw.arguments import Color, checked_color, require
from pathkit.draw.camera import Camera
from pathkit.draw.lines import OUTLINE, draw_edges, draw_links, line_width
from pathkit.draw.shading import shade_cells
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid

WALL = (40, 20, 60)
WALL_OPACITY = 170
COSTLY = (225, 110, 20)
COSTLIEST_OPACITY = 150
ROUTE = (255, 214, 64)
START = (255, 255, 255)


def grid(surface: pygame.Surface, grid: Grid, *, offset: Numbers = (0, 0), zoom: float = 1) -> None:
    """Draws a grid: walls dark, and open cells the more orange the more they cost.

    Thin walls are dark lines, ledges have a tip that points the way down, and links are arrows.

    Args:
        surface: The pygame Surface to draw on.
        grid: The grid.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.

    Raises:
        ArgumentError: `zoom` is not positive.
        ArgumentTypeError: An argument is of the wrong type.
    """
    require("grid", grid, Grid)
    camera, costs = Camera(surface, offset, zoom), grid.costs
    shade_cells(surface, grid, camera, lambda window: _shades(costs[window], costs))
    draw_edges(surface, grid, camera, WALL)
    draw_links(surface, grid, camera)


def _shades(costs: NDArray[np.float64], all_costs: NDArray[np.float64]) -> NDArray[np.uint8]:
    """RGBA for `costs`, on the scale of `all_costs`, so that scrolling changes no shade."""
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
    cells: Iterable[Numbers],
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color = ROUTE,
) -> None:
    """Draws a line through the centres of cells, with a dot at each end.

    Args:
        surface: The pygame Surface to draw on.
        grid: The grid, which gives the cells' places in pixels.
        cells: A path, or any (x, y) cells in order. An empty one draws nothing. The line breaks
            at a `GridPath`'s `jumps`, where it takes a link or wraps round the map.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.
        color: The line's colour. It is not blended, whatever its alpha.

    Raises:
        ArgumentError: `zoom` is not positive, or `color` is not a colour.
        ArgumentTypeError: An argument is of the wrong type.

    >>> import pygame
    >>> from pathkit import draw
    >>> screen, room = pygame.Surface((48, 16)), Grid(3, 1, tile_size=16)
    >>> draw.path(screen, room, find_path(room, (0, 0), (2, 0)), color="red")
    >>> tuple(screen.get_at((24, 8)))
    (255, 0, 0, 255)
    """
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
    for line_color, start_color, margin in ((OUTLINE, OUTLINE, 1), (color, START, 0)):
        for run in runs:
            pygame.draw.lines(surface, line_color, False, [run[0], *run], width + 2 * margin)
            for end in (run[0], run[-1]):
                pygame.draw.circle(surface, line_color, end, width + margin)
        pygame.draw.circle(surface, start_color, runs[0][0], width + 2 + margin)
        pygame.draw.circle(surface, line_color, runs[-1][-1], width + 2 + margin)
