"""Fills a grid's cells with colours, in any orientation."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.draw.camera import Camera
from pathkit.grid.geometry import Geometry
from pathkit.grid.grid import Grid

Part: TypeAlias = tuple[slice, slice]
Shades: TypeAlias = NDArray[np.uint8]


def geometry_of(grid: Grid) -> Geometry:
    return Geometry.checked(grid.width, grid.height, grid.origin, grid.tile_size, grid.layout)


def shade_cells(
    surface: pygame.Surface, grid: Grid, camera: Camera, shades_of: Callable[[Part], Shades]
) -> None:
    """`shades_of` gives RGBA for a part of the grid's arrays: only what is in view is asked for."""
    geometry = geometry_of(grid)
    part = geometry.overlap(*camera.view())
    fill = _fill_squares if grid.layout.orientation == "orthogonal" else _fill_outlines
    fill(surface, geometry, camera, part, shades_of(part))


def _fill_squares(
    surface: pygame.Surface, geometry: Geometry, camera: Camera, part: Part, shades: Shades
) -> None:
    corner = geometry.outline(geometry.origin)[0]
    xs, ys = (
        camera.edges(axis, corner[axis] + np.arange(span.start, span.stop + 1) * side)
        for axis, span, side in zip((0, 1), part[::-1], geometry.tile_size, strict=True)
    )
    pixels = shades.repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
    if pixels.size:
        image = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "RGBA")
        surface.blit(image, (int(xs[0]), int(ys[0])))


def _fill_outlines(
    surface: pygame.Surface, geometry: Geometry, camera: Camera, part: Part, shades: Shades
) -> None:
    rows, columns = np.nonzero(shades[..., 3])
    left, top = geometry.origin[0] + part[1].start, geometry.origin[1] + part[0].start
    centers = geometry.projection.center(columns + left, rows + top)
    corners = np.array(geometry.projection.corners)
    outlines = np.stack(
        [camera.along(axis, centers[axis][:, None] + corners[:, axis]) for axis in (0, 1)], axis=2
    )
    in_view = ((outlines.max(axis=1) >= 0) & (outlines.min(axis=1) <= surface.get_size())).all(1)
    # On a sheet of their own, so that the sides which cells share are not shaded twice.
    sheet = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
    colors = shades[rows[in_view], columns[in_view]].tolist()
    for color, outline in zip(colors, outlines[in_view].tolist(), strict=True):
        pygame.draw.polygon(sheet, color, outline)
    surface.blit(sheet, (0, 0))
