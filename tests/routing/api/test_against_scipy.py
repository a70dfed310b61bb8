"""Each query by itself, on larger grids than the state machine can afford."""

import math

from hypothesis import given
from hypothesis import strategies as st

import pathkit as pk
from tests.routing import checks
from tests.routing.plane import plus
from tests.routing.worlds import OPTIONS, SEEDS, odd_worlds, queries, sample, worlds

WORLDS = worlds() | odd_worlds()
SMALL_WORLDS = odd_worlds(shapes=st.tuples(st.integers(1, 10), st.integers(1, 13)))
WITHIN = st.sampled_from([0, 0, 1, 3])
MAX_COSTS = st.sampled_from([None, 4.321, 17.777])


@given(WORLDS, SEEDS, WITHIN, st.booleans(), OPTIONS)
def test_within_and_partial(world, seed, within, partial, options):
    start, goal = sample(world.cells(), seed, 2)
    checks.route(world, world.grid(), start, goal, within, partial, **options)
    ask = world.grid(), start, goal
    assert pk.find_nearest(*ask, within=within).status == pk.find_path(*ask, within=within).status


@given(WORLDS, SEEDS, st.tuples(st.integers(-9, 9), st.integers(-9, 9)))
def test_a_goal_off_the_grid(world, seed, offset):
    start, goal = sample(world.cells(), seed, 2)
    checks.route(world, world.grid(), start, plus(goal, offset), partial=True)


@given(WORLDS, SEEDS, st.sampled_from([0, 1, 2, 5, 20]), WITHIN, st.booleans(), OPTIONS)
def test_find_nearest(world, seed, count, within, partial, options):
    start, *goals = sample(world.cells(), seed, count + 1)
    checks.nearest(world, world.grid(), start, goals, within, partial, **options)


@given(SMALL_WORLDS, SEEDS)
def test_getting_near_to_a_mass_of_goals_that_cannot_be_reached(world, seed):
    (start,) = sample(world.cells(), seed, 1)
    goals = [cell for cell, distance in world.distances(start).items() if distance == math.inf]
    checks.nearest(world, world.grid(), start, goals, partial=True)


@given(SMALL_WORLDS, SEEDS)
def test_find_nearest_asks_a_heuristic_about_every_goal(world, seed):
    start, *goals = sample(world.cells(), seed, 4)
    to_goal = {goal: world.distances(goal, backward=True) for goal in goals}
    checks.nearest(world, world.grid(), start, goals, heuristic=lambda c, goal: to_goal[goal][c])


@given(WORLDS, SEEDS, MAX_COSTS)
def test_reachable(world, seed, max_cost):
    checks.area(world, world.grid(), *sample(world.cells(), seed, 1), max_cost)


@given(SMALL_WORLDS, SEEDS, st.integers(0, 3), WITHIN, MAX_COSTS)
def test_flow_fields(world, seed, count, within, max_cost):
    goals = sample(world.cells(), seed, count)
    flow = pk.flow_field(world.grid(), goals, max_cost, within=within)
    checks.field(world, flow, goals, within, max_cost)


@given(SMALL_WORLDS, SEEDS)
def test_fleeing(world, seed):
    goals = sample(world.cells(), seed, 2)
    checks.flight(world, pk.flow_field(world.grid(), goals), goals)


@given(SMALL_WORLDS, SEEDS)
def test_line_of_sight(world, seed):
    grid, (a, *others) = world.grid(), sample(world.cells(), seed, 20)
    for b in others:
        assert pk.line_of_sight(grid, a, b) == pk.line_of_sight(grid, b, a) == world.sees(a, b)


@given(SMALL_WORLDS, SEEDS)
def test_theta(world, seed):
    for start, goal, _ in queries(world, seed, 2):
        checks.any_angle(world, world.grid(), start, goal)


@given(WORLDS, SEEDS, OPTIONS, st.sampled_from([None, 1, 3]))
def test_find_paths_gives_what_find_path_does(world, seed, options, workers):
    grid, cells = world.grid(), sample(world.cells(), seed, 24)
    pairs = list(zip(cells[::2], cells[1::2], strict=True))
    expected = [pk.find_path(grid, *pair, **options) for pair in pairs]
    paths = pk.find_paths(grid, pairs, workers, **options)
    assert [(p, p.status, p.cost) for p in paths] == [(p, p.status, p.cost) for p in expected]
