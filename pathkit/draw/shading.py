"""Fills a grid's cells with colours, in any orientation."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.draw.arguments import require
from pathkit.draw.camera import Camera
from pathkit.grid.geometry import Geometry
from pathkit.grid.grid import Grid

type Window = tuple[slice, slice]
"""The rows and the columns of a rectangle of a grid's arrays."""
type Shades = NDArray[np.uint8]
type Overlay = tuple[pygame.Surface, tuple[int, int]]
"""A translucent image, and where its top left corner goes on the surface."""

# Equal grids then share one Geometry, which can be window of a cache key.
_geometry = lru_cache(Geometry.checked)


def geometry_of(grid: Grid) -> Geometry:
    """Where the grid's cells lie in pixels."""
    require("grid", grid, Grid)
    return _geometry(grid.width, grid.height, grid.origin, grid.tile_size, grid.layout)


def shade_cells(
    surface: pygame.Surface, grid: Grid, camera: Camera, shades_of: Callable[[Window], Shades]
) -> None:
    """Fills the cells in view. `shades_of` gives their RGBA, indexed [y, x, channel]."""
    geometry = geometry_of(grid)
    window = geometry.overlap(*camera.view())
    shades = shades_of(window)
    if shades[..., 3].any():
        surface.blit(*_overlay(geometry, camera, window, shades.tobytes()))


@lru_cache(maxsize=8)
def _overlay(geometry: Geometry, camera: Camera, window: Window, rgba: bytes) -> Overlay:
    """The colours are window of the cache's key, so no edit to a grid can leave a stale image."""
    fill = _fill_squares if geometry.layout.orientation == "orthogonal" else _fill_outlines
    width = window[1].stop - window[1].start
    return fill(geometry, camera, window, np.frombuffer(rgba, np.uint8).reshape(-1, width, 4))


def centers_of(
    geometry: Geometry, window: Window, rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The x and the y, in the map's pixels, of cells given by their indices within a window."""
    left, top = geometry.origin[0] + window[1].start, geometry.origin[1] + window[0].start
    return geometry.projection.center(columns + left, rows + top)


def _fill_squares(geometry: Geometry, camera: Camera, window: Window, shades: Shades) -> Overlay:
    """The overlay for an orthogonal grid, made by repeating each cell's colour over its pixels."""
    corner = geometry.outline(geometry.origin)[0]
    xs, ys = (
        camera.edges(axis, corner[axis] + np.arange(span.start, span.stop + 1) * side)
        for axis, span, side in zip((0, 1), window[::-1], geometry.tile_size, strict=True)
    )
    # Copying whole pixels in the surface's byte order (BGRA) is several times quicker.
    words = np.ascontiguousarray(shades[..., [2, 1, 0, 3]]).view("<u4")[..., 0]
    pixels = words.repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
    overlay = pygame.Surface(pixels.shape[::-1], pygame.SRCALPHA)
    if pixels.size:
        pygame.surfarray.pixels2d(overlay)[:] = pixels.T
    return overlay, (int(xs[0]), int(ys[0]))


def _fill_outlines(geometry: Geometry, camera: Camera, window: Window, shades: Shades) -> Overlay:
    """The overlay for any other grid, made by drawing a polygon for each cell."""
    rows, columns = np.nonzero(shades[..., 3])
    centers = centers_of(geometry, window, rows, columns)
    corners = np.array(geometry.projection.corners)
    outlines = np.stack(
        [camera.along(axis, centers[axis][:, None] + corners[:, axis]) for axis in (0, 1)], axis=2
    )
    in_view = ((outlines.max(axis=1) >= 0) & (outlines.min(axis=1) <= camera.size)).all(1)
    # Drawing replaces the overlay's pixels, so the sides that cells share are not blended twice.
    overlay = pygame.Surface(camera.size, pygame.SRCALPHA)
    colors = shades[rows[in_view], columns[in_view]].tolist()
    for color, outline in zip(colors, outlines[in_view].tolist(), strict=True):
        pygame.draw.polygon(overlay, color, outline)
    return overlay, (0, 0)
