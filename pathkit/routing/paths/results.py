"""Makes the `GridPath` that a query returns."""

import math
from array import array
from typing import Any

import cython

from pathkit.routing.paths.grid_path import GridPath, IrregularPath
from pathkit.routing.paths.reconstruct import PathBuffer
from pathkit.search.path import Status

NO_CELLS = cython.declare(object, array("i"))
ENDLESS = cython.declare(object, math.inf)
PLAIN_PATH = cython.declare(object, GridPath)
NEW_OBJECT = cython.declare(object, object.__new__)


def path_of(
    buffer: PathBuffer, cost: float, status: Status, expanded: cython.longlong, bound: float
) -> GridPath:
    """The path in a buffer. This rewrites the buffer, so it can be called only once."""
    if buffer.is_plain:
        return plain_path(buffer.export(), cost, status, expanded, bound)
    leaps = buffer.leaps()  # It must come first, as `export` rewrites the buffer.
    path = IrregularPath(buffer.export(), cost, status, expanded, bound)
    path._leaps, path._stagger = leaps, buffer.lattice.stagger
    return path


def no_path(status: Status, expanded: cython.longlong = 0) -> GridPath:
    """The empty path of a query that found no route."""
    return plain_path(NO_CELLS, ENDLESS, status, expanded, ENDLESS)


def plain_path(cells: Any, cost: Any, status: Any, expanded: Any, bound: Any) -> GridPath:
    """As `GridPath(...)`, but without running `__init__`, which outlasts a short search."""
    path: GridPath = NEW_OBJECT(PLAIN_PATH)  # type: ignore[operator]
    path._nodes, path._cost, path._status = cells, cost, status
    path._expanded, path._bound = expanded, bound
    return path
