"""Shapes become cells."""

import itertools

import numpy as np
import pytest
import shapely
from shapely import affinity

import pathkit as pk
from pathkit.tiled.model.outlines import Outlines
from pathkit.tiled.raster import rasterize, snapping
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

SIZE = {"width": 9, "height": 8, "tilewidth": 20, "tileheight": 14}
OFFSET = 7.5, -3.25
KINDS = ("rectangle", "ellipse", "capsule", "polygon", "polyline")
EVERY_LAYOUT = pytest.mark.parametrize("layout", [*ORIENTATIONS, OBLIQUE], ids=label)


@pytest.fixture
def exactly(monkeypatch):
    """Leaves shapes just where they are drawn. test_snapping.py has the forgiving of slips."""
    monkeypatch.setattr(snapping, "SNAP_DISTANCE", 0.0)
    monkeypatch.setattr(snapping, "OVERHANG", 1e-9)


def random_shape(rng, kind, reach):
    """The children of an <object>, its size, and its shapely geometry from its own corner."""
    width, height = rng.uniform(1, reach, 2).round(2)
    size = {"width": width, "height": height}
    if kind == "rectangle":
        return "", size, shapely.box(0, 0, width, height)
    if kind == "ellipse":
        circle = shapely.Point(0.5, 0.5).buffer(0.5, quad_segs=512)
        return tag(kind), size, affinity.scale(circle, width, height, origin=(0, 0))
    if kind == "capsule":
        radius = min(width, height) / 2
        spine = shapely.LineString([(radius, radius), (width - radius, height - radius)])
        return tag(kind), size, spine.buffer(radius, quad_segs=512)
    # Round a centre at random distances, so that many are concave.
    turns = (np.arange(7) + rng.uniform(0, 0.9, 7)) * 2 * np.pi / 7
    points = (
        np.column_stack([np.cos(turns), np.sin(turns)]) * rng.uniform(1, reach, (7, 1))
    ).round(2)
    geometry = (shapely.Polygon if kind == "polygon" else shapely.LineString)(points)
    return tag(kind, points=" ".join(f"{x},{y}" for x, y in points)), {}, geometry


def on_screen(geometry, layout):
    """As Tiled's format reference describes object coordinates."""
    width, height = SIZE["tilewidth"], SIZE["tileheight"]
    if layout["orientation"] == "isometric":
        slope = width / 2 / height
        return affinity.affine_transform(
            geometry, [slope, -slope, 0.5, 0.5, SIZE["height"] * width / 2, 0]
        )
    skews = layout.get("skewx", 0) / height, layout.get("skewy", 0) / width
    return affinity.affine_transform(geometry, [1, *skews, 1, 0, 0])


def outlines(grid):
    return [shapely.Polygon(grid.outline((x, y))) for y, x in np.ndindex(grid.height, grid.width)]


def assert_blocks(grid, geometry, among=None):
    """Exact, but for the slivers by which shapely's curves fall short."""
    shapes, blocked = outlines(grid), np.isinf(grid.costs).ravel()
    shapely.prepare(geometry)
    must = shapely.intersects(geometry, shapely.buffer(shapes, -1e-4))
    may = shapely.dwithin(geometry, shapely.buffer(shapes, -1e-3), 1e-3 - 1e-5)
    among = np.ones_like(blocked) if among is None else among
    assert not (must & ~blocked)[among].any()
    assert not (blocked & ~(may | must))[among].any()
    return int(must.sum())


@EVERY_LAYOUT
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.usefixtures("exactly")
def test_random_shapes_block_what_shapely_says(tmp_path, layout, kind):
    rng, blocked = np.random.default_rng(KINDS.index(kind)), 0
    for _ in range(8):
        child, size, geometry = random_shape(rng, kind, 55)
        (x, y), rotation = (
            rng.uniform(-10, 100, 2).round(2),
            rng.choice([0, rng.uniform(-360, 360)]),
        )
        thing = tag("object", child, x=x, y=y, rotation=rotation, **size)
        content = objects("Walls", thing, offsetx=OFFSET[0], offsety=OFFSET[1])
        pivot = on_screen(shapely.Point(x, y), layout)
        geometry = affinity.rotate(
            on_screen(affinity.translate(geometry, x, y), layout), rotation, pivot
        )
        grid = load(write_map(tmp_path, content, **SIZE, **layout)).grid
        blocked += assert_blocks(grid, affinity.translate(geometry, *OFFSET))
    assert blocked > 20


