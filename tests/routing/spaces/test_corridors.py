"""Cells with one way on are passed without the frontier."""

import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import pathkit as pk
from tests.routing import checks
from tests.routing.oracle import World
from tests.routing.plane import Plane
from tests.routing.worlds import SEEDS, movements, queries


def maze(random, across, down, share_of_gaps):
    """Corridors one cell wide, with some walls knocked through to make loops."""
    costs = np.full((2 * down + 1, 2 * across + 1), math.inf)
    costs[1, 1], trail = 1, [(1, 1)]
    while trail:
        x, y = trail[-1]
        ways = [(x + dx, y + dy) for dx, dy in ((2, 0), (0, 2), (-2, 0), (0, -2))]
        ways = [(u, v) for u, v in ways if 0 < u < 2 * across and 0 < v < 2 * down]
        if ways := [(u, v) for u, v in ways if costs[v, u] == math.inf]:
            u, v = ways[random.integers(len(ways))]
            costs[v, u] = costs[(y + v) // 2, (x + u) // 2] = 1
            trail.append((u, v))
        else:
            trail.pop()
    return np.where(random.random(costs.shape) < share_of_gaps, 1, costs)


@given(SEEDS, movements(Plane(1, 1, (0, 0))), st.sampled_from([0, 0.05]), st.booleans())
def test_corridors(seed, rules, share_of_gaps, prepares):
    random = np.random.default_rng(seed)
    costs = maze(random, 14, 9, share_of_gaps)
    costs[random.random(costs.shape) < 0.003] *= 5
    world = World(Plane(29, 19, (0, 0)), costs, **rules)
    grid = world.grid()
    pk.prepare(grid, landmarks=4 * prepares)
    for start, goal, optimum in queries(world, seed, 8):
        world.check(pk.find_path(grid, start, goal), start, goal, optimum)
    checks.area(world, grid, start, 40)


def test_the_bends_of_a_corridor_are_not_expanded():
    grid = pk.Grid.from_text("..####\n#..###\n##..##\n###..#\n####..")
    assert pk.find_path(grid, (0, 0), (5, 4)).expanded == 1
