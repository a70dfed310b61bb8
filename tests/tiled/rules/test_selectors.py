import math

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
    target,
    tile,
    tileset,
    write_map,
)


@pytest.fixture
def path(tmp_path):
    return write_map(
        tmp_path,
        layer("Ground", "111 11."),
        group("Nature", layer("Water", ".8. .4."), objects("Rocks", box(name="rock", x=32))),
        layer("Bridge", "... .1."),
        layer("Walls", "1.. ..."),
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "#.. ..."),
        ({"defaults": False}, "... ..."),
        ({"walls": []}, "... ..."),
        ({"walls": "Water"}, ".#. .#."),
        ({"walls": ["Water"], "blocked": ["Rocks"], "walkable": "Bridge"}, ".## ..."),
        ({"walls": ["Water"], "defaults": False}, ".#. .#."),
        ({"blocked": ["Water"]}, "##. .#."),
        ({"blocked": "water", "defaults": False}, ".#. .#."),
        ({"blocked": ["Nature"]}, "### .#."),
        ({"blocked": [lambda item: item.name == "rock"]}, "#.# ..."),
        ({"blocked": lambda item: item.id == 7}, "##. ..."),
        ({"blocked": ["Water"], "walkable": ["Bridge"]}, "##. ..."),
        ({"walkable": ["Ground"]}, "... ..."),
        ({"floor": "Ground"}, "#.. ..#"),
        ({"floor": ["Rocks", "Bridge"]}, "##. #.#"),
        ({"floor": "Rocks", "walkable": "Bridge"}, "##. #.#"),
        ({"costs": {"Bridge": 2, "Water": 9}}, "#9. .2."),
        ({"costs": {"Water": math.inf, "Bridge": 1}}, "##. ..."),
        ({"costs": {"Nature": 3, (lambda item: item.id == 3): 6}}, "#33 .6."),
    ],
)
def test_selectors(path, options, expected):
    assert cells(path, **options) == expected


def test_costs_replace_cost_properties_which_are_a_default_rule(tmp_path):
    path = write_map(tmp_path, layer("Mud", ".1. ...", props={"cost": 5}))
    assert cells(path, costs={"Mud": 2}) == ".2. ..."
    assert cells(path, defaults=False) == "... ..."
    assert cells(path, defaults=False, costs={"Mud": 2}) == ".2. ..."


@pytest.mark.parametrize("price", [0, "0", 50, "5 gold"])
def test_a_price_is_no_cost_without_the_defaults(tmp_path, price):
    path = write_map(tmp_path, objects("Shop", box(gid=1, name="pie", props={"cost": price})))
    assert cells(path, defaults=False) == "... ..."
    assert load(path, defaults=False).find("pie").properties == {"cost": price}


def test_a_free_item_leaves_the_ground_as_it_is(tmp_path):
    shop = objects("Shop", box(props={"cost": 0}), point("pie", 8, 8, props={"cost": "5 gold"}))
    path = write_map(tmp_path, layer("Mud", ".1. ...", props={"cost": 5}), shop)
    assert cells(path) == ".5. ..."
    assert "'Shop': 1 ignored, by a 'cost' that is a price" in str(load(path).report)


def test_an_image_layer_has_no_cells(tmp_path):
    path = write_map(tmp_path, tag("imagelayer", name="Collision"))
    assert cells(path) == "... ..."
    with pytest.raises(pk.MapError, match=r"'Collision': an image layer .* out of floor="):
        load(path, floor="Collision")