@pytest.mark.parametrize("layout", [ORIENTATIONS[1], ORIENTATIONS[-1]], ids=label)
@pytest.mark.usefixtures("exactly")
def test_objects_that_are_alike_block_as_each_does_alone(tmp_path, layout):
    rng = np.random.default_rng(4)
    kinds = [{}, {"gid": 1}, {"gid": 2}, {"gid": 1 | 1 << 29}, {"name": "wall"}, {"name": "imp"}]
    shapes = ["", tag("ellipse"), tag("capsule"), tag("polygon", points="0,0 30,9 4,20")]
    things = []
    for kind, shape, _ in itertools.product(kinds, shapes, range(3)):
        (x, y, rotation), (width, height) = rng.uniform(0, 900, 3), rng.choice([0, 9, 20, 45], 2)
        things.append(box(shape, x=x, y=y, width=width, height=height, rotation=rotation, **kind))
    tiles = tileset(tag("tileoffset", x=3, y=1), tile(0, objects(None, box(x=2, height=5))))
    path = write_map(
        tmp_path, objects("Obstacles", *things), tilesets=tiles, width=60, height=80, **layout
    )
    level = load(path)
    figures = Outlines.of(
        [figure for each in level.wall_objects for figure in each.solid_figures()]
    )
    ((_, xs, ys),) = rasterize.cover(
        figures, level.source.geometry.cells.projection, (0, 0, 59, 79)
    )
    assert set(zip(ys, xs, strict=True)) == set(map(tuple, np.argwhere(np.isinf(level.grid.costs))))
    assert level.report == load(path, blocked=lambda item: False).report


def flipped(geometry, flags, width, height):
    """The diagonal flip comes first, as the reference says."""
    if flags & 2:
        geometry, width, height = (
            affinity.affine_transform(geometry, [0, 1, 1, 0, 0, 0]),
            height,
            width,
        )
    factors = -1 if flags & 8 else 1, -1 if flags & 4 else 1
    return affinity.scale(geometry, *factors, origin=(width / 2, height / 2)), height


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.usefixtures("exactly")
def test_collision_shapes_follow_their_tile_object(tmp_path, kind):
    rng, blocked = np.random.default_rng(7), 0
    for flags in (0, 4, 8, 12) * 2:
        child, size, geometry = random_shape(rng, kind, 12)
        shape = tag("object", child, x=5, y=9, rotation=20, **size)
        tiles = tileset(tag("tileoffset", x=3, y=-2), tile(0, objects(None, shape)), tileheight=24)
        (x, y), scale, rotation = (
            rng.uniform(50, 90, 2),
            rng.uniform(0.5, 3, 2),
            rng.uniform(0, 360),
        )
        thing = box(
            gid=1 | flags << 28,
            x=x,
            y=y,
            width=16 * scale[0],
            height=24 * scale[1],
            rotation=rotation,
        )
        geometry = affinity.translate(affinity.rotate(geometry, 20, (0, 0)), 5, 9)
        geometry = affinity.translate(flipped(geometry, flags, 16, 24)[0], 3, -2 - 24)
        geometry = affinity.rotate(
            affinity.scale(geometry, *scale, origin=(0, 0)), rotation, (0, 0)
        )
        path = write_map(tmp_path, objects("Trees", thing), tilesets=tiles, **SIZE)
        blocked += assert_blocks(load(path, subdivide=2).grid, affinity.translate(geometry, x, y))
    assert blocked > 20


