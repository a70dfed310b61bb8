"""Decodes the <data> of a tile layer: CSV, XML or Base64, with any of Tiled's compressions."""

import binascii
import zlib
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element
lazy from compression import zstd

import numpy as np

from pathkit.checks import show
from pathkit.errors import MapError, MissingDependencyError
from pathkit.grid.geometry import Geometry
from pathkit.tiled.model.items import Gids
from pathkit.tiled.read import tile_loops
from pathkit.tiled.read.elements import SIZE, checked_gid, integer, whole

GID_BYTES = 4
WINDOW_BITS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS | 16}
WHITE_SPACE = b" \t\r\n"


class Block(NamedTuple):
    """A rectangle of tiles: a chunk of an infinite map, or else a whole layer."""

    x: int
    y: int
    width: int
    height: int
    element: Element


def blocks_of(layer: Element, root: Element, is_infinite: bool) -> list[Block]:
    """The rectangles that hold a layer's tiles, not yet decoded. `root` is the <map>."""
    data = layer.find("data")
    if data is None:
        raise MapError("it has no tile data")
    # Early versions of Tiled let a layer have a position and a size of its own.
    x, y = integer(layer, "x", 0), integer(layer, "y", 0)
    chunks = data.findall("chunk")
    if chunks or (is_infinite and not len(data) and not (data.text or "").strip()):
        return [_chunk(each, x, y) for each in chunks]
    width, height = (whole(layer if side in layer.attrib else root, side) for side in SIZE)
    return [Block(x, y, width, height, data)]


def _chunk(chunk: Element, left: int, top: int) -> Block:
    x, y = left + integer(chunk, "x"), top + integer(chunk, "y")
    return Block(x, y, whole(chunk, "width"), whole(chunk, "height"), chunk)


def decode(data: Element, blocks: list[Block], tiles: Geometry) -> Gids:
    """A layer's gids, flags included, as an array over the whole map, indexed [y, x]."""
    if len(blocks) == 1 and blocks[0][:4] == (*tiles.origin, tiles.width, tiles.height):
        return _decode_block(data, blocks[0])
    gids, (left, top) = np.zeros((tiles.height, tiles.width), np.uint32), tiles.origin
    for block in blocks:
        paste(_decode_block(data, block), gids, block.x - left, block.y - top)
    return gids


def paste(part: Gids, gids: Gids, x: int, y: int) -> None:
    """Copies what fits of `part` into `gids`, with its top left at the possibly negative x, y."""
    part = part[max(-y, 0) :, max(-x, 0) :]
    room = gids[max(y, 0) :, max(x, 0) :][: part.shape[0], : part.shape[1]]
    room[:] = part[: room.shape[0], : room.shape[1]]


def _decode_block(data: Element, block: Block) -> Gids:
    encoding, count = data.get("encoding"), block.width * block.height
    text = (block.element.text or "").encode(errors="replace")
    # Stopping at one tile too many detects excess data, and defuses a decompression bomb.
    if encoding == "csv":
        gids = _from_csv(text, count + 1)
    elif encoding == "base64":
        gids = _from_base64(text, data.get("compression"), count + 1)
    elif encoding is None:
        gids = np.array([checked_gid(whole(tile, "gid", 0)) for tile in block.element], np.uint32)
    else:
        raise MapError(f"the encoding {show(encoding)} is not one of Tiled's")
    if len(gids) != count:
        amount = f"only {len(gids):,}" if len(gids) < count else "too many"
        holder = "it" if block.element is data else f"its chunk at ({block.x}, {block.y})"
        raise MapError(f"{holder} holds {amount} tiles, for {block.width} x {block.height}")
    return gids.reshape(block.height, block.width)


def _from_csv(text: bytes, most: int) -> Gids:
    gids = np.empty(min(most, len(text) // 2 + 1), np.uint32)
    count, fault = tile_loops.scan_csv(memoryview(text), gids.data)
    if fault >= 0:
        value = text[fault : fault + 40].split(b",")[0].strip().decode(errors="replace")
        raise MapError(f"its CSV data is damaged: tile {count + 1} is {show(value)}")
    return gids[:count]


def _from_base64(text: bytes, compression: str | None, most: int) -> Gids:
    decompressor, failure = _decompressor(compression) if compression else (None, ValueError)
    try:
        content = binascii.a2b_base64(text.translate(None, WHITE_SPACE), strict_mode=True)
        if decompressor is not None:
            content = decompressor.decompress(content, most * GID_BYTES)
            if not decompressor.eof and len(content) < most * GID_BYTES:
                raise ValueError("it is truncated")
        return np.frombuffer(content, "<u4")
    except (ValueError, failure) as error:
        raise MapError(f"its {compression or 'base64'} data is damaged: {error}") from None


def _decompressor(compression: str) -> tuple[Any, type[Exception]]:
    """A new decompressor, and the exception that it raises on bad data."""
    if compression in WINDOW_BITS:
        return zlib.decompressobj(WINDOW_BITS[compression]), zlib.error
    if compression != "zstd":
        raise MapError(f"the compression {show(compression)} is not one of Tiled's")
    try:
        return zstd.ZstdDecompressor(), zstd.ZstdError
    except ImportError:  # Python can be built without it.
        raise MissingDependencyError(
            "zstd compression needs the module compression.zstd; or save the map with zlib"
        ) from None
