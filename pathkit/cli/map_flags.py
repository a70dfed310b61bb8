"""The flags that say how to read a map, and functions that open a map as they say.

A flag that is not given is absent from the parsed arguments, so the library's default applies.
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
WRAPS = get_args(Wrap.__value__)
MAP_OPTIONS = {*load.OPTIONS, *Rules.__annotations__, "array"}


def add_map(parser: ArgumentParser) -> None:
    """Adds the positional argument MAP."""
    kinds = "a Tiled, .csv, .map, .npy or text file"
    parser.add_argument("map", metavar="MAP", help=f"{kinds}, or: {', '.join(bundled_maps())}")


def add_options(parser: ArgumentParser) -> None:
    """Adds the flags for movement rules and for every kind of map file."""
    add = parser.add_argument_group("movement", argument_default=SUPPRESS).add_argument
    add("--connectivity", type=int, choices=(4, 6, 8), help="default: 8, or 6 on hexagons")
    add("--corners", type=str.lower, choices=list(OPEN_SIDES_NEEDED), help="default: avoid")
    add("--diagonal-cost", type=float, metavar="COST", help="from 1 to 2; default: sqrt(2)")
    add("--wrap", type=str.lower, choices=WRAPS, help="join the map's opposite edges")
    add_tiled(parser)
    add = parser.add_argument_group("other maps", argument_default=SUPPRESS).add_argument
    add("--origin", type=_numbers, metavar="X,Y", help="the top left cell; default: 0,0")
    add("--tile-size", type=_numbers, metavar="W[,H]", help="a cell's pixels; default: 1")
    add("--array", type=str.lower, choices=list(ARRAY_MEANINGS), help="what a .npy file holds")


def add_tiled(parser: ArgumentParser) -> None:
    """Adds the flags that stand for the options of `load_tmx`."""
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


def open_map(arguments: Namespace) -> tuple[Grid, Level | None]:
    """The grid that the arguments describe, and its level if it is a Tiled map."""
    file = map_file(arguments.map)
    if is_tiled(file):
        level = load.load_tmx(file, **tiled_options(arguments, file))
        return level.grid, level
    return open_grid(arguments, file), None


def is_tiled(file: Path) -> bool:
    return file.suffix.lower() in TILED_SUFFIXES


def open_grid(arguments: Namespace, file: Path) -> Grid:
    """Reads a map that is not a Tiled map, choosing the reader by the file's suffix."""
    options, suffix = given(arguments, MAP_OPTIONS), file.suffix.lower()
    meaning = options.pop("array", None) if suffix == ".npy" else None
    _refuse_others(options, Rules.__annotations__, file)
    if suffix == ".npy":
        return read_array_grid(file, meaning, **options)
    return (read_csv_grid if suffix == ".csv" else read_text_grid)(file, **options)


def tiled_options(arguments: Namespace, file: Path) -> dict[str, Any]:
    """The flags that were given, as keyword arguments for `load_tmx`."""
    options = given(arguments, MAP_OPTIONS)
    _refuse_others(options, load.OPTIONS, file)
    return options | ({"costs": dict(options["costs"])} if "costs" in options else {})


def as_flags(walls: Sequence[str]) -> str:
    """The flags that stand for `walls=walls`, quoted for a shell."""
    flags = (f"--walls{'=' if each.startswith('-') else ' '}{_quoted(each)}" for each in walls)
    return " ".join(flags) or "--no-walls"


def _quoted(text: str) -> str:
    if re.fullmatch(r"[\w:=.-]+", text):
        return text
    # Double quotes work on Windows too, but Unix shells expand $ and the like within them.
    return f'"{text}"' if re.fullmatch(r"[\w:=.#() -]*", text) else shlex.quote(text)


def map_file(name: str) -> Path:
    """The file with this name, or else the bundled map."""
    file, bundled = Path(name), bundled_maps()
    if not file.is_file() and name.lower() in bundled:
        return bundled[name.lower()]
    if not file.exists():
        raise MapNotFoundError(
            f"{name}: no such file; the bundled maps are {checks.listing(bundled)}"
        )
    return file


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """The values of those flags among `names` that were given."""
    return {name: getattr(arguments, name) for name in names if name in arguments}


def _refuse_others(options: Iterable[str], allowed: Iterable[str], file: Path) -> None:
    """Raises if a flag was given that does not apply to this kind of file."""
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
