"""Draws a level's own art."""

from collections.abc import Iterator
from typing import Any

import pygame

from pathkit.draw.camera import Camera
from pathkit.grid.geometry import Numbers
from pathkit.tiled.level import Level


def level(
    surface: pygame.Surface, level: Level, *, offset: Numbers = (0, 0), zoom: float = 1
) -> None:
    """Draws the visible tile layers. It takes a while, so keep the result on a surface."""
    camera = Camera(offset, zoom)
    tmx = level.tmx
    for index in tmx.visible_tile_layers:
        layer = tmx.layers[index]
        scaled: dict[tuple[int, tuple[int, int]], pygame.Surface] = {}
        for gid, place in _placed_tiles(tmx, layer, camera):
            if (gid, place.size) not in scaled:
                image = pygame.transform.scale(tmx.images[gid], place.size)
                image.set_alpha(round(255 * layer.opacity))
                scaled[gid, place.size] = image
            surface.blit(scaled[gid, place.size], place)


def _placed_tiles(tmx: Any, layer: Any, camera: Camera) -> Iterator[tuple[int, pygame.Rect]]:
    for column, row, gid in layer:
        if gid and tmx.images[gid] is not None:
            width, height = tmx.images[gid].get_size()
            # A tile taller than its cell stands on the cell's bottom edge.
            left = column * tmx.tilewidth + layer.offsetx
            top = (row + 1) * tmx.tileheight - height + layer.offsety
            yield gid, camera.rect(left, top, width, height)
