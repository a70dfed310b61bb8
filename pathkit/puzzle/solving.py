"""`solve` and its time-sliced form, `Search`."""

import math
import sys
from collections.abc import Iterator
from itertools import islice
from threading import Lock
from typing import Never, Unpack

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.puzzle import pattern_cache, patterns
from pathkit.puzzle.attempt import AStarAttempt, IdaStarAttempt
from pathkit.puzzle.board import BLANK_FIRST, Board, checked_board
from pathkit.puzzle.plan import (
    HEURISTICS,
    Algorithm,
    Heuristic,
    HeuristicName,
    Options,
    checked_heuristic,
    make_plan,
)
from pathkit.puzzle.position import (
    Callback,
    LinearConflict,
    Manhattan,
    Misplaced,
    Patterns,
    Position,
)
from pathkit.puzzle.puzzle_path import PuzzlePath
from pathkit.puzzle.tiles import BLANK, Tiles
from pathkit.search.options import ASTAR_W
from pathkit.search.path import Status
from pathkit.search.reopening import REOPEN, TAKE_CHEAPER
from pathkit.search.slicing import SlicedSearch

CONSISTENT_HEURISTICS = {
    "zero": Position,
    "misplaced": Misplaced,
    "manhattan": Manhattan,
    "linear_conflict": LinearConflict,
}
# The expansions that a 15-puzzle gets before the pattern tables are loaded, or else built.
# Each takes a little less time than what it puts off.
IDA_STAR_BEFORE_LOADING = 500_000
IDA_STAR_BEFORE_BUILDING = 40_000_000
ASTAR_BEFORE_TABLES = 1_000_000
EXPANSIONS_PER_BUILDING_STEP = 10_000


def solve(
    board: Board,
    *,
    algorithm: Algorithm = "auto",
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
    **unknown: Never,
) -> PuzzlePath:
    """The fewest moves that solve a board, as a path of boards with `moves`, the tiles to slide.

    The path is empty, with status "unreachable" for an unsolvable board, or "limit" for one
    that is too hard: then lower `w`.

    Args:
        algorithm: "auto", "astar" or "ida_star".
        heuristic: "zero", "misplaced", "manhattan", "linear_conflict", "pattern" (4x4 only) or a
            function of a board. The default is linear conflict, or patterns for a hard 4x4.
        w: The weight in f = w*g + (1-w)*h. Below 0.5 it is faster, and takes up to (1-w)/w
            times the fewest moves.
        max_cost: Gives up if every solution takes more moves.
        max_expanded: Gives up after this many expansions. The default suits the board's size.

    >>> solve(Board("1 2 3 / 4 0 6 / 7 5 8", goal="blank-last")).moves
    [5, 8]
    """
    checks.known_options(unknown, Options.__annotations__)
    search = Search(
        board,
        algorithm=algorithm,
        heuristic=heuristic,
        w=w,
        max_cost=max_cost,
        max_expanded=max_expanded,
    )
    search.run()
    assert search.path is not None
    return search.path


def prepare(goal: Tiles | Board = BLANK_FIRST) -> None:
    """Loads or builds the 15-puzzle's pattern tables for a goal now, rather than on first need."""
    for _ in pattern_cache.provide(_anchor(Board(range(patterns.CELLS), goal))):
        pass


def estimate(board: Board, heuristic: HeuristicName) -> int:
    """What a named heuristic says of a board: never more than the moves that it needs.

    >>> estimate(Board("1 2 0 / 3 4 5"), "manhattan")
    2
    """
    name = checks.choice("heuristic", heuristic, HEURISTICS)
    if checked_heuristic(name, checked_board(board)) == "pattern":
        prepare(board.goal)
    return int(_position(board, name).value())


def _position(board: Board, heuristic: Heuristic) -> Position:
    if callable(heuristic):
        return Callback(board, heuristic)
    if heuristic in CONSISTENT_HEURISTICS:
        return CONSISTENT_HEURISTICS[heuristic](board)
    return Patterns(board, pattern_cache.loaded[_anchor(board)].data)


def _anchor(board: Board) -> int:
    return patterns.anchor_of(board.goal.tiles.index(BLANK))


