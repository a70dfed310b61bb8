"""Tiled's shapes as three kinds of figure, and the transforms that place them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import Affine, compose

type Box = tuple[float, float, float, float]
type Shape = Literal[
    "rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text", "tile object"
]

POLYGON, POLYLINE, ELLIPSE = range(3)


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

    def transformed(self, transform: Affine) -> Figure:
        return Figure(self.kind, self.points, compose(self.transform, transform))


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
