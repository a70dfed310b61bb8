"""The flags, output and exit codes of `pathkit path`."""

import math

import pytest

import pathkit as pk
from tests.tiled.builder import box, layer, objects, tag, write_map

ROOT_2 = math.sqrt(2)


@pytest.fixture(autouse=True)
def maps(tmp_path):
    (tmp_path / "a.txt").write_text(".#.\n...")
    (tmp_path / "gap.txt").write_text(".#\n#.")
    write_map(tmp_path, layer("Low", "1.1 111"), layer("Mid", ".1. .1."), layer("Walls", ".1. ..."))


def test_text_output(pathkit):
    assert pathkit("path a.txt 0,0 0,1 --algorithm astar").out.startswith(
        "found: cost 1 (optimal), 1 step, "
    )
    expanded = pathkit("path a.txt 0,0 2,0 --json").json["expanded"]
    text = f"found: cost 4 (optimal), 4 steps, {expanded} expanded\nwaypoints: 0,0 0,1 2,1 2,0\n"
    assert pathkit("path a.txt 0,0 2,0") == (0, text, "")
    assert "(bound 3)" in pathkit("path village hero farm -w 0.25").out
    assert "(no bound)" in pathkit("path village hero farm -w 0").out


def test_json_output(pathkit):
    result = pathkit("path a.txt 0,1 2,1 --json").json
    assert result.pop("expanded") > 0
    assert result == {
        "status": "found",
        "found": True,
        "start": [0, 1],
        "goal": [2, 1],
        "cost": 2,
        "bound": 1,
        "cells": [[0, 1], [1, 1], [2, 1]],
        "waypoints": [[0, 1], [2, 1]],
        "jumps": [],
    }


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("a.txt 1,0 0,0", "start_blocked"),
        ("a.txt 0,0 1,0", "goal_blocked"),
        ("gap.txt 0,0 1,1", "unreachable"),
        ("a.txt 0,0 2,0 --max-cost 3.5", "limit"),
        ("village hero farm --max-expanded 3", "limit"),
    ],
)
def test_no_route_exits_with_1(pathkit, query, status):
    text, data = pathkit(f"path {query}"), pathkit(f"path {query} --json")
    assert (text.status, data.status, text.err) == (1, 1, "")
    assert text.out.startswith(f"{status}: ")
    assert [data.json[key] for key in ("status", "cost", "cells")] == [status, None, []]


@pytest.mark.parametrize(
    "options",
    [
        *({"algorithm": name} for name in ("dijkstra", "bfs", "dfs")),
        *({"heuristic": name} for name in ("euclidean", "manhattan", "chebyshev", "zero")),
        {"w": 0.2},
    ],
    ids=str,
)
def test_search_flags_reach_find_path(pathkit, options):
    grid = pk.load_tmx(pk.bundled_map("village")).grid
    ends = (4, 13), (29, 11)
    expected = pk.find_path(grid, *ends, **options)
    assert expected.expanded != pk.find_path(grid, *ends).expanded
    flags = (f"--{name}={value}" for name, value in options.items())
    result = pathkit("path village 4,13 29,11 --json", *flags).json
    assert (result["cost"], result["expanded"]) == (expected.cost, expected.expanded)


@pytest.mark.parametrize(
    ("query", "cost"),
    [
        ("a.txt 0,0 2,0 --corners graze", 2 * ROOT_2),
        ("gap.txt 0,0 1,1 --corners SQUEEZE", ROOT_2),
        ("a.txt 0,0 2,0 --corners graze --diagonal-cost 1.25", 2.5),
        ("village 10,8 11,9 --connectivity 4", 2),
        ("a.txt -3,-1 -1,-1 --origin -3,-1", 4),
        ("a.txt 0,1 2,1 --within 1", 1),
        ("a.txt 0,0 2,0 --wrap x", 1),
        ("a.txt 0,0 2,0 --connectivity 6", 3),
        ("map.tmx 0,0 5,0 --no-defaults --subdivide 2", 5),
        ("map.tmx 0,0 2,0 --subdivide auto", 4),
        ("map.tmx 0,0 2,0", 4),
        ("map.tmx 0,0 2,0 --no-defaults", 2),
        ("map.tmx 0,0 2,0 --blocked Mid", None),
        ("map.tmx 0,0 2,0 --blocked Mid --blocked Walls --walkable Low", 4),
        ("map.tmx 0,0 2,0 --no-defaults --floor Low", 4),
        ("map.tmx 0,0 2,0 --costs Low=2 --costs Mid=5", 11),
    ],
)
def test_movement_and_map_flags(pathkit, query, cost):
    assert pathkit(f"path {query} --json").json["cost"] == pytest.approx(cost)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required"),
        ("walk", "invalid choice"),
        ("path a.txt 0,0", "GOAL"),
        ("path a.txt 0,0 9,0", "(9, 0) is off the grid"),
        ("path a.txt -1,0 0,0", "(-1, 0) is off the grid"),
        ("path a.txt hero 0,0", "only Tiled maps have named objects"),
        ("path village 3.5,4 farm", "two whole numbers"),
        ("path village 3,4,5 farm", "two whole numbers"),
        ("path village hero castle", "'castle'; it has 'farm'"),
        ("path village hero farm --connectivity 6", "4 or 8"),
        ("path village hero farm --subdivide half", "'half' is neither"),
        ("path a.txt 0,0 2,0 --subdivide 2", "--subdivide does not apply"),
        ("path village hero farm --fast", "--fast"),
        ("path village hero farm --algorithm best", "'best'"),
        ("path village hero farm --algorithm jps", "cost the same"),
        ("path village hero farm -w 2", "w must be from 0 to 1"),
        ("path village hero farm --max-cost nan", "NaN"),
        ("path village hero farm --blocked Lava", "'Lava'"),
        ("path village hero farm --costs Mud", "Mud=2.5"),
        ("path village hero farm --origin 1,1", "--origin does not apply"),
        ("path a.txt 0,0 2,0 --tile-size x", "'x' is not numbers"),
        ("path a.txt 0,0 2,0 --no-defaults", "--no-defaults does not apply"),
        ("path a.txt 0,0 2,0 --array costs", "--array does not apply"),
        ("path a.txt 0,0 2,0 --png gone/a.png", "gone/a.png"),
        ("demo --frames 0", "--frames must be"),
    ],
)
def test_bad_arguments(pathkit, line, message):
    assert message in pathkit(line).error


def test_advice_names_flags_not_python_arguments(pathkit, tmp_path):
    write_map(tmp_path, tag("imagelayer", name="Sky"), objects("O", box(props={"cost": "$5"})))
    assert pathkit("path map.tmx 0,0 2,0 --floor Sky").error.endswith("out of --floor")
    error = pathkit("path map.tmx 0,0 2,0").error
    assert error.endswith("pass --no-defaults")


def test_a_partial_route_is_printed_but_exits_with_1(pathkit):
    result = pathkit("path a.txt 0,0 1,0 --partial")
    assert (result.status, result.out[:16]) == (1, "partial: cost 0 ")


def test_json_lists_the_jumps(pathkit):
    assert pathkit("path a.txt 0,0 2,0 --wrap X --json").json["jumps"] == [[[0, 0], [2, 0]]]
