"""Reads the CSV files that Tiled exports, one for each tile layer."""

import csv
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentTypeError, MapError
from pathkit.files import read_bytes, reading
from pathkit.grid.geometry import checked_size
from pathkit.grid.legend import Costs, Walls, costs_and_walls, describe
from pathkit.grid.tile_rows import TileMap, numbered, numbered_values

EMPTY = -1
SEPARATORS = ",;\t"
# Tiled puts a tile's flips in the top four bits of its id, and prints that as a signed int.
ID_BITS = 0x0FFFFFFF
LARGEST_ID = 2**24  # With this limit, a game's own -2 is not taken for a flipped tile.
FULLEST_WALL_LAYER = 0.95
FEWEST_NUMBERED_COLUMNS = 8  # A shorter row of 0, 1, 2... may be the tiles of one wide picture.


def read_layers(
    files: Sequence[Any], walls: Walls, costs: Costs
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Reads the files of `Grid.from_csv`, stacks them, and returns the own costs and the walls."""
    layers: list[TileMap] = []
    for path in _paths(files):
        with reading(path):
            layers.append(layer := parse_layer(read_bytes(path).decode("utf-8-sig")))
            if layer.indices.shape != layers[0].indices.shape:
                raise MapError(
                    f"it has {_size(layer)} cells, but {files[0]} has {_size(layers[0])}; "
                    "export the layers from one map, which must not be infinite"
                )
            if walls is None and (doubt := doubt_about(layer, costs)):
                raise MapError(
                    f"{doubt}; leave it out if it is a floor, or say which tiles are walls, as in "
                    f"walls=1 or walls=lambda tile: tile != -1; {describe(layer)}"
                )
    stack = _stacked(layers)
    return costs_and_walls(stack, any_tile(stack, costs) if walls is None else walls, costs)


def any_tile(layer: TileMap, costs: Costs) -> list[Any]:
    """The default walls of a Tiled export: every tile that has not been given a cost."""
    return [tile for tile in layer.tiles if tile != EMPTY and tile not in costs]


def doubt_about(layer: TileMap, costs: Costs) -> str | None:
    """A reason to think that the default walls are wrong for this layer, or None."""
    if any(type(tile) is int and tile < EMPTY for tile in layer.tiles):
        return "it has a negative number that Tiled does not write"
    is_open = np.array([tile == EMPTY or tile in costs for tile in layer.tiles])
    if not is_open.any():
        return "it has no -1, which is an open cell in Tiled's export, so every cell would block"
    if 1 - is_open[layer.indices].mean() > FULLEST_WALL_LAYER:
        return "nearly every cell has a tile, and would block"
    return None


def parse_layer(text: str) -> TileMap:
    """Parses one CSV file.

    Its tiles are ints, without Tiled's flip bits, or strings where Tiled wrote a tile's name.
    """
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    # A spreadsheet may save empty rows round the map.
    filled = [place for place, (_, line) in enumerate(lines) if line.strip(f'{SEPARATORS} "')]
    if not filled:
        raise MapError("the map is empty: it has no rows")
    lines = lines[filled[0] : filled[-1] + 1]
    sample = lines[0][1] + lines[-1][1]
    separator = next((each for each in SEPARATORS if each in sample), " ")
    words = _words_of(lines, separator)
    tiles = list(map(_tile_of, words.tiles))
    if None in tiles:
        y, x = np.argwhere(words.indices == tiles.index(None))[0].tolist()
        raise MapError(
            f"line {lines[y][0]}, column {x + 1}: {checks.show(words.tiles[tiles.index(None)])} "
            "is neither a tile's id nor its name; a cell with no tile is -1"
        )
    layer = _merged(tiles, words.indices)
    if _has_headings(layer):
        raise MapError(
            f"line {lines[0][0]} looks like the headings of columns; remove it, or if they are "
            "tiles, read the rows with csv.reader and pass them to Grid.from_tiles"
        )
    return layer


def _words_of(lines: list[tuple[int, str]], separator: str) -> TileMap:
    """The fields of numbered lines, as a map whose tiles are yet to be interpreted."""
    width, height = checked_size(len(next(_split(lines[:1], separator))), len(lines))
    rows = [line for _, line in lines]
    if not "".join(rows).encode().translate(None, b"-0123456789,"):
        # NumPy reads Tiled's own form three times as fast, but `_split` gives better errors.
        with suppress(ValueError, OverflowError):
            return TileMap(*numbered_values(np.loadtxt(rows, np.int64, delimiter=",", ndmin=2)))
    return numbered(_split(lines, separator), (height, width))


def _split(lines: list[tuple[int, str]], separator: str) -> Iterator[list[str]]:
    """Yields each line's fields, and refuses ragged rows. A trailing separator adds no field."""
    width = None
    for number, line in lines:
        line = line.rstrip(f"{separator} ")
        if '"' in line:
            try:
                (row,) = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            except csv.Error as error:
                raise MapError(f"line {number}: {error}") from None
        else:
            row = line.split(None if separator == " " else separator)
        if len(row) != (width := width or len(row)):
            raise MapError(
                f"the map is ragged: line {number} has {len(row)} cells, "
                f"but line {lines[0][0]} has {width}"
            )
        yield row


def _tile_of(word: int | str) -> int | str | None:
    """A field as a tile's id or name, or None if it is neither."""
    word = str(word)
    try:
        number = float(word)
    except ValueError:
        is_mangled_number = any(map(str.isdigit, word)) and not any(map(str.isalpha, word))
        return None if is_mangled_number else word.strip() or None
    if not number.is_integer():
        return None
    tile = int(number)
    return tile & ID_BITS if abs(tile) < 2**32 and tile & ID_BITS < LARGEST_ID else tile


def _has_headings(layer: TileMap) -> bool:
    """Whether the first row looks like a spreadsheet's column names or numbers."""
    first = layer.indices[0].tolist()
    tiles = [layer.tiles[place] for place in first]
    if len(layer.indices) == 1 or len(set(first)) < max(len(first), 2):
        return False
    if all(isinstance(tile, str) for tile in tiles):
        return not np.isin(layer.indices[1:], first).any()
    is_count = tiles in (list(range(len(tiles))), list(range(1, len(tiles) + 1)))
    if not is_count or len(tiles) < FEWEST_NUMBERED_COLUMNS:
        return False
    return first[-1] not in layer.indices[1:]


def _merged(tiles: list[Any], indices: NDArray[np.integer[Any]]) -> TileMap:
    """A tile map from a list of tiles that may hold duplicates, and indices into that list."""
    distinct = numbered([tiles], (1, len(tiles)))
    return TileMap(distinct.tiles, distinct.indices[0][indices])


def _stacked(layers: list[TileMap]) -> TileMap:
    """One tile map, indexed [layer, y, x], for several layers. A single one is left as it is."""
    if len(layers) == 1:
        return layers[0]
    tiles: list[Any] = []
    indices = []
    for layer in layers:
        indices.append(layer.indices + len(tiles))
        tiles += layer.tiles
    return _merged(tiles, np.stack(indices))


def _paths(files: Sequence[Any]) -> list[Path]:
    if not files or not all(isinstance(file, str | os.PathLike) for file in files):
        raise ArgumentTypeError(
            f"from_csv takes one or more file names, not {checks.show(files)}; "
            "pass a list of names as *names, and rows that you have read to Grid.from_tiles"
        )
    return list(map(Path, files))


def _size(layer: TileMap) -> str:
    height, width = layer.indices.shape
    return f"{width} x {height}"
