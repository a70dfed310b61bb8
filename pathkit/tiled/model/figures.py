"""Tiled's shapes as three kinds of figure, and the transforms that place them."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from pathkit.grid.geometry import Point

type Affine = tuple[Any, ...]
"""Six numbers, or arrays: where a step in x leads, where one in y leads, and where (0, 0) goes."""
type Box = tuple[float, float, float, float]
type Shape = Literal[
    "rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text", "tile object"
]

IDENTITY: Affine = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
POLYGON, POLYLINE, ELLIPSE = range(3)


def applied(transform: Affine, x: Any, y: Any) -> tuple[Any, Any]:
    a, b, c, d, e, f = transform
    return a * x + c * y + e, b * x + d * y + f


def then(first: Affine, second: Affine) -> Affine:
    a, b, c, d, _, _ = second
    p, q, r, s, x, y = first
    return a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, *applied(second, x, y)


def moving(x: float, y: float) -> Affine:
    return 1.0, 0.0, 0.0, 1.0, x, y


def turning(degrees: Any, x: Any, y: Any) -> Affine:
    """Clockwise about (0, 0), which then moves to (x, y)."""
    kit: Any = np if isinstance(degrees, np.ndarray) else math
    cos, sin = kit.cos(kit.radians(degrees)), kit.sin(kit.radians(degrees))
    return cos, sin, -sin, cos, x, y


def standing(plane: Affine, position: tuple[Any, Any], degrees: Any) -> Affine:
    """Places an object's own coordinates: Tiled projects them first, and rotates on screen."""
    return then((*plane[:4], 0.0, 0.0), turning(degrees, *position))


def isometric_plane(tile_width: float, tile_height: float, top_x: float) -> Affine:
    """Objects on an isometric map count a tile's height to each tile, along both axes."""
    slope = tile_width / tile_height / 2
    return slope, 0.5, -slope, 0.5, top_x, 0.0


def bounds(points: Sequence[float]) -> Box:
    xs, ys = points[::2] or (0.0,), points[1::2] or (0.0,)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def corners(x: float, y: float, width: float, height: float) -> tuple[float, ...]:
    return x, y, x + width, y, x + width, y + height, x, y + height


class Figure(NamedTuple):
    kind: int
    points: Sequence[float]
    """x and y by turns. An ellipse has three: its centre, and the ends of two half axes."""
    transform: Affine

    def moved(self, transform: Affine) -> Figure:
        return Figure(self.kind, self.points, then(self.transform, transform))


def figures_of(shape: Shape, size: Point, points: Sequence[float], place: Affine) -> list[Figure]:
    """What a shape covers. Points, text and boxes without area cover nothing."""
    width, height = size
    if shape in ("polygon", "polyline"):
        kind = POLYGON if shape == "polygon" else POLYLINE
        return [Figure(kind, points, place)] if len(points) > 2 else []
    if shape in ("point", "text") or not (width and height):
        return []
    if shape == "ellipse":
        return [_ellipse(width / 2, height / 2, width / 2, height / 2, place)]
    if shape == "capsule":
        return _capsule(*bounds((0.0, 0.0, width, height)), place)
    return [Figure(POLYGON, (0.0, 0.0, width, 0.0, width, height, 0.0, height), place)]


def _ellipse(x: float, y: float, across: float, down: float, place: Affine) -> Figure:
    return Figure(ELLIPSE, (x, y, x + across, y, x, y + down), place)


def _capsule(x: float, y: float, width: float, height: float, place: Affine) -> list[Figure]:
    radius = min(width, height) / 2
    dx, dy = (radius, 0.0) if width > height else (0.0, radius)
    return [
        _ellipse(x + radius, y + radius, radius, radius, place),
        _ellipse(x + width - radius, y + height - radius, radius, radius, place),
        Figure(POLYGON, corners(x + dx, y + dy, width - 2 * dx, height - 2 * dy), place),
    ]
