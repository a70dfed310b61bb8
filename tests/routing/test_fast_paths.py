"""Each shortcut that only some maps or sizes take, against SciPy or the plain way."""

import _thread
import math
import signal
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pathkit as pk
from tests.routing import checks
from tests.routing.oracle import World
from tests.routing.plane import Plane
from tests.routing.worlds import SEEDS, movements, queries, sample

FEWER = settings(max_examples=max(settings().max_examples // 4, 5))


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


@pytest.mark.parametrize("dearest", [1, 9])
@pytest.mark.parametrize("share", [None, 0.9])
def test_areas_as_large_as_the_grid(dearest, share):
    random = np.random.default_rng(0)
    costs = random.uniform(1, dearest, (100, 110))
    costs[random.random(costs.shape) < 0.05] = math.inf
    world = World(Plane(110, 100, (-3, 5)), costs)
    start = sample(world.open_cells(), 0, 1)[0]
    distances = np.array(list(world.distances(start).values()))
    limit = share and np.quantile(distances[distances < math.inf], share) * (1 + 1e-7)
    grid = world.grid()
    checks.area(world, grid, start, limit)
    area = pk.reachable(grid, start, limit)
    assert np.diff([area.cost_to(cell) for cell in area]).min(initial=0) >= 0
    assert (-99, 0) not in area


def test_a_field_over_mixed_costs_includes_cells_at_exactly_its_limit():
    field = pk.flow_field(pk.Grid.from_text("1213\n2131\n1312", connectivity=4), (0, 0), 3)
    assert field.distances[0].tolist() == [0, 1, 3, math.inf]
    assert field.next_cell((3, 0)) is None


@pytest.mark.parametrize("side", [6, 90])
def test_a_new_grid_refuses_a_sealed_goal_as_an_old_one_does(side):
    """On the small one the first search runs dry, and on the large one it drags on."""
    costs = np.random.default_rng(0).integers(1, 9, (side, side))
    costs[:, -2] = 0
    for options, status in (({}, "unreachable"), ({"partial": True}, "partial")):
        old, ends = pk.Grid.from_costs(costs), ((0, 0), (side - 1, side - 1))
        assert not pk.connected(old, *ends)
        first, later = (pk.find_path(g, *ends, **options) for g in (old.copy(), old))
        assert (first, first.status, first.expanded) == (later, status, later.expanded)


def test_a_first_route_that_drags_on_counts_its_expansions_once():
    grid = pk.Grid.from_costs(np.random.default_rng(0).integers(1, 9, (50, 50)))
    first, second = (pk.find_path(grid, (0, 0), (49, 49)) for _ in range(2))
    assert (first, first.expanded) == (second, second.expanded)
    assert first.expanded > 1000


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


def test_a_field_breaks_ties_the_same_way_whatever_was_asked_before():
    costs = np.random.default_rng(0).choice([1, 1e5, 1e5], (30, 30))
    grid = pk.Grid.from_costs(costs, connectivity=4)
    before = pk.flow_field(grid, (3, 3)).directions
    pk.find_path(grid, (29, 0), (0, 29))
    assert (pk.flow_field(grid, (3, 3)).directions == before).all()


def test_a_remembered_option_does_not_pass_for_one_of_another_type():
    grid = pk.Grid(3, 3)
    pk.find_path(grid, (0, 0), (2, 2), w=1)
    with pytest.raises(pk.ArgumentTypeError, match="w must be a number"):
        pk.find_path(grid, (0, 0), (2, 2), w=True)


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


@pytest.mark.compiled
def test_a_search_that_reaches_every_cell_takes_at_most_48_bytes_for_each():
    costs = np.random.default_rng(0).integers(1, 10, (1000, 1100))
    tracemalloc.start()
    try:
        grid = pk.Grid.from_costs(costs)
        assert pk.find_path(grid, (0, 0), (1099, 999)).expanded > 0.99 * costs.size
        assert tracemalloc.get_traced_memory()[0] <= 48 * costs.size
    finally:
        tracemalloc.stop()
