"""Rasterizes walls that are given in pixels: rectangles, sprites and masks."""

import math
import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import MAX_PIXEL, ROUNDING, Geometry
from pathkit.grid.rects import checked_rect
from pathkit.grid.rules import Rules, checked_rules

HITBOX_NAME = re.compile(r"hit_?(box|rect)|colli(de|sion)_?(box|rect)|collider|^feet$", re.I)


def walls_of_rects(rects: Any, size: object, rules: Rules) -> NDArray[np.bool_]:
    """The walls of `Grid.from_rects`, by [y, x]."""
    geometry = _geometry_over(checks.numbers("size", size, ("width", "height")), rules)
    things = _things_in(rects)
    spans = _spans(geometry, [_rect_of(thing) for thing in things])
    if "origin" not in rules:  # With one, the grid may be a window on a larger world.
        _check_size(geometry, spans, size)
    walls = _painted(geometry, spans)
    for name in _hitbox_names(things):
        hitboxes = [
            box if _is_rect(box := getattr(thing, name, None)) else _rect_of(thing)
            for thing in things
        ]
        if not np.array_equal(walls, _painted(geometry, _spans(geometry, hitboxes))):
            raise ArgumentError(
                f"the sprites' .rect and .{name} block different cells; pass the one that the "
                f"game collides with, as in [sprite.{name} for sprite in sprites]"
            )
    return walls


def walls_of_mask(mask: Any, rules: Rules) -> NDArray[np.bool_]:
    """The walls of `Grid.from_mask`, by [y, x]."""
    if checks.pygame_class(mask) != "Mask":
        raise ArgumentTypeError(
            f"mask must be a pygame Mask, not {checks.show(mask)}; pygame.mask.from_surface and "
            "from_threshold make one of an image, and Grid.from_occupancy reads an array"
        )
    width, height = mask.get_size()
    geometry = _geometry_over([width, height], rules)
    # A Mask's buffer is machine words by [x // bits, y], with the leftmost pixel in the low bit.
    words = np.asarray(memoryview(mask)).T
    words = _any_in_tiles(words, geometry.tile_size[1], geometry.height)
    packed = np.ascontiguousarray(words, words.dtype.newbyteorder("<")).view(np.uint8)
    pixels = np.unpackbits(packed, axis=1, count=width, bitorder="little").view(np.bool_)
    walls = _any_in_tiles(pixels.T, geometry.tile_size[0], geometry.width).T
    if walls.all() and mask.count() == width * height:
        raise ArgumentError(
            "every pixel of the mask is set, as from_surface sets them for an image with no "
            "transparency; pygame.mask.from_threshold(image, wall_color, (1, 1, 1)) picks a colour"
        )
    return np.ascontiguousarray(walls)


def _geometry_over(size: list[float], rules: Rules) -> Geometry:
    """The geometry of a grid that covers a size in pixels. Its last cells may stick out."""
    cell, _ = checked_rules(1, 1, rules)
    if cell.layout.orientation != "orthogonal":
        raise ArgumentError(
            f"a size in pixels does not say how many cells a {cell.layout.orientation} grid has; "
            "make Grid(columns, rows, ...), and call grid.block(grid.cells_in(rect)) for each wall"
        )
    if not all(0 < pixels <= MAX_PIXEL for pixels in size):
        raise ArgumentError(f"the size in pixels must be positive, not {size[0]:g} x {size[1]:g}")
    columns, rows = (math.ceil(size[axis] / cell.tile_size[axis] - ROUNDING) for axis in (0, 1))
    return checked_rules(columns, rows, rules)[0]


def _any_in_tiles(rows: NDArray[Any], tile: float, count: int) -> NDArray[Any]:
    """Merges rows of pixels into `count` rows of cells, each `tile` high, by bitwise or."""
    if tile == 1:
        return rows
    edges = np.arange(count + 1) * tile
    firsts = np.floor(edges[:-1] + ROUNDING).astype(np.intp).clip(max=len(rows) - 1)
    merged: NDArray[Any] = np.bitwise_or.reduceat(rows, firsts)
    if not tile.is_integer():  # A pixel that straddles an edge belongs to both cells.
        merged |= rows[np.ceil(edges[1:] - ROUNDING).astype(np.intp).clip(max=len(rows)) - 1]
    return merged


