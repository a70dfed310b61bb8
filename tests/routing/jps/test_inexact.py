"""JPS with a weight, or a heuristic that overestimates."""

import numpy as np
import pytest

import pathkit as pk


@pytest.mark.parametrize("options", [{"w": 0.45}, {"heuristic": "manhattan"}])
def test_inexact_options_keep_the_jumps(options):
    grid = pk.Grid(60, 60)
    grid.block([(30, y) for y in range(55)])
    ends = (2, 3), (57, 1)
    stepwise = pk.find_path(grid, *ends, algorithm="astar", **options)
    assert pk.find_path(grid, *ends, **options).expanded < stepwise.expanded / 10


@pytest.mark.parametrize("algorithm", ["auto", "jps"])
@pytest.mark.parametrize("options", [{"w": 0}, {"w": 0.3}, {"heuristic": "manhattan"}])
def test_inexact_jumps_do_not_reopen_without_end(algorithm, options):
    """A long wall before the goal lures them in, and then makes them correct each way often."""
    side = 256 if pk.COMPILED else 64
    walls = np.random.default_rng(0).random((side, side)) < 0.1
    walls[:3, :3] = walls[-3:, -3:] = False
    walls[-20, 4:] = True
    trip = pk.Grid.from_occupancy(walls), (0, 0), (side - 1, side - 1)
    best, path = pk.find_path(*trip), pk.find_path(*trip, algorithm=algorithm, **options)
    assert path.expanded < 3 * best.expanded
    assert path.cost <= best.cost * path.bound * (1 + 1e-9)
    search = pk.Search(*trip, algorithm=algorithm, **options)
    while not search.step(7):
        pass
    assert (search.path, search.expanded) == (path, path.expanded)
