import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

import pathkit as pk

WIDTH, HEIGHT = (260, 200) if pk.COMPILED else (14, 12)
START, GOAL = (0, HEIGHT // 2), (WIDTH - 1, HEIGHT // 2)
GAPS = [(WIDTH // 2, 0), (WIDTH // 2, HEIGHT - 2)]


def sliced(grid):
    search = pk.Search(grid, START, GOAL)
    while not search.step(50):
        pass
    return search.path


QUERIES = [
    lambda grid: pk.find_path(grid, START, GOAL),
    lambda grid: pk.find_path(grid, START, GOAL, algorithm="dijkstra"),
    lambda grid: pk.find_paths(grid, [(START, GOAL)] * 4, workers=2, algorithm="astar")[-1],
    lambda grid: pk.flow_field(grid, GOAL).path_from(START),
    lambda grid: pk.reachable(grid, START).path_to(GOAL),
    sliced,
]


@pytest.fixture
def eager_switching():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("eager_switching")
def test_threads_see_the_grid_as_it_was_at_some_moment():
    """A door is always in one of two gaps, so a path is legal only if it takes the other."""
    walls = np.zeros((HEIGHT, WIDTH), bool)
    walls[:, WIDTH // 2] = True
    grid = pk.Grid.from_occupancy(walls)
    grid.unblock(GAPS)
    door, finished, moves = grid.add_obstacle([]), Event(), []
    best = {}
    for gap, other in (GAPS, GAPS[::-1]):
        door.move_to(other)
        best[gap] = pk.find_path(grid, START, GOAL).cost

    def edit():
        while not finished.wait(1e-4):
            door.move_to(GAPS[len(moves) % 2])
            moves.append(1)

    with ThreadPoolExecutor(len(QUERIES) + 1) as pool:
        editor = pool.submit(edit)
        try:
            results = list(pool.map(lambda query: [query(grid) for _ in range(25)], QUERIES))
        finally:
            finished.set()
        editor.result()
    assert len(moves) > 2
    for path in (path for paths in results for path in paths):
        (gap,) = set(path) & set(GAPS)
        assert (np.abs(np.diff(path, axis=0)).max(axis=1) == 1).all()
        assert [cell for cell in path if cell[0] == WIDTH // 2] == [gap]
        assert path.cost == pytest.approx(best[gap]) or path.bound > 1
