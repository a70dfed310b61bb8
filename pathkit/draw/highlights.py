"""Tints sets of cells: any that you choose, a search's, or a movement range."""

from collections.abc import Iterable

import numpy as np
import pygame

from pathkit import checks
from pathkit.draw import overlays
from pathkit.draw.arguments import Color, checked_color, require, require_fit
from pathkit.draw.camera import Camera
from pathkit.draw.shading import Shades, Window, shade_cells
from pathkit.grid.geometry import Cell, Numbers, checked_cell
from pathkit.grid.grid import Grid
from pathkit.routing.api.area import Area
from pathkit.routing.api.search import Search

HIGHLIGHT = (255, 255, 255, 110)
RANGE = (70, 150, 255, 120)
VISITED = (70, 140, 240, 110)
FRONTIER = (40, 200, 130, 200)


def cells(
    surface: pygame.Surface,
    grid: Grid,
    cells: Iterable[Numbers],
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color = HIGHLIGHT,
) -> None:
    """Fills cells with a colour.

    Args:
        surface: The pygame Surface to draw on.
        grid: The grid, which gives the cells' places in pixels.
        cells: The (x, y) of each cell. Those off the grid are left out.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.
        color: The colour, which may have an alpha.

    Raises:
        ArgumentError: `zoom` is not positive, `color` is not a colour, or a cell is not whole.
        ArgumentTypeError: An argument is of the wrong type.
    """
    chosen = [checked_cell("each of the cells", cell) for cell in checks.points("cells", cells)]
    _tint(surface, grid, Camera(surface, offset, zoom), {checked_color(color): chosen})


def search(
    surface: pygame.Surface,
    grid: Grid,
    search: Search,
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
) -> None:
    """Draws a search's progress: visited cells blue, the frontier green, and any path found.

    Args:
        surface: The pygame Surface to draw on.
        grid: The grid, which gives the cells' places in pixels.
        search: A `pathkit.Search`, finished or not.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.

    Raises:
        ArgumentError: `zoom` is not positive.
        ArgumentTypeError: An argument is of the wrong type.
    """
    require("search", search, Search)
    groups = {VISITED: search.visited, FRONTIER: search.frontier}
    _tint(surface, grid, Camera(surface, offset, zoom), groups)
    overlays.path(surface, grid, search.path or (), offset=offset, zoom=zoom)


def area(
    surface: pygame.Surface,
    grid: Grid,
    area: Area,
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color = RANGE,
) -> None:
    """Fills a movement range with a colour.

    Args:
        surface: The pygame Surface to draw on.
        grid: The grid, which gives the cells' places in pixels.
        area: What `reachable` returned.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.
        color: The colour, which may have an alpha.

    Raises:
        ArgumentError: `zoom` is not positive, `color` is not a colour, or the area was made on a
            grid of another size.
        ArgumentTypeError: An argument is of the wrong type.
    """
    require("area", area, Area)
    mask, shade = area.mask, np.array(checked_color(color), np.uint8)
    require_fit("the area", mask, grid)
    shade_cells(surface, grid, Camera(surface, offset, zoom), lambda p: mask[p][..., None] * shade)


def _tint(
    surface: pygame.Surface,
    grid: Grid,
    camera: Camera,
    groups: dict[tuple[int, int, int, int], list[Cell]],
) -> None:
    """Fills each list of cells in `groups` with the colour that is its key."""

    def shades_of(window: Window) -> Shades:
        rows, columns = window
        size = columns.stop - columns.start, rows.stop - rows.start
        shades = np.zeros((*size[::-1], 4), np.uint8)
        for color, group in groups.items():
            at = np.array(group, float).reshape(-1, 2) - grid.origin - (columns.start, rows.start)
            xs, ys = at[((at >= 0) & (at < size)).all(axis=1)].astype(np.intp).T
            shades[ys, xs] = color
        return shades

    shade_cells(surface, grid, camera, shades_of)
