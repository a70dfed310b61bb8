"""Signs of walls that compete, and maps that get a question. Each layer is rows of tile digits."""

import pickle

import numpy as np
import pytest
import pytmx

import pathkit as pk
from pathkit.tiled.load import read_level
from tests.tiled.builder import box, group, layer, objects, point, tile, tileset, write_map

# Tile 1 and 2 are plain, 3 has a hit box, 4 is solid, and 5 says that it is walkable.
# 6 and 7 have a property for a class.
TILES = tileset(
    tile(2, objects(None, box(x=0))),
    tile(3, props={"solid": True}),
    tile(4, props={"walkable": True}),
    tile(5, props={"tile": "solid"}),
    tile(6, props={"tile": "flag"}),
)
GROUND = layer("Ground", "111111 121111 111111 111111")
TOP, LEFT = "###### ...... ...... ......", "#..... #..... #..... #....."
CORNER, OPEN = "###### #..... #..... #.....", "...... ...... ...... ......"


def tiles(name, picture, gid=1, **attributes):
    return layer(name, picture.replace("#", str(gid)), **attributes)


def each_cell(picture, **attributes):
    places = np.argwhere([[symbol == "#" for symbol in row] for row in picture.split()])
    lift = 16 if "gid" in attributes else 0
    return [box(id=1 + x + 6 * y, x=16 * x, y=16 * y + lift, **attributes) for y, x in places]


def write(folder, content):
    return write_map(folder, *content, tilesets=TILES, width=6, height=4)


def picture_of(level):
    return str(level.grid).replace("\n", " ")


