"""`pathkit path`: a route across a map file."""

import json
import math
import re
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from pathkit import checks
from pathkit.cli import map_flags
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell
from pathkit.routing.api.find import find_path
from pathkit.routing.options import ALGORITHMS, HEURISTICS, Options
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.path import Status
from pathkit.tiled.level import Level
lazy from pathkit.cli import picture

NO_ROUTE = 1
MEANT_AS_CELL = re.compile(r"[-\d.,; ()\[\]]+")
FAILURES = {
    Status.START_BLOCKED: "the start is in a wall",
    Status.GOAL_BLOCKED: "the goal is in a wall",
    Status.UNREACHABLE: "walls cut the start off from the goal",
    Status.LIMIT: "the search reached --max-cost or --max-expanded",
}


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments. SUPPRESS omits flags not given, so the library's defaults apply."""
    parser.description = "Finds a route. Exits with 0 if there is one, 1 if not, 2 for bad input."
    parser.set_defaults(run=run)
    map_flags.add_map(parser)
    parser.add_argument("start", metavar="START", help="a cell as x,y, or a Tiled object's name")
    parser.add_argument("goal", metavar="GOAL", help="the same for the goal")
    parser.add_argument("--png", metavar="FILE", type=Path, help="save a picture of the route")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")

    add = parser.add_argument_group("search", argument_default=SUPPRESS).add_argument
    add("--algorithm", type=str.lower, choices=ALGORITHMS, help="default: auto")
    add("--heuristic", type=str.lower, choices=HEURISTICS, help="default: the tightest safe one")
    add("-w", "--w", type=float, help="f = w*g + (1-w)*h, from 0 to 1; default: 0.5")
    add("--max-cost", type=float, metavar="COST", help="give up on dearer routes")
    add("--max-expanded", type=int, metavar="N", help="give up after N expansions")
    add("--partial", action="store_true", help="with no way there, get as near as possible")
    add("--within", type=int, metavar="N", help="stop within N cells of the goal")

    map_flags.add_options(parser)


def run(arguments: Namespace) -> int:
    grid, level = map_flags.open_map(arguments)
    start, goal = (_cell(text, level) for text in (arguments.start, arguments.goal))
    path = find_path(grid, start, goal, **map_flags.given(arguments, Options.__annotations__))
    if arguments.png:
        picture.save_route(arguments.png, grid, level, path, (start, goal))
    print(_as_json(path, start, goal) if arguments.json else _as_text(path))
    return 0 if path.found else NO_ROUTE


def _cell(text: str, level: Level | None) -> Cell:
    """The cell that an argument names: "x,y", or the name or class of a Tiled object."""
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
    result = {
        "status": path.status,
        "found": path.found,
        "start": start,
        "goal": goal,
        "cost": cost,
        "bound": bound,
        "expanded": path.expanded,
        "cells": list(path),
        "waypoints": path.waypoints,
        "jumps": path.jumps,
    }
    return json.dumps(result)
