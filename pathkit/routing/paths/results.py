"""Makes the `GridPath` that a query returns."""

import math
from array import array
from typing import Any

import cython

from pathkit.routing.paths.grid_path import GridPath, OddPath
from pathkit.routing.paths.reconstruct import Trail
from pathkit.search.path import Status

NO_CELLS = cython.declare(object, array("i"))
ENDLESS = cython.declare(object, math.inf)
PLAIN_PATH = cython.declare(object, GridPath)
NEW_OBJECT: Any = object.__new__


def path_of(
    trail: Trail,
    cost: cython.double,
    status: Status,
    expanded: cython.longlong,
    bound: cython.double,
) -> GridPath:
    """This uses the trail up."""
    if trail.is_plain:
        return plain_path(trail.export(), cost, status, expanded, bound)
    leaps, stagger = trail.leaps(), trail.lattice.stagger
    return OddPath(trail.export(), cost, status, expanded, bound, leaps, stagger)


def no_path(status: Status, expanded: cython.longlong = 0) -> GridPath:
    return plain_path(NO_CELLS, ENDLESS, status, expanded, ENDLESS)


def plain_path(cells: Any, cost: Any, status: Any, expanded: Any, bound: Any) -> GridPath:
    """Calling the class would run Python code, which takes longer than a short search."""
    path: GridPath = NEW_OBJECT(PLAIN_PATH)
    path._nodes, path._cost, path._status = cells, cost, status
    path._expanded, path._bound = expanded, bound
    return path
