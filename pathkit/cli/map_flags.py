"""The flags that say how to read a map, and opening a map by them.

A flag that is not given is left out, so that the library's default applies.
"""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from pathkit import checks
from pathkit.cli.map_files import ARRAY_MEANINGS, read_array_grid, read_text_grid
from pathkit.errors import ArgumentError, MapNotFoundError
from pathkit.files import bundled_maps
from pathkit.grid.grid import Grid
from pathkit.grid.movement import OPEN_SIDES_NEEDED, Wrap
from pathkit.grid.rules import Rules
from pathkit.tiled import load
from pathkit.tiled.level import Level

TILED_SUFFIXES = (".tmx", ".xml", ".tmj", ".json")
MAP_OPTIONS = {*load.OPTIONS, *Rules.__annotations__, "array"}


def add_movement(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("movement", argument_default=SUPPRESS).add_argument
    add("--connectivity", type=int, choices=(4, 6, 8), help="default: 8, or 6 on hexagons")
    add("--corners", type=str.lower, choices=list(OPEN_SIDES_NEEDED), help="default: avoid")
    add("--diagonal-cost", type=float, metavar="COST", help="from 1 to 2; default: sqrt(2)")
    add("--wrap", type=str.lower, choices=get_args(Wrap), help="join the map's opposite edges")


def add_tiled(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("Tiled maps", argument_default=SUPPRESS).add_argument
    add("--blocked", action="append", metavar="LAYER", help="this layer blocks; repeatable")
    add("--walkable", action="append", metavar="LAYER", help="this layer stays open; repeatable")
    add("--floor", action="append", metavar="LAYER", help="all else blocks; repeatable")
    add("--costs", action="append", type=_layer_cost, metavar="LAYER=COST", help="repeatable")
    add("--no-defaults", action="store_false", dest="defaults", help="turn the default rules off")
    add("--subdivide", type=_parts, metavar="N|auto", help="cells to a tile's side; default: 1")


def add_others(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("other maps", argument_default=SUPPRESS).add_argument
    add("--origin", type=_numbers, metavar="X,Y", help="the top left cell; default: 0,0")
    add("--tile-size", type=_numbers, metavar="W[,H]", help="a cell's pixels; default: 1")
    add("--array", type=str.lower, choices=list(ARRAY_MEANINGS), help="what a .npy file holds")


def open_map(arguments: Namespace) -> tuple[Grid, Level | None]:
    file = map_file(arguments.map)
    options = given(arguments, MAP_OPTIONS)
    suffix = file.suffix.lower()
    if suffix in TILED_SUFFIXES:
        _refuse_others(options, load.OPTIONS, file)
        level = load.load_tmx(file, **tiled_options(arguments))
        return level.grid, level
    meaning = options.pop("array", None) if suffix == ".npy" else None
    _refuse_others(options, Rules.__annotations__, file)
    if suffix == ".npy":
        return read_array_grid(file, meaning, **options), None
    return read_text_grid(file, **options), None


def tiled_options(arguments: Namespace) -> dict[str, Any]:
    options = given(arguments, load.OPTIONS)
    return options | {"costs": dict(options.get("costs", ()))}


def map_file(name: str) -> Path:
    file, bundled = Path(name), bundled_maps()
    if not file.is_file() and name.lower() in bundled:
        return bundled[name.lower()]
    if not file.exists():
        raise MapNotFoundError(
            f"{name}: no such file; the bundled maps are {checks.listing(bundled)}"
        )
    return file


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names if name in arguments}


def _refuse_others(options: Iterable[str], allowed: Iterable[str], file: Path) -> None:
    for name in sorted(set(options) - set(allowed)):
        flag = "no-defaults" if name == "defaults" else name.replace("_", "-")
        raise ArgumentError(f"--{flag} does not apply to a map such as {file.name}")


def _numbers(text: str) -> float | tuple[float, ...]:
    try:
        values = tuple(map(float, text.split(",")))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not numbers separated by a comma") from None
    return values[0] if len(values) == 1 else values


def _layer_cost(text: str) -> tuple[str, float]:
    layer, _, cost = text.rpartition("=")
    try:
        return layer, float(cost)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not of the form Mud=2.5") from None


def _parts(text: str) -> int | str:
    try:
        return "auto" if text.lower() == "auto" else int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a whole number nor auto") from None
