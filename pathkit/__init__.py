"""Fast grid pathfinding for pygame, with Tiled maps built in."""

import warnings

from pathkit.compiled import COMPILED
from pathkit.errors import (
    ArgumentError,
    ArgumentTypeError,
    MapError,
    MapNotFoundError,
    MissingDependencyError,
    NoWallsWarning,
    OutOfBoundsError,
    PathkitError,
)
from pathkit.files import bundled_map
from pathkit.grid.grid import Grid
from pathkit.routing.find import Search, find_path
from pathkit.routing.grid_path import GridPath
from pathkit.search.path import Path, Status
from pathkit.tiled.level import Level
from pathkit.tiled.load import load_tmx
from pathkit.tiled.model import MapItem, MapObject

__all__ = [
    "COMPILED",
    "ArgumentError",
    "ArgumentTypeError",
    "Grid",
    "GridPath",
    "Level",
    "MapError",
    "MapItem",
    "MapNotFoundError",
    "MapObject",
    "MissingDependencyError",
    "NoWallsWarning",
    "OutOfBoundsError",
    "Path",
    "PathkitError",
    "Search",
    "Status",
    "bundled_map",
    "find_path",
    "load_tmx",
]

if not COMPILED:
    warnings.warn(
        "pathkit is running uncompiled: the results are the same, but about 100 times slower. "
        "Install a C compiler and Python's headers, then reinstall pygame-pathkit.",
        RuntimeWarning,
        stacklevel=2,
    )
