"""Writes small Tiled maps. Each function but `write_map` and `load` returns XML."""

import base64
import gzip
import zlib
from compression import zstd
from xml.sax.saxutils import quoteattr

import numpy as np

from pathkit.tiled.load import read_level

TILE = 16
ENCODINGS = ("csv", "xml", "base64", "zlib", "gzip", "zstd")
COMPRESSORS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
COMPRESSORS["zstd"] = zstd.compress
STAGGERS = [{"staggeraxis": a, "staggerindex": i} for a in "xy" for i in ("odd", "even")]
ORIENTATIONS = [
    {"orientation": "orthogonal"},
    {"orientation": "isometric"},
    *({"orientation": "staggered", **each} for each in STAGGERS),
    *({"orientation": "hexagonal", "hexsidelength": 6, **each} for each in STAGGERS),
]
OBLIQUE = {"orientation": "oblique", "skewx": 5, "skewy": -3}
PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: None}


def label(attributes):
    return "-".join(map(str, attributes.values()))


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


def packed(gids, encoding):
    return base64.b64encode(COMPRESSORS[encoding](gids.astype("<u4").tobytes())).decode()


def encoded(gids, encoding):
    if encoding == "xml":
        return "".join(tag("tile", gid=gid or None) for gid in gids.flat)
    if encoding == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in gids.tolist()) + "\n"
    return f"\n   {packed(gids, encoding)}\n  "


def data(content, encoding):
    compression = encoding if encoding in COMPRESSORS and encoding != "base64" else None
    name = "base64" if encoding in COMPRESSORS else None if encoding == "xml" else encoding
    return tag("data", content, encoding=name, compression=compression)


def as_gids(gids):
    """From an array, or from rows of digits and dots such as "1.. ..2"."""
    if isinstance(gids, str):
        gids = [list(map(int, row)) for row in gids.replace(".", "0").split()]
    return np.array(gids, np.uint32)


def layer(name, gids, *children, encoding="csv", **attributes):
    gids = as_gids(gids)
    size = {"width": gids.shape[1], "height": gids.shape[0]}
    content = data(encoded(gids, encoding), encoding)
    return tag("layer", *children, content, name=name, **size | attributes)


def chunked(name, chunks, encoding="csv"):
    """A layer of an infinite map. `chunks` maps each one's (x, y) to its gids."""
    parts = (
        tag("chunk", encoded(gids, encoding), x=x, y=y, width=gids.shape[1], height=len(gids))
        for (x, y), gids in zip(chunks, map(as_gids, chunks.values()), strict=True)
    )
    return tag("layer", data("".join(parts), encoding), name=name, width=3, height=2)


def target(object_id):
    return tag("properties", tag("property", name="target", type="object", value=object_id))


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
    """What the rules make of a map, even if they have doubts, with a cell to each tile."""
    return read_level(source, **{"subdivide": 1} | options)[0]


def cells(source, **options):
    """The loaded grid as text on one line, such as ".#. ..3"."""
    return str(load(source, **options).grid).replace("\n", " ")
