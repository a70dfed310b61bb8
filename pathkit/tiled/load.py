"""`load_tmx`."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from pathkit import checks
from pathkit.errors import ArgumentTypeError, NoWallsWarning
from pathkit.files import blaming
from pathkit.grid.grid import Grid
from pathkit.grid.movement import MovementRules
from pathkit.tiled.canvas import Canvas
from pathkit.tiled.level import Level
from pathkit.tiled.pytmx_bridge import is_pytmx_map, read_pytmx_map
from pathkit.tiled.selection import Selection, Selector, Selectors
from pathkit.tiled.tmx import read_tmx

OPTIONS = ("blocked", "walkable", "costs", "floor", "defaults", *MovementRules.__annotations__)


def load_tmx(
    source: str | os.PathLike[str] | Any,
    *,
    blocked: Selectors = (),
    walkable: Selectors = (),
    costs: Mapping[Selector, float] | None = None,
    floor: Selectors | None = None,
    defaults: bool = True,
    **rules: Unpack[MovementRules],
) -> Level:
    """Reads a finite orthogonal Tiled map, from its file or from a `pytmx.TiledMap`.

    A selector is the name of a layer or group, or a function of a `MapItem`.

    Args:
        blocked: Selects walls, besides those that the default rules find.
        walkable: Selects cells that stay open whatever else is there, such as bridges.
        costs: Maps selectors to costs, in place of `cost` properties. The topmost wins.
        floor: Makes a wall of every cell that it does not select.
        defaults: Whether the usual names and properties, such as a layer "Walls", block.
        rules: `connectivity`, `corners` and `diagonal_cost`, as for `Grid`.

    Raises:
        MapError: The file is damaged, or something in it that would affect routes is not
            supported. The message names it.
    """
    checks.known_options(rules, OPTIONS)
    tmx = source if is_pytmx_map(source) else None
    if tmx is None and not isinstance(source, str | os.PathLike):
        raise ArgumentTypeError(
            f"source must be a file's path or a pytmx.TiledMap, not {checks.show(source)}"
        )
    tiled = read_tmx(Path(source)) if tmx is None else read_pytmx_map(tmx)
    selection = Selection(tiled.layers, blocked, walkable, costs, floor, defaults)
    canvas = Canvas(tiled, selection)
    for layer in tiled.layers:
        with blaming(f"{tiled.path}: layer {checks.show(layer.name)}"):
            canvas.paint(layer)
    own_costs, walls = canvas.costs_and_walls()
    placement: Any = {"tile_size": tiled.geometry.tile_size}
    grid = Grid._from_arrays(own_costs, walls, rules | placement)
    has_chosen = selection.blocked or selection.walkable or selection.has_floor
    if defaults and not has_chosen and not walls.any():
        warnings.warn(
            f"{tiled.path}: the default rules found no walls. The layers are "
            f"{checks.listing(selection.layer_names) or 'none'}. Choose walls with "
            "blocked=['a layer'], or pass defaults=False if there are none.",
            NoWallsWarning,
            stacklevel=2,
        )
    return Level(tiled, grid, canvas.report(), tmx)
