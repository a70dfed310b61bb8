"""Writes small Tiled maps. Each function but `write_map` and `load` returns XML."""

import base64
import gzip
import warnings
import zlib
from xml.sax.saxutils import quoteattr

import numpy as np

import pathkit as pk

TILE = 16
ENCODINGS = ("csv", "xml", "base64", "zlib", "gzip")
COMPRESSORS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: None}


def tag(kind, /, *children, props=None, **attributes):
    pairs = (
        f" {k.rstrip('_')}={quoteattr(str(v))}" for k, v in attributes.items() if v is not None
    )
    return f"<{kind}{''.join(pairs)}>{properties(props or {})}{''.join(children)}</{kind}>"


def properties(values):
    entries = [
        tag("property", name=name, type=PROPERTY_TYPES[type(value)], value=_text(value))
        for name, value in values.items()
    ]
    return tag("properties", *entries) if entries else ""


def _text(value):
    return str(value).lower() if isinstance(value, bool) else value


def data(gids, encoding):
    if encoding == "xml":
        return tag("data", *(tag("tile", gid=gid or None) for gid in gids.flat))
    if encoding == "csv":
        rows = ",\n".join(",".join(map(str, row)) for row in gids)
        return tag("data", f"\n{rows}\n", encoding="csv")
    text = base64.b64encode(COMPRESSORS[encoding](gids.astype("<u4").tobytes())).decode()
    compression = None if encoding == "base64" else encoding
    return tag("data", f"\n   {text}\n  ", encoding="base64", compression=compression)


def layer(name, gids, *children, encoding="csv", **attributes):
    """`gids` is an array, or rows of digits and dots such as "1.. ..2"."""
    if isinstance(gids, str):
        gids = [list(map(int, row)) for row in gids.replace(".", "0").split()]
    gids = np.array(gids, np.uint32)
    size = {"width": gids.shape[1], "height": gids.shape[0]}
    return tag("layer", *children, data(gids, encoding), name=name, **size | attributes)


def objects(name, *children, **attributes):
    return tag("objectgroup", *children, name=name, **attributes)


def group(name, *children, **attributes):
    return tag("group", *children, name=name, **attributes)


def box(*children, **attributes):
    """An object, which covers the cell (1, 0) unless told otherwise."""
    place = {"id": 1, "x": TILE, "y": 0, "width": TILE, "height": TILE}
    return tag("object", *children, **place | attributes)


def point(name, x, y, **attributes):
    return tag("object", tag("point"), name=name, x=x, y=y, **attributes)


def tile(tile_id, *children, **attributes):
    return tag("tile", *children, id=tile_id, **attributes)


def tileset(*children, **attributes):
    usual = {"firstgid": 1, "name": "things", "tilewidth": TILE, "tileheight": TILE}
    return tag("tileset", *children, **usual | {"tilecount": 9, "columns": 9} | attributes)


def write_map(folder, *children, tilesets=None, **attributes):
    """A map of 3 x 2 tiles unless told otherwise."""
    usual = {"width": 3, "height": 2, "tilewidth": TILE, "tileheight": TILE}
    content = tag(
        "map", tileset() if tilesets is None else tilesets, *children, **usual | attributes
    )
    path = folder / "map.tmx"
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{content}', encoding="utf-8")
    return path


def load(source, **options):
    """`load_tmx`, for maps that may have no walls."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", pk.NoWallsWarning)
        return pk.load_tmx(source, **options)


def cells(source, **options):
    """The loaded grid as text on one line, such as ".#. ..3"."""
    return str(load(source, **options).grid).replace("\n", " ")
