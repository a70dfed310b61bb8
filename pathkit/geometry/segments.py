"""Points and line segments. Compiled code must call these through the module's name."""

import cython
from cython.cimports.libc.math import sqrt


def length(dx: cython.double, dy: cython.double) -> cython.double:
    result: cython.double = sqrt(dx * dx + dy * dy)
    return result


def share_along(
    x: cython.double,
    y: cython.double,
    x0: cython.double,
    y0: cython.double,
    x1: cython.double,
    y1: cython.double,
) -> cython.double:
    """Where a segment comes nearest to a point, from 0 at its start to 1 at its end."""
    squared: cython.double = (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)
    along: cython.double = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
    return 0.0 if along <= 0 else 1.0 if along >= squared else along / squared


def squared_gap(
    x: cython.double,
    y: cython.double,
    x0: cython.double,
    y0: cython.double,
    x1: cython.double,
    y1: cython.double,
) -> cython.double:
    share: cython.double = share_along(x, y, x0, y0, x1, y1)
    dx: cython.double = x0 + share * (x1 - x0) - x
    dy: cython.double = y0 + share * (y1 - y0) - y
    return dx * dx + dy * dy
