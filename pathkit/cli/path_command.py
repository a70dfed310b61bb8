"""`pathkit path`: a route across a map file."""

import json
import math
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pathkit import checks
from pathkit.cli.map_files import ARRAY_MEANINGS, read_array_grid, read_text_grid
from pathkit.errors import ArgumentError, MapNotFoundError
from pathkit.files import bundled_maps
from pathkit.grid.geometry import Cell
from pathkit.grid.grid import Grid
from pathkit.grid.movement import OPEN_SIDES_NEEDED
from pathkit.grid.rules import Rules
from pathkit.routing.find import find_path
from pathkit.routing.grid_path import GridPath
from pathkit.routing.plan import ALGORITHMS, HEURISTICS, Options
from pathkit.search.path import Status
from pathkit.tiled import load
from pathkit.tiled.level import Level

NO_ROUTE = 1
TILED_SUFFIXES = (".tmx", ".xml", ".tmj", ".json")
MAP_OPTIONS = {*load.OPTIONS, *Rules.__annotations__, "array"}
MEANT_AS_CELL = re.compile(r"[-\d.,; ()\[\]]+")
FAILURES = {
    Status.START_BLOCKED: "the start is in a wall",
    Status.GOAL_BLOCKED: "the goal is in a wall",
    Status.UNREACHABLE: "walls cut the start off from the goal",
    Status.LIMIT: "the search reached --max-cost or --max-expanded",
}


def configure(parser: ArgumentParser) -> None:
    parser.description = "Finds a route. Exits with 0 if there is one, 1 if not, 2 for bad input."
    parser.set_defaults(run=run)
    bundled = ", ".join(bundled_maps())
    parser.add_argument(
        "map", metavar="MAP", help=f"a .tmx, .map, .npy or text file, or: {bundled}"
    )
    parser.add_argument("start", metavar="START", help="a cell as x,y, or a Tiled object's name")
    parser.add_argument("goal", metavar="GOAL", help="the same for the goal")
    parser.add_argument("--png", metavar="FILE", type=Path, help="save a picture of the route")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")

    # A flag that is not given is left out, so that the library's default applies.
    add = parser.add_argument_group("search", argument_default=SUPPRESS).add_argument
    add("--algorithm", type=str.lower, choices=ALGORITHMS, help="default: auto")
    add("--heuristic", type=str.lower, choices=HEURISTICS, help="default: the tightest safe one")
    add("-w", "--w", type=float, help="f = w*g + (1-w)*h, from 0 to 1; default: 0.5")
    add("--max-cost", type=float, metavar="COST", help="give up on dearer routes")
    add("--max-expanded", type=int, metavar="N", help="give up after N expansions")

    add = parser.add_argument_group("movement", argument_default=SUPPRESS).add_argument
    add("--connectivity", type=int, choices=(4, 8), help="default: 8")
    add("--corners", type=str.lower, choices=list(OPEN_SIDES_NEEDED), help="default: avoid")
    add("--diagonal-cost", type=float, metavar="COST", help="from 1 to 2; default: sqrt(2)")

    add = parser.add_argument_group("Tiled maps", argument_default=SUPPRESS).add_argument
    add("--blocked", action="append", metavar="LAYER", help="this layer blocks; repeatable")
    add("--walkable", action="append", metavar="LAYER", help="this layer stays open; repeatable")
    add("--floor", action="append", metavar="LAYER", help="all else blocks; repeatable")
    add("--costs", action="append", type=_layer_cost, metavar="LAYER=COST", help="repeatable")
    add("--no-defaults", action="store_false", dest="defaults", help="turn the default rules off")

    add = parser.add_argument_group("other maps", argument_default=SUPPRESS).add_argument
    add("--origin", type=_numbers, metavar="X,Y", help="the top left cell; default: 0,0")
    add("--tile-size", type=_numbers, metavar="W[,H]", help="a cell's pixels; default: 1")
    add("--array", type=str.lower, choices=list(ARRAY_MEANINGS), help="what a .npy file holds")


def run(arguments: Namespace) -> int:
    grid, level = _open_map(arguments)
    start, goal = (_cell(text, level) for text in (arguments.start, arguments.goal))
    path = find_path(grid, start, goal, **_given(arguments, Options.__annotations__))
    if arguments.png:
        from pathkit.cli import picture

        picture.save(arguments.png, grid, level, path, (start, goal))
    print(_as_json(path, start, goal) if arguments.json else _as_text(path))
    return 0 if path.found else NO_ROUTE


def _open_map(arguments: Namespace) -> tuple[Grid, Level | None]:
    file = _map_file(arguments.map)
    options = _given(arguments, MAP_OPTIONS)
    suffix = file.suffix.lower()
    if suffix in TILED_SUFFIXES:
        _refuse_others(options, load.OPTIONS, file)
        options["costs"] = dict(options.get("costs", ()))
        level = load.load_tmx(file, **options)
        return level.grid, level
    meaning = options.pop("array", None) if suffix == ".npy" else None
    _refuse_others(options, Rules.__annotations__, file)
    if suffix == ".npy":
        return read_array_grid(file, meaning, **options), None
    return read_text_grid(file, **options), None


def _map_file(name: str) -> Path:
    file, bundled = Path(name), bundled_maps()
    if not file.is_file() and name.lower() in bundled:
        return bundled[name.lower()]
    if not file.exists():
        raise MapNotFoundError(
            f"{name}: no such file; the bundled maps are {checks.listing(bundled)}"
        )
    return file


def _given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names if name in arguments}


def _refuse_others(options: Iterable[str], allowed: Iterable[str], file: Path) -> None:
    for name in sorted(set(options) - set(allowed)):
        flag = "no-defaults" if name == "defaults" else name.replace("_", "-")
        raise ArgumentError(f"--{flag} does not apply to a map such as {file.name}")


def _cell(text: str, level: Level | None) -> Cell:
    try:
        x, y = map(int, text.strip("()[] ").split(","))
    except ValueError:
        if level is not None and (not MEANT_AS_CELL.fullmatch(text) or level.find_all(text)):
            return level.find(text).cell
        note = "" if level else "; only Tiled maps have named objects"
        raise ArgumentError(
            f"a cell must be two whole numbers such as 3,4, not {checks.show(text)}{note}"
        ) from None
    return x, y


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


def _as_text(path: GridPath) -> str:
    if not path:
        return f"{path.status}: {FAILURES[path.status]}"
    quality = {1: "optimal", math.inf: "no bound"}.get(path.bound, f"bound {path.bound:.4g}")
    steps = "1 step" if len(path) == 2 else f"{len(path) - 1} steps"
    return (
        f"{path.status}: cost {path.cost:.10g} ({quality}), {steps}, {path.expanded} expanded\n"
        f"waypoints: {' '.join(f'{x},{y}' for x, y in path.waypoints)}"
    )


def _as_json(path: GridPath, start: Cell, goal: Cell) -> str:
    """JSON has no infinity, so an infinite cost or bound is null."""
    cost, bound = (value if value < math.inf else None for value in (path.cost, path.bound))
    return json.dumps(
        {
            "status": path.status,
            "found": path.found,
            "start": start,
            "goal": goal,
            "cost": cost,
            "bound": bound,
            "expanded": path.expanded,
            "cells": list(path),
            "waypoints": path.waypoints,
        }
    )
