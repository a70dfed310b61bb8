"""Checks the options of a query and works out what they ask of the search."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Literal, TypedDict, get_args

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import MAX_CELLS, Cell
from pathkit.grid.handles import Ignore
from pathkit.grid.movement import Movement
from pathkit.search import reopening
from pathkit.search.options import (
    ASTAR_W,
    MOST_EXPANSIONS,
    checked_ida_star_w,
    checked_max_cost,
    checked_max_expanded,
    checked_w,
    weighted_bound,
)

type Algorithm = Literal["auto", "astar", "jps", "dijkstra", "bfs", "dfs", "ida_star", "theta"]
type HeuristicName = Literal["euclidean", "manhattan", "chebyshev", "octile", "zero"]
type HeuristicFunction = Callable[[Cell, Cell], float]
type Heuristic = HeuristicName | HeuristicFunction | None

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm.__value__)
HEURISTICS: tuple[HeuristicName, ...] = get_args(HeuristicName.__value__)
UNINFORMED = ("dijkstra", "bfs", "dfs")


class Options(TypedDict, total=False):
    """The keyword options of `find_path` and `Search`."""

    algorithm: Algorithm
    heuristic: Heuristic
    w: float
    partial: bool
    within: int
    ignore: Ignore
    max_cost: float | None
    max_expanded: int | None


class Order(Enum):
    """The kind of frontier, or else IDA*, which has none."""

    RISING = auto()
    ANY_PRIORITY = auto()
    QUEUE = auto()
    STACK = auto()
    DEEPENING = auto()


@dataclass(frozen=True, slots=True)
class Plan:
    """All that can be decided without reading the grid's cells."""

    order: Order
    rule: int
    w: float
    heuristic: HeuristicName
    function: HeuristicFunction | None
    """A caller's heuristic. `heuristic` is then the safe one that it is compared with."""
    overestimate: float
    """`heuristic` is at most this many times a consistent one."""
    jumps: bool
    """Whether to prune moves, and to jump, on a grid where that pays."""
    must_jump: bool
    takes_landmarks: bool
    is_any_angle: bool
    partial: bool
    within: int
    max_cost: float
    max_expanded: int
    fallback: Plan | None
    """An exact search, for when an inexact one finds no way within `max_cost`, or gives up."""
    is_field: bool = False
    is_reversed: bool = False

    @property
    def is_routine(self) -> bool:
        """Whether it is an exact search for one cell, with no limits and no callback."""
        is_limited = self.max_cost < math.inf or self.max_expanded < MOST_EXPANSIONS
        return self.order is Order.RISING and not (is_limited or self.within)


def make_plan(
    movement: Movement,
    algorithm: Algorithm = "auto",
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    partial: bool = False,
    within: int = 0,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Plan:
    algorithm = checks.choice("algorithm", algorithm, ALGORITHMS)
    w = checked_ida_star_w(w) if algorithm == "ida_star" else checked_w(w)
    is_any_angle = algorithm == "theta"
    function = heuristic if callable(heuristic) else None
    if heuristic is None or function is not None:
        name: HeuristicName = "octile" if movement.connectivity == 8 else "manhattan"
        name = "euclidean" if is_any_angle else name
    else:
        name = checks.choice("heuristic", heuristic, HEURISTICS)
    if algorithm in UNINFORMED:
        if (heuristic is not None and name != "zero") or w not in (ASTAR_W, 1):
            raise ArgumentError(
                f"algorithm {algorithm!r} uses neither a heuristic nor w; "
                "leave them out, or choose 'astar'"
            )
        name, w = "zero", 1.0

    overestimate = _overestimate(name, movement, is_any_angle)
    if algorithm == "bfs":
        order, rule = Order.QUEUE, reopening.KEEP_FIRST
    elif algorithm == "dfs":
        order, rule = Order.STACK, reopening.TAKE_LATEST
    elif algorithm == "ida_star":
        order, rule = Order.DEEPENING, reopening.REOPEN
    elif is_any_angle:
        order, rule = Order.ANY_PRIORITY, reopening.TAKE_CHEAPER
    elif function is not None:
        order, rule = Order.ANY_PRIORITY, reopening.REOPEN
    elif weighted_bound(w, overestimate) == 1:
        order, rule = Order.RISING, reopening.REOPEN
    else:
        order, rule = Order.ANY_PRIORITY, reopening.TAKE_CHEAPER

    cost_limit = checked_max_cost(max_cost)
    fallback = None
    jumps = algorithm == "jps" or (algorithm == "auto" and function is None)
    is_inexact = order is not Order.RISING and (function is None or is_any_angle)
    is_best_any_angle = is_any_angle and heuristic is None and w == ASTAR_W
    may_fall_short = cost_limit < math.inf and is_inexact and not is_best_any_angle
    if may_fall_short or (jumps and is_inexact):
        exact: Algorithm = "theta" if is_any_angle else "auto"
        fallback = make_plan(movement, exact, max_cost=max_cost, max_expanded=max_expanded)
    return Plan(
        order=order,
        rule=rule,
        w=w,
        heuristic=name,
        function=function,
        overestimate=overestimate,
        jumps=jumps,
        must_jump=algorithm == "jps",
        takes_landmarks=heuristic is None and algorithm in ("auto", "astar", "jps", "ida_star"),
        is_any_angle=is_any_angle,
        partial=checks.flag("partial", partial),
        within=checked_within(within),
        max_cost=cost_limit,
        max_expanded=checked_max_expanded(max_expanded),
        fallback=fallback,
    )


@lru_cache(maxsize=64)
def default_plan(movement: Movement) -> Plan:
    return make_plan(movement)


def field_plan(movement: Movement, max_cost: float | None, is_reversed: bool) -> Plan:
    return _field_plan(movement, checked_max_cost(max_cost), is_reversed)


@lru_cache(maxsize=64)
def _field_plan(movement: Movement, max_cost: float, is_reversed: bool) -> Plan:
    plan = make_plan(movement, "dijkstra", max_cost=max_cost)
    return replace(plan, jumps=True, is_field=True, is_reversed=is_reversed)


def checked_within(within: object) -> int:
    return min(checks.whole("within", within, 0), 2 * MAX_CELLS)


def _overestimate(name: HeuristicName, movement: Movement, is_any_angle: bool) -> float:
    """The most that the heuristic can change by in one step, over that step's cost."""
    if name == "zero":
        return 0.0
    if is_any_angle:
        return 1.0 if name == "euclidean" else 2**0.5
    if movement.connectivity != 8:
        return 1.0
    across_diagonal = {"manhattan": 2.0, "euclidean": 2**0.5}.get(name, 1.0)
    return max(1.0, across_diagonal / movement.diagonal_cost)
