"""Small live maps whose answers are known."""

import gc
import math
import pickle
import weakref

import numpy as np
import pytest

import pathkit as pk


def test_partial_stops_before_a_wall():
    path = pk.find_path(pk.Grid.from_text("..#"), (0, 0), (2, 0), partial=True)
    assert (path, path.status, path.found, bool(path)) == ([(0, 0), (1, 0)], "partial", False, True)


def test_partial_takes_the_cheapest_of_equally_near_cells():
    grid = pk.Grid.from_text(".9.\n.#.\n...", connectivity=4)
    assert pk.find_path(grid, (2, 0), (1, 1), partial=True)[-1] == (2, 1)


@pytest.mark.parametrize("algorithm", ["auto", "astar", "jps", "dijkstra", "theta"])
def test_a_portal_behind_the_start_is_taken(algorithm):
    grid = pk.Grid(30, 3)
    grid.add_link((0, 1), (28, 1), cost=2)
    path = pk.find_path(grid, (3, 1), (29, 1), algorithm=algorithm)
    assert (path.cost, path.jumps) == (6, [((0, 1), (28, 1))])
    assert path.waypoints == [(3, 1), (0, 1), (28, 1), (29, 1)]


def test_one_portal_or_one_patch_of_mud_keeps_the_jumps():
    grid = pk.Grid.from_occupancy(np.arange(80 * 90).reshape(80, 90) % 90 == 45)
    grid.unblock((45, 0))
    grid.add_link((1, 1), (1, 78))
    grid.set_cost((20, 20), 4)
    auto, astar = (pk.find_path(grid, (40, 60), (50, 60), algorithm=a) for a in ("auto", "astar"))
    assert auto.cost == pytest.approx(astar.cost)
    assert auto.expanded < astar.expanded / 4


def test_wrapping():
    grid = pk.Grid(5, 5, wrap="x")
    assert {(0, 1), (0, 2), (0, 3)} < set(grid.neighbors((4, 2)))
    assert pk.find_path(grid, (4, 2), (0, 2)).jumps == [((4, 2), (0, 2))]
    assert pk.flow_field(grid, (0, 2)).directions[2, 4].tolist() == [1, 0]


@pytest.mark.parametrize("width", [1, 2])
def test_wrapping_a_side_too_short_to_matter(width):
    assert pk.find_path(pk.Grid(width, 4, wrap="xy"), (0, 0), (0, 3)).cost == 1


def test_a_big_unit_needs_a_wide_gap():
    grid = pk.Grid.from_text("..#..\n.....\n..#..")
    big = grid.for_unit(size=2)
    assert pk.find_path(big, (0, 0), (3, 0)).status == "unreachable"
    grid.unblock((2, 0))
    assert pk.find_path(big, (0, 0), (3, 0)).cost == 3


def test_boats_and_fliers():
    grid = pk.Grid.from_text(".###.")
    grid.set_terrain([(1, 0), (2, 0)], "Water")
    boat = grid.for_unit(terrain={"water": 2}, elsewhere=math.inf)
    flier = grid.for_unit(elsewhere=1)
    grid.add_obstacle((4, 0))
    assert (str(boat), str(flier), grid.terrain_at((1, 0))) == ("#22##", "....#", "water")
    assert not pk.line_of_sight(grid, (0, 0), (3, 0))
    assert pk.line_of_sight(grid, (0, 0), (3, 0), through=["water"])


def test_a_unit_grid_that_is_dropped_is_freed():
    grid = pk.Grid(5, 4)
    unit = grid.for_unit(size=2)
    pk.find_path(unit, (0, 0), (2, 2))
    costs = (
        weakref.ref(memoryview(unit._table.costs).obj.base.obj)
        if pk.COMPILED
        else weakref.ref(unit._table)
    )
    gc.disable()
    try:
        del unit
        assert costs() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("order", [1, -1])
def test_mud_comes_back_from_under_two_obstacles(order):
    grid = pk.Grid.from_text("33.")
    first, second = [grid.add_obstacle([(0, 0), (1, 0)]), grid.add_obstacle((1, 0))][::order]
    first.remove()
    assert not grid.walkable((1, 0))
    second.remove()
    second.remove()
    assert str(grid) == "33."


