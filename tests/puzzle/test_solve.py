import math
import random
import signal
from itertools import product

import pytest

import pathkit as pk
from pathkit import puzzle
from pathkit.puzzle import Board
from tests.puzzle import oracle
from tests.puzzle.oracle import check_solution, distances, scrambled

ALGORITHMS = ["astar", "ida_star"]
NAMES = ["zero", *oracle.HEURISTICS]
COURSE_BOARD = Board("4 8 3 2 0 7 6 5 1")
algorithms = pytest.mark.parametrize("algorithm", ALGORITHMS)


def any_goal(width, height, seed):
    return Board(Board.shuffled(width, height, seed=seed), Board.shuffled(width, height, seed=seed))


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("heuristic", "course"),
    [("zero", 65_726), ("misplaced", 3045), ("manhattan", 386), ("linear_conflict", 386)],
)
def test_the_course_8_puzzle(heuristic, course):
    for algorithm in ["auto", *ALGORITHMS]:
        path = puzzle.solve(COURSE_BOARD, algorithm=algorithm, heuristic=heuristic)
        assert (path.cost, len(path), path.bound) == (20, 21, 1)
    assert puzzle.solve(COURSE_BOARD, algorithm="astar", heuristic=heuristic).expanded < course


@pytest.mark.compiled
def test_every_8_puzzle():
    true = distances(tuple(range(9)), 3)
    assert len(true) == 181_440
    for tiles, moves in true.items():
        board = COURSE_BOARD._with_tiles(tiles)
        zero, misplaced, manhattan, conflict = (puzzle.estimate(board, name) for name in NAMES)
        assert 0 == zero <= misplaced <= manhattan <= conflict <= moves
    for text, algorithm in product(["8 7 6 0 4 1 2 5 3", "8 0 6 5 4 7 2 3 1"], ALGORITHMS):
        assert puzzle.solve(Board(text), algorithm=algorithm).cost == max(true.values()) == 31


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4)])
@algorithms
def test_small_boards_against_breadth_first_search(width, height, algorithm):
    for seed, heuristic in enumerate(NAMES):
        goal = any_goal(width, height, seed)
        board = scrambled(goal, 60 if pk.COMPILED else 14, seed)
        fewest = distances(goal.tiles, width)[board.tiles]
        for w in (0.2, 0.4, 0.5, 0.7):
            options = {"algorithm": algorithm, "heuristic": heuristic, "w": w}
            path = puzzle.solve(board, **options)
            check_solution(path, board)
            assert fewest <= path.cost <= fewest * path.bound <= fewest * max(1, (1 - w) / w)
            assert puzzle.solve(board, max_cost=fewest, **options).cost == fewest
            assert (
                board.solved
                or puzzle.solve(board, max_cost=fewest - 1, **options).status == "limit"
            )


@pytest.mark.parametrize("name", oracle.HEURISTICS)
@pytest.mark.parametrize(("width", "height"), [(3, 3), (5, 2), (3, 6), (5, 5)])
@algorithms
def test_updated_estimates_match_their_definitions(name, width, height, algorithm):
    """Any difference in an estimate along the way would change what is expanded."""
    for seed in range(3):
        board = scrambled(any_goal(width, height, seed), 16, seed)
        assert puzzle.estimate(board, name) == oracle.HEURISTICS[name](board)
        ours, plain = (
            puzzle.solve(board, algorithm=algorithm, heuristic=heuristic, max_expanded=300)
            for heuristic in (name, oracle.HEURISTICS[name])
        )
        assert (ours.moves, ours.expanded) == (plain.moves, plain.expanded)
        shuffled = Board.shuffled(width, height, board.goal, seed + 9)
        assert puzzle.estimate(shuffled, name) == oracle.HEURISTICS[name](shuffled)


@pytest.mark.parametrize(("width", "height"), [(70, 2), (2, 70), (17, 17)])
@algorithms
def test_large_boards_near_their_goal(width, height, algorithm):
    goal = Board(Board.shuffled(width, height), "blank-last").goal
    board = scrambled(goal, 12, 0)
    path = puzzle.solve(board, algorithm=algorithm)
    check_solution(path, board)
    assert oracle.manhattan(board) <= path.cost <= 12


