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


def assert_as_unprepared(grid, pairs):
    paths = pk.find_paths(grid, pairs, 1)
    best = pk.find_paths(grid.copy(), pairs, 1, algorithm="dijkstra")
    assert [path.cost for path in paths] == pytest.approx([path.cost for path in best], rel=1e-7)


@pytest.mark.parametrize("seed", range(20, 28))
def test_a_link_comes_into_use_when_its_end_is_unblocked(seed):
    random = np.random.default_rng(seed)
    costs = random.integers(1, 2 + seed % 2, (12, 30)) * (random.random((12, 30)) > 0.2)
    cells = np.argwhere(costs)[:, ::-1]
    a, b = cells[random.choice(len(cells), 2, replace=False)].tolist()
    grid = pk.Grid.from_costs(costs)
    grid.add_link(a, b, one_way=seed % 4 > 1)
    grid.block(b)
    pk.prepare(grid, landmarks=4)
    grid.unblock(b)
    assert_as_unprepared(grid, random.choice(cells, (60, 2)))


@given(odd_worlds(["uniform", "digits", "patch"], st.just((8, 12))), SEEDS)
def test_each_kind_of_edit_where_it_matters_most(world, seed):
    """Edits fall on a few cells, so that they undo and overlap one another."""
    random, grid, cells = np.random.default_rng(seed), world.grid(), world.cells()
    spots = sample(cells, seed, 4)
    door, links = grid.add_obstacle(spots[0]), []

    def link(a, b):
        if a != b:
            links.append(grid.add_link(a, b, random.choice([0, 0.7, 3]), bool(random.integers(2))))

    def fence(a, is_up):
        if b := world.plane.moved(a, world.plane.sides[0]):
            grid.block_edge(a, b, bool(random.integers(2))) if is_up else grid.unblock_edge(a, b)

    edits = [
        link,
        lambda a, b: grid.block(a),
        lambda a, b: grid.unblock(a),
        lambda a, b: grid.set_cost(a, random.choice([0.3, 1, 4])),
        lambda a, b: door.move_to(a),
        lambda a, b: fence(a, True),
        lambda a, b: fence(a, False),
        lambda a, b: links and links.pop().remove(),
    ]
    for turn in range(16):
        edits[random.integers(len(edits))](*sample(spots, seed + turn, 2))
        if turn == 5:
            pk.prepare(grid, landmarks=4)
        elif turn > 5:
            assert_as_unprepared(grid, random.choice(cells, (20 if pk.COMPILED else 2, 2)))


def test_it_keeps_its_speed_when_many_walls_go_up():
    grid = pk.Grid.from_costs(np.random.default_rng(0).integers(1, 9, (90, 90)))
    pk.prepare(grid)
    before = pk.find_path(grid, (0, 0), (89, 20)).expanded
    grid.block(grid.cells_in((0, 70, 90, 20)))
    assert pk.find_path(grid, (0, 0), (89, 20)).expanded == before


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
