import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pathkit as pk
from tests.routing import checks
from tests.routing.oracle import World
from tests.routing.plane import Plane
from tests.routing.worlds import SEEDS, WEIGHTS, odd_worlds, queries, sample, worlds


@given(worlds() | odd_worlds(), SEEDS, st.sampled_from(["auto", "astar"]), WEIGHTS)
def test_a_prepared_grid_gives_the_same_costs(world, seed, algorithm, w):
    grid = world.grid()
    pk.prepare(grid)
    for start, goal, optimum in queries(world, seed):
        world.check(pk.find_path(grid, start, goal), start, goal, optimum)
        world.check(pk.find_path(grid, start, goal, algorithm=algorithm, w=w), start, goal, optimum)
    start, *goals = sample(world.cells(), seed, 4)
    checks.route(world, grid, start, goals[0], within=seed % 3, partial=True)
    checks.nearest(world, grid, start, goals)


@pytest.mark.parametrize("dear", [1.00001, 2.5, 1e3, 1e9, 1e99])
@pytest.mark.parametrize("seed", range(3))
def test_costs_too_fine_or_too_large_for_the_potentials(dear, seed):
    random = np.random.default_rng(seed)
    costs = np.where(random.random((12, 17)) < 0.1, dear, 1)
    costs[:, 8] = dear
    world = World(Plane(17, 12, (0, 0)), costs, links=[((1, 1), (5, 9), 0.123456)])
    grid = world.grid()
    pk.prepare(grid)
    for turn in range(6):
        for start, goal, optimum in queries(world, 10 * seed + turn):
            assert pk.find_path(grid, start, goal).cost == pytest.approx(optimum, rel=1e-7)


def winding():
    walls = np.zeros((41, 50), bool)
    walls[3::8, 2:] = walls[7::8, :-2] = True
    return pk.Grid.from_occupancy(walls)


def effort(grid):
    return pk.find_path(grid, (25, 21), (25, 37), algorithm="astar").expanded


def test_it_saves_work_and_can_be_undone():
    grid = winding()
    before = effort(grid)
    pk.prepare(grid)
    assert effort(grid) < before / 2
    pk.prepare(grid, landmarks=0)
    assert effort(grid) == before


@pytest.mark.parametrize(
    "cheapen",
    [
        lambda g: g.unblock((25, 27)),
        lambda g: g.add_link((9, 21), (9, 33)),
        lambda g: g.set_cost((9, 21), 0.5),
    ],
)
def test_it_recovers_from_an_edit_that_makes_ways_cheaper(cheapen):
    plain, grid = winding(), winding()
    pk.prepare(grid)
    for each in (plain, grid):
        cheapen(each)
    for _ in range(8):
        assert pk.find_path(grid, (25, 21), (25, 37)).cost == pytest.approx(
            pk.find_path(plain, (25, 21), (25, 37)).cost
        )
    assert effort(grid) < effort(plain) * 0.7


def test_a_door_that_is_shut_at_the_time_may_open():
    grid = pk.Grid.from_text("..#..\n.....\n..#..")
    door = grid.add_obstacle((2, 1))
    pk.prepare(grid)
    assert pk.find_path(grid, (0, 1), (4, 1)).cost == math.inf
    door.remove()
    assert pk.find_path(grid, (0, 1), (4, 1), algorithm="astar").cost == 4


@pytest.mark.parametrize("count", [-4, 5, 400, "many"])
def test_a_bad_number_of_landmarks(count):
    with pytest.raises(pk.PathkitError, match="landmarks must be"):
        pk.prepare(pk.Grid(3, 2), landmarks=count)
