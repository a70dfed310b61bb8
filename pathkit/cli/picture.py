"""The pictures that `--png` saves."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pathkit import draw  # isort: skip  # First, for its advice if pygame is missing.

import numpy as np
import pygame

from pathkit.cli.regions import Regions
from pathkit.cli.spawns import Spawn
from pathkit.draw.camera import Camera
from pathkit.draw.lines import OUTLINE, crossed_side
from pathkit.draw.shading import geometry_of, shade_cells
from pathkit.errors import MapError
from pathkit.grid.geometry import Cell
from pathkit.grid.grid import Grid
from pathkit.routing.paths.grid_path import GridPath
from pathkit.tiled.level import Level

BACKGROUND = (244, 241, 232)
NO_ROUTE = (236, 72, 72)
FREE = (255, 255, 255)
DOOR = (40, 190, 255)
# The largest region is not tinted. The others take these colours in turn.
REGION_COLORS = (0, 150, 255), (255, 60, 200), (255, 230, 0), (0, 230, 200), (160, 90, 255)
REGION_OPACITY = 110
GRID_LINE = (0, 0, 0, 36)
PREFERRED_SIDE = 1280
LARGEST_SIDE = 8192
LARGEST_CELL = 48
SMALLEST_TILE_WITH_ART = 4
SMALLEST_CELL_WITH_LINES = 8
SPAWN_RADIUS = 5
LABEL_SIZE = 18


class Picture:
    """An image of a whole grid with its doors, over its level's art if there is any.

    `view` holds the `offset` and `zoom` that the `draw` functions need to draw on `surface`.
    """

    def __init__(self, grid: Grid, level: Level | None) -> None:
        x, y, width, height = geometry_of(grid).bounds()
        parts = 1 if level is None else level.subdivide
        cell_side = max(grid.tile_size)
        cells = max(width, height) / cell_side
        preferred = max(PREFERRED_SIDE // cells, 1)
        self.cell_pixels = min(preferred, LARGEST_CELL / parts, LARGEST_SIDE / cells)
        zoom = self.cell_pixels / cell_side
        self.surface = pygame.Surface((max(round(width * zoom), 1), max(round(height * zoom), 1)))
        self.surface.fill(BACKGROUND)
        self.view: dict[str, Any] = {"offset": (x * zoom, y * zoom), "zoom": zoom}
        self.camera = Camera(self.surface, **self.view)
        self._grid = grid
        if level is not None and self.cell_pixels * parts >= SMALLEST_TILE_WITH_ART:
            try:
                draw.level(self.surface, level, **self.view)
            except MapError as error:
                warnings.warn(f"the picture shows no tiles, as {error}", stacklevel=1)
        draw.grid(self.surface, grid, **self.view)
        if level is not None:
            for door in level.doors.values():
                for edge in door.edges:
                    ends = [self.camera.point(*end) for end in crossed_side(grid, *edge)]
                    pygame.draw.lines(self.surface, DOOR, False, ends, 3)
                for cell in door.cells:
                    pygame.draw.polygon(self.surface, DOOR, self._outline(cell), 2)

    def _outline(self, cell: Cell) -> list[tuple[int, int]]:
        return [self.camera.point(*corner) for corner in self._grid.outline(cell)]

    def draw_lines(self) -> None:
        """Outlines every cell."""
        overlay = pygame.Surface(self.surface.get_size(), pygame.SRCALPHA)
        left, top = self._grid.origin
        for y, x in np.ndindex(self._grid.height, self._grid.width):
            pygame.draw.polygon(overlay, GRID_LINE, self._outline((left + x, top + y)), 1)
        self.surface.blit(overlay, (0, 0))

    def save(self, file: Path) -> None:
        with file.open("wb") as stream:
            pygame.image.save(self.surface, stream, "png")


def save_route(
    file: Path, grid: Grid, level: Level | None, path: GridPath, ends: Sequence[Cell]
) -> None:
    """Saves a picture of a path. Of `ends`, the start and the goal, those not on it are red."""
    picture = Picture(grid, level)
    draw.path(picture.surface, grid, path, **picture.view)
    unreached = () if path.found else ends[1:] if path else ends
    for cell in unreached:
        draw.path(picture.surface, grid, [cell], color=NO_ROUTE, **picture.view)
    picture.save(file)


def save_inspection(
    file: Path, grid: Grid, level: Level | None, regions: Regions, spawns: Sequence[Spawn]
) -> None:
    """Saves a picture with tinted regions and a dot for each spawn. Stuck ones are labelled."""
    picture = Picture(grid, level)
    surface, camera = picture.surface, picture.camera
    tints = [(*color, REGION_OPACITY) for color in REGION_COLORS]
    colors = np.resize(tints, (len(regions.sizes), 4))
    palette = np.vstack([np.zeros((2, 4)), colors]).astype(np.uint8)
    shade_cells(surface, grid, camera, lambda part: palette[regions.labels[part]])
    if picture.cell_pixels >= SMALLEST_CELL_WITH_LINES:
        picture.draw_lines()
    pygame.font.init()
    font = pygame.font.Font(None, LABEL_SIZE)
    for spawn in spawns:
        if spawn.item.cell not in grid:
            continue
        x, y = camera.point(*spawn.item.center)
        pygame.draw.circle(surface, OUTLINE, (x, y), SPAWN_RADIUS + 2)
        pygame.draw.circle(surface, NO_ROUTE if spawn.is_cut_off else FREE, (x, y), SPAWN_RADIUS)
        if spawn.is_cut_off:
            label = font.render(spawn.item.describe(), True, FREE, OUTLINE)
            place = label.get_rect(midleft=(x + 2 * SPAWN_RADIUS, y))
            surface.blit(label, place.clamp(surface.get_rect()))
    picture.save(file)
