"""Fills a grid's cells with colours, in any orientation."""

from collections import OrderedDict
from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.draw.camera import Camera
from pathkit.grid.geometry import Geometry
from pathkit.grid.grid import Grid

type Part = tuple[slice, slice]
type Shades = NDArray[np.uint8]
type Sheet = tuple[pygame.Surface, tuple[int, int]]
"""A picture, and where on the surface it goes."""

KEPT_SHEETS = 8

_sheets: OrderedDict[object, Sheet] = OrderedDict()


def geometry_of(grid: Grid) -> Geometry:
    return Geometry.checked(grid.width, grid.height, grid.origin, grid.tile_size, grid.layout)


def shade_cells(
    surface: pygame.Surface, grid: Grid, camera: Camera, shades_of: Callable[[Part], Shades]
) -> None:
    """`shades_of` gives RGBA for a part of the grid's arrays: only what is in view is asked for."""
    geometry = geometry_of(grid)
    part = geometry.overlap(*camera.view())
    shades = shades_of(part)
    if not shades[..., 3].any():
        return
    # By what a sheet shows, so that no edit can leave a stale one.
    view = surface.get_size(), *camera.offset, camera.zoom
    key = (
        view,
        grid.origin,
        grid.tile_size,
        grid.layout,
        grid.height,
        shades.shape,
        shades.tobytes(),
    )
    if key not in _sheets:
        fill = _fill_squares if grid.layout.orientation == "orthogonal" else _fill_outlines
        _sheets[key] = fill(surface.get_size(), geometry, camera, part, shades)
        if len(_sheets) > KEPT_SHEETS:
            _sheets.popitem(last=False)
    _sheets.move_to_end(key)
    surface.blit(*_sheets[key])


def centers_of(
    geometry: Geometry, part: Part, rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The x and the y, in the map's pixels, of some cells of a part."""
    left, top = geometry.origin[0] + part[1].start, geometry.origin[1] + part[0].start
    return geometry.projection.center(columns + left, rows + top)


def _fill_squares(
    size: tuple[int, int], geometry: Geometry, camera: Camera, part: Part, shades: Shades
) -> Sheet:
    corner = geometry.outline(geometry.origin)[0]
    xs, ys = (
        camera.edges(axis, corner[axis] + np.arange(span.start, span.stop + 1) * side)
        for axis, span, side in zip((0, 1), part[::-1], geometry.tile_size, strict=True)
    )
    # In the surface's own order of bytes and a word at a time, which is several times quicker.
    words = np.ascontiguousarray(shades[..., [2, 1, 0, 3]]).view("<u4")[..., 0]
    pixels = words.repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
    sheet = pygame.Surface(pixels.shape[::-1], pygame.SRCALPHA)
    if pixels.size:
        pygame.surfarray.pixels2d(sheet)[:] = pixels.T
    return sheet, (int(xs[0]), int(ys[0]))


def _fill_outlines(
    size: tuple[int, int], geometry: Geometry, camera: Camera, part: Part, shades: Shades
) -> Sheet:
    rows, columns = np.nonzero(shades[..., 3])
    centers = centers_of(geometry, part, rows, columns)
    corners = np.array(geometry.projection.corners)
    outlines = np.stack(
        [camera.along(axis, centers[axis][:, None] + corners[:, axis]) for axis in (0, 1)], axis=2
    )
    in_view = ((outlines.max(axis=1) >= 0) & (outlines.min(axis=1) <= size)).all(1)
    # On a sheet of their own, so that the sides which cells share are not shaded twice.
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    colors = shades[rows[in_view], columns[in_view]].tolist()
    for color, outline in zip(colors, outlines[in_view].tolist(), strict=True):
        pygame.draw.polygon(sheet, color, outline)
    return sheet, (0, 0)