TOP_BOX, LEFT_BOX = box(x=0, width=96), box(x=0, height=64)
BELOW = "...... #..... #..... #....."
TWO_ROWS = "###### ###### ...... ......"
CLEAR = {
    "art under its collision objects": (
        [tiles("walls", "###### #..... ...... ......"), objects("Collisions", TOP_BOX)],
        TOP,
    ),
    "a painting of the whole scene": (
        [layer("wall", "122222 " * 4), objects("O", box(x=0, height=64, type="collision"))],
        LEFT,
    ),
    "art under a collision layer": (
        [tiles("Obstacles", TWO_ROWS), tiles("Collision", TOP, visible=0)],
        TOP,
    ),
    "walls beside other walls": (
        [tiles("Walls", "...... #..... #..... #....."), objects("Collisions", TOP_BOX)],
        CORNER,
    ),
    "a stray hit box": (
        [layer("Ground", "111111 111111 111311 111111"), objects("Collisions", TOP_BOX)],
        TOP,
    ),
    "a layer of hit boxes": ([tiles("Trees", LEFT, 3), objects("Collisions", TOP_BOX)], CORNER),
    "many hit boxes alone": ([layer("Ground", "333333 111111 121111 111111")], TOP),
    "a slope among platforms": ([layer("Platforms", "111131 ...... ...... ......")], TOP),
    "obstacles in two layers": ([tiles("Obstacles", TOP), tiles("Obstacles 2", LEFT)], CORNER),
    "shapes and sprites as walls": (
        [objects("Walls", TOP_BOX, *each_cell(LEFT, gid=1))],
        CORNER,
    ),
    "more walls elsewhere": ([tiles("Walls", TOP), tiles("Walls 2", BELOW)], CORNER),
    "one box on the walls": ([tiles("Walls", CORNER), objects("Collision", box(x=0))], CORNER),
    "a box off the map": ([tiles("Walls", TOP), objects("Collision", box(x=-99))], TOP),
    "a floor in a block": ([group("Block A", GROUND, tiles("Walls", TOP))], TOP),
    "shapes over walls": ([tiles("Walls", TOP), objects("Water", TOP_BOX)], TOP),
    "shapes with a purpose": (
        [
            tiles("Walls", TOP),
            *(objects(name, LEFT_BOX) for name in ("Triggers", "Camera", "Exits", "Lights")),
            objects("O", box(name="shop"), box(props={"music": "a.ogg"})),
        ],
        TOP,
    ),
    "unused art": ([GROUND, tiles("Trees", LEFT), tiles("Walls", TOP)], TOP),
    "a spawn on the floor": ([tiles("Platforms", TOP), objects("O", point("hero", 8, 8))], TOP),
    "bare ground": ([layer("Ground", "111111 " * 4), objects("O", point("hero", 8, 8))], OPEN),
    "no layers": ([], OPEN),
}
UNCLEAR = {
    "nothing is marked": ([GROUND, tiles("Trees", TOP), tiles("Coins", LEFT)], ["Trees"], TOP),
    "nothing is marked as": ([tiles("Sky", CORNER), tiles("Ground", TOP)], ["Ground"], TOP),
    "nothing is": ([tiles("A", CORNER), tiles("B", TOP, visible=0)], ["B"], TOP),
    "nothing": ([layer("A", "222222 111111 111111 111111")], ["A:things#1"], TOP),
    "marked as a wall": ([layer("A", "122222 555555 555555 555555")], ["A:not walkable=true"], TOP),
    "as a wall": (
        [objects("O", *each_cell(TOP, type="tree"), box(id=99, y=32, name="bed"))],
        ["O:tree"],
        TOP,
    ),
    "would block 100%": ([layer("Walls", "222222 111111 111111 111111")], ["Walls:things#1"], TOP),
    "most spawns lie deep": (
        [
            layer("Walls", "222222 111111 111111 ......"),
            objects("O", point("player", 40, 24)),
        ],
        ["Walls:things#1"],
        TOP,
    ),
    "little is marked": (
        [objects("Props", *each_cell(TOP, gid=1)[1:], box(id=9, gid=3, x=0, y=16))],
        ["Props"],
        TOP,
    ),
    "an unused layer could be more": (
        [objects("Bounds", TOP_BOX), tiles("Ground", LEFT)],
        ["Bounds", "Ground"],
        CORNER,
    ),
    "'Water' may be walls": (
        [objects("Walls", TOP_BOX), objects("Water", LEFT_BOX)],
        ["Walls", "Water"],
        CORNER,
    ),
    "'Water' may be": (
        [objects("Collisions", TOP_BOX), objects("Water", LEFT_BOX)],
        ["Collisions"],
        TOP,
    ),
    "unmarked scenery": (
        [objects("Collisions", TOP_BOX), objects("Objects", *each_cell(TWO_ROWS, gid=1))],
        ["Collisions", "Objects"],
        TWO_ROWS,
    ),
    "'solid' that is neither": (
        [objects("O", box(x=0, width=96, props={"solid": "full"}))],
        ["O"],
        TOP,
    ),
    "name that may mean walls": (
        [tiles("Walls", TOP), tiles("Stonewall", LEFT)],
        ["Walls", "Stonewall"],
        CORNER,
    ),
    "drawn overhead": (
        [tiles("Main", TOP, 4), tiles("Above", TWO_ROWS, 4)],
        ["Main", "Above"],
        TWO_ROWS,
    ),
    "'Walls' may be walls or art": (
        [tiles("Walls", CORNER), objects("Collisions", LEFT_BOX)],
        ["Collisions"],
        LEFT,
    ),
    "stands apart": (
        [tiles("Walls", "###### ...... ...... .###.."), objects("Collisions", TOP_BOX)],
        ["Walls", "Collisions"],
        "###### ...... ...... .###..",
    ),
    "cover 67% of it": (
        [tiles("Collision tiles", CORNER), objects("Collision", TOP_BOX)],
        ["Collision"],
        TOP,
    ),
    "cover 50% of it": ([layer("Walls", "444444 111111 ...... ......")], ["Walls:solid=true"], TOP),
    "may be more of 'Platforms'": (
        [tiles("Platforms", TOP), tiles("Platforms 2", LEFT)],
        ["Platforms"],
        TOP,
    ),
    "some tiles of 'Walls' do not": (
        [layer("Walls", "333333 333333 111... ......")],
        ["Walls:shapes"],
        TWO_ROWS,
    ),
    "calls most of its items walls": (
        [objects("Collision", *each_cell(TOP, type="wall"), box(id=99, y=32, name="to_cave"))],
        ["Collision:wall"],
        TOP,
    ),
    "most of its items": (
        [layer("Collision", "666666 7..... ...... ......")],
        ["Collision:tile=solid"],
        TOP,
    ),
    "cover 40% of it": (
        [
            tiles("Collisions", "###### ####.. ...... ......"),
            objects("O", box(x=0, width=64, name="wall")),
        ],
        ["O"],
        "####.. ...... ...... ......",
    ),
    "but not all": (
        [
            objects(
                "O",
                *each_cell(TOP, name="wall", props={"solid": True}),
                *each_cell("...... ...... ###... ......", name="roach", props={"solid": True}),
                *each_cell("...... ...... ...... #.....", name="wall", props={"solid": False}),
            )
        ],
        ["O:wall and solid=true"],
        TOP,
    ),
}


