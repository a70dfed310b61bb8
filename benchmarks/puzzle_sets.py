"""Reads published puzzle instances: on each line an id, the tiles and the optimal length."""

from pathlib import Path

from pathkit.puzzle import Board


def read_instances(file: Path) -> list[tuple[Board, int]]:
    lines = [list(map(int, line.split())) for line in file.read_text().splitlines() if line.strip()]
    return [(Board(tiles), optimum) for _, *tiles, optimum in lines]
