"""Filters, and the overlays that show them. The state machine checks them on small grids."""

import math

import numpy as np
import pytest

import pathkit as pk
from pathkit.routing.router import MOST_OVERLAYS, router_of
from tests.interrupts import at_each_call
from tests.routing import checks
from tests.routing.oracle import World
from tests.routing.plane import Plane


def door_in_a_wall():
    grid = pk.Grid(9, 3)
    return grid, grid.add_obstacle([(4, y) for y in range(3)])


FILTERED = {
    "find_path": lambda grid, door: pk.find_path(grid, (0, 0), (8, 2), ignore=door),
    "find_paths": lambda grid, door: pk.find_paths(grid, [((0, 0), (8, 2))], 1, ignore=door)[0],
    "find_nearest": lambda grid, door: pk.find_nearest(grid, (0, 0), [(8, 2)], ignore=door),
    "Search": lambda grid, door: pk.Search(grid, (0, 0), (8, 2), ignore=door).run(),
    "reachable": lambda grid, door: (8, 2) in pk.reachable(grid, (0, 0), ignore=door),
    "flow_field": lambda grid, door: pk.flow_field(grid, (8, 2), ignore=door).path_from((0, 0)),
    "connected": lambda grid, door: pk.connected(grid, (0, 0), (8, 2), ignore=door),
    "sight": lambda grid, door: pk.line_of_sight(grid, (0, 0), (8, 2), ignore=door),
    "smooth": lambda grid, door: pk.smooth(grid, [(3, 1), (4, 1), (5, 1)], 0.4, ignore=door),
    "would_block": lambda grid, door: pk.would_block(
        grid, [(1, 0), (1, 1), (1, 2)], (0, 0), (2, 0)
    ),
    "prepare": lambda grid, door: pk.prepare(grid, landmarks=4) is None,
}


@pytest.mark.parametrize("query", FILTERED.values(), ids=FILTERED)
def test_no_query_writes_to_the_grid_even_for_a_moment(query):
    grid, door = door_in_a_wall()
    costs, seen = grid.costs, set()
    before = costs.tobytes()
    with at_each_call(lambda: seen.add(costs.tobytes())):
        assert query(grid, door)
    assert seen == {before}


def test_a_heuristic_sees_the_grid_itself_and_may_ask_with_filters_of_its_own():
    grid, door = door_in_a_wall()
    crate = grid.add_obstacle((6, 1))

    def heuristic(cell, goal):
        assert not pk.connected(grid, (0, 0), (8, 2))
        assert not pk.connected(grid, (0, 0), (8, 2), ignore=crate)
        return pk.find_path(grid, cell, goal, ignore=[door, crate]).cost

    path = pk.find_path(grid, (0, 1), (8, 1), heuristic=heuristic, ignore=door)
    assert path.cost == pytest.approx(6 + 2 * 2**0.5)


def test_a_heuristic_may_go_on_with_a_search_or_a_field_that_shares_its_overlay():
    grid, door = door_in_a_wall()
    crate = grid.add_obstacle((6, 1))
    search = pk.Search(grid, (5, 1), (8, 1), algorithm="dijkstra", ignore=crate)
    field = pk.flow_field(grid, (5, 1), ignore=crate)

    def heuristic(cell, goal):
        search.step()
        assert field.flee().distances[1, 4] == math.inf
        return 0

    path = pk.find_path(grid, (0, 1), (8, 1), heuristic=heuristic, ignore=door)
    assert (path.cost, search.path.cost) == (pytest.approx(6 + 2 * 2**0.5), 3)


def test_removing_an_obstacle_again_is_no_edit():
    grid, door = door_in_a_wall()
    door.remove()
    field = pk.flow_field(grid, (0, 0), ignore=grid.add_obstacle((1, 1)))
    door.remove()
    assert not field.stale


@pytest.mark.parametrize("prepares", [False, True])
def test_teams_that_each_ignore_their_own_while_all_move(prepares):
    """There are more teams than overlays, so some overlays change hands."""
    random = np.random.default_rng(0)
    side, rounds = (40, 3) if pk.COMPILED else (24, 1)
    walls = random.random((side, side)) < 0.1
    grid = pk.Grid.from_occupancy(walls)
    teams = [[grid.add_obstacle([]) for _ in range(40)] for _ in range(MOST_OVERLAYS + 2)]
    pk.prepare(grid, landmarks=4 * prepares)
    for _ in range(rounds):
        for team in teams:
            for unit in team[:: random.integers(1, 4)]:
                unit.move_to(random.integers(side, size=2))
            x, y = random.integers(side, size=2).tolist()
            grid.unblock((x, y))
            walls[y, x] = False
            costs = np.where(walls, math.inf, 1)
            for x, y in (
                cell for unit in grid.obstacles if unit not in team for cell in unit.cells
            ):
                costs[y, x] = math.inf
            start, goal = map(tuple, random.integers(side, size=(2, 2)).tolist())
            checks.route(World(Plane(side, side), costs), grid, start, goal, ignore=team)
    assert len(router_of(grid).overlays) == MOST_OVERLAYS


def test_searches_with_different_filters_take_turns_on_one_overlay():
    grid = pk.Grid(30, 9)
    doors = [grid.add_obstacle((15, y)) for y in range(9)]
    trip = grid, (0, 4), (29, 4)
    searches = [pk.Search(*trip, algorithm="astar", ignore=door) for door in doors]
    while not all([search.step(5) for search in searches]):  # noqa: C419
        pass
    for door, search in zip(doors, searches, strict=True):
        path = pk.find_path(*trip, algorithm="astar", ignore=door)
        assert door.cells[0] in path
        assert (search.path, search.expanded, search.path.bound) == (path, path.expanded, 1)
    assert len(router_of(grid).overlays) == 1


def test_a_wall_that_is_dug_out_under_an_ignored_obstacle_reaches_the_landmarks():
    grid = pk.Grid(21, 21)
    grid.block([(10, y) for y in range(20)])
    pk.prepare(grid)
    door = grid.add_obstacle((10, 0))
    grid.unblock((10, 0))
    assert pk.find_path(grid, (5, 3), (15, 3), algorithm="astar", ignore=door).cost < 13
