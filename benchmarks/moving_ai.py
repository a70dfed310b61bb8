"""Reads maps and queries in the Moving AI format."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]


def read_map(file: Path) -> NDArray[np.bool_]:
    """True where a cell is open."""
    rows = file.read_text().partition("map\n")[2].split()
    return np.isin([list(row) for row in rows], list(".GS"))


def read_queries(map_file: Path) -> list[tuple[Cell, Cell, float]]:
    """The start, goal and optimal cost of each query in the map's .scen file."""
    lines = map_file.with_name(f"{map_file.name}.scen").read_text().splitlines()[1:]
    rows = [line.split()[-5:] for line in lines if line.strip()]
    return [((int(a), int(b)), (int(c), int(d)), float(cost)) for a, b, c, d, cost in rows]
