"""`load_tmx`: read the file, classify its items, resolve conflicts, and build the grid."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Unpack

from pathkit import checks
from pathkit.errors import ArgumentTypeError
from pathkit.files import blaming
from pathkit.grid.movement import MovementRules
from pathkit.tiled.build import build_level
from pathkit.tiled.inference.conflicts import WallResolver
from pathkit.tiled.inference.diagnosis import WallDiagnosis
from pathkit.tiled.level import Level
from pathkit.tiled.read.tmx import read_tmx
from pathkit.tiled.rules.classify import ClassifiedMap
from pathkit.tiled.rules.selection import Selection
from pathkit.tiled.rules.selectors import Selector, Selectors
from pathkit.tiled.subdivision import auto_subdivide, checked_subdivide
lazy from pathkit.tiled.pytmx.from_pytmx import from_pytmx

SELECTING_OPTIONS = ("walls", "blocked", "walkable", "costs", "floor", "defaults")
OPTIONS = (*SELECTING_OPTIONS, "subdivide", *MovementRules.__annotations__)


def load_tmx(
    source: str | os.PathLike[str] | Any,
    *,
    walls: Selectors | None = None,
    blocked: Selectors = (),
    walkable: Selectors = (),
    costs: Mapping[Selector, float] | None = None,
    floor: Selectors | None = None,
    defaults: bool = True,
    subdivide: int | Literal["auto"] = "auto",
    **rules: Unpack[MovementRules],
) -> Level:
    """Reads a Tiled map, from its XML or JSON file or from a `pytmx.TiledMap`.

    It needs neither the map's images nor pygame. By default, walls are found from the usual names
    and properties, such as a layer "Collisions" or a true `solid`.

    Several options take selectors, one or a list. A selector is the name of a layer or group; or
    part of one, as "Things:rock" is its items of that name or class; or a function that takes a
    `MapItem` and returns whether it is selected.

    Args:
        source: The path of a .tmx, .tmj or .json map, or a `pytmx.TiledMap` that was loaded from a
            file. A TiledMap's tiles and objects count as they are now.
        walls: Selects all the walls, in place of the default rules for them. Costs, doors and
            portals are still read. An empty list says that there are none.
        blocked: Selects walls, besides those that the default rules find.
        walkable: Selects cells that stay open whatever else is there, such as bridges.
        costs: Maps selectors to the cost of entering a cell, in place of the `cost` properties of
            what they select. Plain ground costs 1, and inf blocks. The topmost layer wins.
        floor: Makes a wall of every cell that it does not select.
        defaults: Whether names, classes and properties have their usual meanings, such as a layer
            "Walls", a class "door" or a property "cost".
        subdivide: The number of cells to each side of a tile. "auto" takes 1, or up to 4 where
            walls lie off the tile grid. It must be 1 or "auto" on a hexagonal map.
        **rules: `connectivity`, `corners`, `diagonal_cost` and `wrap`, as for `Grid`.

    Returns:
        The `Level`, with its grid, objects and doors, and a report of which rule matched what.

    Raises:
        UnclearWallsError: The walls would be a guess. The message gives the call to paste.
        MapError: A file is missing, damaged or past a limit. The message names the cause.
        ArgumentError: A selector names a layer or tag that the map lacks, or an option has a bad
            value.
        ArgumentTypeError: An option is unknown, or an argument has the wrong type.

    >>> level = load_tmx(bundled_map("village"))
    >>> find_path(level.grid, level.find("hero").cell, level.find("farm").cell).found
    True
    >>> swimmer = load_tmx(bundled_map("village"), walkable="Water", costs={"Water": 3})
    >>> level.grid.walkable((16, 4)), float(swimmer.grid.costs[4, 16])
    (False, 3.0)
    """
    checks.known_options(rules, OPTIONS)
    values = walls, blocked, walkable, costs, floor, defaults, subdivide
    options: dict[str, Any] = dict(zip(OPTIONS, values, strict=False), **rules)
    level, diagnosis = read_level(source, **options)
    if diagnosis.doubts:
        usual = load_tmx.__kwdefaults__ or {}
        given = {k: v for k, v in options.items() if k not in usual or v is not usual[k]}
        if _is_pytmx_map(source):
            raise diagnosis.error(str(level.source.path), "tmx", given)
        raise diagnosis.error(os.fspath(source), repr(os.fspath(source)), given)
    return level


def read_level(
    source: Any, subdivide: object = "auto", **options: Any
) -> tuple[Level, WallDiagnosis]:
    """Like `load_tmx`, but returns the diagnosis and never raises `UnclearWallsError`."""
    if _is_pytmx_map(source):
        tmx, tiled = source, from_pytmx(source)
    elif isinstance(source, str | os.PathLike):
        tmx, tiled = None, read_tmx(Path(source))
    else:
        raise ArgumentTypeError(
            f"source must be a file's path or a pytmx.TiledMap, not {checks.show(source)}"
        )
    is_auto = isinstance(subdivide, str) and subdivide == "auto"
    factor = None if is_auto else checked_subdivide(subdivide, tiled.geometry)
    # A selector may read `item.cell`. With "auto" no size is chosen yet, so it sees whole tiles.
    tiled.geometry.cells = tiled.geometry.subdivided(factor or 1)
    selection = Selection(tiled, **{k: options.pop(k) for k in SELECTING_OPTIONS if k in options})
    rules: Any = options
    with blaming(str(source if tmx is None else tiled.path)):
        classified = ClassifiedMap(tiled, selection, tiled.layers)
        resolver = WallResolver(classified)
        level = build_level(classified, factor or auto_subdivide(classified), rules, tmx)
        return level, WallDiagnosis(classified, resolver, level.grid)


def _is_pytmx_map(source: object) -> bool:
    """Avoids importing pytmx: if it is not imported yet, nothing can be a TiledMap."""
    return "pytmx" in sys.modules and isinstance(source, sys.modules["pytmx"].TiledMap)
