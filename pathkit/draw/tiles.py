"""Draws a level's own art, from square chunks that are painted once and cached."""

import math
from functools import lru_cache, partial
from itertools import product
from weakref import WeakKeyDictionary

import pygame

from pathkit.draw.arguments import require
from pathkit.draw.camera import Camera
from pathkit.draw.map_renderer import MapRenderer
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Numbers
from pathkit.tiled.level import Level

type Chunk = pygame.Surface | None
"""A square of the map's art, or None if it is all transparent."""

CHUNK_SIDE = 256
CACHED_CHUNKS = 512
LARGEST_CACHED_ZOOM = 4
ZOOMS = 1e-3, 1e3
FARTHEST_PIXEL = 2**30  # A Rect's coordinates are 32-bit integers.

_caches: WeakKeyDictionary[Level, ChunkCache] = WeakKeyDictionary()


def level(
    surface: pygame.Surface, level: Level, *, offset: Numbers = (0, 0), zoom: float = 1
) -> None:
    """Draws a level's visible tile layers, image layers and tile objects.

    It shows the map as it was loaded. Animated tiles show their first frame.

    Args:
        surface: The pygame Surface to draw on.
        level: What `load_tmx` returned.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.

    Raises:
        ArgumentError: `zoom` is not from 0.001 to 1,000.
        ArgumentTypeError: An argument is of the wrong type.
        MapError: One of the map's images is missing or cannot be read.

    >>> import pygame
    >>> from pathkit import draw
    >>> screen = pygame.Surface((320, 180))
    >>> draw.level(screen, load_tmx(bundled_map("village")), offset=(100, 50), zoom=2)
    """
    require("level", level, Level)
    camera = Camera(surface, offset, zoom)
    if not ZOOMS[0] <= camera.zoom <= ZOOMS[1]:
        raise ArgumentError(f"zoom must be from {ZOOMS[0]:g} to {ZOOMS[1]:g}, not {camera.zoom:g}")
    if level not in _caches:
        _caches[level] = ChunkCache(MapRenderer(level.source))
    _caches[level].draw(surface, camera)


class ChunkCache:
    """One level's painted chunks, and scaled copies of those that were last in view."""

    def __init__(self, renderer: MapRenderer) -> None:
        self._extent = renderer.extent
        self._chunk_at = lru_cache(CACHED_CHUNKS)(partial(_painted_chunk, renderer))
        self._zoomed: dict[tuple[int, int, float], Chunk] = {}
        """The last frame's scaled chunks, by (column, row, zoom)."""

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        view = camera.view()
        columns, rows = map(_chunks_over, view[:2], view[2:], *self._extent, strict=False)
        zoomed = {}
        for row, column in product(rows, columns):
            area = pygame.Rect(column * CHUNK_SIDE, row * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE)
            if camera.zoom > LARGEST_CACHED_ZOOM:
                self._draw_part(surface, camera, area)
                continue
            place, key = camera.rect(*area), (column, row, camera.zoom)
            if key in self._zoomed:
                zoomed[key] = self._zoomed[key]
            else:
                zoomed[key] = _resized(self._chunk_at(area.x, area.y), place.size)
            if (chunk := zoomed[key]) is not None:
                surface.blit(chunk, place)
        self._zoomed = zoomed

    def _draw_part(self, surface: pygame.Surface, camera: Camera, area: pygame.Rect) -> None:
        """Scales and draws only what is in view of a chunk, as all of it would be huge."""
        x, y, width, height = camera.view()
        seen = area.clip(math.floor(x), math.floor(y), math.ceil(width) + 1, math.ceil(height) + 1)
        if seen and (chunk := self._chunk_at(area.x, area.y)) is not None:
            part = chunk.subsurface(seen.move(-area.x, -area.y))
            place = camera.rect(*seen)
            surface.blit(pygame.transform.scale(part, place.size), place)


def _chunks_over(start: float, length: float, least: float, most: float) -> range:
    """The chunks along one axis that are both in view and between `least` and `most`."""
    low, high = max(start, least, -FARTHEST_PIXEL), min(start + length, most, FARTHEST_PIXEL)
    if low >= high:
        return range(0)
    return range(math.floor(low / CHUNK_SIDE), math.ceil(high / CHUNK_SIDE))


def _painted_chunk(renderer: MapRenderer, x: int, y: int) -> Chunk:
    """The chunk whose top left is (x, y). An opaque one loses its alpha, to blit faster."""
    chunk = renderer.painted(pygame.Rect(x, y, CHUNK_SIDE, CHUNK_SIDE))
    alphas = pygame.surfarray.array_alpha(chunk)
    if alphas.min() < 255:
        return chunk if alphas.any() else None
    opaque = pygame.Surface(chunk.get_size(), depth=32)
    opaque.blit(chunk, (0, 0))
    return opaque


def _resized(chunk: Chunk, size: tuple[int, int]) -> Chunk:
    if chunk is None or size == chunk.get_size():
        return chunk
    shrinks = 0 < min(size) < CHUNK_SIDE
    return (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(chunk, size)
