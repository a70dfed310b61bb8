"""Converts the map's pixels to a surface's pixels."""

import math
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit import checks
from pathkit.draw.arguments import require
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Point


@dataclass(init=False, unsafe_hash=True)
class Camera:
    """A surface's size, with a checked offset and zoom. It is hashable, to serve in cache keys."""

    size: tuple[int, int]
    offset: tuple[int, ...]
    zoom: float

    def __init__(self, surface: pygame.Surface, offset: object, zoom: object) -> None:
        require("surface", surface, pygame.Surface)
        self.size = surface.get_size()
        # Rounded, or shapes would grow and shrink by a pixel as the view scrolls.
        self.offset = tuple(map(round, checks.numbers("offset", offset, ("x", "y"))))
        self.zoom = checks.number("zoom", zoom)
        if not 0 < self.zoom < math.inf:
            raise ArgumentError(f"zoom must be positive, not {self.zoom:g}")

    def view(self) -> tuple[float, float, float, float]:
        """The (x, y, width, height) that the surface shows, in the map's pixels."""
        (x, y), (width, height) = self.offset, self.size
        return x / self.zoom, y / self.zoom, width / self.zoom, height / self.zoom

    def sees(self, *points: Point, margin: float = 0) -> bool:
        """Whether the points' bounding box comes within `margin` of the view, in map pixels."""
        view = self.view()
        return all(
            min(along) - margin <= view[axis] + view[axis + 2] and max(along) + margin >= view[axis]
            for axis, along in enumerate(zip(*points, strict=True))
        )

    def point(self, x: float, y: float) -> tuple[int, int]:
        """A point of the map in the surface's pixels."""
        return round(x * self.zoom) - self.offset[0], round(y * self.zoom) - self.offset[1]

    def rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        """A rectangle of the map in the surface's pixels. Adjoining ones leave no gap."""
        (left, top), (right, bottom) = self.point(x, y), self.point(x + width, y + height)
        return pygame.Rect(left, top, right - left, bottom - top)

    def along(self, axis: int, places: NDArray[np.float64]) -> NDArray[np.float64]:
        """As `point`, for an array of coordinates on one axis: 0 is x and 1 is y."""
        return np.rint(places * self.zoom) - float(self.offset[axis])

    def edges(self, axis: int, places: NDArray[np.float64]) -> NDArray[np.intp]:
        """As `along`, but clamped to the surface, and as integers."""
        return self.along(axis, places).clip(0, self.size[axis]).astype(np.intp)
