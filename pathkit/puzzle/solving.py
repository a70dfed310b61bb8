"""The public solver: `solve`, and `Search`, which does the same a slice at a time."""

import math
import sys
from collections.abc import Iterator
from itertools import islice
from threading import Lock
from typing import Unpack

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.puzzle import options, pattern_cache, patterns, position
from pathkit.puzzle.board import BLANK_FIRST, Board, checked_board
from pathkit.puzzle.options import Algorithm, Heuristic, HeuristicName, Options, Settings
from pathkit.puzzle.puzzle_path import PuzzlePath
from pathkit.puzzle.spaces import PuzzleAStar, PuzzleIdaStar
from pathkit.puzzle.tiles import BLANK, Tiles
from pathkit.search.options import ASTAR_W
from pathkit.search.path import Status
from pathkit.search.reopening import REOPEN, TAKE_CHEAPER
from pathkit.search.slicing import SlicedSearch

CONSISTENT_HEURISTICS = {
    "zero": position.Position,
    "misplaced": position.Misplaced,
    "manhattan": position.Manhattan,
    "linear_conflict": position.LinearConflict,
}
# How many expansions a 15-puzzle gets with linear conflict before the pattern tables are loaded
# from disk, or built. They take a little less time than the loading or building would.
IDA_STAR_BEFORE_LOADING = 500_000
IDA_STAR_BEFORE_BUILDING = 40_000_000
ASTAR_BEFORE_TABLES = 1_000_000
EXPANSIONS_PER_BUILDING_STEP = 10_000


