"""A solution to a puzzle."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from pathkit.puzzle.board import Board
from pathkit.search.path import Path, Status


class PuzzlePath(Path[Board]):
    """What `solve` returns: a `Path` of the boards from the start to the goal.

    Its `cost` is the number of moves. With no solution it is empty, and `status` says why. Only
    the moves are stored; the boards are made when they are read.
    """

    def __init__(
        self, start: Board, moves: Sequence[int], status: Status, expanded: int, bound: float
    ) -> None:
        cost = float(len(moves) if status is Status.FOUND else "inf")
        super().__init__(tuple(moves), cost, status, expanded, bound)
        self._start = start

    @property
    def moves(self) -> list[int]:
        """The tiles to slide, in order. Empty for a solved board, and if there is no solution."""
        return list(self._nodes)

    @cached_property
    def _boards(self) -> list[Board]:
        return list(self)

    def _node(self, index: int) -> Board:
        return self._start.goal if index == len(self._nodes) else self._boards[index]

    def __len__(self) -> int:
        return len(self._nodes) + self.found

    def __iter__(self) -> Iterator[Board]:
        return accumulate(self._nodes, Board.slide, initial=self._start if self.found else None)
