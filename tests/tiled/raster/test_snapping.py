"""Shapes that were drawn freehand."""

import numpy as np
import pytest
import shapely

import pathkit as pk
from tests.tiled.builder import (
    OBLIQUE,
    ORIENTATIONS,
    box,
    cells,
    label,
    layer,
    load,
    objects,
    tag,
    tile,
    tileset,
    write_map,
)
from tests.tiled.raster.test_shapes import KINDS, outlines, random_shape


def polygon(points, kind="polygon", **attributes):
    shape = tag(kind, points=" ".join(f"{x},{y}" for x, y in points))
    return tag("object", shape, x=0, y=0, **attributes)


@pytest.mark.parametrize("size", [16, 64])
def test_rectangles_a_slip_off_the_grid_keep_a_cell_to_each_tile(tmp_path, size):
    rng = np.random.default_rng(size)
    for _ in range(20):
        expected, things = np.zeros((9, 12), bool), []
        for x, y, width, height in rng.integers(1, 5, (5, 4)) * (2, 1, 1, 1):
            expected[y : y + height, x : x + width] = True
            edges = (np.array([x, y, x + width, y + height]) + rng.uniform(-1, 1, 4) / 8) * size
            place = dict(
                zip(
                    ("x", "y", "width", "height"), (*edges[:2], *edges[2:] - edges[:2]), strict=True
                )
            )
            things.append(box(**place))
        sizes = {"width": 12, "height": 9, "tilewidth": size, "tileheight": size}
        level = pk.load_tmx(write_map(tmp_path, objects("Walls", *things), **sizes))
        assert np.array_equal(np.isinf(level.grid.costs), expected)


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (polygon([(1, -1), (31, 1), (33, 15), (17, 17), (15, 31), (-1, 33)]), "##. #.."),
        (box(tag("ellipse"), x=15.6, y=0.3, width=16.9), ".#. ..."),
        (polygon([(15.5, 0), (32.5, 0), (24, 16.5)]), ".#. ..."),
        (box(x=15.75, width=8), ".#. ..."),
        (box(x=15.75, width=1.5, height=16.5), ".#. ..."),
        (box(x=15.5, width=1, height=16.5), "##. ..."),
        (box(x=15.9, y=15.9, width=0.2, height=0.2), "##. ##."),
        # The thin arm of an L would have no width left.
        (polygon([(0, 0), (48, 0), (48, 1.5), (16, 1.5), (16, 32), (0, 32)]), "### #.."),
        (polygon([(0, 0), (48, 0), (48, 0.5), (16, 0.5), (16, 32), (0, 32)]), "### #.."),
    ],
)
def test_an_overhang_blocks_nothing_more_and_a_thin_wall_no_less(tmp_path, thing, expected):
    assert cells(write_map(tmp_path, objects("Walls", thing))) == expected


def test_costs_doors_lines_and_tiles_are_forgiven_too(tmp_path):
    door, mud = box(x=15, width=18, type="door", props={"open": True}), {"cost": 3}
    things = objects("O", door, box(x=31.5, y=15.5, props=mud))
    assert cells(write_map(tmp_path, layer("Walls", "111 ..."), things)) == "#.# ..3"
    fence = objects("Walls", polygon([(15, 1), (17, 31)], "polyline"))
    assert pk.load_tmx(write_map(tmp_path, fence)).thin_walls == (
        ((0, 0), (1, 0)),
        ((0, 1), (1, 1)),
    )
    tiles = tileset(tile(0, objects(None, box(x=0.1, y=0.1))))
    level = pk.load_tmx(write_map(tmp_path, layer("G", ".1. ..."), tilesets=tiles))
    assert str(level.grid) == ".#.\n..."


def test_the_far_sides_of_a_box_that_runs_off_the_map_do_not_count(tmp_path):
    walls = objects("Walls", box(x=-21, y=-7, width=38.5, height=99))
    assert str(pk.load_tmx(write_map(tmp_path, walls)).grid) == "#..\n#.."


def test_a_gap_across_two_rows_stays_open(tmp_path):
    walls = objects("Walls", box(height=20), box(y=44, height=20))
    grid = pk.load_tmx(write_map(tmp_path, walls, height=4)).grid
    assert pk.connected(grid, grid.cell_at((8, 8)), grid.cell_at((40, 8)))


@pytest.mark.parametrize("layout", [ORIENTATIONS[0], *ORIENTATIONS[2:], OBLIQUE], ids=label)
def test_a_cell_traced_by_hand_blocks_only_itself(tmp_path, layout):
    sizes, rng = {"width": 7, "height": 7, **layout}, np.random.default_rng(1)
    ring = np.array(load(write_map(tmp_path, **sizes)).grid.outline((3, 3)))
    if layout is OBLIQUE:  # Its objects are saved before the skew.
        ring = np.array([(48, 48), (64, 48), (64, 64), (48, 64)])
    for _ in range(5):
        traced = polygon(ring + rng.uniform(-0.5, 0.5, ring.shape))
        grid = pk.load_tmx(write_map(tmp_path, objects("Walls", traced), **sizes)).grid
        assert np.argwhere(np.isinf(grid.costs)).tolist() == [[3, 3]]


@pytest.mark.parametrize("kind", KINDS)
def test_no_shape_moves_further_than_a_slip(tmp_path, kind):
    rng, slip, blocked = np.random.default_rng(2), 2 * 2**0.5, 0
    for _ in range(40):
        child, size, geometry = random_shape(rng, kind, 55)
        x, y = rng.uniform(0, 90, 2)
        thing = objects("Walls", tag("object", child, x=x, y=y, **size))
        grid = load(write_map(tmp_path, thing, width=9, height=8)).grid
        geometry = shapely.affinity.translate(geometry, x, y)
        shapes, is_wall = outlines(grid), np.isinf(grid.costs).ravel()
        assert is_wall[shapely.intersects(geometry, shapely.buffer(shapes, -slip))].all()
        assert shapely.dwithin(geometry, shapes, slip)[is_wall].all()
        blocked += is_wall.sum()
    assert blocked > 200
