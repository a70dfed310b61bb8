"""Fast grid pathfinding for pygame, with Tiled maps built in."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING

from pathkit.compiled import COMPILED
from pathkit.errors import (
    ArgumentError,
    ArgumentTypeError,
    MapError,
    MapNotFoundError,
    MissingDependencyError,
    OutOfBoundsError,
    PathkitError,
    UnclearWallsError,
)
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Link, Obstacle
from pathkit.grid.layout import Layout
from pathkit.routing.area import Area, reachable
from pathkit.routing.field import FlowField, flow_field
from pathkit.routing.find import find_nearest, find_path
from pathkit.routing.grid_path import GridPath
from pathkit.routing.questions import connected, line_of_sight, would_block
from pathkit.routing.sliced import Search
from pathkit.search.path import Path, Status

__version__ = "0.1.0"

# These take a while to import, so that waits until they are used.
_LAZY = {
    "Agent": "pathkit.agents.agent",
    "Crowd": "pathkit.agents.crowd",
    "bundled_map": "pathkit.files",
    "find_paths": "pathkit.routing.batch",
    "prepare": "pathkit.routing.preparing",
    "smooth": "pathkit.routing.smoothing",
    "Door": "pathkit.tiled.doors",
    "Level": "pathkit.tiled.level",
    "load_tmx": "pathkit.tiled.load",
    "MapItem": "pathkit.tiled.model",
    "MapObject": "pathkit.tiled.model",
}

if TYPE_CHECKING:
    from pathkit.agents.agent import Agent
    from pathkit.agents.crowd import Crowd
    from pathkit.files import bundled_map
    from pathkit.routing.batch import find_paths
    from pathkit.routing.preparing import prepare
    from pathkit.routing.smoothing import smooth
    from pathkit.tiled.doors import Door
    from pathkit.tiled.level import Level
    from pathkit.tiled.load import load_tmx
    from pathkit.tiled.model import MapItem, MapObject
else:

    def __getattr__(name):
        if name in ("draw", "graph", "puzzle"):
            return import_module(f"pathkit.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'pathkit' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_LAZY[name]), name)
        return value

    def __dir__():
        return sorted({*globals(), *_LAZY})


__all__ = [
    "COMPILED",
    "Agent",
    "Area",
    "ArgumentError",
    "ArgumentTypeError",
    "Crowd",
    "Door",
    "FlowField",
    "Grid",
    "GridPath",
    "Layout",
    "Level",
    "Link",
    "MapError",
    "MapItem",
    "MapNotFoundError",
    "MapObject",
    "MissingDependencyError",
    "Obstacle",
    "OutOfBoundsError",
    "Path",
    "PathkitError",
    "Search",
    "Status",
    "UnclearWallsError",
    "bundled_map",
    "connected",
    "find_nearest",
    "find_path",
    "find_paths",
    "flow_field",
    "line_of_sight",
    "load_tmx",
    "prepare",
    "reachable",
    "smooth",
    "would_block",
]

if not COMPILED:
    warnings.warn(
        "pathkit is running uncompiled: the results are the same, but about 100 times slower. "
        "Install a C compiler and Python's headers, then install pathkit again from its source "
        "with pip's --force-reinstall --no-cache-dir.",
        RuntimeWarning,
        stacklevel=2,
    )
