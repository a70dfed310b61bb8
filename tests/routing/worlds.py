"""Hypothesis strategies for grids and queries."""

import math

import numpy as np
from hypothesis import strategies as st

from tests.routing.oracle import World

COSTS = {
    "uniform": lambda random, shape: np.full(shape, random.choice([1, 0.1, 7.3])),
    "digits": lambda random, shape: random.integers(1, 10, shape).astype(float),
    "mud": lambda random, shape: np.where(random.random(shape) < 0.2, 3.0, 1.0),
    "wide": lambda random, shape: 10 ** random.uniform(-3, 6, shape),
    "extremes": lambda random, shape: random.choice([0.001, 1.0, 1e6], shape),
    "near ties": lambda random, shape: 1 + random.random(shape) * 10.0 ** -random.integers(1, 8),
}
# Long thin grids cross the 64-cell words that jumps read.
SHAPES = st.one_of(
    st.tuples(st.integers(1, 14), st.integers(1, 17)),
    st.tuples(st.integers(9, 22), st.integers(9, 22)),
    st.sampled_from([(4, 64), (3, 65), (5, 135), (64, 3), (131, 4)]),
)
HEURISTICS = [None, "euclidean", "manhattan", "chebyshev", "octile", "zero"]
WEIGHTS = st.sampled_from([0, 0.2, 0.5, 0.5, 0.75, 1]) | st.floats(0, 1)
INFORMED = st.fixed_dictionaries(
    {
        "algorithm": st.sampled_from(["auto", "astar"]),
        "heuristic": st.sampled_from(HEURISTICS),
        "w": WEIGHTS,
    }
)
UNINFORMED = st.fixed_dictionaries({"algorithm": st.sampled_from(["dijkstra", "bfs", "dfs"])})
OPTIONS = INFORMED | UNINFORMED | st.just({})
SEEDS = st.integers(0, 2**32)


@st.composite
def worlds(draw, kinds=tuple(COSTS)):
    random, shape = np.random.default_rng(draw(SEEDS)), draw(SHAPES)
    costs = COSTS[draw(st.sampled_from(kinds))](random, shape)
    costs[random.random(shape) < draw(st.sampled_from([0, 0.02, 0.1, 0.2, 0.35]))] = math.inf
    return World(
        costs,
        connectivity=draw(st.sampled_from([8, 8, 4])),
        corners=draw(st.sampled_from(["avoid", "graze", "squeeze"])),
        diagonal_cost=draw(st.sampled_from([math.sqrt(2), 1, 2]) | st.floats(1, 2)),
        origin=draw(st.sampled_from([(0, 0), (-5, 3), (1000, -70)])),
    )


def sample(cells, seed, count):
    return [cells[index] for index in np.random.default_rng(seed).integers(len(cells), size=count)]


def queries(world, seed, count=5):
    """One start, mostly open, and some goals, with the optimal cost of each."""
    start, *goals = sample(world.open_cells() * 4 + world.cells(), seed, count + 1)
    distances = world.distances(start)
    return [(start, goal, distances[goal]) for goal in goals]
