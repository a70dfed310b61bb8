"""From a map's pixels to a surface's."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit import checks
from pathkit.draw.arguments import require
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Point


class Camera:
    def __init__(self, surface: pygame.Surface, offset: object, zoom: object) -> None:
        require("surface", surface, pygame.Surface)
        self._size = surface.get_size()
        # In whole pixels, so that nothing changes its size as the view moves.
        self.offset = [round(value) for value in checks.numbers("offset", offset, ("x", "y"))]
        self.zoom = checks.number("zoom", zoom)
        if not 0 < self.zoom < math.inf:
            raise ArgumentError(f"zoom must be positive, not {self.zoom:g}")

    def view(self) -> tuple[float, float, float, float]:
        """The rectangle of the map's pixels that the surface shows."""
        (x, y), (width, height) = self.offset, self._size
        return x / self.zoom, y / self.zoom, width / self.zoom, height / self.zoom

    def sees(self, *points: Point, margin: float = 0) -> bool:
        """Whether the box round some of the map's pixels comes within `margin` of the view."""
        view = self.view()
        return all(
            min(along) - margin <= view[axis] + view[axis + 2] and max(along) + margin >= view[axis]
            for axis, along in enumerate(zip(*points, strict=True))
        )

    def point(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self.zoom) - self.offset[0], round(y * self.zoom) - self.offset[1]

    def rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        """Rounds the edges, not the size, so that neighbours leave no seams."""
        (left, top), (right, bottom) = self.point(x, y), self.point(x + width, y + height)
        return pygame.Rect(left, top, right - left, bottom - top)

    def along(self, axis: int, places: NDArray[np.float64]) -> NDArray[np.float64]:
        """`point` for many places along one axis."""
        return np.rint(places * self.zoom) - float(self.offset[axis])

    def edges(self, axis: int, places: NDArray[np.float64]) -> NDArray[np.intp]:
        """`along`, held within the surface."""
        return self.along(axis, places).clip(0, self._size[axis]).astype(np.intp)