def test_a_monster_finds_the_player_though_both_are_obstacles():
    grid = pk.Grid(6, 2)
    monster, player = grid.add_obstacle((0, 0)), grid.add_obstacle((5, 0))
    assert pk.find_path(grid, (0, 0), (5, 0)).status == "start_blocked"
    assert pk.find_path(grid, (0, 0), (5, 0), ignore=[monster, player]).cost == 5
    assert pk.find_path(grid, (0, 0), (5, 0), ignore=monster, within=1)[-1] == (4, 0)


def test_a_goal_in_the_other_half_is_refused_without_a_search():
    grid = pk.Grid(150, 90)
    grid.block([(70, y) for y in range(1, 90)])
    for _ in range(2):
        assert pk.find_path(grid, (3, 80), (140, 80)).found
        door = grid.add_obstacle((70, 0))
        path = pk.find_path(grid, (3, 80), (140, 80))
        assert (path.status, path.expanded) == ("unreachable", 0)
        door.remove()


def test_a_ledge_is_one_way_and_hides_nothing():
    grid = pk.Grid(2, 1)
    grid.block_edge((0, 0), (1, 0), one_way=True)
    assert (pk.connected(grid, (0, 0), (1, 0)), pk.connected(grid, (1, 0), (0, 0))) == (False, True)
    assert pk.line_of_sight(grid, (0, 0), (1, 0))
    assert grid.blocked_edges == [((0, 0), (1, 0))]
    grid.block_edge((0, 0), (1, 0))
    assert not pk.line_of_sight(grid, (0, 0), (1, 0))


@pytest.mark.parametrize("corners", ["avoid", "graze", "squeeze"])
def test_sight_between_two_corners(corners):
    grid = pk.Grid.from_text(".#\n#.", corners=corners)
    assert pk.line_of_sight(grid, (0, 0), (1, 1)) == (corners == "squeeze")


def test_questions_leave_the_grid_and_its_fields_untouched():
    grid = pk.Grid.from_text("...\n.#.")
    body = grid.add_obstacle((0, 1), 3)
    field = pk.flow_field(grid, (2, 1))
    assert pk.would_block(grid, (1, 0), (0, 1), (2, 1))
    assert pk.find_path(grid, (2, 1), (0, 1), ignore=body).cost == 4
    assert (str(grid), field.stale) == ("...\n3#.", False)
    grid.block((1, 0))
    assert field.stale
    assert field.path_from((0, 0)).status == "unreachable"


def test_a_field_says_why_there_is_no_way():
    field = pk.flow_field(pk.Grid.from_text("...#."), (0, 0), max_cost=1)
    statuses = [field.path_from((x, 0)).status for x in range(5)]
    assert statuses == ["found", "found", "limit", "start_blocked", "unreachable"]


def test_fleeing_leaves_a_corner_for_open_space():
    grid = pk.Grid.from_text("\n".join([".....#" + "." * 24] * 2 + ["." * 30] * 3))
    assert pk.flow_field(grid, (3, 2)).flee().path_from((1, 1))[-1][0] == 29


def test_a_range_includes_cells_at_exactly_its_cost():
    area = pk.reachable(pk.Grid.from_costs([[3, 7, 7, 7]]), (0, 0), 14)
    assert area.distances.tolist() == [[0, 7, 14, math.inf]]
    assert (
        len(pk.reachable(pk.Grid.from_costs([[0.1] * 9]), (0, 0), 0.3)),
        area.cost_to((1, 0)),
    ) == (4, 7)


def test_theta_gives_the_turning_points():
    grid = pk.Grid(12, 7)
    path = pk.find_path(grid, (0, 0), (11, 6), algorithm="theta")
    assert (path, path.cost) == ([(0, 0), (11, 6)], pytest.approx(math.hypot(11, 6)))


@pytest.mark.parametrize("clone", [pk.Grid.copy, lambda grid: pickle.loads(pickle.dumps(grid))])
def test_a_copy_has_its_own_obstacles_and_links(clone):
    grid = pk.Grid.from_text("3.#.")
    grid.add_obstacle((0, 0))
    grid.add_link((1, 0), (3, 0), 2)
    twin = clone(grid)
    twin.obstacles[0].remove()
    assert pk.find_path(twin, (3, 0), (0, 0)).cost == 5
    twin.links[0].remove()
    assert (str(grid), pk.connected(grid, (1, 0), (3, 0)), pk.connected(twin, (1, 0), (3, 0))) == (
        "#.#.",
        True,
        False,
    )