@pytest.mark.parametrize("case", CLEAR)
def test_a_clear_map_loads(tmp_path, case):
    content, expected = CLEAR[case]
    assert picture_of(pk.load_tmx(write(tmp_path, content))) == expected


@pytest.mark.parametrize("doubt", UNCLEAR)
def test_an_unclear_map_gives_a_call_that_works(tmp_path, doubt):
    content, walls, expected = UNCLEAR[doubt]
    path = write(tmp_path, content)
    with pytest.raises(pk.UnclearWallsError, match=doubt) as caught:
        pk.load_tmx(path)
    assert caught.value.walls == walls
    assert picture_of(eval(str(caught.value).splitlines()[-1])) == expected


def test_a_few_moving_platforms_are_not_the_level(tmp_path):
    floor = np.zeros((20, 20), int)
    floor[-1] = 1
    content = layer("Level", floor), objects("Platforms", box())
    with pytest.raises(pk.UnclearWallsError, match=r"little is marked(?s:.*)walls=\['Level'\]"):
        pk.load_tmx(write_map(tmp_path, *content, width=20, height=20))


@pytest.mark.parametrize("count", [3, 30])
def test_a_few_hit_boxes_in_a_layer_that_fills_the_map_are_a_question(tmp_path, count):
    gids = np.resize([1, 2], (20, 20))
    gids.flat[:count] = 3
    path = write_map(tmp_path, layer("Ground", gids), tilesets=TILES, width=20, height=20)
    with pytest.raises(pk.UnclearWallsError, match="little is marked") as caught:
        pk.load_tmx(path)
    assert caught.value.walls == ["Ground:shapes"]
    assert np.array_equal(
        np.isinf(pk.load_tmx(path, walls=caught.value.walls).grid.costs), gids == 3
    )


def test_the_error_lists_the_candidates(tmp_path):
    path = write(tmp_path, [GROUND, objects("Walls", TOP_BOX), objects("It's\n", LEFT_BOX)])
    with pytest.raises(pk.MapError) as caught:
        pk.load_tmx(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.candidates == {
        "Walls": "1 object, on 25% of the map",
        "Ground": "24 tiles, on 100% of the map",
        "It's\n": "1 object, on 17% of the map",
    }
    assert '\n  "It\'s\\n": 1 object, on 17% of the map\n' in str(error)
    with pytest.raises(pk.UnclearWallsError, match=r"pk.load_tmx\(tmx, walls=\['Walls'\]\)"):
        pk.load_tmx(pytmx.TiledMap(str(path)))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"walls": []}, OPEN),
        ({"walls": ["Water"]}, LEFT),
        ({"blocked": ["Water"]}, CORNER),
        ({"floor": "Ground"}, TOP),
        ({"defaults": False}, OPEN),
    ],
)
def test_a_caller_who_names_walls_settles_the_doubt(tmp_path, options, expected):
    path = write(tmp_path, [GROUND, objects("Walls", TOP_BOX), objects("Water", LEFT_BOX)])
    assert picture_of(pk.load_tmx(path, **options)) == expected
    for others in ({"blocked": []}, {"walkable": "Ground"}, {"costs": {"Ground": 2}}):
        with pytest.raises(pk.UnclearWallsError):
            pk.load_tmx(path, **others)


