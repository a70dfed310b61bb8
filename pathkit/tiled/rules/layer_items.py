"""Lists the items of a layer: its objects, or its distinct tiles with their counts."""

from collections.abc import Sequence

import numpy as np

from pathkit.tiled.model.items import GID_BITS, Gids, MapItem, Tile
from pathkit.tiled.model.tiled_file import Layer, TileLookup
from pathkit.tiled.read import tile_loops

LARGEST_COUNTED_GID = 2**20


def count_tiles(gids: Gids) -> tuple[Gids, Sequence[int], dict[int, int]]:
    """Counts the tiles of a layer in a table that has a slot for each gid.

    A tile's slot is normally its gid. If the gids are too large for such a table, the distinct ones
    are numbered instead.

    Returns:
        The slot of each tile, as a flat array in which the flags of gids may still be set; the gid
        of each slot; and the count of each slot that is used, apart from that of empty tiles.
    """
    slots = gids.astype(np.uint32, copy=False).ravel()
    # The bitwise OR bounds every gid. The maximum would not, since the flags are the top bits.
    bound = int(np.bitwise_or.reduce(slots)) & GID_BITS
    gid_at: Sequence[int] = range(bound + 1)
    if bound > LARGEST_COUNTED_GID:
        distinct, inverse = np.unique(slots & GID_BITS, return_inverse=True)
        slots, gid_at = inverse.astype(np.uint32), distinct.tolist()
    counts = np.zeros(len(gid_at), np.intc)
    tile_loops.count_tiles(slots.data, counts.data)
    (used,) = counts.nonzero()
    pairs = zip(used.tolist(), counts[used].tolist(), strict=True)
    return slots, gid_at, {slot: count for slot, count in pairs if gid_at[slot]}


def tile_item(layer: Layer, tile: Tile) -> MapItem:
    """The `MapItem` that stands for every use of a tile in a layer."""
    return MapItem(layer.name, "", tile.type, tile.tileset.name, tile.id, tile.properties, tile)


def items_of(layer: Layer, tilesets: TileLookup) -> list[tuple[MapItem, int]]:
    """Each object with a count of 1, or each distinct tile with the number of its uses."""
    if layer.read_gids is None:
        return [(each, 1) for each in layer.objects]
    _, gid_at, tally = count_tiles(layer.read_gids())
    return [(tile_item(layer, tilesets.tile(gid_at[slot])), n) for slot, n in tally.items()]
