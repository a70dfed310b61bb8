"""Fast grid pathfinding for pygame, with Tiled maps built in."""

import warnings
from importlib.util import find_spec as _find_spec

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
from pathkit.grid.geometry import Cell, Point
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Link, Obstacle
from pathkit.grid.layout import Layout
from pathkit.grid.where import Where
from pathkit.routing.api.area import Area, reachable
from pathkit.routing.api.connectivity import connected, would_block
from pathkit.routing.api.find import find_nearest, find_path
from pathkit.routing.api.flow_field import FlowField, flow_field
from pathkit.routing.api.search import Search
from pathkit.routing.api.sight import line_of_sight
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.path import Path, Status

# These are slow to import, or need pygame, so each is imported on first use.
lazy from pathkit import draw as draw
lazy from pathkit import graph as graph
lazy from pathkit import puzzle as puzzle
lazy from pathkit.agents.agent import Agent
lazy from pathkit.agents.crowd import Crowd
lazy from pathkit.files import bundled_map
lazy from pathkit.routing.api.batch import find_paths
lazy from pathkit.routing.api.prepare import prepare
lazy from pathkit.routing.api.smooth import smooth
lazy from pathkit.tiled.doors import Door
lazy from pathkit.tiled.level import Level
lazy from pathkit.tiled.load import load_tmx
lazy from pathkit.tiled.model.items import MapItem, MapObject

__version__ = "0.1.0"

__all__ = [
    "COMPILED",
    "Agent",
    "Area",
    "ArgumentError",
    "ArgumentTypeError",
    "Cell",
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
    "Point",
    "Search",
    "Status",
    "UnclearWallsError",
    "Where",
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


def __dir__() -> list[str]:
    """Omits `draw` if pygame is missing, since `help` and editors read every name listed."""
    return [name for name in globals() if name != "draw" or _find_spec("pygame")]


if not COMPILED:
    warnings.warn(
        "pathkit is running uncompiled: the results are the same, but about 100 times slower. "
        "Install a C compiler and Python's headers, then install pathkit again from its source "
        "with pip's --force-reinstall --no-cache-dir.",
        RuntimeWarning,
        stacklevel=2,
    )
