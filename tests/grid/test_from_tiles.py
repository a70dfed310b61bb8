import csv
import enum
import io
import math
import textwrap
from dataclasses import dataclass

import numpy as np
import pygame
import pytest

import pathkit as pk

ROWS = ["XXX ", " ~ #"]
PICTURE = "###.\n.5.#"
NUMBERS = [[1, 1, 1, 0], [0, 7, 0, 2]]
Kind = enum.Enum("Kind", "FLOOR WALL MUD")


@dataclass
class Tile:
    solid: bool


def spelt(legend):
    return [[legend[number] for number in row] for row in NUMBERS]


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        "XXX \n ~ #",
        "\nXXX \n ~ #\n",
        "\nXXX \n ~ #\n        ",
        "\ufeffXXX \r\n ~ #\r\n\r\n",
        ["XXX \n", " ~ #\n", "\n"],
        io.StringIO("XXX \n ~ #\n"),
        [list(row) for row in ROWS],
        map(tuple, ROWS),
        np.array(ROWS),
        np.array([list(row) for row in ROWS]),
        np.asfortranarray([list(row) for row in ROWS]),
        np.array([list(row) for row in ROWS], object),
    ],
)
def test_characters(rows):
    assert str(pk.Grid.from_tiles(rows, walls="X#", costs={"~": 5})) == PICTURE


@pytest.mark.parametrize(
    ("rows", "walls", "mud"),
    [
        (NUMBERS, [1, 2], 7),
        (NUMBERS, range(1, 3), 7),
        (NUMBERS, np.array([1, 2]), np.uint8(7)),
        (NUMBERS, lambda tile: 0 < tile < 3, 7),
        (np.array(NUMBERS).view(np.matrix), {1, 2}, 7),
        (np.array(NUMBERS, np.float32), (1, 2), 7),
        (np.array(spelt({0: -128, 1: 127, 2: 127, 7: 0}), np.int8), 127, 0),
        (np.array(spelt({0: 0, 1: 2**64 - 1, 2: 2**64 - 1, 7: 7}), np.uint64), 2**64 - 1, 7),
        (list(csv.reader(["10,10,10,1", "0,7,0,10", ""])), "10", "7"),
        (spelt({0: "floor", 1: "wall", 2: "wall", 7: "w"}), "wall", "w"),
        (spelt({0: Kind.FLOOR, 1: Kind.WALL, 2: Kind.WALL, 7: Kind.MUD}), Kind.WALL, Kind.MUD),
        (spelt({0: (9, 9, 9), 1: (0, 0, 0), 2: (0, 0, 0), 7: 7}), (0, 0, 0), 7),
        (spelt({0: 0, 1: None, 2: None, 7: 7}), [None], 7),
        (spelt({0: " ", 1: "🌲", 2: "█", 7: "≈"}), "🌲█", "≈"),
    ],
)
def test_other_tiles(rows, walls, mud):
    assert str(pk.Grid.from_tiles(rows, walls=walls, costs={mud: 5})) == PICTURE


def test_tiles_that_cannot_be_hashed():
    rows = [[Tile(True), Tile(False)]]
    assert str(pk.Grid.from_tiles(rows, walls=lambda tile: tile.solid)) == "#."
    assert str(pk.Grid.from_tiles(rows, walls=Tile(False))) == ".#"
    colors = [[pygame.Color("red"), pygame.Color("black")]]
    assert str(pk.Grid.from_tiles(colors, walls=pygame.Color("red"))) == "#."


def test_random_maps_agree_with_a_loop():
    rng = np.random.default_rng(0)
    for _ in range(30):
        tiles = rng.integers(-3, 9, rng.integers(3, 12, 2)) * rng.choice([1, 10**7]).item()
        wall, mud = np.unique(tiles)[:2].tolist()
        expected = [[{wall: math.inf, mud: 0.5}.get(t, 1) for t in row] for row in tiles.tolist()]
        for rows in (tiles, tiles.tolist()):
            assert pk.Grid.from_tiles(rows, walls=wall, costs={mud: 0.5}).costs.tolist() == expected


