"""Each query by itself, on larger grids than the state machine can afford."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import pathkit as pk
from tests.routing import checks
from tests.routing.plane import plus
from tests.routing.worlds import OPTIONS, SEEDS, odd_worlds, planes, queries, sample, worlds

WORLDS = worlds() | odd_worlds()
SMALL_WORLDS = odd_worlds(shapes=st.tuples(st.integers(1, 10), st.integers(1, 13)))
WITHIN = st.sampled_from([0, 0, 1, 3])
MAX_COSTS = st.sampled_from([None, 4.321, 17.777])


@given(WORLDS, SEEDS, WITHIN, st.booleans(), OPTIONS)
def test_within_and_partial(world, seed, within, partial, options):
    start, goal = sample(world.cells(), seed, 2)
    checks.route(world, world.grid(), start, goal, within, partial, **options)


@given(WORLDS, SEEDS, st.tuples(st.integers(-9, 9), st.integers(-9, 9)))
def test_a_goal_off_the_grid(world, seed, offset):
    start, goal = sample(world.cells(), seed, 2)
    checks.route(world, world.grid(), start, plus(goal, offset), partial=True)


@given(WORLDS, SEEDS, st.sampled_from([0, 1, 2, 5, 20]), WITHIN)
def test_find_nearest(world, seed, count, within):
    start, *goals = sample(world.cells(), seed, count + 1)
    checks.nearest(world, world.grid(), start, goals, within)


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


CHUNKS = st.tuples(st.integers(14, 36), st.integers(14, 40))


@given(odd_worlds(["uniform"], CHUNKS) | worlds(["uniform"], planes(CHUNKS)), SEEDS)
def test_regions_across_chunks_and_edits(world, seed):
    grid, cells = world.grid(), world.cells()
    start = sample(cells, seed, 1)[0]
    for turn in range(2):
        distances = world.distances(start)
        assert [pk.connected(grid, start, cell) for cell in cells] == [
            distances[cell] < math.inf for cell in cells
        ]
        for cell in sample(cells, seed + turn + 1, len(cells) // 6):
            (grid.block if world.is_open(cell) else grid.unblock)(cell)
            world.costs[world.plane.place(cell)] = math.inf if world.is_open(cell) else 1
            pk.connected(grid, cells[0], cell)


@given(SMALL_WORLDS, SEEDS)
def test_would_block(world, seed):
    cells = sample(world.cells(), seed, 9)
    walled = replace(world, costs=world.costs.copy())
    for cell in cells[:5]:
        walled.costs[world.plane.place(cell)] = math.inf
    checks.blocking(world, walled, world.grid(), cells[:5], cells[5:7], cells[7:])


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


@given(SEEDS, st.sampled_from([0.25, 0.4, 0.55]))
def test_regions_after_each_single_edit(seed, share_of_walls):
    random = np.random.default_rng(seed)
    is_open = random.random((20, 35)) > share_of_walls
    grid = pk.Grid.from_walkable(is_open)
    for cell, *others in random.integers((35, 20), size=(60, 9, 2)).tolist():
        (grid.block if is_open[cell[1], cell[0]] else grid.unblock)(cell)
        is_open[cell[1], cell[0]] ^= True
        labels, _ = ndimage.label(is_open)
        for a, b in pairwise([cell, *others]):
            assert pk.connected(grid, a, b) == (0 < labels[a[1], a[0]] == labels[b[1], b[0]])
