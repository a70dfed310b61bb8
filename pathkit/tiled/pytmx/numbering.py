"""How pytmx's tile numbers and coordinates differ from Tiled's. Both conversions use this."""

from typing import Any

from pathkit.grid.geometry import Point
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.tile_transform import FLIPPED_DIAGONALLY, FLIPPED_X, FLIPPED_Y

FLAG_BITS = FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY


def tiled_gids(tmx: Any) -> dict[int, int]:
    """Maps each of pytmx's own tile numbers to Tiled's gid, flags included."""
    gids = {0: 0}
    for (gid, flags), entry in tmx.imagemap.items():
        if gid:
            bits = (bit for bit, is_set in zip(FLAG_BITS, flags or (), strict=False) if is_set)
            gids[entry[0]] = gid | sum(bits)
    return gids


def origin_shift(geometry: MapGeometry) -> Point:
    """The position of the map's first tile, in the coordinates that objects are saved in.

    pytmx's tiles always start at (0, 0), so this is subtracted from the objects of an infinite map.
    """
    tiles = geometry.tiles
    (x, y), (width, height) = tiles.origin, tiles.tile_size
    if tiles.layout.is_staggered:
        across, down = tiles.projection.turned(width, height)
        width, height = tiles.projection.turned(across, (down + (tiles.layout.hex_side or 0)) / 2)
    return x * (height if tiles.layout.orientation == "isometric" else width), y * height
