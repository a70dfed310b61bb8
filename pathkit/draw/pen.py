"""The strokes that the overlays share."""

import pygame

from pathkit.draw.arguments import Color
from pathkit.draw.camera import Camera
from pathkit.grid.grid import Grid

OUTLINE = (40, 32, 36)
LINE_PER_CELL = 1 / 8
THINNEST_LINE = 2


def line_width(grid: Grid, camera: Camera) -> int:
    return max(round(min(grid.tile_size) * camera.zoom * LINE_PER_CELL), THINNEST_LINE)


def arrowhead(
    surface: pygame.Surface, color: Color, tip: pygame.Vector2, way: pygame.Vector2, length: float
) -> None:
    if way:
        back = way.normalize() * -length
        pygame.draw.polygon(surface, color, [tip, tip + back.rotate(30), tip + back.rotate(-30)])
