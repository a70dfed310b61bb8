"""Parses and checks a board's tiles, given flat, in rows or as text."""

import math
import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence, Set, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError

type Tiles = str | Sequence[int] | Sequence[Sequence[int]] | NDArray[Any]
type Shape = tuple[int, int]

BLANK = 0
MOST_CELLS = 10_000
LONGEST_TEXT = 20 * MOST_CELLS
BLANK_SIGNS = frozenset("_.*-xX")
ROW_END = re.compile(r"[/;|\n\r\])}]")
WORD = re.compile(r"[^\s,\[({]+")


def checked_shape(width: object, height: object) -> Shape:
    """(width, height) as whole numbers, each 2 or more, for a board that is not too large."""
    shape = checks.whole("a board's width", width, 2), checks.whole("a board's height", height, 2)
    _limit_size(math.prod(shape))
    return shape


def read_tiles(name: str, given: Any, flat_shape: Shape | None) -> tuple[tuple[int, ...], Shape]:
    """The tiles row by row, and the board's (width, height).

    Tiles that are not in rows are taken to have `flat_shape`, or to be square if that is None.
    `name` says what they are in error messages.
    """
    rows = _rows_of_text(name, given) if isinstance(given, str) else _rows(name, given)
    tiles = tuple(
        tile if type(tile) is int else checks.whole("a tile", tile, 0)
        for row in rows
        for tile in row
    )
    shape = _shape(name, rows, len(tiles), flat_shape)
    _require_each_once(name, tiles)
    return tiles, shape


def _limit_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise ArgumentError(
            f"a board can have at most {MOST_CELLS:,} cells, not {checks.show(cells)}"
        )


def _is_row(value: object) -> bool:
    """Whether it is an ordered collection, and so may hold tiles or rows of them."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    is_listed = isinstance(value, Sized) and not isinstance(value, str | Mapping | Set)
    return is_listed and not checks.pygame_class(value)


def _rows(name: str, given: Any) -> list[Any]:
    """A sequence or an array as a list of rows. Flat tiles become one row."""
    if not _is_row(given):
        raise ArgumentTypeError(
            f"{name} must be a list of numbers, a list of rows or text, not {checks.show(given)}"
        )
    if isinstance(given, np.ndarray):
        given = checks.plain_array(f"the array of {name}", given)
    try:
        _limit_size(len(given))
    except OverflowError:  # `len` fails on a huge range.
        _limit_size(sys.maxsize)
    rows = list(given) if len(given) and all(map(_is_row, given)) else [given]
    _limit_size(sum(map(len, rows)))
    return rows


def _rows_of_text(name: str, text: str) -> list[list[int]]:
    if len(text) > LONGEST_TEXT:
        raise ArgumentError(f"{name} is too long for a board of at most {MOST_CELLS:,} cells")
    rows = [words for line in ROW_END.split(text) if (words := WORD.findall(line))]
    words = [word for row in rows for word in row]
    _limit_size(len(words))
    characters = "".join(words)
    if len(words) < len(characters) <= 10 and len(set(characters)) == len(characters):
        # Up to ten cells, every tile is one digit, so "123/456/780" needs no spaces.
        rows = [list("".join(row)) for row in rows]
    return [[_tile_of_word(name, word) for word in row] for row in rows]


def _tile_of_word(name: str, word: str) -> int:
    if BLANK_SIGNS.issuperset(word):
        return BLANK
    if not word.isdecimal() or len(word) > len(str(MOST_CELLS)):
        raise ArgumentError(
            f"{checks.show(word)} in {name} is not a tile; give each number from 0 up once, with "
            "0 for the blank, separated by spaces, commas or slashes"
        )
    return int(word)


def _shape(name: str, rows: list[Any], count: int, flat_shape: Shape | None) -> Shape:
    """(width, height). A single row or a single column counts as flat tiles."""
    lengths = [len(row) for row in rows]
    if len(rows) > 1 and max(lengths) > 1:
        if len(set(lengths)) > 1:
            raise ArgumentError(
                f"the rows of {name} must be equally long, not {checks.listing(lengths)}"
            )
        return lengths[0], len(rows)
    if flat_shape is not None:
        return flat_shape
    side = math.isqrt(count)
    if side < 2 or side * side != count:
        raise ArgumentError(
            f"a square board has 4, 9, 16, ... tiles, counting 0 for the blank, not {count}; "
            'give other shapes in rows, such as "1 2 3 / 4 5 0"'
        )
    return side, side


def _require_each_once(name: str, tiles: tuple[int, ...]) -> None:
    missing = set(range(len(tiles))).difference(tiles)
    if missing:
        extra = Counter(tiles) - Counter(range(len(tiles)))
        raise ArgumentError(
            f"{name} must hold each number from 0 (the blank) to {len(tiles) - 1} once; "
            f"missing: {checks.listing(sorted(missing))}; extra: {checks.listing(extra)}"
        )
