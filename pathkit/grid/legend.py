"""Applies the `walls=` and `costs=` of `Grid.from_tiles` and `from_csv` to a map's tiles.

Much of it catches mistakes that would silently give a map with no walls, such as `walls=1` for
tiles that were read as strings.
"""

import math
import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.arrays import ALL_COST_ONE, checked_cost_map
from pathkit.grid.tile_rows import TileMap

type Walls = Callable[[Any], object] | object
type Costs = Mapping[Any, float]

USUAL_WALLS = ("#", "X")
USUAL_FLOORS = (" ", ".")
INTEGER = re.compile(r"\s*-?\d+\s*")
MOST_TILES_LISTED = 12


def costs_and_walls(
    tile_map: TileMap, walls: Walls, costs: Costs
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Arrays of each cell's own cost, and of whether it is a wall.

    Where the map has layers, a wall in any of them blocks, and the greatest of the given costs
    applies.
    """
    is_wall = np.array(_which_are_walls(tile_map, walls), np.bool_)
    own_costs = ALL_COST_ONE
    if costs:
        places = _places_among(tile_map, "costs", list(costs))
        prices = np.array([*costs.values(), math.nan])[places]
        is_wall |= prices == math.inf
        prices[prices == math.inf] = math.nan
        if tile_map.indices.ndim == 2:
            own_costs = np.nan_to_num(prices, nan=1)[tile_map.indices]
        else:
            own_costs = np.nan_to_num(np.fmax.reduce(prices[tile_map.indices]), nan=1)
    blocked = is_wall[tile_map.indices]
    return own_costs, blocked if blocked.ndim == 2 else np.logical_or.reduce(blocked)


def checked_costs(costs: object) -> dict[Any, float]:
    return {} if costs is None else checked_cost_map("costs", costs, "tiles", "{'~': 5}")


def usual_walls(tile_map: TileMap, costs: Costs) -> list[str]:
    """The default walls: `#` or `X`. Raises unless that is plainly the wall and not, say, the exit.

    It must be the only one of the two, and one of the two commonest tiles that have no cost.
    """
    counts = tile_map.counts()
    unpriced = [tile for tile, _ in counts if not (isinstance(tile, str) and tile in costs)]
    found = [tile for tile in unpriced if tile in USUAL_WALLS]
    if all(tile in USUAL_FLOORS for tile in unpriced):
        return []
    if len(found) == 1 and found[0] in unpriced[:2]:
        return found
    raise ArgumentError(
        "say which tiles are walls, as in walls='X#', walls=[1, 2] or "
        f"walls=lambda tile: tile > 0; {describe(tile_map)}"
    )


def describe(tile_map: TileMap) -> str:
    """Lists the map's commonest tiles with their counts, for an error message."""
    counts = tile_map.counts()
    shown = ", ".join(f"{checks.show(tile)} ({n:,})" for tile, n in counts[:MOST_TILES_LISTED])
    more = len(counts) - MOST_TILES_LISTED
    return f"the map's tiles are {shown}" + (f" and {more:,} more" if more > 0 else "")


def _which_are_walls(tile_map: TileMap, walls: Any) -> list[bool]:
    """For each distinct tile, whether `walls` makes it a wall."""
    tiles = tile_map.tiles
    if not callable(walls):
        values = _wall_values(tile_map, walls)
        return [place >= 0 for place in _places_among(tile_map, "walls", values)]
    answers = [bool(walls(tile)) for tile in tiles]
    # `tile != -1` is true of every string that csv.reader gives, and `tile == 1` of none.
    if len(tiles) > 1 and (all(answers) or (not any(answers) and all(map(_is_numeral, tiles)))):
        raise ArgumentError(
            f"walls is {'true' if answers[0] else 'false'} for every tile; check the type that "
            f"it compares with, or list the walls, as [] for none; {describe(tile_map)}"
        )
    return answers


def _wall_values(tile_map: TileMap, walls: Any) -> list[Any]:
    """The tiles that `walls` names, if it is not a function.

    A string may be one tile or a tile for each character, depending on what the map's tiles are.
    """
    tiles = tile_map.tiles
    if isinstance(walls, Mapping):
        raise ArgumentTypeError("walls cannot be a mapping; list the tiles that are walls")
    if isinstance(walls, np.ndarray):
        walls = checks.plain_array("walls", walls).tolist()
    if isinstance(walls, str):
        has_words = any(isinstance(tile, str) and len(tile) > 1 for tile in tiles)
        if not walls or tile_map.is_text or not (has_words or _is_numeral(walls)):
            return list(walls)
        names_one_tile = walls in tiles or (has_words and _is_numeral(walls))
        if not names_one_tile and all(each in tiles for each in walls):
            raise ArgumentError(
                f"on this map walls={walls!r} names one tile, which it lacks; "
                f"pass walls={list(walls)!r} for several, or walls={[walls]!r}"
            )
        return [walls]
    if not checks.is_iterable(walls):
        return [walls]
    values = list(walls)
    if any(isinstance(value, np.ndarray) for value in values):
        raise ArgumentTypeError("walls must list tiles, not arrays of them")
    return [walls] if walls in tiles else values  # A colour is one tile, though it can be iterated.


def _places_among(tile_map: TileMap, name: str, values: list[Any]) -> list[int]:
    """For each tile, the index of the value that it equals, or -1. Raises for a likely mistake."""
    tiles = tile_map.tiles
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    try:
        by_value = {value: place for place, value in enumerate(values)}
        places = [by_value.get(tile, -1) for tile in tiles]
    except TypeError:  # A Color cannot be hashed.
        places = [values.index(tile) if tile in values else -1 for tile in tiles]
    missed = [tile for tile, place in zip(tiles, places, strict=True) if place < 0]
    if mistake := _mistake(tile_map, values, missed):
        raise ArgumentError(f"{name} {mistake}; {describe(tile_map)}")
    return places


def _mistake(tile_map: TileMap, values: list[Any], missed: list[Any]) -> str | None:
    """Says why `values` cannot be what the caller meant, or returns None.

    A value that matches no tile is not a mistake in itself, since one level may lack a tile. It
    is one if it differs from a tile only in spelling, or is of a kind that the map cannot hold.

    Args:
        tile_map: The map.
        values: The tiles that the caller named.
        missed: The map's tiles that equal none of those.
    """
    matches_none = len(missed) == len(tile_map.tiles)
    spellings = {_spelling(value, matches_none): value for value in values}
    for tile in missed:
        if (spelling := _spelling(tile, matches_none)) and spelling in spellings:
            value = checks.show(spellings[spelling])
            return f"has {value}, which does not equal the tile {checks.show(tile)}; name that"
    for value in values if tile_map.is_text else ():
        if isinstance(value, str) and len(value) > 1:
            return f"has {checks.show(value)}, but a tile is one character; name each apart"
    kinds = set(map(_kind, tile_map.tiles)) if matches_none else set()
    if matches_none and values and kinds.isdisjoint(map(_kind, values)):
        return f"has {checks.show(values[0])}, which is of another type or length than any tile"
    return None


def _spelling(tile: object, ignores_case: bool) -> str | None:
    """A tile as text, which is the same for 1, 1.0, "1" and " 1". None for other types."""
    if isinstance(tile, str):
        return tile.strip().casefold() if ignores_case else tile.strip()
    return checks.show(tile).removesuffix(".0") if type(tile) in (int, float) else None


def _kind(tile: object) -> object:
    """A key that is the same for tiles that could be equal: strings, numbers, or n-tuples."""
    if isinstance(tile, str):
        return str
    if isinstance(tile, Real | np.bool_):
        return Real
    return len(tile) if isinstance(tile, tuple) else type(tile)


def _is_numeral(tile: object) -> bool:
    return bool(INTEGER.fullmatch(tile)) if isinstance(tile, str) else isinstance(tile, int)