@pytest.mark.parametrize(
    ("rows", "options", "picture"),
    [
        (["XXX", " P "], {}, "###\n..."),
        ("  #\n ##", {}, "..#\n.##"),
        (["X X", "X X"], {}, "#.#\n#.#"),
        ([".~"], {"costs": {"~": 2}}, ".2"),
        (["##X."], {"costs": {"X": 2}}, "##2."),
        ([".~"], {"walls": [], "costs": {"~": math.inf}}, ".#"),
        (["..", ".P"], {"walls": "X"}, "..\n.."),
        (["xX"], {"walls": "X"}, ".#"),
        ([["1", "7"]], {"walls": "10"}, ".."),
        (np.eye(2, dtype=bool), {"walls": True}, "#.\n.#"),
    ],
)
def test_defaults_and_levels_that_lack_a_tile(rows, options, picture):
    assert str(pk.Grid.from_tiles(rows, **options)) == picture


def test_rules_apply_and_a_wall_keeps_its_cost():
    grid = pk.Grid.from_tiles(["~."], walls="~", costs={"~": 3}, origin=(5, 5), connectivity=6)
    assert (grid.walkable((5, 5)), grid.layout.orientation) == (False, "hexagonal")
    grid.unblock((5, 5))
    assert str(grid) == "3."


def test_indentation_is_asked_about():
    text = """
        XX.
         X.
    """
    with pytest.raises(pk.ArgumentError, match="dedent"):
        pk.Grid.from_tiles(text)
    assert str(pk.Grid.from_tiles(textwrap.dedent(text))) == "##.\n.#."


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (NUMBERS, {}, r"say which tiles.* 1 \(3\), 0 \(3\)"),
        (["####", "#.X#"], {}, "say which tiles"),
        (["WWWW", "W..X"], {}, "say which tiles"),
        (NUMBERS, {"walls": "X#"}, "another type"),
        (NUMBERS, {"walls": "1"}, "'1', which does not equal the tile 1"),
        ([["1", "0"]], {"walls": 1}, "1, which does not equal the tile '1'"),
        ([["1", " 1", " 0"]], {"walls": "1"}, "the tile ' 1'"),
        ([["1", "7"]], {"walls": "1", "costs": {7: 2}}, "costs has 7"),
        ([["-1", "5"]], {"walls": lambda tile: tile != -1}, "true for every tile"),
        ([["0", "1"]], {"walls": lambda tile: tile == 1}, "false for every tile"),
        ([[Kind.WALL, Kind.MUD]], {"walls": "WALL"}, "another type"),
        ([[(0, 0, 0, 255)]], {"walls": [(0, 0, 0)]}, "type or length"),
        (["X."], {"walls": "x"}, "the tile 'X'"),
        (["X#"], {"walls": ["X#"]}, "one character"),
        ([["X", "#", "P1"]], {"walls": "X#"}, r"walls=\['X', '#'\]"),
        (NUMBERS, {"walls": {1: True, 0: False}}, "mapping"),
        (ROWS, {"walls": "X", "costs": {"~": 0}}, "must be positive"),
        (ROWS, {"walls": "X", "costs": "~"}, "must map tiles"),
        (["1,0,1,", "0,0,0"], {"walls": "1"}, r"split\(','\)"),
        ("1 0 1\n0 0 0", {"walls": "1"}, r"split\(\)"),
        (["# # # #", "# . . #"], {}, r"split\(\)"),
        (["XXX", "X"], {}, r"row 1 has length 1.*ljust\(3\)"),
        (["XX", "", "XX"], {}, "row 1 has length 0"),
        ([[1, 0], [1]], {"walls": 1}, "ragged"),
        ("", {}, "empty"),
        ([[]], {}, "empty"),
        ("maps/level1.txt", {"walls": "#"}, "file's name"),
        ([1, 0], {"walls": 1}, "row 0 must be"),
        ({(0, 0): "X"}, {}, "rows must be"),
        ({"XX", ".."}, {}, "rows must be"),
        (np.zeros((2, 2, 3)), {"walls": 1}, "3-D"),
        (list(np.zeros((2, 2, 3))), {"walls": [(0, 0, 0)]}, "type or length"),
        (np.broadcast_to("X", (20_000, 20_000)), {}, "over the limit"),
        (["X" * 20_000] * 20_000, {}, "over the limit"),
    ],
)
def test_what_would_be_a_guess_is_an_error(rows, options, words):
    with pytest.raises(pk.PathkitError, match=words):
        pk.Grid.from_tiles(rows, **options)


def test_digits_that_could_be_one_tile_or_several_are_a_question():
    rows = [list("120"), list("000")]
    with pytest.raises(pk.ArgumentError, match=r"walls=\['1', '2'\]"):
        pk.Grid.from_tiles(rows, walls="12")
    assert str(pk.Grid.from_tiles(rows, walls=["1", "2"])) == "##.\n..."
