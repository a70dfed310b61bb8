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
    properties,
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
    *("pond_blocking", "Platforms", "Blocks", "unwalkable", "not walkable", "Walls and decor"),
    *("Colisões", "paredes", "Murs", "Стены", "WallsCol"),
    *("Shop walls", "Boss room walls", "Sky Temple Walls", "Lighthouse walls", "Walls & Decor"),
]
OTHER_NAMES = [
    *("Ground", "Wallpaper", "Drywall", "no collision", "NonCollidable", "Border art"),
    *("weeds_nonblocking", "non-blocking", "Wall shadows", "Below Walls", "background_walls"),
    *("Moving platforms", "Walls above", "Coin collisions", "Platforms old"),
]
BLOCKING = [
    *({name: True} for name in ("solid", "collides", "collision", "block", "Blocked")),
    *({"walkable": False}, {"passable": False}, {"solid": "True"}, {"solid": 1}),
    *({"walkable": "false"}, {"walkable": 0}, {"solid": ""}, {"isSolid": True}),
    *({"is_passable": False}, {"blockers": "lr"}),
]
HARMLESS = [{"solid": False}, {"solid": "None"}, {"walkable": ""}, {"solid": 0}, {"walkable": True}]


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

    for label in (
        "collision",
        "Collision-line",
        "Wall",
        "blocker",
        "obstacle",
        "SOLID",
        "wall_top2",
    ):
        assert with_label(label) == WALL
    for label in ("wallet", "chest", "wall torch", "moving wall", "City block"):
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
        ({"x": -20, "y": -20, "width": 23, "height": 99}, "#.. #.."),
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


@pytest.mark.parametrize("kind", ["Collision", "wall"])
def test_classes_of_layers_and_tiles(tmp_path, kind):
    for content in (
        layer("A", ONE_TILE, class_=kind),
        group("G", objects("A", box()), class_=kind),
        layer("A", "121 111"),
        objects("A", box(gid=2, y=16)),
    ):
        assert cells(write_map(tmp_path, content, tilesets=tileset(tile(1, type=kind)))) == WALL


def test_an_objects_class_outranks_its_name(tmp_path):
    things = box(name="boss door", type="wall"), box(name="road block", type="event", x=0)
    assert cells(write_map(tmp_path, objects("O", *things))) == WALL


@pytest.mark.parametrize("name", ["player house", "Hero statue", "Shop wall", "Item block"])
def test_only_the_last_noun_takes_a_thing_out_of_the_walls(tmp_path, name):
    tiles = tileset(tile(0, objects(None, box(x=0)), type=name), tile(1, objects(None, box(x=0))))
    for content in (
        objects("Collision", box(name=name)),
        objects("Walls", box(name=name)),
        layer("A", ONE_TILE),
        group(name, layer("Trees", ".2. ...")),
    ):
        assert cells(write_map(tmp_path, content, tilesets=tiles)) == WALL


def test_an_item_that_says_it_is_open_outranks_its_layer(tmp_path):
    tiles = tileset(tile(1, type="void"), tile(2, props={"solid": False}))
    assert cells(write_map(tmp_path, layer("Obstacles", "213 222"), tilesets=tiles)) == WALL
    for name in ("Collisions", "Platforms"):
        assert cells(write_map(tmp_path, objects(name, box(), box(name="Player", x=0)))) == WALL


def test_an_empty_property_is_no_flag_where_others_are_set(tmp_path):
    tiles = tileset(tile(0, props={"solid": True}), tile(1, props={"solid": ""}))
    assert cells(write_map(tmp_path, layer("A", "212 ..."), tilesets=tiles)) == WALL


@pytest.mark.parametrize("mark", [properties({"collides": True}), objects(None, box(x=0))])
@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ({"name": "Above heads"}, NO_WALL),
        ({"name": "roof"}, NO_WALL),
        ({"name": "weeds_nonblocking"}, NO_WALL),
        ({"name": "Hills", "parallaxx": 0.5}, NO_WALL),
        ({"name": "Above ground"}, WALL),
        ({"name": "Room 1"}, WALL),
        ({"name": "Foreground"}, WALL),
    ],
)
def test_solid_tiles_block_only_where_they_are_in_the_way(tmp_path, mark, look, expected):
    content = layer(gids=ONE_TILE, **look)
    assert cells(write_map(tmp_path, content, tilesets=tileset(tile(0, mark)))) == expected


def test_hit_boxes_of_pickups_hazards_and_triggers_are_no_walls(tmp_path):
    shape = objects(None, box(x=0))
    sensors = objects(None, box(x=0, type="trigger"), box(x=0, props={"solid": False}))
    tiles = tileset(tile(0, shape), tile(1, shape, type="Coin"), tile(2, sensors))
    for content in (
        *(layer(name, ONE_TILE) for name in ("Coins", "Spikes", "Ladders")),
        layer("A", "23. ..."),
        objects("A", box(gid=1, y=16, name="health potion")),
    ):
        assert cells(write_map(tmp_path, content, tilesets=tiles)) == NO_WALL


@pytest.mark.parametrize(
    ("name", "thing", "cost", "expected"),
    [
        ("A", {"name": "potion"}, 5, 2),
        ("Items", {}, 5, 2),
        ("Shop", {"gid": 1, "y": 16}, "5 gold", 2),
        ("A", {"name": "Excalibur"}, 500, 2),
        ("A", {"gid": 1, "y": 16}, "$50", 2),
        ("A", {}, 0, 2),
        ("A", {}, 50, 50),
        ("Enemy zone", {}, 3, 3),
        ("Costs", {"name": "north"}, 10, 10),
        ("A", {"name": "water"}, 10, 10),
        ("A", {"name": "bramble"}, 3, 3),
        ("A", {"name": "deep mud"}, 50, 50),
        ("Swamp", {"name": "north"}, 50, 50),
        ("A", {"name": "Mirkwood", "width": 99}, 50, 50),
    ],
)
def test_a_price_is_no_cost(tmp_path, name, thing, cost, expected):
    grass = layer("Grass", "111 111", props={"cost": 2})
    level = load(write_map(tmp_path, grass, objects(name, box(props={"cost": cost}, **thing))))
    assert level.grid.costs[0, 1] == expected
    assert ("a 'cost' that is a price" in str(level.report)) is (expected == 2)
    assert level.objects[0].properties == {"cost": cost}


def test_objects_that_differ_only_in_size_are_priced_apart(tmp_path):
    things = (box(name="x", x=x, width=w, props={"cost": 20}) for x, w in ((0, 16), (16, 99)))
    assert load(write_map(tmp_path, objects("A", *things))).grid.costs[0].tolist() == [1, 20, 20]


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