def test_caches_are_not_pickled():
    grid = pk.Grid(40, 30)
    size = len(pickle.dumps(grid))
    pk.find_path(grid, (0, 0), (39, 29), algorithm="dijkstra")
    assert len(pickle.dumps(grid)) == size


def removed(grid):
    obstacle = grid.add_obstacle([])
    obstacle.remove()
    return obstacle


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda g: g.add_obstacle((0, 0), 0), "cost must be positive"),
        (lambda g: g.add_obstacle([(0, 0), (9, 0)]), "off the grid"),
        (lambda g: removed(g).move_to((0, 0)), "has been removed"),
        (lambda g: g.add_link((0, 0), (0, 0)), "two cells"),
        (lambda g: g.add_link((0, 0), (1, 1), -1), "0 or more"),
        (lambda g: g.add_link((0, 0), (1, 1), math.inf), "at most"),
        (lambda g: g.add_link((0, 0), (1, 1), one_way="no"), "True or False"),
        (lambda g: g.block_edge((0, 0), (1, 1)), "share a side"),
        (lambda g: g.set_terrain((0, 0), 3), "a terrain is a name"),
        (lambda g: g.for_unit(size=0), "1 or more"),
        (lambda g: g.for_unit(size=500), "in cells"),
        (lambda g: g.for_unit(terrain=["water"]), "map names to costs"),
        (lambda g: g.for_unit(connectivity=6), "must be 4 or 8"),
        (lambda g: g.for_unit(tile_size=3), "unknown option"),
        (lambda g: g.for_unit().block((0, 0)), "edit that one"),
        (lambda g: pk.Grid(3, 2, wrap=True), "wrap must be one of"),
        (lambda g: pk.Grid(7, 7, connectivity=6, wrap="y"), "even number"),
        (
            lambda g: pk.find_path(pk.Grid(3, 3, connectivity=6), (0, 0), (1, 1), algorithm="jps"),
            "hexagonal",
        ),
        (lambda g: pk.find_path(g, (0, 0), (1, 1), within=-1), "within must be"),
        (lambda g: pk.find_path(g, (0, 0), (1, 1), ignore=[(1, 1)]), "add_obstacle"),
        (lambda g: pk.find_path(g, (0, 0), (1, 1), ignore=removed(pk.Grid(3, 2))), "another grid"),
        (lambda g: pk.find_path(g, (-1, 0), (1, 1), partial=True), "off the grid"),
        (lambda g: pk.find_paths(g, [((0, 0), (1, 1)), ((0, 0), (7, 7))], 2), "off the grid"),
        (lambda g: pk.find_paths(g, [(0, 0, 1, 1)]), r"\(start, goal\)"),
        (lambda g: pk.find_paths(g, [], workers=0), "workers"),
        (lambda g: pk.flow_field(g, (5, 5)), "off the grid"),
        (lambda g: pk.flow_field(g, (0, 0)).flee(1), "courage"),
        (lambda g: pk.reachable(g, (0, 0), math.nan), "NaN"),
        (lambda g: pk.smooth(g, [(0, 0)], -1), "radius"),
        (lambda g: pk.smooth(g, [(0, 0)], 1e9), "tile_size"),
        (lambda g: pk.smooth(g, [(0, 0), (1, 0)], 0.7), "for_unit"),
    ],
)
def test_bad_calls_change_nothing(call, words):
    grid = pk.Grid(3, 2)
    with pytest.raises(pk.PathkitError, match=words):
        call(grid)
    assert (str(grid), grid.links, grid.obstacles) == ("...\n...", [], [])


def test_a_field_notices_an_obstacle_under_one_that_it_ignores():
    grid = pk.Grid(3, 1)
    field = pk.flow_field(grid, (2, 0), ignore=grid.add_obstacle((1, 0)))
    grid.add_obstacle((1, 0))
    assert field.next_cell((0, 0)) is None
