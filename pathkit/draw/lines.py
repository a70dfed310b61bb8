"""Line drawing: the shared widths and arrowheads, and a grid's thin walls, ledges and links."""

import pygame
from pygame import Vector2

from pathkit.draw.arguments import Color
from pathkit.draw.camera import Camera
from pathkit.grid.geometry import Cell, Point
from pathkit.grid.grid import Grid

LINK = (150, 90, 255)
OUTLINE = (40, 32, 36)
LINE_PER_CELL = 1 / 8
THINNEST_LINE = 2


def line_width(grid: Grid, camera: Camera) -> int:
    """The width of lines in the surface's pixels, in proportion to the size of a cell."""
    return max(round(min(grid.tile_size) * camera.zoom * LINE_PER_CELL), THINNEST_LINE)


def arrowhead(
    surface: pygame.Surface, color: Color, tip: Vector2, direction: Vector2, length: float
) -> None:
    """Draws a triangle that points in `direction`, unless that is zero."""
    if direction:
        back = direction.normalize() * -length
        pygame.draw.polygon(surface, color, [tip, tip + back.rotate(30), tip + back.rotate(-30)])


def draw_edges(surface: pygame.Surface, grid: Grid, camera: Camera, color: Color) -> None:
    """Draws each thin wall as a line. A ledge also gets a tip on the side that it leads to."""
    edges, width = set(grid.blocked_edges), line_width(grid, camera)
    for a, b in edges:
        if camera.sees(grid.center(a), margin=max(grid.tile_size)):
            first, second = (Vector2(camera.point(*end)) for end in crossed_side(grid, a, b))
            pygame.draw.line(surface, color, first, second, width)
            if (b, a) not in edges:
                middle = (first + second) / 2
                down = camera.point(*grid.center(a)) - middle
                arrowhead(surface, color, middle + down * 0.7, down, down.length() * 0.8)


def crossed_side(grid: Grid, a: Cell, b: Cell) -> tuple[Point, Point]:
    """The two ends, in the map's pixels, of the side of `a` that a step to `b` crosses.

    If the step wraps round the map's edge, that is the side which faces away from `b`.
    """
    corners, center = grid.outline(a), Vector2(grid.center(a))
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    direction = grid.center(b) - center
    steps = {side: Vector2(side[0]) + side[1] - 2 * center for side in sides}
    for side, step in steps.items():
        if grid.cell_at(center + step) == b:
            return side
    sides = [(first, second) for first, second in sides if first != second]
    return min(sides, key=lambda side: steps[side].normalize().dot(direction))


def draw_links(surface: pygame.Surface, grid: Grid, camera: Camera) -> None:
    """Draws each link as a line between two rings, with an arrowhead for each way it leads."""
    width = line_width(grid, camera)
    for link in grid.links:
        ends = grid.center(link.a), grid.center(link.b)
        if camera.sees(*ends, margin=max(grid.tile_size)):
            a, b = (Vector2(camera.point(*end)) for end in ends)
            pygame.draw.line(surface, LINK, a, b, max(width // 2, 1))
            for end in (a, b):
                pygame.draw.circle(surface, LINK, end, 3 * width, max(width // 2, 1))
            for tail, tip in [(a, b)] if link.one_way else [(a, b), (b, a)]:
                arrowhead(surface, LINK, tip.move_towards(tail, 3 * width), tip - tail, 4 * width)