def test_solved_and_unsolvable_boards_need_no_search(empty_cache):
    solved = puzzle.solve(Board(range(16)), heuristic="pattern")
    assert (solved, solved.moves, solved.cost) == ([Board(range(16))], [], 0)
    swapped = puzzle.solve(Board([0, 2, 1, *range(3, 16)]), heuristic="pattern")
    assert (swapped.status, swapped.expanded, swapped.cost) == ("unreachable", 0, math.inf)
    assert (list(swapped), swapped.moves, empty_cache.exists()) == ([], [], False)


@algorithms
def test_slices_give_the_same_result(algorithm):
    whole = puzzle.solve(COURSE_BOARD, algorithm=algorithm)
    search, generator = puzzle.Search(COURSE_BOARD, algorithm=algorithm), random.Random(0)
    while not search.done:
        assert search.path is None
        before, size = search.expanded, generator.randrange(4)
        assert search.step(size) or search.expanded == before + size
    assert (search.path, search.expanded) == (whole, whole.expanded)
    assert puzzle.solve(COURSE_BOARD, algorithm=algorithm, max_expanded=whole.expanded) == whole
    cut = puzzle.solve(COURSE_BOARD, algorithm=algorithm, max_expanded=whole.expanded - 1)
    assert (cut.status, cut.expanded) == ("limit", whole.expanded - 1)


@algorithms
def test_a_search_goes_on_after_its_heuristic_fails(algorithm):
    calls = []

    def failing(board):
        calls.append(board)
        return search.step() if len(calls) == 30 else oracle.manhattan(board)

    search = puzzle.Search(COURSE_BOARD, algorithm=algorithm, heuristic=failing)
    with pytest.raises(pk.ArgumentError, match="already being advanced"):
        search.run()
    assert search.run()
    assert search.path.cost == 20


@pytest.mark.compiled
@pytest.mark.parametrize(("algorithm", "limit"), [("auto", 1_000_000), ("astar", 20_000)])
def test_a_huge_board_stops_at_the_default_limit(algorithm, limit):
    path = puzzle.solve(Board.shuffled(50, 50, seed=0), algorithm=algorithm)
    assert (path.status, path.expanded) == ("limit", limit)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@algorithms
def test_ctrl_c_stops_a_search(algorithm):
    limit = 2_000_000 if algorithm == "astar" else 100_000_000
    search = puzzle.Search(Board.shuffled(5, 5, seed=1), algorithm=algorithm)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
    try:
        with pytest.raises(KeyboardInterrupt):
            search.run()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert 0 < search.expanded < limit


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        ([1, 0, 2, 3], {}, r"puzzle.Board\(tiles\)"),
        (COURSE_BOARD, {"algorithm": "bfs"}, "'auto', 'astar', 'ida_star'"),
        (COURSE_BOARD, {"heuristic": "euclidean"}, "'manhattan'"),
        (COURSE_BOARD, {"heuristic": "pattern"}, "for 4x4 boards, not 3x3"),
        (COURSE_BOARD, {"heuristic": lambda board: math.nan}, "NaN"),
        (COURSE_BOARD, {"heuristic": lambda board, goal: 0}, "one argument, a board"),
        (COURSE_BOARD, {"w": 3}, r"1/\(1\+W\)"),
        (COURSE_BOARD, {"w": 0, "algorithm": "ida_star"}, "w above 0"),
        (COURSE_BOARD, {"max_expanded": -1}, "max_expanded"),
        (COURSE_BOARD, {"weight": 2}, "unknown option 'weight'"),
    ],
)
def test_bad_options(board, options, message):
    with pytest.raises(pk.PathkitError, match=message):
        puzzle.solve(board, **options)


@pytest.mark.parametrize(
    "call", [Board, Board.shuffled, puzzle.estimate, puzzle.prepare, puzzle.Search, puzzle.solve]
)
def test_an_unknown_option_is_named(call):
    with pytest.raises(pk.ArgumentTypeError, match="unknown option 'partial'"):
        call(COURSE_BOARD, partial=True)
