"""A camera on a grid: it fits, pans and zooms, and turns the map's pixels into the screen's."""

from typing import TypedDict
from weakref import WeakKeyDictionary

import pygame
from pygame import Vector2

import pathkit as pk

from . import sprites
from .widgets import Place

ZOOM_STEP = 1.25
ZOOMS = 0.002, 16.0
CRISP_SHARE = 0.9  # Shrink to this share at most for a whole-number zoom, for even pixels.


class Camera(TypedDict):
    """The options of every function in `pathkit.draw`."""

    offset: Vector2
    zoom: float


class View:
    def __init__(self, grid: pk.Grid, sprite_scale: float = 1) -> None:
        self.grid, self.sprite_scale = grid, sprite_scale
        self.offset, self.zoom = Vector2(), 1.0
        self._facing: WeakKeyDictionary[pk.Agent, bool] = WeakKeyDictionary()

    @property
    def camera(self) -> Camera:
        return {"offset": self.offset, "zoom": self.zoom}

    def fit(self, box: pygame.Rect) -> None:
        # The second row or column of a staggered grid sticks out further than the first.
        columns, rows = (
            (first, first + min(1, count - 1), first + count - 1)
            for first, count in zip(self.grid.origin, self.grid.costs.shape[::-1], strict=True)
        )
        corners = [point for x in columns for y in rows for point in self.grid.outline((x, y))]
        xs, ys = zip(*corners, strict=True)
        least, most = Vector2(min(xs), min(ys)), Vector2(max(xs), max(ys))
        zoom = min(box.width / (most - least).x, box.height / (most - least).y)
        self.pin(
            (least + most) / 2, box.center, int(zoom) if int(zoom) >= zoom * CRISP_SHARE else zoom
        )

    def steer(self, event: pygame.event.Event, pointer: Vector2) -> None:
        """The wheel zooms about the pointer, and a drag with the right or middle button pans."""
        if event.type == pygame.MOUSEWHEEL:
            self.pin(self.to_map(pointer), pointer, self.zoom * ZOOM_STEP**event.y)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            self.offset -= event.rel

    def pin(self, point: Place, pixel: Place, zoom: float) -> None:
        """Zooms, and brings a point of the map to a pixel of the screen."""
        self.zoom = min(max(zoom, ZOOMS[0]), ZOOMS[1] / self.sprite_scale)
        self.offset = round(Vector2(point) * self.zoom - pixel)

    def to_map(self, pixel: Place) -> Vector2:
        return (self.offset + pixel) / self.zoom

    def to_screen(self, point: Place) -> Vector2:
        return Vector2(point) * self.zoom - self.offset

    def cell_at(self, pixel: Place) -> pk.Cell | None:
        cell = self.grid.cell_at(self.to_map(pixel))
        return cell if cell in self.grid else None

    def center(self, cell: pk.Cell) -> Vector2:
        return self.to_screen(self.grid.center(cell))

    def corners(self, cell: pk.Cell) -> list[Vector2]:
        return [self.to_screen(corner) for corner in self.grid.outline(cell)]

    def outline(self, surface: pygame.Surface, cell: pk.Cell, color: str, width: int = 2) -> None:
        pygame.draw.polygon(surface, color, self.corners(cell), width)

    def sprite(
        self, surface: pygame.Surface, name: str, at: Place, time: float = 0, flips: bool = False
    ) -> None:
        sprites.put(surface, name, self.to_screen(at), self.zoom * self.sprite_scale, time, flips)

    def walker(self, surface: pygame.Surface, name: str, agent: pk.Agent, time: float) -> None:
        """Draws an agent, which strides while it moves and faces the way that it last went."""
        across, down = agent.velocity
        if abs(across) > agent.speed / 10:
            self._facing[agent] = across < 0
        flips = self._facing.get(agent, False)
        self.sprite(surface, name, agent.position, time if across or down else 0, flips)
