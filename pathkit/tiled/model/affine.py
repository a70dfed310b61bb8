"""2D affine transforms, which work alike on single points and on NumPy arrays of them."""

import math
from typing import Any

import numpy as np

type Affine = tuple[Any, ...]
"""(a, b, c, d, e, f) as in SVG: (x, y) maps to (a*x + c*y + e, b*x + d*y + f).

Each of the six is a number, or an array that holds that coefficient of many transforms.
"""

IDENTITY: Affine = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0


def transform_point(transform: Affine, x: Any, y: Any) -> tuple[Any, Any]:
    a, b, c, d, e, f = transform
    return a * x + c * y + e, b * x + d * y + f


def compose(first: Affine, second: Affine) -> Affine:
    """The transform that applies `first` and then `second`."""
    a, b, c, d, _, _ = second
    p, q, r, s, x, y = first
    origin = transform_point(second, x, y)
    return a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, *origin


def translation(x: float, y: float) -> Affine:
    return 1.0, 0.0, 0.0, 1.0, x, y


def rigid_motion(degrees: Any, x: Any, y: Any) -> Affine:
    """Rotates clockwise on screen about (0, 0), and then translates by (x, y)."""
    library: Any = np if isinstance(degrees, np.ndarray) else math
    cos, sin = library.cos(library.radians(degrees)), library.sin(library.radians(degrees))
    return cos, sin, -sin, cos, x, y


def object_transform(to_pixels: Affine, position: tuple[Any, Any], degrees: Any) -> Affine:
    """From an object's local coordinates to the map's pixels, in the order that Tiled uses.

    It projects by the linear part of `to_pixels`, rotates on screen, and translates to `position`,
    which is in pixels already.
    """
    return compose((*to_pixels[:4], 0.0, 0.0), rigid_motion(degrees, *position))


def isometric_projection(tile_width: float, tile_height: float, top_x: float) -> Affine:
    """From the saved coordinates of an isometric map's objects to pixels.

    In the saved coordinates, a tile is `tile_height` long on both axes. `top_x` is the pixel x of
    the map's top corner.
    """
    slope = tile_width / tile_height / 2
    return slope, 0.5, -slope, 0.5, top_x, 0.0
