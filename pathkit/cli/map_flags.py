"""The flags that say how to read a map, and opening a map by them.

A flag that is not given is left out, so that the library's default applies.
"""

import re
import shlex
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, get_args

from pathkit import checks
from pathkit.cli.map_files import ARRAY_MEANINGS, read_array_grid, read_csv_grid, read_text_grid
from pathkit.errors import ArgumentError, MapNotFoundError
from pathkit.files import bundled_maps
from pathkit.grid.grid import Grid
from pathkit.grid.movement import OPEN_SIDES_NEEDED, Wrap
from pathkit.grid.rules import Rules
from pathkit.tiled import load
from pathkit.tiled.level import Level
from pathkit.tiled.read.documents import PROJECT_SUFFIX, WORLD_SUFFIX

TILED_SUFFIXES = (".tmx", ".xml", ".tmj", ".json", WORLD_SUFFIX, PROJECT_SUFFIX)
MAP_OPTIONS = {*load.OPTIONS, *Rules.__annotations__, "array"}


def add_map(parser: ArgumentParser) -> None:
    kinds = "a Tiled, .csv, .map, .npy or text file"
    parser.add_argument("map", metavar="MAP", help=f"{kinds}, or: {', '.join(bundled_maps())}")


def add_movement(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("movement", argument_default=SUPPRESS).add_argument
    add("--connectivity", type=int, choices=(4, 6, 8), help="default: 8, or 6 on hexagons")
    add("--corners", type=str.lower, choices=list(OPEN_SIDES_NEEDED), help="default: avoid")
    add("--diagonal-cost", type=float, metavar="COST", help="from 1 to 2; default: sqrt(2)")
    add(
        "--wrap",
        type=str.lower,
        choices=get_args(Wrap.__value__),
        help="join the map's opposite edges",
    )


def add_tiled(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Tiled maps", argument_default=SUPPRESS)
    add = group.add_mutually_exclusive_group().add_argument
    add("--walls", action="append", metavar="LAYER", help="only this layer blocks; repeatable")
    add("--no-walls", action="store_const", const=[], dest="walls", help="no layer blocks")
    add = group.add_argument
    add("--blocked", action="append", metavar="LAYER", help="this blocks as well; repeatable")
    add("--walkable", action="append", metavar="LAYER", help="this layer stays open; repeatable")
    add("--floor", action="append", metavar="LAYER", help="all else blocks; repeatable")
    add("--costs", action="append", type=_layer_cost, metavar="LAYER=COST", help="repeatable")
    add("--no-defaults", action="store_false", dest="defaults", help="turn the default rules off")
    add("--subdivide", type=_parts, metavar="N|auto", help="cells to a tile side; default: auto")


def add_others(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("other maps", argument_default=SUPPRESS).add_argument
    add("--origin", type=_numbers, metavar="X,Y", help="the top left cell; default: 0,0")
    add("--tile-size", type=_numbers, metavar="W[,H]", help="a cell's pixels; default: 1")
    add("--array", type=str.lower, choices=list(ARRAY_MEANINGS), help="what a .npy file holds")


def open_map(arguments: Namespace) -> tuple[Grid, Level | None]:
    file = map_file(arguments.map)
    if is_tiled(file):
        level = load.load_tmx(file, **tiled_options(arguments, file))
        return level.grid, level
    return open_grid(arguments, file), None


def is_tiled(file: Path) -> bool:
    return file.suffix.lower() in TILED_SUFFIXES


def open_grid(arguments: Namespace, file: Path) -> Grid:
    """For a map that is not Tiled's."""
    options, suffix = given(arguments, MAP_OPTIONS), file.suffix.lower()
    meaning = options.pop("array", None) if suffix == ".npy" else None
    _refuse_others(options, Rules.__annotations__, file)
    if suffix == ".npy":
        return read_array_grid(file, meaning, **options)
    return (read_csv_grid if suffix == ".csv" else read_text_grid)(file, **options)


def tiled_options(arguments: Namespace, file: Path) -> dict[str, Any]:
    options = given(arguments, MAP_OPTIONS)
    _refuse_others(options, load.OPTIONS, file)
    return options | ({"costs": dict(options["costs"])} if "costs" in options else {})


def as_flags(walls: Sequence[str]) -> str:
    """`walls=` as it is typed in a shell."""
    flags = (f"--walls{'=' if each.startswith('-') else ' '}{_quoted(each)}" for each in walls)
    return " ".join(flags) or "--no-walls"


def _quoted(text: str) -> str:
    if re.fullmatch(r"[\w:=.-]+", text):
        return text
    # Double quotes work on Windows too, but leave some characters their meaning in other shells.
    return f'"{text}"' if re.fullmatch(r"[\w:=.#() -]*", text) else shlex.quote(text)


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
