"""Encodings, tilesets and properties."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import pathkit as pk
from tests.tiled.builder import (
    ENCODINGS,
    box,
    cells,
    chunked,
    group,
    layer,
    load,
    objects,
    point,
    tag,
    tile,
    tileset,
    write_map,
)

GIDS = st.builds(lambda gid, flips: gid | flips << 28, st.integers(0, 9), st.integers(0, 15))
SOLID = {"solid": True}


@pytest.mark.parametrize("encoding", ENCODINGS)
@settings(max_examples=40)
@given(gids=arrays(np.uint32, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=GIDS))
def test_every_tile_comes_back_in_its_place(tmp_path_factory, encoding, gids):
    path = write_map(
        tmp_path_factory.getbasetemp(),
        layer("Ground", gids, encoding=encoding),
        tilesets=tileset(*(tile(n, props={"cost": n + 2}) for n in range(9))),
        width=gids.shape[1],
        height=gids.shape[0],
    )
    level = load(path)
    assert level.grid.costs.tolist() == (gids % 16 + 1).tolist()
    assert level.source.layers[0].read_gids().tolist() == gids.tolist()


@pytest.mark.parametrize("encoding", ENCODINGS)
@settings(max_examples=15)
@given(
    chunks=st.dictionaries(
        st.tuples(*[st.integers(-3, 3)] * 2).map(lambda at: (3 * at[0], 2 * at[1])),
        arrays(np.uint32, (2, 3), elements=GIDS),
        min_size=1,
        max_size=4,
    )
)
def test_an_infinite_map_keeps_its_coordinates(tmp_path_factory, encoding, chunks):
    path = write_map(tmp_path_factory.getbasetemp(), chunked("Walls", chunks, encoding), infinite=1)
    grid = load(path).grid
    assert grid.origin == tuple(np.min(list(chunks), axis=0))
    assert {(x, y) for y, x in np.argwhere(np.isinf(grid.costs)) + grid.origin[::-1]} == {
        (left + x, top + y) for (left, top), g in chunks.items() for y, x in np.argwhere(g % 16)
    }


def test_objects_keep_their_places_on_an_infinite_map(tmp_path):
    things = objects("O", point("hero", -40, -8), box(name="wall", x=-16, y=-32))
    level = load(write_map(tmp_path, chunked("G", {(-3, -2): "111 111"}), things, infinite=1))
    assert (str(level.grid), level.find("hero").cell) == ("..#\n...", (-3, -1))
    assert cells(write_map(tmp_path, chunked("G", {}), infinite=1)) == "... ..."


def test_an_old_layer_has_a_place_and_a_size_of_its_own(tmp_path):
    assert cells(write_map(tmp_path, layer("Walls", "11 1. 11", x=2, y=-1))) == "..# ..#"


def test_embedded_and_external_tilesets_share_a_map(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "b.tsx").write_text(tileset(tile(1, props=SOLID), firstgid=None))
    for source in ("sets/b.tsx", "sets\\b.tsx"):
        tilesets = tag("tileset", firstgid=5, source=source) + tileset(tile(1, props={"cost": 3}))
        assert cells(write_map(tmp_path, layer("G", "125 6.4"), tilesets=tilesets)) == ".3. #.."


def test_the_grid_has_the_maps_shape_and_the_callers_rules(tmp_path):
    path = write_map(tmp_path, layer("Walls", "1.. ..."), tileheight=8)
    level = pk.load_tmx(str(path), connectivity=4, corners="graze", diagonal_cost=1)
    grid = level.grid
    assert (grid.width, grid.height, grid.tile_size) == (3, 2, (16, 8))
    assert (grid.connectivity, grid.corners, grid.diagonal_cost) == (4, "graze", 1)
    assert repr(level) == "<Level 'map.tmx', 3x2>"


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_the_declared_text_encoding_is_honoured(tmp_path, codec):
    path = write_map(tmp_path, layer("Forêt", ".1. ..."))
    text = path.read_text(encoding="utf-8").replace("UTF-8", codec.removesuffix("-sig"))
    path.write_text(text, encoding=codec, newline="\r\n")
    assert cells(path, blocked=["Forêt"]) == ".#. ..."


def test_properties_keep_their_types_whatever_their_names(tmp_path):
    plain = {"id": 7, "type": "x", "speed": 1.5, "angry": False}
    nested = tag(
        "properties",
        tag("property", name="nav", type="class", props={"size": 2}),
        tag("property", tag("item", type="int", value=4), name="loot", type="list"),
        tag("property", "two\nlines", name="speech"),
    )
    level = load(write_map(tmp_path, objects("O", box(nested, name="a", props=plain))))
    assert level.find("a").properties == plain | {
        "nav": {"size": 2},
        "loot": [4],
        "speech": "two\nlines",
    }


@pytest.mark.parametrize(
    ("offset", "expected"),
    [
        ({"offsetx": 16}, "..# ..."),
        ({"offsetx": -4}, "##. ..."),
        ({"offsety": 0.5}, ".#. ..."),
        ({"offsety": 3}, ".#. .#."),
        ({"offsety": -999}, "... ..."),
    ],
)
def test_layers_and_groups_move_their_walls(tmp_path, offset, expected):
    for content in (
        layer("Walls", ".1. ...", **offset),
        objects("Walls", box(), **offset),
        group("G", layer("Walls", ".1. ..."), **offset),
        group("G", group("H", objects("Walls", box())), **offset),
    ):
        assert cells(write_map(tmp_path, content)) == expected


def test_the_bundled_village_joins_all_its_places():
    level = pk.load_tmx(pk.bundled_map("village"))
    for name in ("farm", "inn", "pond"):
        assert pk.find_path(level.grid, level.find("hero").cell, level.find(name).cell).found
    with pytest.raises(pk.ArgumentError, match="'village', not 'town'"):
        pk.bundled_map("town")
