"""What blocks when the caller chooses nothing."""

import pytest

import pathkit as pk
from tests.tiled.builder import (
    box,
    cells,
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

WALL, NO_WALL = ".#. ...", "... ..."
ONE_TILE = ".1. ..."
WALL_NAMES = [
    *("Collision", "collisions2", "Collidable objects", "COLLIDERS", "wall", "Walls"),
    *("House_walls", "houseWalls", "Walls 2", "Border", "blocked", "Solid"),
]
OTHER_NAMES = ["Ground", "Wallpaper", "Drywall", "no collision", "NonCollidable", "Border art"]
BLOCKING = [
    *({name: True} for name in ("solid", "collides", "collision", "block", "Blocked")),
    *({"walkable": False}, {"passable": False}, {"solid": "True"}, {"solid": 1}),
    *({"walkable": "false"}, {"walkable": 0}),
]
HARMLESS = [{"solid": False}, {"solid": ""}, {"walkable": ""}, {"solid": 0}, {"walkable": True}]


@pytest.mark.parametrize("name", WALL_NAMES + OTHER_NAMES)
def test_names_of_layers_and_groups(tmp_path, name):
    for content in (
        layer(name, ONE_TILE),
        layer(name, ONE_TILE, visible=0),
        objects(name, box(name="anything")),
        group(name, group("Inner", layer("Stone", ONE_TILE))),
    ):
        assert cells(write_map(tmp_path, content)) == (WALL if name in WALL_NAMES else NO_WALL)


def test_obstacle_layers_block_with_tiles_and_unnamed_objects(tmp_path):
    spawn = box(name="player", x=32)
    path = write_map(tmp_path, layer("Obstacles", "... 1.."), objects("obstacle", box(), spawn))
    assert cells(path) == ".#. #.."


@pytest.mark.parametrize("attribute", ["name", "type", "class_"])
def test_names_and_classes_of_objects(tmp_path, attribute):
    def with_label(label):
        return cells(write_map(tmp_path, objects("Things", box(**{attribute: label}))))

    for label in ("collision", "Collision-line", "Wall", "blocker", "obstacle", "SOLID"):
        assert with_label(label) == WALL
    for label in ("wallet", "chest"):
        assert with_label(label) == NO_WALL


@pytest.mark.parametrize("props", BLOCKING + HARMLESS, ids=str)
def test_properties_of_tiles_objects_layers_and_groups(tmp_path, props):
    for content in (
        layer("A", "121 111"),
        layer("A", ONE_TILE, props=props),
        objects("A", box(props=props)),
        objects("A", box(), props=props),
        group("G", layer("A", ONE_TILE), props=props),
    ):
        path = write_map(tmp_path, content, tilesets=tileset(tile(1, props=props)))
        assert cells(path) == (WALL if any(props is each for each in BLOCKING) else NO_WALL)


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ({"x": 15, "width": 2, "height": 1}, "##. ..."),
        ({"x": 16.5, "y": 15.5, "width": 1, "height": 1}, ".#. .#."),
        ({"x": -20, "y": -20, "width": 21, "height": 99}, "#.. #.."),
        ({"x": -16}, NO_WALL),
        ({"x": 48}, NO_WALL),
        ({"rotation": 360}, WALL),
    ],
)
def test_a_rectangle_blocks_each_cell_that_it_covers_any_of(tmp_path, place, expected):
    assert cells(write_map(tmp_path, objects("Walls", box(**place)))) == expected


def test_points_and_text_never_block(tmp_path):
    things = point("wall", 8, 8), box(width=None, height=None), box(tag("text", "Keep out"))
    assert cells(write_map(tmp_path, objects("Walls", *things))) == NO_WALL


def test_the_topmost_cost_wins_and_a_tiles_beats_its_layers(tmp_path):
    path = write_map(
        tmp_path,
        layer("Grass", "111 12.", props={"cost": 2.0}),
        layer("Road", "1.. ...", props={"Cost": "1"}),
        objects("Puddles", box(props={"cost": 7}), box(x=32, props={"cost": "inf"})),
        layer("Flowers", "111 111", props={"cost": ""}),
        tilesets=tileset(tile(1, props={"cost": 4})),
    )
    assert cells(path) == ".7# 24."


def test_a_wall_keeps_the_cost_under_it(tmp_path):
    path = write_map(tmp_path, layer("Mud", ONE_TILE, props={"cost": 5}), layer("Walls", ONE_TILE))
    grid = pk.load_tmx(path).grid
    assert not grid.walkable((1, 0))
    grid.unblock((1, 0))
    assert grid.costs[0, 1] == 5


def test_finding_no_walls_warns_and_lists_the_layers(tmp_path):
    path = write_map(tmp_path, layer("Ground", ONE_TILE), objects("Trees"))
    with pytest.warns(pk.NoWallsWarning, match="'Ground', 'Trees'.*blocked=") as caught:
        pk.load_tmx(path)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{"defaults": False}, {"blocked": "Trees"}, {"floor": "G"}])
def test_a_caller_who_has_chosen_is_not_warned(tmp_path, options):
    path = write_map(tmp_path, layer("G", "111 111"), objects("Trees"))
    assert str(pk.load_tmx(path, **options).grid) == "...\n..."


def test_the_report_says_which_rule_matched_what(tmp_path):
    path = write_map(
        tmp_path,
        layer("Mud", "1.. ...", props={"cost": 2.5}),
        layer("Walls", "... 121"),
        objects("Things", box(name="wall")),
    )
    assert str(pk.load_tmx(path).report).splitlines() == [
        "'Mud': 1 cost 2.5, by the property 'cost'",
        "'Walls': 3 blocked, by the layer's name",
        "'Things': 1 blocked, by the object's name or class",
    ]
    assert str(load(write_map(tmp_path)).report) == "no rule matched anything"
