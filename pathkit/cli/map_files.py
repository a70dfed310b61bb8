"""Reads the maps that are not Tiled's: Moving AI, text and NumPy files."""

import io
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from pathkit.errors import MapError
from pathkit.files import read_bytes, reading
from pathkit.grid.arrays import checked_array
from pathkit.grid.grid import Grid
from pathkit.grid.rules import Rules
from pathkit.grid.text import LEGEND, WALL, numbered_lines, parse_rows

ARRAY_MEANINGS = {
    "occupancy": Grid.from_occupancy,
    "walkable": Grid.from_walkable,
    "costs": Grid.from_costs,
}
_MOVING_AI = dict.fromkeys(".GS", 1) | dict.fromkeys("@OTW", WALL)
MOVING_AI_LEGEND = _MOVING_AI | {symbol.lower(): cost for symbol, cost in _MOVING_AI.items()}
MOVING_AI_HEADER_LINES = 4


def read_text_grid(path: Path, **rules: Unpack[Rules]) -> Grid:
    """A Moving AI map, which starts with "type", or else the text of `Grid.from_text`."""
    with reading(path):
        lines = numbered_lines(read_bytes(path).decode())
        is_moving_ai = lines and lines[0][1].lower().startswith("type")
        costs = _parse_moving_ai(lines) if is_moving_ai else parse_rows(lines, LEGEND)
    return Grid.from_costs(costs, **rules)


def _parse_moving_ai(lines: list[tuple[int, str]]) -> NDArray[np.uint8]:
    header = [line.lower().split() for _, line in lines[:MOVING_AI_HEADER_LINES]]
    size = {words[0]: " ".join(words[1:]) for words in header}
    if header[-1] != ["map"] or size.keys() != {"type", "height", "width", "map"}:
        raise MapError("the header is damaged or truncated: it needs type, height, width and map")
    costs = parse_rows(lines[MOVING_AI_HEADER_LINES:], MOVING_AI_LEGEND)
    height, width = costs.shape
    if (size["width"], size["height"]) != (str(width), str(height)):
        raise MapError(
            f"the map is damaged or truncated: its header says {size['width']} x {size['height']}"
            f" cells, but it holds {width} x {height}"
        )
    return costs


def read_array_grid(path: Path, meaning: str | None, **rules: Unpack[Rules]) -> Grid:
    with reading(path):
        content = io.BytesIO(read_bytes(path))
        try:
            array = checked_array(np.lib.format.read_array(content, allow_pickle=False))
        except Exception as error:  # NumPy parses the header as Python, and lets any fault out.
            raise MapError(f"cannot use this .npy file: {error}") from None
        meaning = meaning or _evident_meaning(array)
    return ARRAY_MEANINGS[meaning](array, **rules)


def _evident_meaning(array: NDArray[Any]) -> str:
    """Zero is open in an occupancy grid but a wall among costs, so this never guesses."""
    if array.dtype.kind != "b" and (array > 0).all():
        return "costs"
    if ((array == 0) | (array == 1)).all():
        return "occupancy"
    raise MapError(
        "its values could be costs or occupancy; say which with --array costs (0 is a wall), "
        "--array occupancy (0 is open) or --array walkable"
    )
