"""Doors, portals and terrain."""

import math

import pytest

import pathkit as pk
from tests.tiled.builder import (
    box,
    cells,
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

WALL = layer("Walls", ".1. .1.")


def crossing(level, **options):
    return pk.find_path(level.grid, (0, 0), (2, 0), **options)


def test_a_door_replaces_the_wall_under_it(tmp_path):
    mud = layer("Mud", ".1. ...", props={"cost": 4})
    path = write_map(tmp_path, mud, objects("Walls", box(name="gate", class_="Door")), WALL)
    level = load(path)
    gate = level.doors["gate"]
    assert (gate.is_open, gate.cells, crossing(level).found) == (False, ((1, 0),), False)
    assert crossing(level, ignore=gate.obstacle).found
    for _ in range(2):
        gate.open()
    assert (gate.is_open, str(level.grid)) == (True, ".4.\n.#.")
    gate.close()
    assert (repr(gate), str(level.grid)) == ("<Door 'gate', shut>", ".#.\n.#.")
    assert load(path, defaults=False).doors == {}


def test_doors_of_one_name_act_as_one_and_unnamed_ones_apart(tmp_path):
    doors = (
        *(box(name="gate", type="door", y=y, props={"open": "True"}) for y in (0, 16)),
        *(box(id=7 + y, type="door", x=0, y=16 * y) for y in (0, 1)),
    )
    level = load(write_map(tmp_path, objects("O", *doors)))
    assert (list(level.doors), str(level.grid)) == (["gate", "#7", "#8"], "#..\n#..")
    level.doors["gate"].close()
    level.doors["#8"].open()
    assert str(level.grid) == "##.\n.#."
    with pytest.raises(KeyError, match="'hatch'; it has 'gate'") as caught:
        level.doors["hatch"]
    assert isinstance(caught.value, pk.PathkitError)


def test_a_door_in_a_thin_wall(tmp_path):
    fence = box(tag("polyline", points="0,0 0,32"))
    door = box(tag("polyline", points="0,0 0,16"), name="gate", type="door")
    level = load(write_map(tmp_path, objects("Walls", fence, door)))
    assert not crossing(level)
    level.doors["gate"].open()
    assert crossing(level).cost == 2


def test_a_portal_leads_to_its_target(tmp_path):
    def with_portal(**props):
        portal = box(target(2), x=0, type="portal", props=props)
        return load(write_map(tmp_path, WALL, objects("O", portal, point("exit", 40, 8, id=2))))

    level = with_portal()
    assert (crossing(level).jumps, crossing(level).cost) == ([((0, 0), (2, 0))], 1)
    assert not pk.connected(level.grid, (2, 0), (0, 0))
    level = with_portal(cost=5, one_way=False)
    assert (pk.find_path(level.grid, (2, 0), (0, 0)).cost, level.grid.costs[0, 0]) == (5, 1)


@pytest.mark.parametrize("goal", [{"props": {"target": "cave.tmx"}}, {"props": {"target": 1}}, {}])
def test_a_portal_to_another_map_is_no_link(tmp_path, goal):
    level = load(write_map(tmp_path, objects("O", box(type="portal", **goal))))
    assert level.grid.links == []
    assert "not an object property" in str(level.report)


@pytest.mark.parametrize(("goal", "message"), [(9, "object 9, which the map"), (2, "off the map")])
def test_a_portal_to_nowhere(tmp_path, goal, message):
    things = objects("O", box(target(goal), type="portal"), point("far", 900, 0, id=2))
    with pytest.raises(pk.MapError, match=rf"map\.tmx: layer 'O': .*{message}"):
        load(write_map(tmp_path, things))


def test_terrain_names_serve_units(tmp_path):
    path = write_map(
        tmp_path,
        layer("Land", "121 121", props={"terrain": "grass"}),
        objects("O", box(x=32, props={"Terrain": "Sand"})),
        tilesets=tileset(tile(1, props={"terrain": "Water", "solid": True})),
    )
    grid = load(path).grid
    assert [grid.terrain_at((x, 0)) for x in range(3)] == ["grass", "water", "sand"]
    assert cells(path) == ".#. .#."
    assert str(grid.for_unit(terrain={"water": 1}, elsewhere=math.inf)) == "#.#\n#.#"


def test_a_level_says_which_rule_made_a_wall(tmp_path):
    level = load(write_map(tmp_path, WALL, objects("O", box(props={"cost": "inf"}))))
    reasons = [level.why_blocked(cell) for cell in ((1, 0), (1, 1), (0, 0), (-1, 0))]
    assert [each and each.layer for each in reasons] == ["O", "Walls", None, None]
