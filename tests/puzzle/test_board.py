import copy
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

import pathkit as pk
from pathkit.puzzle import Board
from tests.puzzle.oracle import distances


@pytest.mark.parametrize(
    "tiles",
    [
        [1, 2, 3, 4, 0, 5, 6, 7, 8],
        np.array([[1.0, 2, 3], [4, 0, 5], [6, 7, 8]]),
        " 1 2 3 4 0 5 6 7 8 ",
        "1,2,3,4,0,5,6,7,8",
        "1/2/3/4/0/5/6/7/8",
        "1, 2, 3 / 4, 0, 5 / 6, 7, 8",
        "1 2 3\r\n4 _ 5\r\n6 7 8\r\n",
        "[[1, 2, 3], [4, 0, 5], [6, 7, 8]]",
        "01 02 03; 04 00 05; 06 07 08",
        "123405678",
        "123/4x5/678",
    ],
)
def test_tiles_as_people_give_them(tiles):
    assert Board(tiles).rows == ((1, 2, 3), (4, 0, 5), (6, 7, 8))


@pytest.mark.parametrize("goal", ["blank-first", "Blank_Last", [5, 0, 1, 2, 3, 4], "501/234"])
def test_a_board_is_a_value(goal):
    board = Board("1 2 3 / 4 0 5", goal)
    assert (board.width, board.height, board.blank, board.movable) == (3, 2, (1, 1), (2, 4, 5))
    assert board.slide(2).rows == ((1, 0, 3), (4, 2, 5))
    twins = eval(repr(board)), Board(str(board), board.goal), board.slide(2).slide(2)
    assert {*twins, copy.deepcopy(board)} == {board}
    assert (board.solved, board.goal.solved) == (False, True)


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("goal", [(0, 1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 0), (2, 1, 0, 5, 3, 4)])
def test_parity_agrees_with_search(width, goal):
    for tiles in permutations(range(6)):
        board = Board(np.reshape(tiles, (-1, width)), goal)
        assert board.solvable == (tiles in distances(goal, width)) == (not board.why_unsolvable)


def test_shuffles_are_solvable_uniform_and_repeatable():
    counts = Counter(Board.shuffled(3, 2, "blank-last", seed).tiles for seed in range(7200))
    assert counts.keys() == distances((1, 2, 3, 4, 5, 0), 3).keys()
    assert chisquare(list(counts.values())).pvalue > 0.01
    assert Board.shuffled(7, 4, seed=1) == Board.shuffled(7, 4, seed=1) != Board.shuffled(7, 4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Board(None), "list of numbers"),
        (lambda: Board({0, 1, 2, 3}), "list of numbers"),
        (lambda: Board(""), "not 0"),
        (lambda: Board([0]), "not 1"),
        (lambda: Board([[0, 1, 2]]), "not 3"),
        (lambda: Board("1 2 3 4 5 0"), "in rows"),
        (lambda: Board("1 2 3 / 4 0"), "equally long, not 3, 2"),
        (lambda: Board([1, 2, 3, 4]), "missing: 0; extra: 4"),
        (lambda: Board([0, 1, 1, 3]), "missing: 2; extra: 1"),
        (lambda: Board([0, 1, 2, -3]), "extra: -3"),
        (lambda: Board([0, 1, 2, 3.5]), "whole number"),
        (lambda: Board([[0, 1], 2, 3]), "a tile must be a number"),
        (lambda: Board("0 1 2 three"), "'three' in the tiles"),
        (lambda: Board("0 1 2 " + "9" * 5000), "is not a tile"),
        (lambda: Board("0123", goal="last"), "'blank-first', 'blank-last'"),
        (lambda: Board("0123", goal=range(9)), "the board's shape"),
        (lambda: Board("012/345", goal="01/23/45"), "the board's shape"),
        (lambda: Board("0123").slide(3), "one of 1, 2, not 3"),
        (lambda: Board(range(10**12)), "at most 10,000 cells"),
        (lambda: Board("1 " * 10**6), "at most 10,000 cells"),
        (lambda: Board.shuffled(10**6, 10**6), "at most 10,000 cells"),
        (lambda: Board.shuffled(1, 5), "width must be a whole number, 2 or more"),
        (lambda: Board.shuffled(2, 2, seed="x"), "seed"),
    ],
)
def test_bad_boards(call, message):
    with pytest.raises(pk.PathkitError, match=message):
        call()
