"""Reads the rows of `Grid.from_tiles`. A tile is any value: a character, an id, a colour."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.arrays import check_rows, check_shape, checked_array, describe_ragged
from pathkit.grid.geometry import checked_size

type Rows = str | Iterable[Iterable[Any]] | NDArray[Any]

BYTE_ORDER_MARK = "\ufeff"
FILE_NAME = re.compile(r".*\w\.[a-z]{3}")
WIDEST_COUNTED_RANGE = 2**21  # Ids up to this, so all characters, are numbered without a sort.
FEWEST_SPACED_TILES = 4  # "X X X" may well be two corridors.


@dataclass(frozen=True)
class TileMap:
    """A map as a palette of tiles and an array of indices, so that each tile is judged once."""

    tiles: list[Any]
    """Each distinct tile, once."""
    indices: NDArray[np.integer[Any]]
    """Each cell's place in `tiles`, by [y, x], or by [layer, y, x]."""
    is_text: bool = False
    """Whether each cell was a character of a string."""

    def counts(self) -> list[tuple[Any, int]]:
        """Each tile and the number of its cells, commonest first."""
        totals = np.bincount(self.indices.ravel()).tolist()
        return sorted(zip(self.tiles, totals, strict=True), key=lambda entry: -entry[1])


def read_rows(source: Any) -> TileMap:
    """Reads a string, a list of strings, lists of any tiles, or an array."""
    if isinstance(source, str):
        return _read_strings(_lines_of(source))
    check_rows(source)
    if hasattr(source, "__array__"):
        source = checks.plain_array("the array", np.asanyarray(source))
        if source.dtype.kind in "biuf":
            return TileMap(*numbered_values(checked_array(source)))
        if source.ndim != 1:
            check_shape(source)
            if source.dtype == "U1":
                return _read_characters(source.view(np.uint32))
        source = source.tolist()
    rows = _listed("rows", source)
    if all(isinstance(row, str) for row in rows):
        return _read_strings(rows)
    check_rows(rows)
    rows = [_listed(f"row {y}", row) for y, row in enumerate(rows)]
    shape = _trim_to_rectangle(rows)
    try:
        return numbered(rows, shape)
    except TypeError:  # Some tile cannot be hashed, so each object counts as its own kind.
        objects = {id(tile): tile for row in rows for tile in row}
        if any(isinstance(tile, np.ndarray) for tile in objects.values()):
            raise ArgumentTypeError("a tile cannot be an array; make a tuple of each") from None
        by_id = numbered((map(id, row) for row in rows), shape)
        return TileMap([objects[key] for key in by_id.tiles], by_id.indices)


def numbered(rows: Iterable[Iterable[Any]], shape: tuple[int, int]) -> TileMap:
    """A tile map of hashable tiles. The rows must fill `shape`, which is (height, width)."""
    places: defaultdict[Any, int] = defaultdict(count().__next__)
    cells = map(places.__getitem__, chain.from_iterable(rows))
    indices = np.fromiter(cells, np.intc, shape[0] * shape[1])
    return TileMap(list(places), indices.reshape(shape))


def _listed(name: str, items: Any) -> list[Any]:
    if not checks.is_iterable(items) or isinstance(items, Mapping | Set):
        raise ArgumentTypeError(
            f"{name} must be a string, a list or an array, not {checks.show(items)}"
        )
    listed: list[Any] = items.tolist() if isinstance(items, np.ndarray) else list(items)
    return listed


def _trim_to_rectangle(rows: list[Any]) -> tuple[int, int]:
    """Drops trailing empty rows, refuses ragged ones, and returns (height, width)."""
    while rows and not len(rows[-1]):
        rows.pop()
    if not rows:
        raise ArgumentError("the map is empty: it has no rows")
    if len(set(map(len, rows))) > 1:
        advice = f"; row.ljust({max(map(len, rows))}) pads a string with spaces"
        advice = advice if isinstance(rows[0], str) else ""
        raise ArgumentError(f"the map is ragged: {describe_ragged(rows)}{advice}")
    width, height = checked_size(len(rows[0]), len(rows))
    return height, width


def _lines_of(text: str) -> list[str]:
    """Splits a map's text into rows.

    It drops the blank first and last lines of a triple-quoted string. All other spaces are cells.
    """
    if FILE_NAME.fullmatch(text):
        raise ArgumentError(
            f"rows must be the map itself, but {checks.show(text)} looks like a file's name; "
            "pass Path(name).read_text()"
        )
    lines = text.removeprefix(BYTE_ORDER_MARK).splitlines()
    is_quoted = bool(lines) and not lines[0]
    del lines[:is_quoted]
    if lines and lines[-1].isspace() and len(lines[-1]) != len(lines[0]):
        is_quoted = True
        lines.pop()
    if is_quoted and any(lines) and all(line[0].isspace() for line in lines if line):
        raise ArgumentError(
            "every row starts with a space; if that is indentation, pass textwrap.dedent(text), "
            "and if those are cells, pass a list of the rows"
        )
    return lines


def _read_strings(lines: Sequence[str]) -> TileMap:
    """Reads rows in which each character is a cell. It refuses rows such as "1,0,1"."""
    rows = [line.removeprefix(BYTE_ORDER_MARK).rstrip("\r\n") for line in lines]
    for separator in ",;\t ":
        if _is_separated([row for row in rows if row], separator):
            split = "split()" if separator == " " else f"split({separator!r})"
            raise ArgumentError(
                f"the rows seem to have {separator!r} between their tiles; pass "
                f"[row.{split} for row in rows], or list(row) if each character is a cell"
            )
    shape = _trim_to_rectangle(rows)
    characters = "".join(rows).encode("utf-32-le", "surrogatepass")
    return _read_characters(np.frombuffer(characters, "<u4").reshape(shape))


def _is_separated(rows: list[str], separator: str) -> bool:
    """Whether the rows look like fields with this separator between them, equally many in each.

    A space is also a common floor tile, so it takes more evidence: a "0", or several long rows.
    """
    counts = set()
    for row in rows:
        words = row.split() if separator == " " else row.rstrip(separator).split(separator)
        counts.add(len(words))
        if len(counts) > 1 or len(words) < 2 or not all(words):
            return False
    if separator != " " or any("0" in row for row in rows):
        return bool(rows)
    return len(rows) > 1 and counts.pop() >= FEWEST_SPACED_TILES


def _read_characters(code_points: NDArray[np.uint32]) -> TileMap:
    values, indices = numbered_values(code_points)
    # An array of strings holds an empty one as a null character.
    return TileMap([chr(value) if value else "" for value in values], indices, is_text=True)


def numbered_values(array: NDArray[Any]) -> tuple[list[Any], NDArray[np.integer[Any]]]:
    """The distinct numbers of an array, sorted, and each element's index among them.

    It is `np.unique` with `return_inverse`, but takes linear time for small integers.
    """
    least, greatest = array.min().item(), array.max().item()
    if array.dtype.kind == "f" or max(-least, greatest) > WIDEST_COUNTED_RANGE:
        values = np.unique(array)
        return values.tolist(), np.searchsorted(values, array)
    offsets = np.subtract(array, least, dtype=np.intp, casting="unsafe", order="C")
    is_used = np.zeros(greatest - least + 1, np.bool_)
    is_used[offsets] = True
    values = (np.flatnonzero(is_used) + least).astype(array.dtype)
    return values.tolist(), (is_used.cumsum(dtype=np.intc) - 1)[offsets]
