"""`pathkit inspect`."""

import numpy as np
import pygame
import pytest
from scipy import ndimage

import pathkit as pk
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
    result = pathkit("inspect map.tmx")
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
    ]
    assert "'rat' in 'Things' at 4,2: region 1" in pathkit("inspect map.tmx --subdivide auto").out


@pytest.mark.usefixtures("cellar")
def test_the_picture_marks_spawns_and_regions(pathkit):
    assert pathkit("inspect map.tmx --png a.png").status == 0
    picture, zoom = pygame.image.load("a.png"), LARGEST_CELL / 16
    pixels = (36, 20), (8, 28), (56, 30), (84, 30)
    assert color_at(picture, 8 * zoom, 8 * zoom) == FREE
    rat, *regions = (color_at(picture, x * zoom, y * zoom) for x, y in pixels)
    assert (rat, regions[0], len(set(regions))) == (NO_ROUTE, BACKGROUND, 3)


def test_a_map_that_is_all_wall(pathkit, tmp_path):
    write_map(tmp_path, layer("Walls", "111 111"), objects("O", point("imp", 1, 1)))
    text = pathkit("inspect map.tmx --png a.png").out
    assert "every cell is blocked" in text
    assert "IN A WALL" in text


def test_only_tiled_maps(pathkit, tmp_path):
    (tmp_path / "a.txt").write_text("..")
    assert "inspect reads Tiled maps" in pathkit("inspect a.txt").error


def test_regions_agree_with_scipy():
    is_open = np.random.default_rng(0).random((60, 90)) < 0.55
    regions = Regions(pk.Grid.from_walkable(is_open, origin=(-4, 9)))
    labels, count = ndimage.label(is_open)
    assert len(set(zip(labels.flat, regions.labels.flat, strict=True))) == count + 1
    assert regions.sizes == np.bincount(regions.labels.ravel())[1:].tolist()
    assert regions.sizes == sorted(np.bincount(labels.ravel())[1:], reverse=True)