def test_a_function_sees_each_distinct_tile_once_with_the_editors_id(tmp_path):
    flipped = 1 << 31
    path = write_map(
        tmp_path,
        layer("Ground", [[17, 13, 17], [17 | flipped, 0, 13]]),
        tilesets=tileset()
        + tileset(tile(7, type="lava", props={"heat": 9}), firstgid=10, name="b"),
    )
    seen = []
    load(path, blocked=[seen.append])
    assert [(t.layer, t.tileset, t.id, t.type, t.properties) for t in seen] == [
        ("Ground", "b", 3, "", {}),
        ("Ground", "b", 7, "lava", {"heat": 9}),
    ]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"blocked": ["Lava"]}, ValueError, "'Lava'.*'Ground', 'Nature', 'Water'"),
        ({"walkable": "Lava"}, ValueError, "walkable names the layer 'Lava'"),
        ({"walls": "Lava"}, ValueError, "walls names the layer 'Lava'"),
        ({"walls": "Rocks:stone"}, ValueError, "'stone', which fits nothing in .*'rock'"),
        ({"walls": "Rocks:not stone"}, ValueError, "'stone', which fits nothing"),
        ({"walls": False}, TypeError, "layer names and functions, not False"),
        ({"floor": "Lava"}, ValueError, "floor names the layer 'Lava'"),
        ({"costs": {"Lava": 2}}, ValueError, "costs names the layer 'Lava'"),
        ({"blocked": [7]}, TypeError, "layer names and functions, not 7"),
        ({"costs": ["Water"]}, TypeError, "costs must map"),
        ({"costs": {"Water": 0}}, ValueError, "'Water'.*positive"),
        ({"costs": {"Water": math.nan}}, ValueError, "NaN"),
        ({"defaults": "no"}, ValueError, "defaults must be"),
        ({"connectivity": 5}, ValueError, "connectivity"),
        ({"connectivity": 6}, ValueError, "4 or 8 where the orientation is 'orthogonal'"),
        ({"subdivide": 0}, ValueError, "subdivide must be a whole number"),
        ({"subdivide": "fine"}, ValueError, "or 'auto'"),
        ({"subdivide": 10**6}, ValueError, "more than the limit"),
        ({"tile_size": 8}, TypeError, "unknown option 'tile_size'"),
    ],
)
def test_bad_arguments(path, options, error, message):
    with pytest.raises(error, match=message) as caught:
        pk.load_tmx(path, **options)
    assert isinstance(caught.value, pk.PathkitError)


def test_a_source_of_the_wrong_type():
    with pytest.raises(pk.ArgumentTypeError, match="path or a pytmx"):
        pk.load_tmx(None)


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("All", "###### ######"),
        ("all:TILES", "###### ......"),
        ("All:objects", "...... ######"),
        ("All:lava", "#..... .#...."),
        ("All:not lava", ".##### #.####"),
        ("All:deep=true", ".#.... ..##.."),
        ("All:pit and deep=true", "...... ..#..."),
        ("All:pit and not deep=true", "...... #....."),
        ("All:salt and pepper", "...... ....#."),
        ("All:shapes", "..#... ......"),
        ("All:unnamed", ".##### ...#.#"),
        ("All:things#3", "...##. ......"),
        ("All:#6", "...... .....#"),
        ("A:B", "...... ######"),
        ("A:B:pit", "...... #.#..."),
    ],
)
def test_part_of_a_layer(tmp_path, selector, expected):
    deep = {"props": {"deep": True}}
    kinds = {"name": "pit"}, {"type": "Lava"}, {"name": "pit", **deep}, deep
    kinds += {"name": "salt and pepper"}, {}
    things = (box(id=n + 1, x=16 * n, y=16, **kind) for n, kind in enumerate(kinds))
    tiles = tileset(tile(0, type="lava"), tile(1, **deep), tile(2, objects(None, box(x=0))))
    content = group("All", layer("A", "123445 ......"), objects("A:B", *things))
    assert cells(write_map(tmp_path, content, tilesets=tiles, width=6), walls=selector) == expected


def test_walls_leave_costs_doors_and_portals_to_the_rules(tmp_path):
    things = box(name="gate", type="door", x=32), box(target(1), id=2, type="portal", x=0, y=16)
    mud, walls = layer("Mud", "1.. ...", props={"cost": 3}), layer("Walls", ".1. ...")
    level = pk.load_tmx(write_map(tmp_path, mud, walls, objects("O", *things)), walls=[])
    assert (str(level.grid), list(level.doors), len(level.grid.links)) == ("3.#\n...", ["gate"], 1)
