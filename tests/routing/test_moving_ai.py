"""N. R. Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012."""

import numpy as np
import pytest

import pathkit as pk
from benchmarks.moving_ai import read_map, read_queries
from tests.outside_data import data_files


@pytest.mark.compiled
@pytest.mark.parametrize("file", data_files("movingai/*.map"))
@pytest.mark.parametrize(("algorithm", "stride"), [("auto", 1), ("astar", 25)])
def test_published_costs(file, algorithm, stride):
    is_open = read_map(file)
    grid = pk.Grid.from_walkable(is_open)
    for start, goal, published in read_queries(file)[::stride]:
        path = pk.find_path(grid, start, goal, algorithm=algorithm)
        x, y = np.asarray(path).T
        assert (path[0], path[-1]) == (start, goal)
        assert (np.maximum(abs(np.diff(x)), abs(np.diff(y))) == 1).all()
        assert (is_open[y[1:], x[1:]] & is_open[y[1:], x[:-1]] & is_open[y[:-1], x[1:]]).all()
        assert path.cost == pytest.approx(np.hypot(np.diff(x), np.diff(y)).sum())
        assert path.cost == pytest.approx(published, abs=0.01)
