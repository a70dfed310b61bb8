"""Sliding puzzles of any size, such as the 8-puzzle and the 15-puzzle."""

from pathkit.puzzle.board import Board
from pathkit.puzzle.puzzle_path import PuzzlePath
from pathkit.puzzle.solving import Search, estimate, prepare, solve

__all__ = ["Board", "PuzzlePath", "Search", "estimate", "prepare", "solve"]
