"""A `pytmx.TiledMap` going in and coming out."""

from importlib.util import find_spec
from xml.etree import ElementTree

import pygame
import pyscroll
import pytest
import pytmx

import pathkit as pk
from tests.tiled.art import BLUE, GREEN, RED, color_at, painted_tileset
from tests.tiled.builder import (
    box,
    cells,
    chunked,
    group,
    layer,
    load,
    objects,
    point,
    tag,
    target,
    tile,
    write_map,
)


@pytest.fixture
def path(tmp_path):
    return write_map(
        tmp_path,
        layer("Ground", [[3, 2, 3], [3, 3, 2 | 1 << 31]]),
        group("Walls", layer("Stone", "1.. ...")),
        objects("Things", point("hero", 8, 24)),
        tilesets=painted_tileset(tmp_path),
    )


def test_a_held_map_reads_as_its_file_does(path):
    tmx = pytmx.TiledMap(str(path))
    assert tmx.get_layer_by_name("Ground").data[0][0] != 3, "pytmx renumbers tiles"
    assert cells(tmx, blocked=lambda item: item.id == 1) == "##. ..#"
    level = pk.load_tmx(tmx)
    assert level.tmx is tmx
    assert level.find("hero").cell == (0, 1)


def test_tiles_that_the_game_changed_count(path):
    tmx = pytmx.TiledMap(str(path))
    stone = tmx.get_layer_by_name("Stone").data
    stone[1][1], stone[0][0] = stone[0][0], 0
    assert cells(tmx) == "... .#."


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda tmx: setattr(tmx, "filename", None), "no filename"),
        (lambda tmx: tmx.layers.remove(tmx.get_layer_by_name("Stone")), "no longer those"),
        (lambda tmx: tmx.get_layer_by_name("Stone").data.pop(), "not 3 x 2 tiles"),
        (lambda tmx: tmx.get_layer_by_name("Stone").data.append([99]), "gid 99"),
    ],
)
def test_a_held_map_that_left_its_file_behind(path, spoil, message):
    tmx = pytmx.TiledMap(str(path))
    spoil(tmx)
    with pytest.raises(pk.MapError, match=message):
        pk.load_tmx(tmx)


def test_level_tmx_has_images_and_survives_a_change_of_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    level = pk.load_tmx(path.name)
    monkeypatch.chdir(path.parent.parent)
    assert isinstance(level.tmx, pytmx.TiledMap)
    assert level.tmx is level.tmx
    gid = level.tmx.get_layer_by_name("Ground").data[0][1]
    assert color_at(level.tmx.images[gid], 0, 0) == GREEN


@pytest.mark.parametrize("allowed", [False, True])
def test_level_tmx_takes_reserved_names_and_leaves_pytmx_as_it_was(tmp_path, monkeypatch, allowed):
    monkeypatch.setattr(pytmx.TiledElement, "allow_duplicate_names", allowed)
    level = load(write_map(tmp_path, objects("O", box(name="a", props={"id": 7})), tilesets=""))
    assert level.tmx.get_object_by_name("a").properties == {"id": 7}
    assert pytmx.TiledElement.allow_duplicate_names is allowed


def test_a_missing_image_stops_only_level_tmx(path):
    path.with_name("art.png").unlink()
    was_allowed = pytmx.TiledElement.allow_duplicate_names
    level = pk.load_tmx(path)
    assert not level.grid.walkable((0, 0))
    with pytest.raises(pk.MapError, match=r"art\.png"):
        _ = level.tmx
    assert pytmx.TiledElement.allow_duplicate_names is was_allowed


@pytest.fixture(params=["from pytmx", "from a level"])
def held(request, tmp_path):
    (tmp_path / "a.tx").write_text(tag("template", box(name="crate", props={"solid": True})))
    things = (
        box(id=1, name="rock", props={"solid": True, "note": ""}),
        box(id=2, name="tree", gid=1, x=0, y=32),
        tag("object", tag("polygon", points="0,0 9,0 9,9"), id=3, name="wall", x=33, y=1),
        tag("object", template="a.tx", id=4, x=48, y=16),
    )
    tiles = painted_tileset(tmp_path, tile(0, objects(None, box(x=2, y=2, width=4, height=4))))
    path = write_map(tmp_path, objects("O", *things), tilesets=tiles, width=4)
    return pytmx.TiledMap(str(path)) if request.param == "from pytmx" else load(path).tmx


def by_id(tmx, number):
    return next(each for each in tmx.get_layer_by_name("O") if each.id == number)