def test_adding_walls_drops_none_that_were_in_doubt(tmp_path):
    content, _, _ = UNCLEAR["calls most of its items walls"]
    level = pk.load_tmx(write(tmp_path, [*content, tiles("Water", LEFT)]), blocked="Water")
    assert picture_of(level) == "###### #..... ##.... #....."


def test_the_call_keeps_the_callers_other_options(tmp_path):
    path = write(
        tmp_path, [objects("Walls", TOP_BOX), objects("Water", LEFT_BOX), tiles("Mud", TOP)]
    )
    options = {"walkable": ("Mud",), "costs": {"Walls": np.inf}, "subdivide": 2, "connectivity": 4}
    with pytest.raises(pk.UnclearWallsError) as caught:
        pk.load_tmx(path, **options)
    level = eval(str(caught.value).splitlines()[-1])
    assert str(level.grid) == str(pk.load_tmx(path, walls=caught.value.walls, **options).grid)
    assert (level.subdivide, level.grid.connectivity, level.grid.walkable((0, 0))) == (2, 4, True)


def test_layers_of_one_name_and_numbered_objects_are_told_apart(tmp_path):
    things = (
        box(id=n + 1, x=16 * n, y=48, name=f"{'tree' if n % 2 else 'imp'}_{n}") for n in range(6)
    )
    content = [
        group("Collision", tiles("A", TOP)),
        group("Decor", tiles("A", LEFT)),
        tiles("B", BELOW, props={"solid": True}),
        tiles("B", TWO_ROWS),
        objects("Obstacles", *things),
    ]
    walls = read_level(write(tmp_path, content))[1].walls
    assert walls == ["A:in collision", "B:layer 5", "Obstacles:tree"]


def test_the_report_says_why_a_layer_lost(tmp_path):
    level = pk.load_tmx(write(tmp_path, CLEAR["art under its collision objects"][0]))
    assert str(level.report).splitlines() == [
        "'walls': 7 ignored, by being art for the walls that the map declares",
        "'Collisions': 1 blocked, by the layer's name",
    ]
    assert level.why_blocked((0, 1)) is None


def test_stated_walls_repeat_what_the_rules_find_on_random_maps(tmp_path):
    rng, clear = np.random.default_rng(0), 0
    names = ["Walls", "walls", "Collisions", "Obstacles", "Ground", "Above", "Items", "A:B", ""]
    labels = [None, "wall", "player", "tree", "door", "not wall", "a and b"]
    for _ in range(150):
        content = []
        for name in rng.choice(names, 3):
            things = (
                box(id=n + 1, x=16 * x, y=16 * y, type=rng.choice(labels), props=props)
                for n, (x, y) in enumerate(rng.integers(0, 4, (4, 2)))
                for props in [rng.choice([{}, {}, {"solid": True}, {"solid": False}])]
            )
            gids = rng.integers(1, 6, (4, 6)) * (rng.random((4, 6)) < 0.2)
            one = objects(name, *things) if rng.random() < 0.5 else layer(name, gids)
            content.append(group(rng.choice(names), one) if rng.random() < 0.3 else one)
        path = write(tmp_path, content)
        level, diagnosis = read_level(path)
        stated = pk.load_tmx(path, walls=diagnosis.walls)
        if not diagnosis.doubts:
            clear += 1
            assert str(stated.grid) == str(level.grid)
    assert 50 < clear < 150
