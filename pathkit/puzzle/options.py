"""The solver's options: their types, their checks and their defaults."""

from collections.abc import Callable
from typing import Literal, TypedDict, Unpack, get_args

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.puzzle.board import Board
from pathkit.puzzle.patterns import has_patterns
from pathkit.search import options as common

type Algorithm = Literal["auto", "astar", "ida_star"]
type HeuristicName = Literal["zero", "misplaced", "manhattan", "linear_conflict", "pattern"]
type Heuristic = HeuristicName | Callable[[Board], float] | None

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm.__value__)
HEURISTICS: tuple[HeuristicName, ...] = get_args(HeuristicName.__value__)
# With these, IDA* expands the same boards so often that A* is quicker, while memory lasts.
WEAK_HEURISTICS = ("zero", "misplaced")

# The default max_expanded. Those per cell are divided by the board's size, as work grows with it.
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


class Settings:
    """The options of `solve`, checked, with the defaults for a board filled in.

    Attributes:
        uses_ida_star: Whether the algorithm is IDA* and not A*.
        heuristic: As the caller gave it, or the default. That stays None for the 15-puzzle,
            which starts with linear conflict and turns to pattern tables if it proves hard.
        trust: The weight of h when pruning by `max_cost`. It is 0 for the caller's own
            heuristic, which may overestimate.
        bound: The limit on a solution's length over the fewest moves.
    """

    def __init__(self, board: Board, **options: Unpack[Options]) -> None:
        checks.known_options(options, Options.__annotations__)
        algorithm = checks.choice("algorithm", options.get("algorithm", "auto"), ALGORITHMS)
        checked_w = common.checked_ida_star_w if algorithm == "ida_star" else common.checked_w
        self.w = checked_w(options.get("w", common.ASTAR_W))
        self.heuristic = checked_heuristic(options.get("heuristic"), board)
        is_strong = self.heuristic not in WEAK_HEURISTICS and not callable(self.heuristic)
        suits_ida_star = is_strong and self.w == common.ASTAR_W
        self.uses_ida_star = suits_ida_star if algorithm == "auto" else algorithm == "ida_star"
        self.max_cost = common.checked_max_cost(options.get("max_cost"))
        if (limit := options.get("max_expanded")) is None:
            limit = self._default_limit(len(board.tiles))
        self.max_expanded = common.checked_max_expanded(limit)
        self.trust = 0.0 if callable(self.heuristic) else 1.0
        self.bound = common.weighted_bound(self.w, 0.0 if self.heuristic == "zero" else 1.0)

    def _default_limit(self, cells: int) -> int:
        if not self.uses_ida_star or callable(self.heuristic):
            return min(ASTAR_LIMIT, ASTAR_CELL_LIMIT // cells)
        uses_patterns = self.heuristic in (None, "pattern")
        return IDA_STAR_PATTERN_LIMIT if uses_patterns else IDA_STAR_CELL_LIMIT // cells


def advised_w(board: Board) -> float:
    """A weight at which shuffled boards of this size seldom reach the default limit."""
    return 0.25 if len(board.tiles) <= 5 * 5 else 0.1


def checked_heuristic(heuristic: Heuristic, board: Board) -> Heuristic:
    """The heuristic to use on a board. See `Settings.heuristic` for the meaning of None."""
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