@EVERY_LAYOUT
@pytest.mark.parametrize("kind", [None, "ellipse", "polygon"])
@pytest.mark.usefixtures("exactly")
def test_tiles_block_by_their_shapes_or_else_their_own_place(tmp_path, layout, kind):
    rng, is_hex = np.random.default_rng(3), layout["orientation"] == "hexagonal"
    child, size, shape = random_shape(rng, kind or "rectangle", 12)
    shapes = objects(None, tag("object", child, x=5, y=9, **size)) if kind else ""
    flags = rng.choice([0, 4, 8, 12] if is_hex else range(0, 16, 2), (8, 9))
    gids = (rng.random((8, 9)) < 0.15) * (1 | flags << 28)
    content = layer("Walls", gids, offsetx=OFFSET[0], offsety=OFFSET[1])
    path = write_map(
        tmp_path, content, tilesets=tileset(tile(0, shapes), tileheight=24), **SIZE, **layout
    )
    tiles, parts = load(path).grid, []
    for y, x in np.argwhere(gids):
        outline = shapely.Polygon(tiles.outline((x, y)))
        left, bottom = tiles.outline((x, y))[3] if layout is OBLIQUE else outline.bounds[::3]
        geometry, height = flipped(affinity.translate(shape, 5, 9), flags[y, x], 16, 24)
        parts.append(affinity.translate(geometry, left, bottom - height) if kind else outline)
    expected = affinity.translate(shapely.union_all(parts), *OFFSET)
    for subdivide in (1,) if is_hex else (1, 2, 3):
        grid = load(path, subdivide=subdivide).grid
        on_map = np.isfinite(load(path, subdivide=subdivide, defaults=False).grid.costs).ravel()
        assert on_map.sum() == 72 * subdivide**2
        assert assert_blocks(grid, expected, on_map)


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (box(tag("ellipse")), ".#. ..."),
        (box(tag("capsule"), width=32), ".## ..."),
        (box(rotation=90), "#.. ..."),
        (box(gid=1, y=16), ".#. ..."),
        (box(tag("polygon", points="0,0 32,0 0,32"), x=0), "##. #.."),
        (box(tag("polyline", points="0,0 32,32"), x=0), "#.. .#."),
        (box(width=0), "... ..."),
        (box(x=-1e12, y=-1e12, width=3e12, height=3e12), "### ###"),
    ],
)
def test_touching_a_cell_does_not_block_it(tmp_path, thing, expected):
    assert cells(write_map(tmp_path, objects("Walls", thing))) == expected


def test_an_isometric_tilesets_shapes_lie_on_its_diamond(tmp_path):
    shape = objects(None, box(x=0, y=0, width=8, height=16))
    grid_tag = tag("grid", orientation="isometric", width=32, height=16)
    tiles = tileset(grid_tag, tile(0, shape), tilewidth=32, tileheight=48)
    path = write_map(
        tmp_path, layer("G", ".1. ..."), tilesets=tiles, orientation="isometric", tilewidth=32
    )
    assert cells(path, subdivide="auto") == "..#... ..#... ...... ......"


@pytest.mark.parametrize(
    ("fill", "expected"), [(None, "..#... ..#..."), ("preserve-aspect-fit", "..##.. ..##..")]
)
def test_tiles_that_are_drawn_at_the_grids_size(tmp_path, fill, expected):
    shape = objects(None, box(x=0, y=0, width=20 if fill else 16, height=64))
    tiles = tileset(
        tile(0, shape), tilewidth=32, tileheight=64, tilerendersize="grid", fillmode=fill
    )
    assert (
        cells(write_map(tmp_path, layer("G", ".1. ..."), tilesets=tiles), subdivide=2)[:13]
        == expected
    )


@pytest.mark.parametrize("name", ["NPCs", "Animals", "Enemies", "Entities", "Spawns", "Player"])
def test_the_collision_shapes_of_things_that_move_are_no_walls(tmp_path, name):
    tiles = tileset(tile(0, objects(None, box(x=0))))
    path = write_map(tmp_path, objects(name, box(gid=1, y=16)), tilesets=tiles)
    assert (cells(path), cells(path, blocked=name)) == ("... ...", ".#. ...")


