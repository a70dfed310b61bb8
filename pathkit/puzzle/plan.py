"""Checks a solver's options, and settles what they leave open."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.puzzle import patterns
from pathkit.puzzle.board import Board
from pathkit.search.options import (
    ASTAR_W,
    checked_ida_star_w,
    checked_max_cost,
    checked_max_expanded,
    checked_w,
    weighted_bound,
)

type Algorithm = Literal["auto", "astar", "ida_star"]
type HeuristicName = Literal["zero", "misplaced", "manhattan", "linear_conflict", "pattern"]
type Heuristic = HeuristicName | Callable[[Board], float] | None

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm.__value__)
HEURISTICS: tuple[HeuristicName, ...] = get_args(HeuristicName.__value__)
# With these, IDA* repeats too much: A* is quicker for as long as memory lasts.
WEAK_HEURISTICS = ("zero", "misplaced")

# The default max_expanded. An expansion takes time, and for A* memory, in step with the cells.
ASTAR_LIMIT = 2_000_000
ASTAR_CELL_LIMIT = 50_000_000
IDA_STAR_CELL_LIMIT = 2_500_000_000
IDA_STAR_PATTERN_LIMIT = 1_000_000_000


class Options(TypedDict, total=False):
    algorithm: Algorithm
    heuristic: Heuristic
    w: float
    max_cost: float | None
    max_expanded: int | None


@dataclass(frozen=True)
class Plan:
    deepens: bool
    """Whether it is IDA*."""
    heuristic: Heuristic
    """None is for the 15-puzzle: linear conflict, then patterns if the board proves hard."""
    w: float
    max_cost: float
    max_expanded: int

    @property
    def trust(self) -> float:
        """A caller's heuristic may overestimate, so `max_cost` does not prune by it."""
        return 0.0 if callable(self.heuristic) else 1.0

    @property
    def bound(self) -> float:
        return weighted_bound(self.w, 0.0 if self.heuristic == "zero" else 1.0)


def has_patterns(board: Board) -> bool:
    return board.width == board.height == patterns.SIDE


def advised_w(board: Board) -> float:
    """A weight at which shuffled boards of this size seldom reach the default limit."""
    return 0.25 if len(board.tiles) <= 5 * 5 else 0.1


def make_plan(
    board: Board,
    algorithm: Algorithm = "auto",
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Plan:
    algorithm = checks.choice("algorithm", algorithm, ALGORITHMS)
    w = checked_ida_star_w(w) if algorithm == "ida_star" else checked_w(w)
    heuristic = checked_heuristic(heuristic, board)
    suits_ida_star = w == ASTAR_W and heuristic not in WEAK_HEURISTICS and not callable(heuristic)
    deepens = suits_ida_star if algorithm == "auto" else algorithm == "ida_star"
    if max_expanded is None:
        max_expanded = _default_limit(len(board.tiles), deepens, heuristic)
    return Plan(
        deepens, heuristic, w, checked_max_cost(max_cost), checked_max_expanded(max_expanded)
    )


def checked_heuristic(heuristic: Heuristic, board: Board) -> Heuristic:
    if heuristic is None:
        return None if has_patterns(board) else "linear_conflict"
    if callable(heuristic):
        return heuristic
    name = checks.choice("heuristic, if not a function of a board,", heuristic, HEURISTICS)
    if name == "pattern" and not has_patterns(board):
        raise ArgumentError(
            f"heuristic 'pattern' is for 4x4 boards, not {board.width}x{board.height}; "
            "use 'linear_conflict'"
        )
    return name


def _default_limit(cells: int, deepens: bool, heuristic: Heuristic) -> int:
    if not deepens or callable(heuristic):
        return min(ASTAR_LIMIT, ASTAR_CELL_LIMIT // cells)
    return (
        IDA_STAR_PATTERN_LIMIT if heuristic in (None, "pattern") else IDA_STAR_CELL_LIMIT // cells
    )
