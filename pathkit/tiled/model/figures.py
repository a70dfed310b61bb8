"""Reduces Tiled's shapes to three geometric primitives: polygons, polylines and ellipses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import Affine, compose

type Box = tuple[float, float, float, float]
"""(x, y, width, height)."""
type Shape = Literal[
    "rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text", "tile object"
]

POLYGON, POLYLINE, ELLIPSE = range(3)


def bounds(points: Sequence[float]) -> Box:
    """The bounding box of points given as x0, y0, x1, y1, ..."""
    xs, ys = points[::2] or (0.0,), points[1::2] or (0.0,)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def corners(x: float, y: float, width: float, height: float) -> tuple[float, ...]:
    """The four corners of a box, as x0, y0, x1, y1, ..."""
    return x, y, x + width, y, x + width, y + height, x, y + height


class Figure(NamedTuple):
    """A POLYGON, POLYLINE or ELLIPSE in local coordinates, and the transform that places it."""

    kind: int
    points: Sequence[float]
    """x0, y0, x1, y1, ... An ellipse has three points: its centre and the ends of two half axes."""
    transform: Affine

    def transformed(self, transform: Affine) -> Figure:
        """The figure with `transform` applied after its own."""
        return Figure(self.kind, self.points, compose(self.transform, transform))


def figures_of(shape: Shape, size: Point, points: Sequence[float], place: Affine) -> list[Figure]:
    """The figures that make up a Tiled shape. Points, text and boxes without area have none."""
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
    """Two circles and the rectangle between them."""
    radius = min(width, height) / 2
    dx, dy = (radius, 0.0) if width > height else (0.0, radius)
    return [
        _ellipse(x + radius, y + radius, radius, radius, place),
        _ellipse(x + width - radius, y + height - radius, radius, radius, place),
        Figure(POLYGON, corners(x + dx, y + dy, width - 2 * dx, height - 2 * dy), place),
    ]
