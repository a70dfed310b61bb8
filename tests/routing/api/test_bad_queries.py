import math

import numpy as np
import pytest

import pathkit as pk

both_interfaces = pytest.mark.parametrize("query", [pk.find_path, pk.Search])
ROUTE_QUERIES = [
    pk.find_path,
    pk.Search,
    pk.find_nearest,
    lambda grid, start, goal, **options: pk.find_paths(grid, [(start, goal)], **options),
]


@both_interfaces
@pytest.mark.parametrize(
    ("cell", "kind", "words"),
    [
        ((-1, 0), pk.OutOfBoundsError, r"\(-1, 0\) is off the grid"),
        ((0, 3), pk.OutOfBoundsError, r"from \(0, 0\) to \(4, 2\)"),
        ((2**32, 0), pk.OutOfBoundsError, "off the grid"),
        ((10**5000, 0), pk.OutOfBoundsError, "off the grid"),
        ((1.5, 1), ValueError, "cell_at"),
        ((math.nan, 1), ValueError, "NaN"),
        ((math.inf, 1), ValueError, "finite"),
        ((1, 2, 3), TypeError, r"\(x, y\)"),
        ("12", TypeError, r"\(x, y\)"),
        (("1", "2"), TypeError, "number"),
        (None, TypeError, r"\(x, y\)"),
    ],
    ids=lambda _: "",
)
def test_bad_cells(query, cell, kind, words):
    for ends in ((cell, (0, 0)), ((0, 0), cell)):
        with pytest.raises(kind, match=words) as caught:
            query(pk.Grid(5, 3), *ends)
        assert isinstance(caught.value, pk.PathkitError)


@pytest.mark.parametrize(
    "cell", [[3, 1], (3.0, 1.0), np.array([3, 1]), (np.int8(3), np.float32(1))]
)
def test_any_pair_of_whole_numbers_is_a_cell(cell):
    assert pk.find_path(pk.Grid(5, 3), (0, 0), cell)[-1] == (3, 1)


@pytest.mark.parametrize("query", ROUTE_QUERIES)
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"algorithm": "a*"}, "one of 'auto', 'astar'"),
        ({"heuristic": "taxi"}, "one of 'euclidean'"),
        ({"heuristic": np.zeros((3, 5))}, "one of 'euclidean'"),
        ({"w": 3}, r"w = 1/\(1\+W\), here 0.25"),
        ({"w": -0.1}, "from 0 to 1"),
        ({"w": math.nan}, "NaN"),
        ({"w": "0.5"}, "must be a number"),
        ({"max_cost": -1}, "max_cost must be 0 or more"),
        ({"max_expanded": 1.5}, "max_expanded must be a whole number"),
        ({"diagonal": True}, "unknown option 'diagonal'"),
        ({"algorithm": "jps"}, "cost from 1 to 3"),
        ({"algorithm": "bfs", "heuristic": "octile"}, "neither a heuristic nor w"),
        ({"heuristic": lambda cell, goal: math.nan}, r"heuristic's value for \(0, 0\)"),
        ({"heuristic": lambda cell, goal: None}, "must be a number"),
    ],
)
def test_bad_options(query, options, words):
    grid = pk.Grid.from_text("..3")
    with pytest.raises(pk.PathkitError, match=words):
        query(grid, (0, 0), (2, 0), **options)
    assert pk.find_path(grid, (0, 0), (2, 0)).cost == 4


@both_interfaces
def test_an_array_is_not_a_grid(query):
    with pytest.raises(TypeError, match="from_occupancy"):
        query(np.zeros((3, 3)), (0, 0), (1, 1))


def test_a_heuristics_exception_reaches_the_caller_and_spoils_nothing():
    grid = pk.Grid(9, 4)
    with pytest.raises(ZeroDivisionError):
        pk.find_path(grid, (0, 0), (8, 0), heuristic=lambda cell, goal: 1 / (cell[0] - 4))
    assert pk.find_path(grid, (0, 0), (8, 0)).cost == 8


def test_a_heuristic_may_query_the_same_grid():
    grid = pk.Grid.from_text(".....\n.###.\n..4..")

    def perfect(cell, goal):
        return pk.find_path(grid, cell, goal).cost

    assert pk.find_path(grid, (0, 2), (4, 2), heuristic=perfect).cost == 7


def test_a_heuristic_may_not_edit_the_grid():
    grid = pk.Grid(9, 4)
    with pytest.raises(pk.ArgumentError, match="edited the grid"):
        pk.find_path(grid, (0, 0), (8, 0), heuristic=lambda cell, goal: grid.block((4, 0)) or 0)
    assert grid.walkable((4, 0))


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        (pk.connected, [(0, 0), (1, 0)]),
        (pk.would_block, [(0, 0), (1, 0), (2, 0)]),
        (pk.line_of_sight, [(0, 0), (1, 0)]),
        (pk.reachable, [(0, 0)]),
        (pk.flow_field, [(0, 0)]),
        (pk.smooth, [[(0, 0), (1, 0)]]),
        (pk.prepare, []),
    ],
)
def test_an_option_that_a_query_lacks_is_named(query, arguments):
    with pytest.raises(pk.ArgumentTypeError, match="unknown option 'partial'; use '"):
        query(pk.Grid(3, 1), *arguments, partial=True)


def test_a_flow_field_refuses_goals_with_values():
    with pytest.raises(pk.ArgumentTypeError, match="values would be lost"):
        pk.flow_field(pk.Grid(3, 1), {(0, 0): 5, (2, 0): 0})
