"""Reads the map formats other than Tiled's: Moving AI, text, CSV and NumPy files."""

import io
import re
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import MapError
from pathkit.files import read_bytes, reading
from pathkit.grid.arrays import checked_array
from pathkit.grid.csv_layers import EMPTY, any_tile, doubt_about, parse_layer
from pathkit.grid.grid import Grid
from pathkit.grid.legend import costs_and_walls, describe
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
ZEROS_AND_ONES = {"0": 1, "1": WALL}
SEPARATED_NUMBERS = re.compile(r"""["']?-?\d[^,;\s]*[,;\s]""")


def read_text_grid(path: Path, **rules: Unpack[Rules]) -> Grid:
    """Reads a Moving AI map, a map of 0 and 1, a CSV layer, or the text of `Grid.from_text`."""
    with reading(path):
        text = read_bytes(path).decode("utf-8-sig")
        lines = numbered_lines(text)
        if lines and lines[0][1].lower().startswith("type"):
            costs = _parse_moving_ai(lines)
        elif lines and SEPARATED_NUMBERS.match(lines[0][1]):
            costs = _parse_csv(text)
        else:
            costs = parse_rows(lines, _legend_for(text))
    return Grid.from_costs(costs, **rules)


def read_csv_grid(path: Path, **rules: Unpack[Rules]) -> Grid:
    """Reads a layer that Tiled exported, where -1 is open, or a map of 0 (open) and 1 (wall)."""
    with reading(path):
        text = read_bytes(path).decode("utf-8-sig")
        is_unseparated = "0" in text and not text.strip("01\r\n")
        costs = (
            parse_rows(numbered_lines(text), ZEROS_AND_ONES) if is_unseparated else _parse_csv(text)
        )
    return Grid.from_costs(costs, **rules)


def _legend_for(text: str) -> dict[str, int]:
    """The cost of each symbol in a text map, or an error if that is ambiguous.

    "1" is a wall in a map of only 0 and 1, and a cost in a map with "#" or other digits.
    """
    used = {symbol for symbol in (*LEGEND, "0") if symbol in text}
    if used == {".", "1"}:
        raise MapError(
            "it has only '.' and '1', so 1 could be a wall or a cost of 1; "
            "write '#' for a wall, and '.' for a cell that costs 1"
        )
    if "0" in used and not used <= set(ZEROS_AND_ONES):
        raise MapError(
            f"it has 0 beside {checks.listing(sorted(used - {'0'}))}, so its walls are unclear; "
            "use only 0 (open) and 1 (wall), or else '.' (open), '#' (wall) and the costs 1 to 9"
        )
    return ZEROS_AND_ONES if "0" in used else LEGEND


def _parse_csv(text: str) -> NDArray[np.uint8]:
    layer = parse_layer(text)
    if 0 in layer.tiles and set(layer.tiles) <= {0, 1}:
        walls = [1]
    elif doubt := doubt_about(layer, {}):
        raise MapError(
            f"{doubt}; give a layer of walls in which {EMPTY} is open, or a map of 0 (open) and "
            f"1 (wall); {describe(layer)}"
        )
    else:
        walls = any_tile(layer, {})
    _, is_wall = costs_and_walls(layer, walls, {})
    return np.where(is_wall, np.uint8(WALL), np.uint8(1))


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
    """Reads a .npy file. `meaning` is a key of `ARRAY_MEANINGS`, or None to infer it."""
    with reading(path):
        content = io.BytesIO(read_bytes(path))
        try:
            array = checked_array(np.lib.format.read_array(content, allow_pickle=False))
        except Exception as error:  # A damaged header can make NumPy raise almost anything.
            raise MapError(f"cannot use this .npy file: {error}") from None
        meaning = meaning or _evident_meaning(array)
    return ARRAY_MEANINGS[meaning](array, **rules)


def _evident_meaning(array: NDArray[Any]) -> str:
    """What an array's values mean: costs if all are positive, or occupancy if all are 0 or 1.

    Anything else is refused, since 0 is open in an occupancy grid but a wall among costs.
    """
    if array.dtype.kind != "b" and (array > 0).all():
        return "costs"
    if ((array == 0) | (array == 1)).all():
        return "occupancy"
    raise MapError(
        "its values could be costs or occupancy; say which with --array costs (0 is a wall), "
        "--array occupancy (0 is open) or --array walkable"
    )
