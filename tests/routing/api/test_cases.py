"""Small maps whose answers are known."""

import math

import numpy as np
import pytest

import pathkit as pk
from pathkit.routing.options import ALGORITHMS

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def test_x_and_y_are_never_swapped():
    walls = np.zeros((2, 5), bool)
    walls[0, 3] = True
    path = pk.find_path(pk.Grid.from_occupancy(walls, connectivity=4), (2, 0), (4, 0))
    assert path == [(2, 0), (2, 1), (3, 1), (4, 1), (4, 0)]
    assert np.asarray(path).tolist() == [list(cell) for cell in path]


@every_algorithm
def test_the_same_query_gives_the_same_path_again(algorithm):
    grid = pk.Grid.from_text("......\n..##..\n......")
    first = pk.find_path(grid, (0, 1), (5, 1), algorithm=algorithm)
    pk.find_path(grid, (5, 2), (0, 0))
    assert first.found
    assert pk.find_path(grid, (0, 1), (5, 1), algorithm=algorithm) == first


def test_a_step_costs_the_cell_that_it_enters():
    assert pk.find_path(pk.Grid.from_text("1211\n1111", connectivity=4), (0, 0), (3, 0)).cost == 4
    grid = pk.Grid.from_text("91")
    assert (pk.find_path(grid, (0, 0), (1, 0)).cost, pk.find_path(grid, (1, 0), (0, 0)).cost) == (
        1,
        9,
    )


def test_costs_below_one_do_not_mislead_the_heuristic():
    grid = pk.Grid.from_costs([[1] * 5, [0.1] * 5], connectivity=4)
    assert pk.find_path(grid, (0, 0), (4, 0)).cost == pytest.approx(1.5)


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra", "bfs"])
@pytest.mark.parametrize("diagonal_cost", [1, math.sqrt(2)])
def test_a_straight_trip_stays_on_its_row(algorithm, diagonal_cost):
    grid = pk.Grid(10, 10, diagonal_cost=diagonal_cost)
    assert pk.find_path(grid, (0, 0), (7, 0), algorithm=algorithm) == [(x, 0) for x in range(8)]


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra"])
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("goal", [(30, 11), (4, 19), (17, 17)])
def test_in_the_open_a_path_hugs_the_straight_line(algorithm, connectivity, goal):
    path = pk.find_path(
        pk.Grid(31, 20, connectivity=connectivity), (0, 0), goal, algorithm=algorithm
    )
    assert max(abs(x * goal[1] - y * goal[0]) for x, y in path) / math.hypot(*goal) < 0.75


@pytest.mark.parametrize("connectivity", [4, 8])
def test_astar_crosses_open_ground_without_flooding_it(connectivity):
    grid = pk.Grid(100, 100, connectivity=connectivity)
    path = pk.find_path(grid, (0, 0), (99, 99), algorithm="astar")
    assert len(path) - 1 <= path.expanded < 1.2 * len(path)


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra"])
def test_a_short_query_does_the_same_work_on_any_size_of_map(algorithm):
    def work(side):
        middle = side // 2
        grid = pk.Grid(side, side)
        grid.block((middle + 1, middle))
        return pk.find_path(grid, (middle, middle), (middle + 3, middle), algorithm=algorithm)

    assert work(32).expanded == work(1024 if pk.COMPILED else 100).expanded


@pytest.mark.parametrize(
    ("text", "costs"),
    [(".#\n#.", [math.inf, math.inf, 2**0.5]), (".#\n..", [2, 2**0.5, 2**0.5])],
)
def test_corner_rules(text, costs):
    grids = [pk.Grid.from_text(text, corners=rule) for rule in ("avoid", "graze", "squeeze")]
    assert [pk.find_path(grid, (0, 0), (1, 1)).cost for grid in grids] == costs


