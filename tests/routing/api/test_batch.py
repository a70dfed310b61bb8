"""`find_paths`."""

import _thread
import signal
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pathkit as pk
from tests.routing.worlds import SEEDS

FEWER = settings(max_examples=max(settings().max_examples // 4, 5))


@FEWER
@given(SEEDS, st.sampled_from([1, 2, 5]), st.booleans(), st.sampled_from([1, 9]))
def test_many_trips_at_once(seed, workers, prepares, dearest):
    random = np.random.default_rng(seed)
    side, count = (70, 300) if pk.COMPILED else (12, 70)
    costs = random.integers(1, dearest + 1, (side, side)) * (random.random((side, side)) > 0.2)
    grid = pk.Grid.from_costs(costs, origin=(7, -9))
    pk.prepare(grid, landmarks=8 * prepares)
    pairs = (random.integers(side, size=(count, 2, 2)) + grid.origin).tolist()
    singly = [pk.find_path(grid, *pair) for pair in pairs]
    for path, expected in zip(pk.find_paths(grid, pairs, workers), singly, strict=True):
        assert (path, path.status, path.cost) == (expected, expected.status, expected.cost)
        assert (path.expanded, path.bound) == (expected.expanded, expected.bound)


@pytest.mark.compiled
def test_a_trip_too_long_for_one_stint_without_the_gil():
    grid = pk.Grid(800, 800, connectivity=4)
    pairs = [((0, 0), (9, 9)), ((0, 0), (799, 799)), ((5, 5), (6, 5))]
    paths = pk.find_paths(grid, pairs, 1, algorithm="dijkstra")
    assert [path.cost for path in paths] == [18, 1598, 1]
    assert paths[1].expanded == 800 * 800 - 1


@pytest.mark.compiled
def test_ctrl_c_stops_every_thread_of_a_batch(request):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    grid, minutes_of_work = pk.Grid(300, 300), [((0, 0), (299, 299))] * 10**5

    def run():
        threading.Timer(0.3, _thread.interrupt_main).start()
        pk.find_paths(grid, minutes_of_work, 3, algorithm="dijkstra")

    with pytest.raises(KeyboardInterrupt):
        run()
    assert [path.cost for path in pk.find_paths(grid, [((0, 0), (9, 0))] * 9, 3)] == [9] * 9
