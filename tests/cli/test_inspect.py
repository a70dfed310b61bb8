"""`pathkit inspect`."""

import shlex
from argparse import ArgumentParser

import numpy as np
import pygame
import pytest
from scipy import ndimage

import pathkit as pk
from pathkit.cli.map_flags import add_tiled, as_flags
from pathkit.cli.picture import BACKGROUND, FREE, LARGEST_CELL, NO_ROUTE
from pathkit.cli.regions import Regions
from tests.tiled.art import color_at
from tests.tiled.builder import box, group, layer, objects, point, target, write_map


@pytest.fixture
def cellar(tmp_path):
    """A doorway off the tile grid, and then a wall with a door."""
    things = (
        point("player", 8, 8, id=1),
        point("rat", 36, 20, id=2),
        point("bat", 56, 8, id=3),
        point("ghost", 72, 24, id=4),
        point("king\x7f", 88, 8, id=5),
        point("lost", -9, 0, id=6),
        box(id=7, name="gate", type="door", x=64),
        box(target(1), id=8, type="portal", x=80, y=16),
    )
    walls = objects("Walls", box(x=32, height=8), box(x=32, y=24, height=8))
    stone = group("Keep", layer("Border", "....1. ....1."), visible=0)
    write_map(tmp_path, stone, walls, objects("Things", *things), width=6)


@pytest.mark.usefixtures("cellar")
def test_it_says_why_things_cannot_move(pathkit):
    result = pathkit("inspect map.tmx --subdivide 1")
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [
        "'map.tmx': orthogonal, 6 x 2 tiles of 16 x 16 pixels",
        "grid: 6 x 2 cells from 0,0, subdivide=1, 8-connected, 4 blocked",
        "",
        "Layers, bottom first",
        "  'Keep': group, hidden",
        "    'Border': 2 tiles, hidden",
        "  'Walls': 2 objects",
        "  'Things': 8 objects",
        "",
        "Rules",
        "  'Border': 2 blocked, by the layer's name",
        "  'Walls': 2 blocked, by the layer's name",
        "  'Things': 1 door, by the object's class",
        "  'Things': 1 portal, by the object's class",
        "",
        "Regions",
        "  1: 4 cells, from 0,0",
        "  2: 2 cells, from 3,0",
        "  3: 2 cells, from 5,0",
        "",
        "Doors",
        "  'gate': shut, beside regions 2, 3",
        "",
        "Portals",
        "  5,1 in region 3 to 0,0 in region 1",
        "",
        "Spawns",
        "  object 1 'player' in 'Things' at 0,0: region 1",
        "  object 2 'rat' in 'Things' at 2,1: IN A WALL ('Walls', by the layer's name); "
        "subdivide=2 frees it",
        "  object 3 'bat' in 'Things' at 3,0: CUT OFF from region 1, in region 2; "
        "subdivide=2 frees it",
        "  object 4 'ghost' in 'Things' at 4,1: IN A WALL ('Border', by the layer's name); "
        "subdivide does not help",
        r"  object 5 'king\x7f' in 'Things' at 5,0: region 3",
        "  object 6 'lost' in 'Things' at -1,0: OFF THE MAP",
        "",
        "Call",
        "  pk.load_tmx('map.tmx', subdivide=1)",
        "  or with its walls stated: "
        "pk.load_tmx('map.tmx', subdivide=1, walls=['Border', 'Walls'])",
    ]
    assert "'rat' in 'Things' at 4,2: region 1" in pathkit("inspect map.tmx").out


@pytest.mark.usefixtures("cellar")
def test_the_picture_marks_spawns_and_regions(pathkit):
    assert pathkit("inspect map.tmx --subdivide 1 --png a.png").status == 0
    picture, zoom = pygame.image.load("a.png"), LARGEST_CELL / 16
    pixels = (36, 20), (8, 28), (56, 30), (84, 30)
    assert color_at(picture, 8 * zoom, 8 * zoom) == FREE
    rat, *regions = (color_at(picture, x * zoom, y * zoom) for x, y in pixels)
    assert (rat, regions[0], len(set(regions))) == (NO_ROUTE, BACKGROUND, 3)


def test_a_map_that_is_all_wall(pathkit, tmp_path):
    write_map(tmp_path, layer("Walls", "111 111"), objects("O", point("imp", 1, 1)))
    text = pathkit("inspect map.tmx --walls Walls --png a.png").out
    assert "every cell is blocked" in text
    assert "IN A WALL" in text


@pytest.fixture
def pond(tmp_path):
    water = objects("Deep water", box(x=32))
    write_map(tmp_path, layer("Dirt", "12. ..."), objects("Walls", box(x=0)), water)


@pytest.mark.usefixtures("pond")
def test_an_unclear_map_shows_its_best_reading_and_the_call(pathkit):
    result = pathkit("inspect map.tmx")
    assert (result.status, result.err) == (0, "")
    for text in (
        "2 blocked\n\nUnclear, so what follows is the best guess\n  'Deep water' may be walls",
        "Unused layers, and what each would block\n  'Dirt': 2 tiles, on 33% of the map\n\n",
        "  pk.load_tmx('map.tmx', walls=['Walls', 'Deep water'])\n",
        '--walls Walls --walls "Deep water"\n',
    ):
        assert text in result.out


@pytest.mark.usefixtures("pond")
@pytest.mark.parametrize("line", ["path map.tmx 1,0 2,1", "demo --map map.tmx --frames 1"])
def test_other_commands_ask_for_flags_that_then_work(pathkit, line):
    flags = shlex.split(pathkit(line).error.partition("the best guess is ")[2])
    assert flags == ["--walls", "Walls", "--walls", "Deep water"]
    assert pathkit(line, *flags).status == pathkit(line, "--no-walls").status == 0


@pytest.mark.parametrize("name", ["$(x)", "it's", "-x", "a\\b", 'a "b"', "", "Layer:not a#1"])
def test_flags_survive_a_shell(name):
    parser = ArgumentParser()
    add_tiled(parser)
    assert parser.parse_args(shlex.split(as_flags([name]))).walls == [name]
    assert "$" not in as_flags([name]).partition("'")[0]


@pytest.mark.parametrize(("name", "text"), [("a.csv", "-1,7,-1\n-1,0,-1"), ("a.txt", "010\n010")])
def test_maps_that_are_not_tileds(pathkit, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert pathkit(f"inspect {name} --png a.png").out.splitlines() == [
        f"'{name}': 3 x 2 cells from 0,0, 8-connected, 2 blocked",
        "",
        "Regions",
        "  1: 2 cells, from 0,0",
        "  2: 2 cells, from 2,0",
    ]
    assert pathkit(f"path {name} 0,0 2,0").out.startswith("unreachable")
    assert "--walls does not apply" in pathkit(f"inspect {name} --walls A").error


def test_a_world_is_named_for_what_it_is(pathkit, tmp_path):
    (tmp_path / "a.world").write_text('{"maps": [{"fileName": "town.tmx"}]}')
    assert "a Tiled world" in pathkit("inspect a.world").error
    assert pathkit("path a.world 0,0 1,1").error.endswith("'town.tmx'")


def test_regions_agree_with_scipy():
    is_open = np.random.default_rng(0).random((60, 90)) < 0.55
    regions = Regions(pk.Grid.from_walkable(is_open, origin=(-4, 9)))
    labels, count = ndimage.label(is_open)
    assert len(set(zip(labels.flat, regions.labels.flat, strict=True))) == count + 1
    assert regions.sizes == np.bincount(regions.labels.ravel())[1:].tolist()
    assert regions.sizes == sorted(np.bincount(labels.ravel())[1:], reverse=True)
