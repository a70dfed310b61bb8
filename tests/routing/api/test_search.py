import _thread
import signal
import threading
import time
import tracemalloc

import numpy as np
import pytest

import pathkit as pk
from tests.routing.oracle import World
from tests.routing.plane import Plane


def test_a_search_shows_its_progress():
    search = pk.Search(pk.Grid(7, 3, connectivity=4), (0, 1), (6, 1), algorithm="astar")
    assert (search.done, search.path, search.visited, search.frontier) == (
        False,
        None,
        [],
        [(0, 1)],
    )
    assert not search.step()
    assert search.visited == [(0, 1)]
    assert sorted(search.frontier) == [(0, 0), (0, 2), (1, 1)]
    assert search.inspect((0, 0)) == (1, 7, 4, (0, 1), False)
    assert (search.inspect((0, 1)).closed, search.inspect((5, 1))) == (True, None)
    assert search.run()
    assert search.visited == list(search.path) == [(x, 1) for x in range(7)]


def test_a_time_slice_always_gets_on():
    search = pk.Search(pk.Grid(40, 30), (0, 0), (39, 29), algorithm="dijkstra")
    slices = 1
    while not search.run(ms=0):
        slices += 1
    assert 1 < slices <= search.expanded
    assert search.path.found


def test_searches_under_way_do_not_disturb_each_other():
    grid = pk.Grid.from_costs(np.random.default_rng(0).integers(1, 5, (12, 15)))
    goals = [(14, y) for y in range(12)]
    searches = [pk.Search(grid, (0, 5), goal) for goal in goals]
    while pending := [search for search in searches if not search.done]:
        for search in pending:
            search.step(3)
    assert [s.path for s in searches] == [pk.find_path(grid, (0, 5), goal) for goal in goals]


def test_a_search_heeds_an_edit_behind_it():
    grid = pk.Grid(9, 2)
    search = pk.Search(grid, (0, 0), (8, 0), algorithm="astar")
    search.step(5)
    grid.block((2, 0))
    search.run()
    assert search.path.found
    assert (2, 0) not in search.path


@pytest.mark.parametrize("within", [0, 2])
def test_a_partial_search_notices_a_way_that_opens_late(within):
    grid = pk.Grid(40, 40)
    grid.block([(30, y) for y in range(40)])
    search = pk.Search(grid, (0, 0), (39, 0), algorithm="astar", partial=True, within=within)
    for y in range(3):
        grid.block((5, 30 + y))
        search.step()
    grid.unblock((30, 0))
    search.run()
    assert (search.path.status, search.path.cost) == ("found", 39 - within)


def test_a_search_goes_on_after_its_heuristic_raised():
    failures = [KeyError()]

    def flaky(cell, goal):
        if cell == (4, 0) and failures:
            raise failures.pop()
        return 0

    search = pk.Search(pk.Grid(9, 1), (0, 0), (8, 0), heuristic=flaky)
    with pytest.raises(KeyError):
        search.run()
    search.run()
    assert search.path.cost == 8


@pytest.mark.parametrize(
    "call", [lambda s: s.step(-1), lambda s: s.step(0.5), lambda s: s.run(ms=-1)]
)
def test_bad_slices(call):
    with pytest.raises(pk.ArgumentError, match="0 or more"):
        call(pk.Search(pk.Grid(3, 2), (0, 0), (2, 1)))


@pytest.mark.compiled
def test_ctrl_c_stops_a_long_search_part_way(request):
    # A background job starts out ignoring the signal.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    search = pk.Search(pk.Grid(3000, 3000), (0, 0), (2999, 2999), algorithm="dijkstra")

    def interrupt():
        while not search.expanded:
            time.sleep(0.001)
        _thread.interrupt_main()

    def run():
        threading.Thread(target=interrupt).start()
        search.run()

    with pytest.raises(KeyboardInterrupt):
        run()
    assert not search.done


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("algorithm", ["auto", "astar", "theta"])
def test_a_search_ends_legally_though_obstacles_move_every_frame(seed, algorithm):
    random = np.random.default_rng(seed)
    grid = pk.Grid.from_costs(random.integers(1, 2 + seed % 2, (20, 40)))
    monsters = [grid.add_obstacle([]) for _ in range(60)]
    search = pk.Search(grid, (0, 0), (39, 19), algorithm=algorithm)
    for _ in range(2000):
        for monster in random.choice(monsters, 6):
            monster.move_to(random.integers((2, 0), (38, 20)))
        if search.step(2):
            break
    world = World(Plane(40, 20), grid.costs)
    walk = world.walk_at_any_angle if algorithm == "theta" else world.walk
    assert (search.path[0], search.path[-1]) == ((0, 0), (39, 19))
    assert search.path.cost == pytest.approx(walk(search.path))


@pytest.mark.compiled
def test_many_searches_do_not_each_take_a_maps_worth_of_memory():
    grid = pk.Grid(1500, 1500)
    pk.find_path(grid, (0, 0), (1499, 1499))
    tracemalloc.start()
    searches = [pk.Search(grid, (n, 0), (1499, 1499), algorithm="dijkstra") for n in range(100)]
    assert not any(search.step(500) for search in searches)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak / len(searches) < grid.costs.size / 10