def _things_in(rects: Any) -> list[Any]:
    """The caller's rects or sprites as a list. One by itself is accepted too."""
    if hasattr(rects, "colliderect") or (hasattr(rects, "rect") and not hasattr(rects, "sprites")):
        return [rects]
    checks.not_an_image("rects", rects)
    if not checks.is_iterable(rects) or isinstance(rects, Mapping | str):
        raise ArgumentTypeError(
            f"rects must be a list of rects or sprites, or a Group, not {checks.show(rects)}"
        )
    return list(checks.plain_array("rects", rects) if isinstance(rects, np.ndarray) else rects)


def _rect_of(thing: Any) -> Any:
    """A sprite's rect, or the thing itself if it has none."""
    rect = getattr(thing, "rect", thing)
    # A Tiled object's rect is a tuple, and leaves out the object's rotation.
    if rect is not thing and type(rect) is tuple and getattr(thing, "rotation", None):
        raise ArgumentError(f"{checks.show(thing)} is rotated; load_tmx(walls=...) reads its shape")
    return rect


def _hitbox_names(things: list[Any]) -> list[str]:
    """The names of the sprites' attributes that seem to hold a separate rect for collisions."""
    sprites = [thing for thing in things if hasattr(thing, "rect")]
    names = set(chain.from_iterable(getattr(sprite, "__dict__", ()) for sprite in sprites))
    names.update(*map(dir, set(map(type, sprites))))
    likely = sorted(filter(HITBOX_NAME.search, names))
    return [name for name in likely if any(_is_rect(getattr(s, name, None)) for s in sprites)]


def _is_rect(value: object) -> bool:
    return hasattr(value, "colliderect") or (isinstance(value, tuple | list) and len(value) == 4)


def _spans(geometry: Geometry, rects: list[Any]) -> NDArray[np.float64]:
    """The cells under each rect that has some area, as rows of (left, top, right, bottom).

    They are columns and rows of the grid's arrays, with right and bottom excluded. Unlike
    `Geometry.overlap`, this takes all the rects at once, and does not clip them to the grid.
    """
    fields = chain.from_iterable([checked_rect("each wall", rect) for rect in rects])
    boxes = np.fromiter(fields, np.float64).reshape(-1, 4).clip(-MAX_PIXEL, MAX_PIXEL)
    boxes = boxes[boxes[:, 2:].all(axis=1)]
    starts = boxes[:, :2] - (geometry.layout.offset or (0, 0))
    ends = starts + boxes[:, 2:]
    firsts = np.floor(np.minimum(starts, ends) / geometry.tile_size + ROUNDING)
    stops = np.ceil(np.maximum(starts, ends) / geometry.tile_size - ROUNDING)
    return np.hstack([firsts - geometry.origin, stops - geometry.origin])


def _check_size(geometry: Geometry, spans: NDArray[np.float64], size: object) -> None:
    """Raises if most rects lie beyond the map: `size` is then likely in cells, or the screen's."""
    beyond = int((spans[:, :2] > (geometry.width, geometry.height)).any(axis=1).sum())
    if 2 * beyond > len(spans):
        raise ArgumentError(
            f"{beyond:,} of the {len(spans):,} rects lie beyond the size {checks.show(size)}, "
            "which is the whole map's, in pixels; for a part of a map, give origin= too"
        )


def _painted(geometry: Geometry, spans: NDArray[np.float64]) -> NDArray[np.bool_]:
    """An array of walls, by [y, x], that is true within each span."""
    walls = np.zeros((geometry.height, geometry.width), np.bool_)
    spans = spans.clip(0, (geometry.width, geometry.height) * 2)
    for left, top, right, bottom in zip(*spans.T.astype(np.intp).tolist(), strict=True):
        walls[top:bottom, left:right] = True
    return walls
