import math

import numpy as np
import pytest

import pathkit as pk


@pytest.mark.parametrize(
    "make", [pk.Grid.from_costs, pk.Grid.from_occupancy, pk.Grid.from_walkable]
)
@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[1, 1], [1]], "ragged: row 1 has length 1"),
        ([], "empty"),
        (np.ones((0, 4)), "empty"),
        (np.ones((2, 3, 4)), "3-D"),
        ([1, 2], "1-D"),
        ([[1, 1], [math.nan, 1]], r"array\[1, 0\] is NaN"),
        ([["#", "."]], "numbers or bools"),
        (np.ones((2, 2), complex), "numbers or bools"),
        ("..#", "from_text"),
        (None, "numbers or bools"),
        (np.ma.masked_equal([[1, 2]], 2), "masked"),
        (np.broadcast_to(1, (100_000, 100_000)), "over the limit"),
    ],
)
def test_bad_arrays(make, array, words):
    with pytest.raises(pk.PathkitError, match=words):
        make(array)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: pk.Grid.from_costs(np.ones((2, 2), bool)), "from_occupancy"),
        (lambda: pk.Grid.from_costs([[1, 1e200]]), r"array\[0, 1\] is outside"),
        (lambda: pk.Grid.from_text("..\n.x"), "line 2, column 2: 'x'"),
        (lambda: pk.Grid.from_text("..\n."), "ragged: line 2"),
        (lambda: pk.Grid.from_text(" \n"), "empty"),
        (lambda: pk.Grid(0, 3), "width must be a whole number, 1 or more"),
        (lambda: pk.Grid(3, 2.5), "height"),
        (lambda: pk.Grid(10**6, 10**6), "over the limit"),
        (lambda: pk.Grid(3, 2, connectivity=5), "connectivity must be one of"),
        (lambda: pk.Grid(3, 2, corners="cut"), "'avoid', 'graze', 'squeeze'"),
        (lambda: pk.Grid(3, 2, diagonal_cost=0.9), "from 1 to 2"),
        (lambda: pk.Grid(3, 2, tile_size=0), "tile_size must be positive"),
        (lambda: pk.Grid(3, 2, origin=(2**40, 0)), "origin must be within"),
        (lambda: pk.Grid(3, 2, diagonals=True), "unknown option 'diagonals'"),
    ],
)
def test_bad_constructor_calls(make, words):
    with pytest.raises(pk.PathkitError, match=words):
        make()


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ([(0, 0), (3, 0)], r"\(3, 0\) is off the grid"),
        (np.array([[0, 0], [-1, 0]]), r"\(-1, 0\) is off the grid"),
        (np.array([[0, 0], [0.5, 0]]), "cell_at"),
        (np.ones((3, 2), bool), r"shape \(3, 2\)"),
        (np.ones((2, 3), int), r"astype\(bool\)"),
        ((0, 0, 2, 2), "cells_in"),
        (7, "a cell, a sequence of cells"),
        ("ab", r"\(x, y\)"),
    ],
)
def test_a_bad_edit_changes_nothing(where, words):
    grid = pk.Grid(3, 2)
    for edit in (grid.block, lambda cells: grid.set_cost(cells, 2)):
        with pytest.raises(pk.PathkitError, match=words):
            edit(where)
    assert str(grid) == "...\n..."


@pytest.mark.parametrize("cost", [0, -1, math.nan, "2", None])
def test_bad_costs(cost):
    with pytest.raises(pk.PathkitError, match="cost must be"):
        pk.Grid(3, 2).set_cost((0, 0), cost)
