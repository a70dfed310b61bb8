"""Decodes the <data> of a tile layer."""

import base64
import zlib
from xml.etree.ElementTree import Element

import numpy as np

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.tiled.elements import whole
from pathkit.tiled.model import GID_BITS, Gids

GID_BYTES = 4
WINDOW_BITS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS | 16}


def decode(layer: Element, width: int, height: int) -> Gids:
    """The layer's gids by [y, x], without their flip flags."""
    data = layer.find("data")
    if data is None:
        raise MapError("it has no tile data")
    encoding, text = data.get("encoding"), (data.text or "").strip()
    if encoding == "csv":
        gids = _from_csv(text)
    elif encoding == "base64":
        gids = _from_base64(text, data.get("compression"), width * height)
    elif encoding is None:
        gids = np.array([whole(tile, "gid", 0) & GID_BITS for tile in data], np.uint32)
    else:
        raise MapError(f"the encoding {show(encoding)} is not supported; use CSV or Base64")
    if len(gids) != width * height:
        amount = f"only {len(gids):,}" if len(gids) < width * height else "too many"
        raise MapError(f"it holds {amount} tiles, for a map of {width} x {height}")
    return (gids & np.uint32(GID_BITS)).reshape(height, width)


def _from_csv(text: str) -> Gids:
    line = text.replace("\n", " ").removesuffix(",")
    if not line:
        return np.zeros(0, np.uint32)
    try:
        return np.loadtxt([line], np.uint32, comments=None, delimiter=",", ndmin=1)
    except ValueError as error:
        raise MapError(f"its CSV data is damaged: {error}") from None


def _from_base64(text: str, compression: str | None, count: int) -> Gids:
    if compression and compression not in WINDOW_BITS:
        raise MapError(f"{show(compression)} compression is not supported; use zlib or gzip")
    try:
        content = base64.b64decode("".join(text.split()), validate=True)
        if compression:
            # One tile too many shows the fault, and a small file cannot fill the memory.
            most = (count + 1) * GID_BYTES
            inflater = zlib.decompressobj(WINDOW_BITS[compression])
            content = inflater.decompress(content, most)
            if not inflater.eof and len(content) < most:
                raise ValueError("it is truncated")
        return np.frombuffer(content, "<u4")
    except (ValueError, zlib.error) as error:
        raise MapError(f"its {compression or 'base64'} data is damaged: {error}") from None
