"""Draws a flow field."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.draw.arguments import Color, checked_color, require, require_fit
from pathkit.draw.camera import Camera
from pathkit.draw.lines import arrowhead
from pathkit.draw.shading import Shades, centers_of, geometry_of, shade_cells
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.routing.api.flow_field import FlowField

ARROW = (255, 255, 255, 190)
# The RGBA stops of the gradient from the goals to the furthest cell.
HEAT = np.array([(255, 210, 70, 130), (230, 70, 110, 110), (50, 70, 210, 100)])
SMALLEST_ARROW, LARGEST_ARROW = 6, 96
ARROW_PER_CELL = 0.6
OVERSAMPLING = 4


def field(
    surface: pygame.Surface,
    grid: Grid,
    field: FlowField,
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color = ARROW,
) -> None:
    """Draws a flow field: cells tinted from yellow at the goals to blue, with arrows.

    Arrows are left out when cells are under about 10 pixels wide. Cells with no way to a goal
    are left clear.

    Args:
        surface: The pygame Surface to draw on.
        grid: The grid, which gives the cells' places in pixels.
        field: What `flow_field` returned.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.
        color: The arrows' colour, which may have an alpha.

    Raises:
        ArgumentError: `zoom` is not positive, `color` is not a colour, or the field was made on a
            grid of another size.
        ArgumentTypeError: An argument is of the wrong type.
    """
    require("field", field, FlowField)
    camera, distances, rgba = Camera(surface, offset, zoom), field.distances, checked_color(color)
    require_fit("the field", distances, grid)
    furthest = distances.max(where=distances < math.inf, initial=0) or 1
    shade_cells(surface, grid, camera, lambda window: _heat(distances[window] / furthest))
    side = min(round(min(grid.tile_size) * camera.zoom * ARROW_PER_CELL), LARGEST_ARROW)
    if side < SMALLEST_ARROW:
        return
    geometry = geometry_of(grid)
    window = geometry.overlap(*camera.view())
    steps = field.directions[window]
    rows, columns = np.nonzero(steps.any(axis=2))
    across, down = steps[rows, columns].T
    xs, ys = centers_of(geometry, window, rows, columns)
    next_xs, next_ys = centers_of(geometry, window, rows + down, columns + across)
    degrees = np.rint(np.degrees(np.arctan2(next_ys - ys, next_xs - xs))).tolist()
    corners = np.column_stack([camera.along(0, xs), camera.along(1, ys)]) - side // 2
    arrows = [_arrow(side, angle, rgba) for angle in degrees]
    surface.blits(list(zip(arrows, corners.tolist(), strict=True)), False)


def _heat(shares: NDArray[np.float64]) -> Shades:
    """RGBA for distances from 0 to 1. An infinite one is transparent."""
    stops = np.linspace(0, 1, len(HEAT))
    shades = np.stack([np.interp(shares, stops, channel) for channel in HEAT.T], axis=2)
    shades[shares == math.inf] = 0
    return shades.astype(np.uint8)


@lru_cache(maxsize=256)
def _arrow(side: int, degrees: float, color: tuple[int, int, int, int]) -> pygame.Surface:
    """An arrow on a transparent square, drawn large and scaled down to smooth its edges."""
    large = side * OVERSAMPLING
    image = pygame.Surface((large, large), pygame.SRCALPHA)
    image.fill((*color[:3], 0))  # Scaling down a black background would darken the edges.
    middle, direction = pygame.Vector2(large / 2), pygame.Vector2(large * 0.45, 0).rotate(degrees)
    pygame.draw.line(image, color, middle - direction, middle + direction * 0.3, large // 9)
    arrowhead(image, color, middle + direction, direction, large * 0.45)
    return pygame.transform.smoothscale(image, (side, side))
