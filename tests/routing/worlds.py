"""Hypothesis strategies for grids and queries."""

import math

import numpy as np
from hypothesis import strategies as st

from tests.routing.oracle import World
from tests.routing.plane import Plane, plus

COSTS = {
    "uniform": lambda random, shape: np.full(shape, random.choice([1, 0.1, 7.3])),
    "digits": lambda random, shape: random.integers(1, 10, shape).astype(float),
    "mud": lambda random, shape: np.where(random.random(shape) < 0.2, 3.0, 1.0),
    "patch": lambda random, shape: np.where(
        random.random(shape) < 0.006, random.choice([0.3, 7, 1e6]), 1
    ),
    "wide": lambda random, shape: 10 ** random.uniform(-3, 6, shape),
    "extremes": lambda random, shape: random.choice([0.001, 1.0, 1e6], shape),
    "near ties": lambda random, shape: 1 + random.random(shape) * 10.0 ** -random.integers(1, 8),
}
# Long thin grids cross the 64-cell words that jumps read.
SHAPES = st.one_of(
    st.tuples(st.integers(1, 14), st.integers(1, 17)),
    st.tuples(st.integers(9, 22), st.integers(9, 36)),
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
DEEPENING = st.fixed_dictionaries(
    {
        "algorithm": st.just("ida_star"),
        "heuristic": st.sampled_from([None, "manhattan"]),
        "w": st.sampled_from([0.3, 0.5, 0.5]),
    }
)
UNINFORMED = st.fixed_dictionaries({"algorithm": st.sampled_from(["dijkstra", "bfs", "dfs"])})
OPTIONS = INFORMED | UNINFORMED | DEEPENING | st.just({})
SEEDS = st.integers(0, 2**32)


@st.composite
def planes(draw, shapes=SHAPES, kinds=("orthogonal",), wraps=(None,)):
    (height, width), kind, wrap = (
        draw(shapes),
        draw(st.sampled_from(kinds)),
        draw(st.sampled_from(wraps)),
    )
    origin = draw(st.sampled_from([(0, 0), (-5, 3), (1001, -70)]))
    if wrap:
        width, height = (max(side + side % 2, 6) for side in (width, height))
    if kind == "orthogonal":
        return Plane(width, height, origin, wrap=wrap)
    width, height = max(width, 2), max(height, 2)  # One row of diamonds has no shared sides.
    axis, index = draw(st.sampled_from("xy")), draw(st.sampled_from(["odd", "even"]))
    return Plane(width, height, origin, kind, axis, index, wrap)


PLAIN_PLANES = planes()


def any_plane(shapes=SHAPES):
    kinds = ("orthogonal", "orthogonal", "staggered", "hexagonal")
    return planes(shapes, kinds, (None, None, None, "x", "y", "xy"))


def movements(plane):
    return st.fixed_dictionaries(
        {
            "connectivity": st.sampled_from([6] if plane.kind == "hexagonal" else [8, 8, 4]),
            "corners": st.sampled_from(["avoid", "graze", "squeeze"]),
            "diagonal_cost": st.sampled_from([math.sqrt(2), 1, 2]) | st.floats(1, 2),
        }
    )


@st.composite
def worlds(draw, kinds=tuple(COSTS), planes=PLAIN_PLANES):
    random, plane = np.random.default_rng(draw(SEEDS)), draw(planes)
    shape = plane.height, plane.width
    costs = COSTS[draw(st.sampled_from(kinds))](random, shape)
    costs[random.random(shape) < draw(st.sampled_from([0, 0.02, 0.1, 0.2, 0.35]))] = math.inf
    return World(plane, costs, **draw(movements(plane)))


@st.composite
def odd_worlds(draw, kinds=tuple(COSTS), shapes=SHAPES):
    """With any layout, seams, thin walls, ledges and links."""
    world, seed = draw(worlds(kinds, any_plane(shapes))), draw(SEEDS)
    plane, random = world.plane, np.random.default_rng(seed)
    for cell in sample(
        world.cells(), seed, int(world.costs.size * draw(st.sampled_from([0, 0.01, 0.3])))
    ):
        side = plane.sides[random.integers(len(plane.sides))]
        if other := plane.moved(cell, side):
            world.barred.add((cell, side))
            if random.random() < 0.6:
                world.barred.add((other, plus((0, 0), side, -1)))
    ends = sample(world.cells(), seed + 1, 2 * draw(st.sampled_from([0, 0, 1, 3, 40])))
    for a, b in zip(ends[::2], ends[1::2], strict=True):
        if a != b:
            world.links.append((a, b, float(random.choice([0, 0.002, 1, 2.5, 30]))))
    return world


def sample(cells, seed, count):
    return [cells[index] for index in np.random.default_rng(seed).integers(len(cells), size=count)]


def queries(world, seed, count=5):
    """One start, mostly open, and some goals, with the optimal cost of each."""
    start, *goals = sample(world.open_cells() * 4 + world.cells(), seed, count + 1)
    distances = world.distances(start)
    return [(start, goal, distances[goal]) for goal in goals]
