"""Grids as text: one character a cell, one line a row."""

import math
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import checked_size

WALL = 0
LEGEND = {".": 1, "#": WALL} | {str(cost): cost for cost in range(1, 10)}
NO_SYMBOL = "~"


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, stripped, each with its line number for errors."""
    lines = map(str.strip, text.removeprefix("\ufeff").splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def parse_rows(lines: Iterable[tuple[int, str]], legend: Mapping[str, int]) -> NDArray[np.uint8]:
    """An array, by [y, x], of the legend's value for each character of some numbered lines."""
    rows = list(lines)
    if not rows:
        raise ArgumentError("the map is empty: it has no rows")
    width, height = checked_size(len(rows[0][1]), len(rows))
    symbols = "".join(legend)
    for number, row in rows:
        if rest := row.lstrip(symbols):
            raise ArgumentError(
                f"line {number}, column {len(row) - len(rest) + 1}: {rest[0]!r} is not a cell; "
                f"use one of {symbols}"
            )
        if len(row) != width:
            raise ArgumentError(
                f"the map is ragged: line {number} has {len(row)} cells, "
                f"but line {rows[0][0]} has {width}"
            )
    values = bytes.maketrans(symbols.encode(), bytes(legend.values()))
    cells = "".join(row for _, row in rows).encode().translate(values)
    return np.frombuffer(cells, np.uint8).reshape(height, width)


def parse_costs(text: object) -> NDArray[np.uint8]:
    """The costs that `Grid.from_text` reads, by [y, x], with 0 for a wall."""
    if not isinstance(text, str):
        raise ArgumentTypeError(
            f"text must be a string with one line for each row, not {checks.show(text)}"
        )
    return parse_rows(numbered_lines(text), LEGEND)


def format_costs(costs: NDArray[np.float64]) -> str:
    """The inverse of `parse_costs`, with `~` for a cost that no character stands for."""
    symbols = np.full(costs.shape, ord(NO_SYMBOL), np.uint8)
    for symbol, cost in reversed(LEGEND.items()):
        symbols[costs == (math.inf if cost == WALL else cost)] = ord(symbol)
    return "\n".join(row.tobytes().decode() for row in symbols)