class Search(SlicedSearch):
    """`solve`, a slice at a time: call `step` or `run` until `done`, then read `path`.

    It takes the options of `solve`. Building the pattern tables is sliced too.
    """

    def __init__(self, board: Board, **options: Unpack[Options]) -> None:
        checks.known_options(options, Options.__annotations__)
        self._board = checked_board(board)
        self._plan = make_plan(board, **options)
        self._path: PuzzlePath | None = None
        self._attempt: AStarAttempt | IdaStarAttempt | None = None
        self._expanded_earlier = 0
        self._building: Iterator[None] | None = None
        self._advancing = Lock()
        self._tables_due: float = math.inf
        if not board.solvable:
            self._end(Status.UNREACHABLE)
        elif board.solved:
            self._path = PuzzlePath(board, (), Status.FOUND, 0, 1.0)
        elif self._plan.heuristic is None:
            self._begin_by_default()
        elif self._plan.heuristic != "pattern":
            self._begin(self._plan.heuristic)

    @property
    def done(self) -> bool:
        return self._path is not None

    @property
    def path(self) -> PuzzlePath | None:
        """The result, or None until the search is done."""
        return self._path

    @property
    def expanded(self) -> int:
        """How many boards have been expanded so far."""
        return self._expanded_earlier + (self._attempt.expanded() if self._attempt else 0)

    def _advance(self, expansions: int) -> None:
        if not self._advancing.acquire(blocking=False):
            raise ArgumentError("this search is already being advanced, by a heuristic or a thread")
        try:
            target = min(self.expanded + expansions, self._plan.max_expanded)
            while not self.done and (self._attempt or self._await_tables(expansions)):
                self._search_until(target)
                if self.expanded == target:
                    break
        finally:
            self._advancing.release()

    def _search_until(self, target: int) -> None:
        assert self._attempt is not None
        status = self._attempt.advance(int(min(target, self._tables_due) - self.expanded))
        if status is not None:
            self._end(status)
        elif self.expanded == self._plan.max_expanded:
            self._end(Status.LIMIT)
        elif self.expanded == self._tables_due:
            is_early = self._plan.deepens and self.expanded < IDA_STAR_BEFORE_BUILDING
            if is_early and not pattern_cache.load(_anchor(self._board)):
                self._tables_due = IDA_STAR_BEFORE_BUILDING
            else:
                self._drop_attempt()

    def _begin_by_default(self) -> None:
        """Only optimal IDA* may go by what is at hand: its moves are the same either way."""
        if not self._plan.deepens:
            self._tables_due = ASTAR_BEFORE_TABLES
        elif self._plan.w < ASTAR_W:
            self._tables_due = IDA_STAR_BEFORE_BUILDING
        elif _anchor(self._board) in pattern_cache.loaded:
            return
        else:
            self._tables_due = IDA_STAR_BEFORE_LOADING
        self._begin("linear_conflict")

    def _await_tables(self, expansions: int) -> bool:
        """Works on the tables for about as long as `expansions` take. True once they are in use."""
        # A build that an exception has ended cannot go on, so it is only kept between slices.
        building, self._building = self._building, None
        building = building or pattern_cache.provide(_anchor(self._board))
        steps = math.ceil(expansions / EXPANSIONS_PER_BUILDING_STEP)
        for _ in islice(building, min(steps, sys.maxsize)):
            pass
        if _anchor(self._board) not in pattern_cache.loaded:
            self._building = building
            return False
        self._begin("pattern")
        return True

    def _begin(self, heuristic: Heuristic) -> None:
        position, plan = _position(self._board, heuristic), self._plan
        if plan.deepens:
            self._attempt = IdaStarAttempt(position, plan)
            return
        is_consistent = isinstance(heuristic, str) and heuristic in CONSISTENT_HEURISTICS
        # Weighted A* then keeps its bound without reopening, but could miss a way within max_cost.
        rule = TAKE_CHEAPER if is_consistent and plan.max_cost == math.inf else REOPEN
        self._attempt = AStarAttempt(position, plan, rule)

    def _drop_attempt(self) -> None:
        self._expanded_earlier, self._attempt = self.expanded, None
        self._tables_due = math.inf

    def _end(self, status: Status) -> None:
        moves, bound = [], math.inf
        if self._attempt and status is Status.FOUND:
            moves, bound = _tiles_slid(self._board, self._attempt.blanks()), self._plan.bound
        self._drop_attempt()
        self._path = PuzzlePath(self._board, moves, status, self.expanded, bound)


def _tiles_slid(board: Board, blanks: list[int]) -> list[int]:
    tiles, moves = list(board.tiles), []
    blank = tiles.index(BLANK)
    for cell in blanks:
        moves.append(tiles[cell])
        tiles[blank], blank = tiles[cell], cell
    return moves
