import shlex

import pytest

from pathkit.puzzle import Board
from tests.cli.process import python
from tests.puzzle.conftest import empty_cache  # noqa: F401

SOLVED = """\
board:
  1 2 3
  4 _ 6
  7 5 8
goal:
  1 2 3
  4 5 6
  7 8 _
found: 2 moves (optimal), 2 expanded
slide: 5 8
"""


@pytest.mark.parametrize(
    "tiles",
    [
        "1 2 3 4 0 6 7 5 8",
        "'1 2 3 4 0 6 7 5 8'",
        "1,2,3,4,0,6,7,5,8",
        "1, 2, 3, 4, 0, 6, 7, 5, 8",
        "1/2/3/4/0/6/7/5/8",
        "1 2 3 / 4 - 6 / 7 5 8",
        "'1 2 3' '4 0 6' '7 5 8'",
        "1,2,3 4,0,6 7,5,8",
        "123 4_6 758",
    ],
)
def test_it_prints_the_goal_and_the_moves(pathkit, tiles):
    assert pathkit("puzzle --goal blank-last", *shlex.split(tiles)) == (0, SOLVED, "")


def test_a_shuffle_as_json(pathkit):
    result = pathkit(
        "puzzle --shuffle 4X2 --seed 3 --json --heuristic Linear-Conflict -w 0.25"
    ).json
    board = Board(result["board"], result["goal"])
    assert (board, result["bound"]) == (Board.shuffled(4, 2, seed=3), 3)
    for tile in result["moves"]:
        board = board.slide(tile)
    assert board.solved


def test_compare(pathkit):
    result = pathkit("puzzle 3 1 2 4 7 5 6 8 0 --compare")
    rows = [line.split() for line in result.out.splitlines()[-4:]]
    assert [row[0] for row in rows] == ["linear_conflict", "manhattan", "misplaced", "zero"]
    assert {(row[2], row[5]) for row in rows} == {("4", "ms")}
    assert (result.status, int(rows[0][3])) == (0, 4)


@pytest.mark.parametrize(
    ("line", "expected", "names_a_goal"),
    [
        ("11 5 12 14 15 2 0 9 13 7 6 1 3 10 4 8", "solved with --goal blank-last", True),
        ("0 2 1 3 4 5 6 7 8 --compare", "an odd number of swaps away (1)", False),
        ("--shuffle 5 --seed 0 --max-expanded 10", "after 10 expansions; try -w 0.25", False),
        ("4 8 3 2 0 7 6 5 1 --max-cost 19", "more moves than --max-cost", False),
    ],
)
def test_no_solution_says_why(pathkit, line, expected, names_a_goal):
    result = pathkit(f"puzzle {line}")
    assert (result.status, "--goal" in result.out) == (1, names_a_goal)
    assert expected in result.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "give either the tiles"),
        ("0 1 2 3 --shuffle 2x2", "give either the tiles"),
        ("0 1 2 3 --seed 1", "only applies to --shuffle"),
        ("0 1 2 2", "missing: 3"),
        ("0 1 2 \x1b[2J", "is not a tile"),
        ("--shuffle big", "such as 4x4"),
        ("--shuffle 1000x1000", "at most 10,000 cells"),
        ("0 1 2 3 --heuristic pattern", "for 4x4 boards"),
        ("0 1 2 3 --compare --heuristic zero", "leave out --heuristic"),
        ("0 1 2 3 -w 2", "from 0 to 1"),
    ],
)
def test_bad_input(pathkit, line, message):
    assert message in pathkit(f"puzzle {line}").error


def test_imports_stay_light(tmp_path):
    code = (
        "import sys, pathkit\n"
        "assert not {'pathkit.graph', 'pathkit.puzzle'} & set(sys.modules)\n"
        "from pathkit import graph, puzzle\n"
        "print({'tqdm', 'platformdirs', 'networkx', 'pygame'} & set(sys.modules))"
    )
    assert python(tmp_path, "-c", code).stdout == "set()\n"