def add_a_wall(tmx):
    element = ElementTree.fromstring(box(id=9, y=16, type="wall"))
    tmx.get_layer_by_name("O").append(pytmx.TiledObject(tmx, element, None))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda tmx: None, ".##. #..#"),
        (lambda tmx: setattr(by_id(tmx, 1), "y", 16), "..#. ##.#"),
        (lambda tmx: setattr(by_id(tmx, 2), "y", 0), "###. ...#"),
        (lambda tmx: setattr(by_id(tmx, 3), "x", 49), ".#.# #..#"),
        (lambda tmx: setattr(by_id(tmx, 3), "points", [(1, 1), (9, 1), (9, 9)]), "##.. #..#"),
        (lambda tmx: setattr(by_id(tmx, 3), "name", "rubble"), ".#.. #..#"),
        (lambda tmx: setattr(by_id(tmx, 4), "y", 0), ".### #..."),
        (lambda tmx: by_id(tmx, 1).properties.update(solid=False, cost=3), ".3#. #..#"),
        (lambda tmx: by_id(tmx, 1).properties.clear(), "..#. #..#"),
        (lambda tmx: tmx.get_layer_by_name("O").remove(by_id(tmx, 2)), ".##. ...#"),
        (add_a_wall, ".##. ##.#"),
    ],
)
def test_objects_that_the_game_changed_count(held, change, expected):
    change(held)
    assert cells(held) == expected


def test_pyscroll_draws_a_map_that_pytmx_cannot_open(tmp_path):
    stats = tag("properties", tag("property", name="stats", type="class", props={"life": 2}))
    path = write_map(
        tmp_path,
        chunked("Walls", {(-3, -2): [[2, 3, 3 | 1 << 31], [0, 0, 0]]}, "zstd"),
        group("Hidden", chunked("Roof", {(-3, -2): "111 111"}), visible=0),
        objects("O", point("hero", -40, -8), box(stats, target(5), id=2, x=-16, y=-16)),
        tilesets=painted_tileset(tmp_path, tile(1, objects(None, box(x=0)), props={"id": "a"})),
        infinite=1,
    )
    level = load(path)
    tmx, screen = level.tmx, pygame.Surface((48, 32))
    pyscroll.BufferedRenderer(pyscroll.TiledMapData(tmx), (48, 32)).draw(screen, screen.get_rect())
    assert [color_at(screen, x, 8) for x in (4, 20, 28, 36, 44)] == [GREEN, BLUE, RED, RED, BLUE]
    assert [(each.x, each.y) for each in tmx.objects] == [(8, 24), (32, 16)]
    assert tmx.get_object_by_id(2).properties == {"stats": {"life": 2}, "target": 5}
    assert tmx.get_tile_properties(0, 0, 1)["id"] == "a"
    again = load(tmx)
    assert (str(again.grid), again.find("hero").center) == ("###\n...", (-40, -8))


def test_a_held_map_of_every_shape_gives_the_grid_of_its_file(tmp_path):
    """pytmx-ng, which installs under the same name, gives rectangles points too."""
    (tmp_path / "a.tx").write_text(tag("template", box(width=32, height=32)))
    things = (
        box(id=1, x=0),
        box(id=2, x=64, y=8, width=20, rotation=30),
        box(tag("ellipse"), id=3, x=0, y=32, width=30),
        box(tag("polyline", points="0,0 20,9"), id=4, x=40, y=40),
        box(id=5, template="a.tx", x=32, y=64, height=0),
    )
    path = write_map(tmp_path, objects("Walls", *things), tilesets="", width=6, height=6)
    held, level = pk.load_tmx(pytmx.TiledMap(str(path))), pk.load_tmx(path)
    assert (str(held.grid), held.thin_walls) == (str(level.grid), level.thin_walls)
    assert [each.shape for each in held.objects] == [each.shape for each in level.objects]


@pytest.mark.skipif(not find_spec("pytmx.chunk"), reason="only pytmx-ng reads infinite maps")
def test_an_infinite_map_that_pytmx_ng_holds_in_part(tmp_path):
    walls = chunked("Walls", {(-3, 0): "1.. ...", (0, 0): ".1. ...", (3, 0): "... ..1"})
    things = objects("O", point("hero", -40, 24))
    path = write_map(tmp_path, walls, things, tilesets=painted_tileset(tmp_path), infinite=1)
    tmx = pytmx.TiledMap(str(path))
    assert cells(tmx) == cells(path) == "#...#.... ........#"
    assert load(tmx).find("hero").cell == (-3, 1)
    tmx.layers[0].data[0][1] = 0
    assert cells(tmx) == "#........ ........#"
