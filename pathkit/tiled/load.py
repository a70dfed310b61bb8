"""`load_tmx`."""

import os
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Unpack

from pathkit import checks
from pathkit.errors import ArgumentTypeError, NoWallsWarning
from pathkit.files import blaming
from pathkit.grid.movement import MovementRules
from pathkit.tiled.build import build_level
from pathkit.tiled.level import Level
from pathkit.tiled.selection import Selection, Selector, Selectors
from pathkit.tiled.subdivision import auto_parts, checked_parts
from pathkit.tiled.survey import Survey
from pathkit.tiled.tmx import TiledFile, in_layer, read_tmx

OWN_OPTIONS = ("blocked", "walkable", "costs", "floor", "defaults", "subdivide")
OPTIONS = (*OWN_OPTIONS, *MovementRules.__annotations__)


def load_tmx(
    source: str | os.PathLike[str] | Any,
    *,
    blocked: Selectors = (),
    walkable: Selectors = (),
    costs: Mapping[Selector, float] | None = None,
    floor: Selectors | None = None,
    defaults: bool = True,
    subdivide: int | Literal["auto"] = 1,
    **rules: Unpack[MovementRules],
) -> Level:
    """Reads a Tiled map, from its XML or JSON file or from a `pytmx.TiledMap`.

    A selector is the name of a layer or group, or a function of a `MapItem`.

    Args:
        blocked: Selects walls, besides those that the default rules find.
        walkable: Selects cells that stay open whatever else is there, such as bridges.
        costs: Maps selectors to costs, in place of `cost` properties. The topmost wins.
        floor: Makes a wall of every cell that it does not select.
        defaults: Whether names, classes and properties have their usual meanings, such as
            a layer "Walls", a class "door" or a property "cost".
        subdivide: The cells to each side of a tile. "auto" takes up to 4 where walls lie
            off the tile grid.
        rules: `connectivity`, `corners`, `diagonal_cost` and `wrap`, as for `Grid`.

    Raises:
        MapError: The file is damaged or past a limit. The message names the cause.
    """
    checks.known_options(rules, OPTIONS)
    is_held = "pytmx" in sys.modules and isinstance(source, sys.modules["pytmx"].TiledMap)
    tiled = _read(source, is_held)
    name = str(tiled.path if is_held else source)
    stage, is_auto = tiled.stage, isinstance(subdivide, str) and subdivide == "auto"
    parts = 1 if is_auto else checked_parts(subdivide, stage)
    stage.cells = stage.subdivided(parts)
    selection = Selection(tiled.layers, blocked, walkable, costs, floor, defaults)
    survey = Survey(tiled, selection)
    with blaming(name):
        for layer in tiled.layers:
            with blaming(in_layer(layer)):
                survey.add(layer)
        if is_auto:
            parts = auto_parts(survey, stage)
            stage.cells = stage.subdivided(parts)
        tmx = source if is_held else None
        level = build_level(tiled, survey, parts, selection.has_floor, rules, tmx)
    has_chosen = selection.blocked or selection.walkable or selection.has_floor
    if defaults and not has_chosen and not _has_walls(level):
        warnings.warn(
            f"{name}: the default rules found no walls. The layers are "
            f"{checks.listing(selection.layer_names) or 'none'}. Choose walls with "
            "blocked=['a layer'], or pass defaults=False if there are none.",
            NoWallsWarning,
            stacklevel=2,
        )
    return level


def _read(source: Any, is_held: bool) -> TiledFile:
    if is_held:
        from pathkit.tiled.from_pytmx import from_pytmx

        return from_pytmx(source)
    if not isinstance(source, str | os.PathLike):
        raise ArgumentTypeError(
            f"source must be a file's path or a pytmx.TiledMap, not {checks.show(source)}"
        )
    return read_tmx(Path(source))


def _has_walls(level: Level) -> bool:
    return any(match.effect in ("blocked", "cost inf") for match in level.report)