@checks.names_unknown_options
def solve(
    board: Board,
    *,
    algorithm: Algorithm = "auto",
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> PuzzlePath:
    """Solves a sliding puzzle, by default in the fewest moves.

    A hard 15-puzzle builds pattern tables the first time, which takes some seconds and shows a
    progress bar. They are then cached on disk. See `prepare`.

    Args:
        board: The board, which carries its goal.
        algorithm: "astar", "ida_star" or "auto". Auto is IDA* at w=0.5 with "manhattan" or a
            stronger named heuristic, and A* otherwise.
        heuristic: "zero", "misplaced", "manhattan", "linear_conflict", "pattern" (4x4 only), or a
            function that estimates a board's moves. The default is linear conflict, which a
            hard 4x4 gives up for patterns.
        w: The weight in f = w*g + (1-w)*h, from 0 to 1. Below 0.5 the search is faster, and the
            solution may have up to (1-w)/w times the fewest moves.
        max_cost: Gives up if every solution takes more moves than this.
        max_expanded: Gives up after expanding this many boards. The default depends on the
            board's size and the algorithm.

    Returns:
        The boards from `board` to its goal; its `moves` are the tiles to slide. With no solution
        it is empty and falsy. Its `status` is then "unreachable" for an unsolvable board, or
        "limit" if the search gave up, in which case a lower `w` may help.

    Raises:
        ArgumentError: An option is out of range, or does not suit the board or the algorithm.
        ArgumentTypeError: `board` is not a `Board`, or an option is unknown.

    >>> solve(Board("1 2 3 / 4 0 6 / 7 5 8", goal="blank-last")).moves
    [5, 8]
    """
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


@checks.names_unknown_options
def prepare(goal: Tiles | Board = BLANK_FIRST) -> None:
    """Loads or builds the 15-puzzle's pattern tables now, so that no search has to wait for them.

    Building takes some seconds, and saves a 34 MB file in the user's cache folder, or in the
    folder that the environment variable PATHKIT_CACHE names.

    Args:
        goal: The solved arrangement: "blank-first", "blank-last" or 16 tiles. For a board that
            you mean to solve, pass `board.goal`.

    Raises:
        ArgumentError: `goal` is not an arrangement of a 4x4 board.
    """
    for _ in pattern_cache.load_or_build(_anchor(Board(range(patterns.CELLS), goal))):
        pass


@checks.names_unknown_options
def estimate(board: Board, heuristic: HeuristicName) -> int:
    """Evaluates a named heuristic on a board.

    Args:
        board: The board, which carries its goal.
        heuristic: "zero", "misplaced", "manhattan", "linear_conflict" or "pattern". The last is
            for 4x4 boards only, and calls `prepare`.

    Returns:
        A number of moves that is never more than the board needs.

    Raises:
        ArgumentError: The heuristic is unknown, or does not suit the board.
        ArgumentTypeError: `board` is not a `Board`.

    >>> estimate(Board("1 2 0 / 3 4 5"), "manhattan")
    2
    """
    name = checks.choice("heuristic", heuristic, options.HEURISTICS)
    if options.checked_heuristic(name, checked_board(board)) == "pattern":
        prepare(board.goal)
    return int(_position(board, name).value())


def _position(board: Board, heuristic: Heuristic) -> position.Position:
    """The board as a `Position` that computes a heuristic. Pattern tables must be loaded first."""
    if callable(heuristic):
        return position.Callback(board, heuristic)
    if heuristic in CONSISTENT_HEURISTICS:
        return CONSISTENT_HEURISTICS[heuristic](board)
    return position.Patterns(board, pattern_cache.loaded[_anchor(board)].data)


def _anchor(board: Board) -> int:
    """Which set of pattern tables serves the board's goal. See `patterns`."""
    return patterns.anchor_of(board.goal.tiles.index(BLANK))


class Search(SlicedSearch):
    """`solve`, a slice at a time: call `step` or `run` until `done`, then read `path`.

    Building the pattern tables is sliced too. If Ctrl-C or an exception from the heuristic
    interrupts a slice, the next slice starts the search again, and it finds the same solution.

    Args:
        board: The board, which carries its goal.
        **options: `algorithm`, `heuristic`, `w`, `max_cost` and `max_expanded`, as for `solve`.

    Raises:
        ArgumentError: An option is out of range, or does not suit the board or the algorithm.
        ArgumentTypeError: `board` is not a `Board`, or an option is unknown.

    >>> from pathkit import puzzle
    >>> search = puzzle.Search(Board("1 2 0 / 3 4 5"))
    >>> while not search.run(ms=2):
    ...     pass  # Draw a frame.
    >>> search.path.moves
    [2, 1]
    """

    def __init__(self, board: Board, **options: Unpack[Options]) -> None:
        self._board = checked_board(board)
        self._settings = Settings(board, **options)
        self._path: PuzzlePath | None = None
        self._lock = Lock()
        self._was_interrupted = False
        self._restart()

    @property
    def done(self) -> bool:
        """Whether the search has ended, with a solution or without one."""
        return self._path is not None

    @property
    def path(self) -> PuzzlePath | None:
        """The result, as `solve` gives it, or None until the search is done."""
        return self._path

    @property
    def expanded(self) -> int:
        """How many boards have been expanded so far."""
        return self._expanded_earlier + (self._runner.expanded() if self._runner else 0)

    def _restart(self) -> None:
        """Puts the search at its beginning, or ends it if the board needs no search."""
        self._runner: PuzzleAStar | PuzzleIdaStar | None = None  # None while awaiting tables.
        self._expanded_earlier = 0
        self._building: Iterator[None] | None = None
        self._switch_at = math.inf  # The value of `expanded` at which to turn to the tables.
        if not self._board.solvable:
            self._end(Status.UNREACHABLE)
        elif self._board.solved:
            self._path = PuzzlePath(self._board, (), Status.FOUND, 0, 1.0)
        elif self._settings.heuristic is None:
            self._begin_by_default()
        elif self._settings.heuristic != "pattern":
            self._begin(self._settings.heuristic)

    def _advance(self, expansions: int) -> None:
        if self._lock.locked():
            raise ArgumentError("this search is already being advanced, by a heuristic or a thread")
        with self._lock:
            if self._was_interrupted and not self.done:
                self._restart()
            self._was_interrupted = True  # An exception, which may leave any state, leaves it set.
            target = min(self.expanded + expansions, self._settings.max_expanded)
            while not self.done and (self._runner or self._await_tables(expansions)):
                self._search_until(target)
                if self.expanded == target:
                    break
            self._was_interrupted = False

    def _search_until(self, target: int) -> None:
        """Searches until `expanded` reaches `target`, or it is time to turn to the tables."""
        assert self._runner is not None
        status = self._runner.advance(int(min(target, self._switch_at) - self.expanded))
        if status is not None:
            self._end(status)
        elif self.expanded == self._settings.max_expanded:
            self._end(Status.LIMIT)
        elif self.expanded == self._switch_at:
            is_early = self._settings.uses_ida_star and self.expanded < IDA_STAR_BEFORE_BUILDING
            if is_early and not pattern_cache.load(_anchor(self._board)):
                self._switch_at = IDA_STAR_BEFORE_BUILDING
            else:
                self._drop_runner()

    def _begin_by_default(self) -> None:
        """Begins a 15-puzzle with linear conflict, and decides when to turn to the tables.

        The moves must not depend on whether the tables happen to be cached. Optimal IDA* finds
        the same moves with either heuristic, so it alone may use cached tables early.
        """
        if not self._settings.uses_ida_star:
            self._switch_at = ASTAR_BEFORE_TABLES
        elif self._settings.w < ASTAR_W:
            self._switch_at = IDA_STAR_BEFORE_BUILDING
        elif _anchor(self._board) in pattern_cache.loaded:
            return
        else:
            self._switch_at = IDA_STAR_BEFORE_LOADING
        self._begin("linear_conflict")

    def _await_tables(self, expansions: int) -> bool:
        """Works on the tables for about as long as `expansions` would take.

        Returns whether they are ready, in which case a search with them has been begun.
        """
        self._building = self._building or pattern_cache.load_or_build(_anchor(self._board))
        steps = math.ceil(expansions / EXPANSIONS_PER_BUILDING_STEP)
        for _ in islice(self._building, min(steps, sys.maxsize)):
            pass
        if _anchor(self._board) not in pattern_cache.loaded:
            return False
        self._begin("pattern")
        return True

    def _begin(self, heuristic: Heuristic) -> None:
        """Makes the runner.

        With a consistent heuristic, weighted A* keeps its bound without reopening closed boards.
        It could then miss a solution within `max_cost`, so it reopens them if there is one.
        """
        start, settings = _position(self._board, heuristic), self._settings
        if settings.uses_ida_star:
            self._runner = PuzzleIdaStar(start, settings)
            return
        is_consistent = isinstance(heuristic, str) and heuristic in CONSISTENT_HEURISTICS
        rule = TAKE_CHEAPER if is_consistent and settings.max_cost == math.inf else REOPEN
        self._runner = PuzzleAStar(start, settings, rule)

    def _drop_runner(self) -> None:
        """Frees the runner's memory, and keeps its count of expansions."""
        self._expanded_earlier, self._runner = self.expanded, None
        self._switch_at = math.inf

    def _end(self, status: Status) -> None:
        moves, bound = [], math.inf
        if self._runner and status is Status.FOUND:
            moves, bound = _tiles_slid(self._board, self._runner.blanks()), self._settings.bound
        self._drop_runner()
        self._path = PuzzlePath(self._board, moves, status, self.expanded, bound)


def _tiles_slid(board: Board, blanks: list[int]) -> list[int]:
    """The tile that slides in each move, given the blank's cell after each."""
    tiles, moves = list(board.tiles), []
    blank = tiles.index(BLANK)
    for cell in blanks:
        moves.append(tiles[cell])
        tiles[blank], blank = tiles[cell], cell
    return moves
