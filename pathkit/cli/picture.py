"""The picture that `pathkit path --png` saves."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from pathkit import draw  # isort: skip  # First, as it says how to get pygame.

import pygame

from pathkit.errors import MapError
from pathkit.grid.geometry import Cell
from pathkit.grid.grid import Grid
from pathkit.routing.grid_path import GridPath
from pathkit.tiled.level import Level

BACKGROUND = (244, 241, 232)
NO_ROUTE = (236, 72, 72)
PREFERRED_SIDE = 1280
LARGEST_SIDE = 8192
LARGEST_CELL = 48
SMALLEST_CELL_WITH_ART = 4


def save(file: Path, grid: Grid, level: Level | None, path: GridPath, ends: Sequence[Cell]) -> None:
    across, down = grid.tile_size
    cell_side = max(across, down)
    cells = max(grid.width * across, grid.height * down) / cell_side
    cell_pixels = min(max(PREFERRED_SIDE // cells, 1), LARGEST_CELL, LARGEST_SIDE / cells)
    zoom = cell_pixels / cell_side
    offset = grid.origin[0] * across * zoom, grid.origin[1] * down * zoom
    size = max(round(grid.width * across * zoom), 1), max(round(grid.height * down * zoom), 1)
    surface = pygame.Surface(size)
    surface.fill(BACKGROUND)
    if level is not None and cell_pixels >= SMALLEST_CELL_WITH_ART:
        try:
            draw.level(surface, level, zoom=zoom)
        except MapError as error:
            warnings.warn(f"the picture shows no tiles, as {error}", stacklevel=1)
    draw.grid(surface, grid, offset=offset, zoom=zoom)
    draw.path(surface, grid, path.waypoints, offset=offset, zoom=zoom)
    if not path:
        for cell in ends:
            draw.path(surface, grid, [cell], offset=offset, zoom=zoom, color=NO_ROUTE)
    with file.open("wb") as stream:
        pygame.image.save(surface, stream, "png")
