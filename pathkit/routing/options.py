"""Checks the options of a query."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypedDict, get_args

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import MAX_CELLS, Cell
from pathkit.grid.handles import Ignore
from pathkit.grid.movement import Movement
from pathkit.routing.config import UNINFORMED, FloodConfig, SearchConfig
from pathkit.search.options import (
    ASTAR_W,
    checked_ida_star_w,
    checked_max_cost,
    checked_max_expanded,
    checked_w,
)

type Algorithm = Literal["auto", "astar", "jps", "dijkstra", "bfs", "dfs", "ida_star", "theta"]
type HeuristicName = Literal["euclidean", "manhattan", "chebyshev", "octile", "zero"]
type HeuristicFunction = Callable[[Cell, Cell], float]
type Heuristic = HeuristicName | HeuristicFunction | None

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm.__value__)
HEURISTICS: tuple[HeuristicName, ...] = get_args(HeuristicName.__value__)


class Options(TypedDict, total=False):
    """The keyword options of `find_path`, which the other searches for a route share."""

    algorithm: Algorithm
    heuristic: Heuristic
    w: float
    partial: bool
    within: int
    ignore: Ignore
    max_cost: float | None
    max_expanded: int | None


def checked_config(
    movement: Movement,
    algorithm: Algorithm = "auto",
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    partial: bool = False,
    within: int = 0,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> SearchConfig:
    algorithm = checks.choice("algorithm", algorithm, ALGORITHMS)
    w = checked_ida_star_w(w) if algorithm == "ida_star" else checked_w(w)
    if not (heuristic is None or callable(heuristic)):
        heuristic = checks.choice("heuristic", heuristic, HEURISTICS)
    if algorithm in UNINFORMED and (heuristic not in (None, "zero") or w not in (ASTAR_W, 1)):
        raise ArgumentError(
            f"algorithm {algorithm!r} uses neither a heuristic nor w; "
            "leave them out, or choose 'astar'"
        )
    ending = checks.flag("partial", partial), checked_within(within)
    limits = checked_max_cost(max_cost), checked_max_expanded(max_expanded)
    return SearchConfig(movement, algorithm, heuristic, w, *ending, *limits)


def flood_config(movement: Movement, max_cost: float | None, is_reversed: bool) -> FloodConfig:
    return _flood_config(movement, checked_max_cost(max_cost), is_reversed)


_flood_config = lru_cache(maxsize=64)(FloodConfig)


def checked_within(within: object) -> int:
    return min(checks.whole("within", within, 0), 2 * MAX_CELLS)
