"""Distances between points and line segments.

Call these as `segments.length(...)`. Importing a C function by name fails in compiled code.
"""

from cython.cimports.libc.math import sqrt


def length(dx: float, dy: float) -> float:
    result: float = sqrt(dx * dx + dy * dy)
    return result


def closest_fraction(x: float, y: float, x0: float, y0: float, x1: float, y1: float) -> float:
    """Where a segment comes nearest to a point, from 0 at its start to 1 at its end."""
    squared: float = (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)
    along: float = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
    return 0.0 if along <= 0 else 1.0 if along >= squared else along / squared


def squared_distance(x: float, y: float, x0: float, y0: float, x1: float, y1: float) -> float:
    """The square of the distance from a point to a segment."""
    fraction: float = closest_fraction(x, y, x0, y0, x1, y1)
    dx: float = x0 + fraction * (x1 - x0) - x
    dy: float = y0 + fraction * (y1 - y0) - y
    return dx * dx + dy * dy
