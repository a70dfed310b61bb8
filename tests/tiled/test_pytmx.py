"""A `pytmx.TiledMap` going in and coming out."""

import pytest
import pytmx

import pathkit as pk
from tests.tiled.art import GREEN, color_at, painted_tileset
from tests.tiled.builder import (
    box,
    cells,
    group,
    layer,
    load,
    objects,
    point,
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
    level = pk.load_tmx(path)
    assert not level.grid.walkable((0, 0))
    with pytest.raises(pk.MapError, match=r"art\.png"):
        _ = level.tmx
    assert not pytmx.TiledElement.allow_duplicate_names
