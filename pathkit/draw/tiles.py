"""Draws a level's own art."""

from functools import cache
from typing import Any

import pygame

from pathkit.draw.arguments import require
from pathkit.draw.camera import Camera
from pathkit.grid.geometry import Numbers
from pathkit.tiled.level import Level
from pathkit.tiled.model import Look
from pathkit.tiled.pytmx_bridge import tile_layers


def level(
    surface: pygame.Surface, level: Level, *, offset: Numbers = (0, 0), zoom: float = 1
) -> None:
    """Draws the visible tile layers. It takes a while, so keep the result on a surface."""
    require("level", level, Level)
    camera = Camera(surface, offset, zoom)
    tmx = level.tmx
    group_looks = iter(level._group_looks)
    for layer in tile_layers(tmx):
        own = Look((layer.offsetx, layer.offsety), layer.opacity if layer.visible else 0)
        look = own.within(next(group_looks, Look()))
        if look.opacity:
            _draw_layer(surface, tmx, layer, look, camera)


def _draw_layer(surface: pygame.Surface, tmx: Any, layer: Any, look: Look, camera: Camera) -> None:
    @cache
    def first_cell_box(gid: int) -> tuple[float, float, int, int]:
        width, height = tmx.images[gid].get_size()
        dx, dy = map(float, tmx.get_tileset_from_gid(gid).offset)
        # A tile taller than its cell stands on the cell's bottom edge.
        return look.offset[0] + dx, look.offset[1] + dy + tmx.tileheight - height, width, height

    @cache
    def scaled(gid: int, size: tuple[int, int]) -> pygame.Surface:
        image = pygame.transform.scale(tmx.images[gid], size)
        image.set_alpha(round(255 * look.opacity))
        return image

    for column, row, gid in layer:
        if gid and tmx.images[gid] is not None:
            x, y, width, height = first_cell_box(gid)
            place = camera.rect(x + column * tmx.tilewidth, y + row * tmx.tileheight, width, height)
            surface.blit(scaled(gid, place.size), place)
