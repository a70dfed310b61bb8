import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pathkit as pk
from tests.routing.worlds import (
    HEURISTICS,
    OPTIONS,
    SEEDS,
    WEIGHTS,
    odd_worlds,
    queries,
    sample,
    worlds,
)

WORLDS = worlds() | odd_worlds()


@given(WORLDS, SEEDS, st.sampled_from(["auto", "astar", "dijkstra", "ida_star"]))
def test_defaults_are_optimal(world, seed, algorithm):
    grid = world.grid()
    for start, goal, optimum in queries(world, seed):
        path = pk.find_path(grid, start, goal, algorithm=algorithm)
        world.check(path, start, goal, optimum)
        assert not path or path.bound == 1


@given(WORLDS, SEEDS, OPTIONS)
def test_every_option_keeps_within_its_bound(world, seed, options):
    grid = world.grid()
    for start, goal, optimum in queries(world, seed):
        world.check(pk.find_path(grid, start, goal, **options), start, goal, optimum)


@given(
    worlds(["uniform"]) | odd_worlds(["uniform"]).filter(lambda w: w.plane.kind == "orthogonal"),
    SEEDS,
    st.sampled_from(HEURISTICS),
    WEIGHTS,
)
def test_jumping_keeps_within_its_bound(world, seed, heuristic, w):
    grid = world.grid()
    for start, goal, optimum in queries(world, seed, 12):
        for options in ({}, {"heuristic": heuristic, "w": w}):
            path = pk.find_path(grid, start, goal, algorithm="jps", **options)
            world.check(path, start, goal, optimum)


@given(WORLDS, SEEDS)
def test_bfs_takes_the_fewest_steps(world, seed):
    for start, goal, _ in queries(world, seed, 1):
        steps = world.distances(start, unweighted=True)[goal]
        if path := pk.find_path(world.grid(), start, goal, algorithm="bfs"):
            assert len(path) - 1 == steps


@given(WORLDS, SEEDS, WEIGHTS, st.sampled_from([0.5, 1, 3]))
def test_a_callers_heuristic_gets_a_true_bound(world, seed, w, scale):
    grid, least = world.grid(), min(world.costs.min(), 1e6)

    def erratic(cell, goal):
        steps = max(abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
        return scale * least * steps * (hash((cell, seed)) % 3) / 2

    for start, goal, optimum in queries(world, seed, 2):
        path = pk.find_path(grid, start, goal, heuristic=erratic, w=w)
        world.check(path, start, goal, optimum)
        is_safe = (
            scale <= 1
            and world.plane.kind == "orthogonal"
            and not (world.plane.wrap or world.links)
        )
        assert path.bound == 1 or not (path and is_safe and w >= 0.5)


@given(WORLDS, SEEDS, OPTIONS, st.sampled_from([0.5, 0.999, 1, 1.01, 2]))
def test_max_cost_finds_a_path_exactly_when_one_fits(world, seed, options, share):
    grid = world.grid()
    for start, goal, optimum in queries(world, seed):
        if 0 < optimum < math.inf:
            limit = optimum * share * (1 + 1e-7)
            path = pk.find_path(grid, start, goal, max_cost=limit, **options)
            if share < 1:
                assert (path.status, len(path)) == ("limit", 0)
            else:
                world.check(path, start, goal, optimum)
                assert path.cost <= limit


@given(WORLDS, SEEDS, OPTIONS)
def test_max_expanded_cuts_the_same_search_short(world, seed, options):
    grid = world.grid()
    for start, goal, _ in queries(world, seed, 2):
        whole = pk.find_path(grid, start, goal, **options)
        enough = pk.find_path(grid, start, goal, max_expanded=whole.expanded, **options)
        assert (enough, enough.status) == (whole, whole.status)
        if whole.expanded:
            short = pk.find_path(grid, start, goal, max_expanded=whole.expanded - 1, **options)
            assert (short.status, short.expanded) == ("limit", whole.expanded - 1)


@given(WORLDS, SEEDS, OPTIONS, st.integers(1, 70))
def test_slices_give_the_path_of_one_call(world, seed, options, size):
    grid = world.grid()
    for start, goal, _ in queries(world, seed, 2):
        search = pk.Search(grid, start, goal, **options)
        while not search.step(size):
            assert search.expanded % size == 0
        whole = pk.find_path(grid, start, goal, **options)
        assert (search.path, search.path.expanded) == (whole, whole.expanded)


@given(worlds(["uniform", "patch"]) | odd_worlds(["uniform"]), SEEDS)
def test_queries_follow_edits(world, seed):
    grid, random = world.grid(), np.random.default_rng(seed)
    pk.prepare(grid, landmarks=seed % 2 * 8)
    own_costs = np.where(world.costs < math.inf, world.costs, 1.0)
    for turn in range(4):
        for start, goal, optimum in queries(world, seed + turn, 3):
            world.check(pk.find_path(grid, start, goal), start, goal, optimum)
        for cell in sample(world.cells(), seed + turn, 4):
            place, action = world.plane.place(cell), random.choice(3, p=[0.6, 0.3, 0.1])
            if action == 0:
                grid.block(cell)
            elif action == 1:
                grid.unblock(cell)
            else:
                own_costs[place] = random.choice([0.5, 1])
                grid.set_cost(cell, own_costs[place])
            is_wall = action == 0 or (action == 2 and world.cost(cell) == math.inf)
            world.costs[place] = math.inf if is_wall else own_costs[place]
        assert grid.costs == pytest.approx(world.costs)


@given(WORLDS)
def test_neighbors_are_the_legal_steps(world):
    grid = world.grid()
    for cell in world.cells():
        assert sorted(grid.neighbors(cell)) == sorted(world.steps_from(cell))
