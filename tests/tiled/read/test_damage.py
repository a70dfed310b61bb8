"""Damaged files get a `MapError` that names the file and the fault."""

import base64
import zlib

import pytest

import pathkit as pk
from tests.tiled.builder import (
    box,
    layer,
    objects,
    tag,
    write_map,
)

SIX_TILES = zlib.compress(bytes(24))


def raw(text, encoding="csv", compression=None):
    if isinstance(text, bytes):
        text, encoding = base64.b64encode(text).decode(), "base64"
    return tag("layer", tag("data", text, encoding=encoding, compression=compression), name="G")


DAMAGE = {
    "only 5 tiles": raw("1,1,1,1,1"),
    "only 0 tiles": raw(""),
    "too many tiles": raw(zlib.compress(bytes(10**6)), compression="zlib"),
    "CSV data is damaged.*'x'": raw("1,1,x,1,1,1"),
    "CSV data is damaged.*'-1'": raw("1,1,-1,1,1,1"),
    "base64 data is damaged": raw("!!!!", "base64"),
    "base64 data is damaged.*size": raw(bytes(23)),
    "zlib data is damaged.*truncated": raw(SIX_TILES[:-2], compression="zlib"),
    "gzip data is damaged": raw(SIX_TILES, compression="gzip"),
    "zstd data is damaged": raw(SIX_TILES, compression="zstd"),
    "compression 'lzma' is not": raw(SIX_TILES, compression="lzma"),
    "CSV data is damaged.*'1 1'": raw("1,1,1 1,1,1"),
    "CSV data is damaged.*'4294967296'": raw("1,1,4294967296,1,1,1"),
    "CSV data is damaged: tile 3 is ''": raw("1,1,,1,1,1"),
    "does not fit in 32 bits": objects("G", box(gid=2**32 + 1)),
    "encoding 'hex' is not one of": raw("00", "hex"),
    "no tile data": tag("layer", name="G"),
    "'cost' of object 1 .* '2,5'": objects("G", box(props={"cost": "2,5"})),
    "'cost' of object 1 .* '1,000'": objects("G", box(props={"cost": "1,000"})),
    "'cost' of the layer .* 0": layer("G", "1.. ...", props={"cost": 0}),
    "x of <object> must be a number.*'nan'": objects("G", box(x="nan")),
    "each of the points": objects("G", box(tag("polygon", points="0,0 1"))),
    "'cost' of object 1 'pie' must be a positive": objects(
        "G", box(name="pie", props={"cost": -1})
    ),
    "'cost' of the layer .* 'dear'": layer("G", "1.. ...", props={"cost": "dear"}),
    "gone.tx: no such file": objects("G", box(template="gone.tx")),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damaged_layers(tmp_path, message):
    with pytest.raises(pk.MapError, match=rf"map\.tmx: layer 'G': .*{message}"):
        pk.load_tmx(write_map(tmp_path, DAMAGE[message]))


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"width": None}, "<map> has no width"),
        ({"height": 0}, "height must be"),
        ({"width": 2.5}, "whole number"),
        ({"tilewidth": 0}, "must be positive"),
        ({"width": 10**6, "height": 10**6}, "over the limit"),
        ({"tilesets": ""}, "tile 1 belongs to no tileset"),
        ({"tilesets": tag("tileset", firstgid=1, source="map.tmx")}, "not a Tiled tileset"),
    ],
)
def test_damaged_headers(tmp_path, attributes, message):
    with pytest.raises(pk.MapError, match=message):
        pk.load_tmx(write_map(tmp_path, layer("G", "1.. ..."), **attributes))


def test_a_file_cut_off_anywhere(tmp_path):
    path = write_map(tmp_path, layer("Walls", "1.. ..."), objects("O", box()))
    content = path.read_bytes()
    for length in range(len(content)):
        path.write_bytes(content[:length])
        with pytest.raises(pk.MapError, match="damaged or truncated"):
            pk.load_tmx(path)


def test_groups_nested_without_end(tmp_path):
    with pytest.raises(pk.MapError, match="nested"):
        pk.load_tmx(write_map(tmp_path, "<group>" * 2000 + "</group>" * 2000))


def test_missing_files(tmp_path):
    gone = tag("tileset", firstgid=1, source="gone.tsx")
    with pytest.raises(FileNotFoundError, match=r"gone\.tmx: no such file"):
        pk.load_tmx(tmp_path / "gone.tmx")
    with pytest.raises(pk.MapNotFoundError, match=r"map\.tmx: .*gone\.tsx: no such file"):
        pk.load_tmx(write_map(tmp_path, layer("G", "1.. ..."), tilesets=gone))
    with pytest.raises(pk.MapError, match="not a file"):
        pk.load_tmx(tmp_path)
