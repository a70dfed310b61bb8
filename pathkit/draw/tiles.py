"""Draws a level's own art, from square patches that are painted once and kept."""

import math
from collections import OrderedDict
from weakref import WeakKeyDictionary

import pygame

from pathkit.draw.arguments import require
from pathkit.draw.camera import Camera
from pathkit.draw.scenery import Scenery
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Numbers
from pathkit.tiled.level import Level

type Patch = pygame.Surface | None
"""None where nothing is drawn."""

PATCH_SIDE = 256
KEPT_PATCHES = 512
LARGEST_KEPT_ZOOM = 4
ZOOMS = 1e-3, 1e3
FARTHEST_PIXEL = 2**30  # A Rect holds no more.

_patches_of: WeakKeyDictionary[Level, Patches] = WeakKeyDictionary()


def level(
    surface: pygame.Surface, level: Level, *, offset: Numbers = (0, 0), zoom: float = 1
) -> None:
    """Draws the visible tile layers, image layers and tile objects. Call it every frame."""
    require("level", level, Level)
    camera = Camera(surface, offset, zoom)
    if not ZOOMS[0] <= camera.zoom <= ZOOMS[1]:
        raise ArgumentError(f"zoom must be from {ZOOMS[0]:g} to {ZOOMS[1]:g}, not {camera.zoom:g}")
    if level not in _patches_of:
        _patches_of[level] = Patches(Scenery(level.source))
    _patches_of[level].draw(surface, camera)


class Patches:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._painted: OrderedDict[tuple[int, int], Patch] = OrderedDict()
        self._zoomed: dict[tuple[int, int, float], Patch] = {}
        """Those of the last frame."""

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        view = camera.view()
        columns, rows = map(_patches_over, view[:2], view[2:], *self._scenery.extent, strict=False)
        zoomed = {}
        for row in rows:
            for column in columns:
                area = pygame.Rect(column * PATCH_SIDE, row * PATCH_SIDE, PATCH_SIDE, PATCH_SIDE)
                if camera.zoom > LARGEST_KEPT_ZOOM:
                    self._draw_part(surface, camera, area)
                    continue
                place, key = camera.rect(*area), (column, row, camera.zoom)
                if key in self._zoomed:
                    zoomed[key] = self._zoomed[key]
                else:
                    zoomed[key] = _resized(self._patch(area), place.size)
                if (patch := zoomed[key]) is not None:
                    surface.blit(patch, place)
        self._zoomed = zoomed

    def _draw_part(self, surface: pygame.Surface, camera: Camera, area: pygame.Rect) -> None:
        """Close up, a whole patch would be far larger than the surface."""
        x, y, width, height = camera.view()
        seen = area.clip(math.floor(x), math.floor(y), math.ceil(width) + 1, math.ceil(height) + 1)
        if seen and (patch := self._patch(area)) is not None:
            part = patch.subsurface(seen.move(-area.x, -area.y))
            place = camera.rect(*seen)
            surface.blit(pygame.transform.scale(part, place.size), place)

    def _patch(self, area: pygame.Rect) -> Patch:
        key = area.topleft
        if key not in self._painted:
            self._painted[key] = _quickest_form(self._scenery.painted(area))
            if len(self._painted) > KEPT_PATCHES:
                self._painted.popitem(last=False)
        self._painted.move_to_end(key)
        return self._painted[key]


def _patches_over(start: float, length: float, least: float, most: float) -> range:
    low, high = max(start, least, -FARTHEST_PIXEL), min(start + length, most, FARTHEST_PIXEL)
    if low >= high:
        return range(0)
    return range(math.floor(low / PATCH_SIDE), math.ceil(high / PATCH_SIDE))


def _quickest_form(patch: pygame.Surface) -> Patch:
    alphas = pygame.surfarray.array_alpha(patch)
    if alphas.min() < 255:
        return patch if alphas.any() else None
    opaque = pygame.Surface(patch.get_size(), depth=32)
    opaque.blit(patch, (0, 0))
    return opaque


def _resized(patch: Patch, size: tuple[int, int]) -> Patch:
    if patch is None or size == patch.get_size():
        return patch
    shrinks = 0 < min(size) < PATCH_SIDE
    return (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(patch, size)
