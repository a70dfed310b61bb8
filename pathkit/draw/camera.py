"""From a map's pixels to a surface's."""

import math

import pygame

from pathkit import checks
from pathkit.errors import ArgumentError


class Camera:
    def __init__(self, offset: object, zoom: object) -> None:
        self.offset = checks.numbers("offset", offset, ("x", "y"))
        self.zoom = checks.number("zoom", zoom)
        if not 0 < self.zoom < math.inf:
            raise ArgumentError(f"zoom must be positive, not {self.zoom:g}")

    def point(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self.zoom - self.offset[0]), round(y * self.zoom - self.offset[1])

    def rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        """Rounds the edges, not the size, so that neighbours leave no seams."""
        (left, top), (right, bottom) = self.point(x, y), self.point(x + width, y + height)
        return pygame.Rect(left, top, right - left, bottom - top)