@every_algorithm
@pytest.mark.parametrize(
    ("start", "goal", "status"),
    [
        ((0, 0), (2, 0), "goal_blocked"),
        ((2, 0), (0, 0), "start_blocked"),
        ((2, 0), (2, 0), "start_blocked"),
        ((0, 0), (3, 0), "unreachable"),
    ],
)
def test_no_route_is_an_empty_path_that_says_why(algorithm, start, goal, status):
    path = pk.find_path(pk.Grid.from_text("..#."), start, goal, algorithm=algorithm)
    assert (path.status, path.cost, path.found, path.next) == (status, math.inf, False, None)
    assert not path
    assert path.waypoints == []
    assert np.asarray(path).shape == (0, 2)


@every_algorithm
@pytest.mark.parametrize(("width", "height"), [(1, 1), (6, 1), (1, 6)])
def test_thin_grids(algorithm, width, height):
    path = pk.find_path(
        pk.Grid(width, height), (0, 0), (width - 1, height - 1), algorithm=algorithm
    )
    assert path
    assert (path[-1], path.cost) == ((width - 1, height - 1), width * height - 1)


@every_algorithm
def test_there_is_no_hidden_cap_on_expansions(algorithm):
    assert pk.find_path(
        pk.Grid(23, 23, connectivity=4), (0, 0), (22, 22), algorithm=algorithm
    ).found


def test_waypoints_are_the_ends_and_the_turns():
    path = pk.find_path(pk.Grid.from_text("....\n###.\n###."), (0, 0), (3, 2))
    assert (path.waypoints, path.next) == ([(0, 0), (3, 0), (3, 2)], (1, 0))


@pytest.mark.parametrize(
    ("options", "rules", "bound"),
    [
        ({"w": 0.25}, {}, 3),
        ({"w": 0}, {}, math.inf),
        ({"w": 0.8}, {}, 1),
        ({"heuristic": "manhattan"}, {}, math.sqrt(2)),
        ({"heuristic": "manhattan"}, {"connectivity": 4}, 1),
        ({"heuristic": "euclidean"}, {}, 1),
        ({"heuristic": "euclidean"}, {"diagonal_cost": 1}, math.sqrt(2)),
        ({"algorithm": "dfs"}, {}, math.inf),
    ],
)
def test_bounds(options, rules, bound):
    assert pk.find_path(pk.Grid(9, 5, **rules), (0, 0), (8, 3), **options).bound == pytest.approx(
        bound
    )


def test_a_lower_w_trades_cost_for_expansions():
    grid = pk.Grid.from_costs(np.random.default_rng(1).integers(1, 4, (30, 40)))
    greedy, astar, dijkstra = (pk.find_path(grid, (3, 15), (30, 12), w=w) for w in (0, 0.5, 1))
    assert greedy.expanded < astar.expanded < dijkstra.expanded
    assert greedy.cost > astar.cost == pytest.approx(dijkstra.cost)


def test_an_infinite_heuristic_prunes_even_at_w_1():
    def shun_middle(cell, goal):
        return math.inf if cell == (1, 0) else 0

    path = pk.find_path(pk.Grid(3, 2), (0, 0), (2, 0), heuristic=shun_middle, w=1)
    assert path == [(0, 0), (1, 1), (2, 0)]


def test_max_cost_admits_a_path_of_exactly_that_cost():
    grid = pk.Grid.from_costs(np.full((9, 12), 0.1))
    cost = pk.find_path(grid, (0, 0), (11, 4)).cost
    assert pk.find_path(grid, (0, 0), (11, 4), max_cost=cost).found
    assert pk.find_path(grid, (0, 0), (11, 4), max_cost=cost * (1 - 1e-9)).status == "limit"


def test_ida_star_crosses_an_ordinary_room_in_good_time():
    grid = pk.Grid(40, 30)
    grid.block([(20, y) for y in range(1, 30)])
    path, best = (pk.find_path(grid, (5, 25), (35, 25), algorithm=a) for a in ("ida_star", "astar"))
    assert path.cost == pytest.approx(best.cost)
    assert path.expanded < 20 * grid.costs.size
