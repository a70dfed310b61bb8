"""JSON maps, tilesets and templates, old and new, and mixed with XML."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import pathkit as pk
from tests.tiled.builder import cells, layer, load, objects, packed, tag, tile, tileset, write_map

SHEET = {"firstgid": 1, "name": "things", "tilewidth": 16, "tileheight": 16}
BOX = {"id": 1, "x": 16, "y": 0, "width": 16, "height": 16}


def write_json(folder, *layers, **fields):
    usual = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [SHEET]}
    path = folder / "map.tmj"
    path.write_text(json.dumps(usual | {"layers": layers} | fields, indent=1), encoding="utf-8")
    return path


def tiles(name, data=(1, 2, 3, 0, 0, 0), **fields):
    return {"type": "tilelayer", "name": name, "data": data} | fields


def things(name, *items):
    return {"type": "objectgroup", "name": name, "objects": items}


@pytest.mark.parametrize("encoding", ["csv", "base64", "zlib", "gzip", "zstd"])
@settings(max_examples=15)
@given(gids=arrays(np.uint32, (2, 3)), corner=st.none() | st.tuples(*[st.integers(-99, 99)] * 2))
def test_every_gid_comes_back(tmp_path_factory, encoding, gids, corner):
    content = tiles("G", gids.ravel().tolist())
    if encoding != "csv":
        compression = "" if encoding == "base64" else encoding
        content |= {
            "data": packed(gids, encoding),
            "encoding": "base64",
            "compression": compression,
        }
    if corner:
        chunk = {"x": corner[0], "y": corner[1], "width": 3, "height": 2}
        content["chunks"] = [chunk | {"data": content.pop("data")}]
    level = load(write_json(tmp_path_factory.getbasetemp(), content, infinite=bool(corner)))
    assert level.source.layers[0].read_gids().tolist() == gids.tolist()
    assert level.grid.origin == (corner or (0, 0))


def test_properties_of_every_type(tmp_path):
    loot = [
        {"type": "int", "value": 4},
        {"type": "list", "value": [{"type": "bool", "value": True}]},
    ]
    entries = [
        {"name": "nav", "type": "class", "propertytype": "Nav", "value": {"a": 2, "b": {"c": 0.5}}},
        {"name": "loot", "type": "list", "value": loot},
        {"name": "mood", "type": "string", "propertytype": "Mood", "value": "calm"},
        {"name": "friend", "type": "object", "value": 7},
        {"name": "speed", "type": "float", "value": 2},
    ]
    level = load(write_json(tmp_path, things("O", BOX | {"class": "imp", "properties": entries})))
    assert level.find("imp").properties == {
        "nav": {"a": 2, "b": {"c": 0.5}},
        "loot": [4, [True]],
        "mood": "calm",
        "friend": 7,
        "speed": 2.0,
    }


def test_the_json_of_tiled_before_1_2(tmp_path):
    old = {
        "tileproperties": {"0": {"solid": "true"}},
        "tiles": {"2": {"objectgroup": things("", BOX | {"x": 0})}},
    }
    mud = tiles("Mud", properties={"cost": 2}, propertytypes={"cost": "int"})
    assert cells(write_json(tmp_path, mud, tilesets=[SHEET | old])) == "#2# ..."


def test_formats_mix(tmp_path):
    solid = [{"name": "solid", "type": "bool", "value": True}]
    (tmp_path / "a.tsj").write_text(json.dumps(SHEET | {"tiles": [{"id": 0, "properties": solid}]}))
    (tmp_path / "a.tsx").write_text(tileset(tile(0, props={"solid": True})))
    template = {"tileset": {"firstgid": 1, "source": "a.tsx"}, "object": {"gid": 1}}
    (tmp_path / "a.tj").write_text(json.dumps(template))
    (tmp_path / "a.tx").write_text(
        tag("template", tag("tileset", firstgid=1, source="a.tsj"), tag("object", gid=1))
    )
    content = layer("G", "123 ..."), objects("O", tag("object", template="a.tj", x=16, y=32))
    xml = write_map(tmp_path, *content, tilesets=tag("tileset", firstgid=1, source="a.tsj"))
    content = tiles("G"), things("O", {"template": "a.tx", "x": 16, "y": 32})
    as_json = write_json(tmp_path, *content, tilesets=[{"firstgid": 1, "source": "a.tsx"}])
    assert cells(xml) == cells(as_json) == "#.. .#."


def test_a_file_as_windows_saves_it(tmp_path):
    path = write_json(
        tmp_path, {"type": "group", "name": "Forêt", "offsety": 16, "layers": [tiles("G")]}
    )
    text = json.dumps(json.loads(path.read_text()), indent=1, ensure_ascii=False)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert cells(path, blocked="Forêt") == "... ###"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tiles("G", [1, 2]), "only 2 tiles"),
        (tiles("G", [1, 2, 3, 4, 5, -6]), "whole numbers"),
        (tiles("G", [1, 2, 3, 4, 5, 6.5]), "whole numbers"),
        (tiles("G", type="sound"), "'sound' is not a type of layer"),
        (things("G", 7), "each of 'objects' must be"),
        (things("G", BOX | {"x": "left"}), "x of <object>"),
    ],
)
def test_damage_is_named(tmp_path, content, message):
    with pytest.raises(pk.MapError, match=rf"map\.tmj: layer 'G': .*{message}"):
        load(write_json(tmp_path, content))
