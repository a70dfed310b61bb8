import copy
import math
import pickle

import numpy as np
import pytest

import pathkit as pk

TEXT = "..#.\n.3.#"
COSTS = [[1, 1, math.inf, 1], [1, 3, 1, math.inf]]


def test_constructors_agree():
    walls = np.isinf(COSTS)
    assert pk.Grid.from_text(TEXT).costs.tolist() == COSTS
    assert str(pk.Grid.from_costs([[1, 1, 0, 1], [1, 3, 1, -2]])) == TEXT
    assert str(pk.Grid.from_costs(COSTS)) == TEXT
    assert str(pk.Grid.from_occupancy(walls * 255)) == "..#.\n...#"
    assert str(pk.Grid.from_walkable(~walls)) == "..#.\n...#"
    assert str(pk.Grid(3, 2)) == "...\n..."


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float16, ">f8"])
def test_arrays_of_any_type_and_layout_are_copied(dtype):
    source = np.arange(24).reshape(4, 6).astype(dtype).T[::-2]
    expected = source.tolist()
    grid = pk.Grid.from_costs(source)
    source[:] = 0
    assert grid.costs.tolist() == expected


@pytest.mark.parametrize(
    "text", ["\ufeff" + TEXT, TEXT.replace("\n", "\r\n") + "\r\n", "\n   ..#. \n\n   .3.#\n"]
)
def test_text_as_people_type_it(text):
    assert str(pk.Grid.from_text(text)) == TEXT


def test_costs_are_read_only_and_follow_edits():
    grid = pk.Grid(3, 2)
    costs = grid.costs
    grid.block((2, 0))
    assert costs[0, 2] == math.inf
    with pytest.raises(ValueError, match="read-only"):
        costs[0, 0] = 2
    with pytest.raises(ValueError, match="WRITEABLE"):
        costs.flags.writeable = True


def test_being_a_wall_is_apart_from_cost():
    grid = pk.Grid.from_text("3#")
    grid.block((0, 0))
    grid.set_cost((1, 0), 5)
    assert str(grid) == "##"
    grid.unblock([(0, 0), (1, 0)])
    assert str(grid) == "35"


@pytest.mark.parametrize(
    "where",
    [
        [(0, 0), (2, 1)],
        {(0, 0), (2, 1)},
        iter([(0, 0), [2, 1]]),
        np.array([[0, 0], [2, 1]]),
        np.array([[1, 0, 0], [0, 0, 1]], bool),
        [[True, False, False], [False, False, True]],
    ],
)
def test_forms_of_where(where):
    grid = pk.Grid(3, 2)
    grid.block(where)
    grid.block([])
    assert str(grid) == "#..\n..#"


def test_the_origin_shifts_cells_but_not_arrays():
    grid = pk.Grid.from_text(TEXT, origin=(-2, 5))
    assert not grid.walkable((0, 5))
    assert grid.walkable((-2, 6))
    assert (0, 5) in grid
    assert (0, 0) not in grid
    assert not grid.walkable((0, 0))
    grid.block((-2, 5))
    assert grid.costs[0, 0] == math.inf


def test_pixels():
    grid = pk.Grid(4, 3, tile_size=(32, 16))
    assert grid.cell_at((63.9, 16)) == (1, 1)
    assert grid.cell_at((-0.5, 1000)) == (-1, 62)
    assert grid.center((1, 2)) == (48, 40)
    assert grid.cells_in((32, 0, 32, 17)) == [(1, 0), (1, 1)]
    assert grid.cells_in((100, -500, 1e12, 501)) == [(3, 0)]
    assert grid.cells_in((5, 5, 0, 5)) == []


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_whole_and_separate(clone):
    grid = pk.Grid.from_text(TEXT, connectivity=4, tile_size=8, origin=(1, 0))
    grid.block((2, 1))
    pk.find_path(grid, (1, 0), (1, 1))
    twin = clone(grid)
    twin.unblock((2, 1))
    assert (str(twin), str(grid)) == (TEXT, "..#.\n.#.#")
    assert (twin.connectivity, twin.tile_size, twin.origin) == (4, (8, 8), (1, 0))
