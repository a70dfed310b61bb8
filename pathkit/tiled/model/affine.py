"""2D affine transforms, which work alike on single points and on NumPy arrays of them."""

import math
from typing import Any

import numpy as np

type Affine = tuple[Any, ...]

IDENTITY: Affine = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0


def transform_point(transform: Affine, x: Any, y: Any) -> tuple[Any, Any]:
    a, b, c, d, e, f = transform
    return a * x + c * y + e, b * x + d * y + f


def compose(first: Affine, second: Affine) -> Affine:
    a, b, c, d, _, _ = second
    p, q, r, s, x, y = first
    origin = transform_point(second, x, y)
    return a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, *origin


def translation(x: float, y: float) -> Affine:
    return 1.0, 0.0, 0.0, 1.0, x, y


def rigid_motion(degrees: Any, x: Any, y: Any) -> Affine:
    """Clockwise about (0, 0), which then moves to (x, y)."""
    library: Any = np if isinstance(degrees, np.ndarray) else math
    cos, sin = library.cos(library.radians(degrees)), library.sin(library.radians(degrees))
    return cos, sin, -sin, cos, x, y


def object_transform(to_pixels: Affine, position: tuple[Any, Any], degrees: Any) -> Affine:
    """Places an object's own coordinates: Tiled projects them first, and rotates on screen."""
    return compose((*to_pixels[:4], 0.0, 0.0), rigid_motion(degrees, *position))


def isometric_projection(tile_width: float, tile_height: float, top_x: float) -> Affine:
    """Objects on an isometric map count a tile's height to each tile, along both axes."""
    slope = tile_width / tile_height / 2
    return slope, 0.5, -slope, 0.5, top_x, 0.0
