"""A search goes on after Ctrl-C. test_patterns.py has the same for the pattern tables."""

import pytest

from pathkit import puzzle
from tests.interrupts import interrupted
from tests.puzzle import oracle


@pytest.mark.parametrize("algorithm", ["astar", "ida_star"])
@pytest.mark.parametrize(("heuristic", "moves"), [("misplaced", 12), (oracle.manhattan, 4)])
def test_an_interrupted_search_gives_the_same_answer(algorithm, heuristic, moves):
    board = oracle.scrambled(puzzle.Board(range(9)), moves, 0)

    def make():
        search = puzzle.Search(board, algorithm=algorithm, heuristic=heuristic)
        search.step(2)
        return search

    whole = puzzle.solve(board, algorithm=algorithm, heuristic=heuristic)
    answers = set()
    for search in interrupted(make, puzzle.Search.run, most=15):
        assert search.run()
        answers.add((tuple(search.path.moves), search.expanded))
    assert answers == {(tuple(whole.moves), whole.expanded)}
