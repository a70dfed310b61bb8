"""Korf, Artificial Intelligence 27, 1985; Korf and Felner, Artificial Intelligence 134, 2002."""

import pytest

from benchmarks.puzzle_sets import read_instances
from pathkit import puzzle
from tests.outside_data import data_files
from tests.puzzle.oracle import check_solution

pytestmark = pytest.mark.compiled


@pytest.mark.parametrize("file", data_files("puzzles/korf100.txt"))
def test_korfs_100(file, tables):
    instances = read_instances(file)
    assert sum(optimum for _, optimum in instances) == 5305
    for board, optimum in instances:
        path = puzzle.solve(board)
        check_solution(path, board)
        assert (path.cost, path.bound) == (optimum, 1)


@pytest.mark.parametrize("file", data_files("puzzles/korf_felner50.txt"))
def test_the_24_puzzles_at_the_documented_weight(file):
    instances = read_instances(file)
    assert len(instances) == 50
    for board, optimum in instances:
        path = puzzle.solve(board, w=0.25)
        check_solution(path, board)
        assert optimum <= path.cost <= path.bound * optimum == 3 * optimum