@pytest.mark.parametrize("layout", [ORIENTATIONS[0], *ORIENTATIONS[2:]], ids=label)
def test_a_polyline_between_cells_is_a_thin_wall(tmp_path, layout):
    ring = load(write_map(tmp_path, **SIZE, **layout)).grid.outline((3, 3))
    fence = tag("polyline", points=" ".join(f"{x},{y}" for x, y in [*ring, ring[0]]))
    level = pk.load_tmx(write_map(tmp_path, objects("Walls", box(fence, x=0)), **SIZE, **layout))
    assert np.isfinite(level.grid.costs).all()
    assert len(level.thin_walls) == len(ring)
    assert list(pk.reachable(level.grid, (3, 3))) == [(3, 3)]


def test_a_tile_can_carry_a_thin_wall(tmp_path):
    tiles = tileset(tile(0, objects(None, box(tag("polyline", points="0,0 0,16")))))
    level = load(write_map(tmp_path, layer("G", [[1, 0, 1], [0, 1 | 1 << 31, 0]]), tilesets=tiles))
    assert level.thin_walls == (((0, 0), (1, 0)), ((0, 1), (1, 1)))


def test_the_last_object_wins_however_the_work_is_split(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    places = rng.integers(0, 6, (40, 2))
    expected = np.ones((8, 9))
    for cost, (x, y) in enumerate(places, 2):
        expected[y : y + 3, x : x + 3] = cost
    things = (
        box(x=16 * x, y=16 * y, width=48, height=48, props={"cost": n})
        for n, (x, y) in enumerate(places, 2)
    )
    path = write_map(tmp_path, objects("O", *things), width=9, height=8)
    assert np.array_equal(load(path).grid.costs, expected)
    monkeypatch.setattr(rasterize, "RUNS_AT_A_TIME", 7)
    assert np.array_equal(load(path).grid.costs, expected)


def test_doors_and_stamps_are_whole_however_the_work_is_split(tmp_path, monkeypatch):
    monkeypatch.setattr(rasterize, "CELLS_AT_A_TIME", 7)
    tiles = tileset(tile(0, objects(None, box(x=0, width=32))))
    door = objects("O", box(name="gate", type="door", x=0, y=48, width=80, height=32))
    content = layer("G", "1..1.. " * 3 + "...... " * 2), door
    level = load(write_map(tmp_path, *content, tilesets=tiles, width=6, height=5))
    assert str(level.grid).split() == ["##.##."] * 3 + ["#####."] * 2
    assert len(level.doors["gate"].cells) == 10


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        (layer("Walls", ".1. ..."), 1),
        (objects("Walls", box()), 1),
        (objects("Mud", box(x=3, props={"cost": 2})), 1),
        (objects("Walls", box(x=8)), 2),
        (layer("Walls", ".1. ...", offsety=8), 2),
        (objects("O", box(x=4, type="door")), 4),
        (objects("Walls", box(x=3)), 4),
        (objects("Walls", box(tag("ellipse"))), 4),
        (objects("Walls", box(tag("polygon", points="0,0 16,0 0,16"))), 4),
    ],
)
def test_auto_takes_the_fewest_cells_that_fit_the_walls(tmp_path, content, parts):
    level = load(write_map(tmp_path, content), subdivide="auto")
    assert (level.subdivide, level.grid.width, level.grid.tile_size[0]) == (
        parts,
        3 * parts,
        16 / parts,
    )


def test_subdividing_opens_a_doorway_off_the_tile_grid(tmp_path):
    walls = objects("Walls", box(height=8), box(y=24, height=8))
    path = write_map(tmp_path, walls, objects("O", box(name="a", x=0), box(name="b", x=32)))
    for subdivide, is_open in ((1, False), ("auto", True)):
        level = load(path, subdivide=subdivide)
        assert pk.connected(level.grid, level.find("a").cell, level.find("b").cell) is is_open


def test_hexagons_are_not_subdivided(tmp_path):
    path = write_map(tmp_path, objects("Walls", box(x=3)), **ORIENTATIONS[-1])
    assert load(path, subdivide="auto").subdivide == 1
    with pytest.raises(pk.ArgumentError, match="hexagonal"):
        load(path, subdivide=2)
