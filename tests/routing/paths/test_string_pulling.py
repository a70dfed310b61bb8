import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pathkit as pk
from tests.routing.bodies import clearances
from tests.routing.worlds import SEEDS, odd_worlds, queries


def test_a_straight_path_is_two_points():
    grid = pk.Grid(9, 3, tile_size=32)
    assert pk.smooth(grid, pk.find_path(grid, (0, 1), (8, 1)), 16) == [(16, 48), (272, 48)]
    assert pk.smooth(grid, [(0, 1)]) == [(16, 48)]
    assert pk.smooth(grid, []) == []


def test_it_goes_round_mud():
    grid = pk.Grid.from_text(".....\n9999.\n9999.", connectivity=4)
    assert pk.smooth(grid, pk.find_path(grid, (0, 0), (4, 2))) == [
        (0.5, 0.5),
        (4.5, 0.5),
        (4.5, 2.5),
    ]


def test_a_big_unit_gets_the_middle_of_its_body():
    big = pk.Grid(6, 2, tile_size=10).for_unit(size=2)
    assert pk.smooth(big, pk.find_path(big, (0, 0), (4, 0)), 10) == [(10, 10), (50, 10)]


def test_a_disc_does_not_graze():
    grid = pk.Grid.from_text(".#\n..", corners="graze")
    path = pk.find_path(grid, (0, 0), (1, 1))
    assert (len(pk.smooth(grid, path)), len(pk.smooth(grid, path, 0.2))) == (2, 3)


@given(
    odd_worlds(["uniform", "mud"], st.tuples(st.integers(3, 10), st.integers(3, 13))),
    SEEDS,
    st.sampled_from([0, 0.1, 0.24]),
)
def test_the_disc_never_clips_and_the_route_gets_no_dearer(world, seed, radius):
    world.corners, world.links = "avoid", []
    grid = world.grid()
    for start, goal, _ in queries(world, seed, 3):
        path = pk.find_path(grid, start, goal)
        points = pk.smooth(grid, path, radius)
        cells = [grid.cell_at(point) for point in points]
        assert cells[:1] + cells[-1:] == path[:1] + path[-1:]
        lines, steps = (
            [pair for pair in pairwise(way) if pair not in path.jumps] for way in (cells, path)
        )
        smoothed, original = (
            sum(world.line_cost(*pair, on_entry=False) for pair in way) for way in (lines, steps)
        )
        assert smoothed <= original * (1 + 1e-6) < math.inf
        for a, b in lines:
            along = np.linspace(grid.center(a), grid.center(b), 60)
            assert clearances(world, grid, along).min() >= radius - 1e-6


def test_a_plain_list_keeps_its_portal():
    grid = pk.Grid.from_text("...#...")
    grid.add_link((2, 0), (4, 0))
    cells = list(pk.find_path(grid, (0, 0), (6, 0)))
    assert [x for x, _ in pk.smooth(grid, cells)] == pytest.approx([0.5, 2.5, 4.5, 6.5])
