import math
from types import SimpleNamespace

import pygame
import pytest

import pathkit as pk
from tests.agents.arena import FRAME, TILE, Arena, text_grid, two_rooms


def open_arena(width=20, height=9, **options):
    return Arena(pk.Grid(width, height, tile_size=TILE), **options)


@pytest.mark.parametrize("dt", [1 / 240, FRAME, 0.1, 1])
def test_any_frame_rate_covers_the_same_ground(dt):
    arena = Arena(text_grid("." * 6 + "22" + "." * 6))
    agent = arena.crowd.add((8, 8), speed=100).go_to((216, 8))
    for _ in range(round(2 / dt)):
        arena.frame(dt)
    assert agent.position == pytest.approx((8 + 200 - 32, 8), abs=1e-3)
    arena.frame(1e9)
    assert (agent.position, agent.state) == (pytest.approx((216, 8)), "arrived")


def test_no_time_moves_nothing():
    arena = open_arena()
    arena.add([(40, 40), (41, 40)])[0].go_to((200, 40))
    arena.frame(0)
    assert arena.crowd.positions.tolist() == [[40, 40], [41, 40]]


def test_left_and_right_are_equally_fast():
    arena = open_arena()
    left, right = arena.add([(160, 24), (160, 120)], speed=0.9 / FRAME)
    left.go_to((10, 24))
    right.go_to((310, 120))
    arena.run(1, until=None)
    assert (
        160 - left.position[0] == pytest.approx(right.position[0] - 160) == 0.9 * len(arena.trails)
    )
    assert left.velocity == pytest.approx((-54, 0))


@pytest.mark.parametrize(("radius", "gap_row"), [(8, 1), (8.01, 6), (16, 6)])
def test_an_exact_fit_passes_and_a_wider_agent_goes_another_way(radius, gap_row):
    arena = Arena(text_grid("\n".join(f"....{cell}...." for cell in "#.###..")))
    agent = arena.crowd.add((20, 24), radius=radius).go_to((120, 24))
    arena.run(5)
    crossing = next(y for ((x, y),) in arena.trails if x > 4.5 * TILE)
    assert abs(crossing / TILE - gap_row) <= 0.51
    assert agent.position == pytest.approx((120, 24))


@pytest.mark.parametrize(
    ("goal", "nearest"), [((72, 24), (58, 24)), ((-500, 24), (6, 24)), ((100, 24), (58, 24))]
)
def test_a_goal_out_of_reach_means_as_near_as_possible(goal, nearest):
    arena = Arena(text_grid("....#...\n" * 3))
    agent = arena.crowd.add((24, 24)).go_to(goal)
    arena.run(2, until=["blocked"])
    assert agent.position == pytest.approx(nearest)


@pytest.mark.parametrize("count", [1, 12])
@pytest.mark.parametrize("stepwise", [False, True])
def test_blocked_agents_go_on_when_the_door_opens(count, stepwise):
    arena = Arena(two_rooms(15, 7))
    door = arena.grid.add_obstacle((7, 3))
    for agent in arena.add(arena.spots(count, x=slice(0, 5)), stepwise=stepwise):
        agent.go_to((200, 56))
    arena.run(8, 2 * FRAME, until=["blocked"])
    door.remove()
    arena.run(15, 2 * FRAME)
    assert arena.crowd.positions[:, 0].min() > 8 * TILE


def test_an_agent_takes_a_shortcut_that_opens():
    arena = Arena(text_grid("....#...\n" * 9 + "........"))
    agent = arena.crowd.add((8, 8), speed=20).go_to((120, 8))
    arena.run(0.5, until=None)
    arena.grid.unblock((4, 0))
    arena.run(7, 3 * FRAME)
    assert agent.position == pytest.approx((120, 8))


@pytest.mark.parametrize("stepwise", [False, True])
def test_a_tower_across_the_way_is_walked_round(stepwise):
    arena = open_arena()
    agent = arena.crowd.add((8, 72), stepwise=stepwise).go_to((312, 72))
    arena.run(0.5, until=None)
    arena.grid.add_obstacle([(6, y) for y in range(8)])
    arena.run(6)
    assert agent.position == pytest.approx((312, 72))


@pytest.mark.parametrize("stepwise", [False, True])
def test_a_shut_door_or_a_wall_puts_an_agent_on_the_nearest_open_cell(stepwise):
    arena = Arena(text_grid("..#..."))
    agent = arena.crowd.add((45, 8), stepwise=stepwise)
    assert agent.position == (56, 8)
    agent.go_to((88, 8))
    arena.grid.add_obstacle((3, 0))
    arena.frame(0)
    assert agent.position == (72, 8)
    arena.run(1)


@pytest.mark.parametrize("budget", [200, 30_000])
@pytest.mark.parametrize("drift", [0, 5])
def test_go_to_every_frame_arrives_without_jitter(budget, drift):
    arena = Arena(two_rooms(), budget=budget)
    agent = arena.crowd.add((24, 24))
    arena.run(12, each_frame=lambda: agent.go_to((400, 30 + drift * min(arena.time, 3))))
    xs = [trail[0, 0] for trail in arena.trails]
    assert xs == sorted(xs)
    arena.run(0.3, until=None, each_frame=lambda: agent.go_to(agent.position))
    assert agent.state == "arrived"


def test_others_get_past_agents_at_rest_in_a_corridor():
    arena = Arena(text_grid("." * 20))
    idle, arrived = arena.add([(104, 8), (200, 8)])
    arrived.go_to((170, 8))
    arena.crowd.add((8, 8)).go_to((312, 8))
    arena.run(7, until=["arrived", "idle"])
    assert (idle.position[0], arrived.position[0]) == pytest.approx((104, 170), abs=TILE)


def test_a_heap_on_one_spot_comes_apart():
    arena = open_arena(30, 30)
    arena.add([(240, 240)] * (120 if pk.COMPILED else 12))
    arena.check_at_rest(4 if pk.COMPILED else 1)


TARGETS = {
    "rect": lambda rect: rect,
    "sprite": lambda rect: SimpleNamespace(rect=rect),
    "function": lambda rect: lambda: pygame.Vector2(rect.center),
}


@pytest.mark.parametrize("kind", TARGETS)
def test_a_chaser_follows_a_moving_target(kind):
    arena, rect = Arena(two_rooms(15, 7)), pygame.Rect(20, 20, 10, 10)
    agent = arena.crowd.add((8, 100)).chase(TARGETS[kind](rect))
    for spot in [(25, 25), (200, 20), (203, 21)]:
        rect.center = spot
        arena.run(5)
        assert agent.position == pytest.approx(spot, abs=1e-3)
    rect.center = agent.position  # This is how a game draws it.


def test_a_chaser_stops_within_range_but_not_behind_a_wall():
    arena, target = Arena(two_rooms(15, 7)), pygame.Vector2(140, 8)
    agent = arena.crowd.add((100, 8)).chase(target, within=45)
    arena.run(3)
    assert agent.position[0] > 7 * TILE
    target.update(230, 100)
    arena.run(3)
    assert target.distance_to(agent.position) == pytest.approx(45, abs=0.2)


def test_agents_keep_clear_of_a_body():
    arena, player = open_arena(), pygame.Rect(0, 0, 20, 20)
    player.center = 160, 72
    arena.crowd.add_body(player, radius=10)
    arena.crowd.add((8, 72)).go_to((312, 72))
    for agent in arena.add(arena.spots(9, x=slice(0, 4))):
        agent.chase(player)
    arena.run(10)
    assert min(math.dist(point, player.center) for trail in arena.trails for point in trail) > 14
    arena.check_at_rest(1)


def test_a_body_that_fills_the_corridor_blocks_it():
    arena, player = Arena(text_grid("." * 12)), pygame.Vector2(100, 8)
    arena.crowd.add_body(player)
    arena.crowd.add((8, 8)).go_to((180, 8))
    arena.run(4, until=["blocked"])
    arena.crowd.remove(player)
    arena.run(2)


def test_chasing_another_agent():
    arena = open_arena()
    prey, hunter = arena.add([(150, 100), (8, 8)])
    prey.go_to((300, 20))
    hunter.chase(prey)
    arena.run(5)
    assert math.dist(prey.position, hunter.position) == pytest.approx(12, abs=0.5)
    arena.crowd.remove(prey)
    assert hunter.state == "idle"


@pytest.mark.parametrize("stepwise", [False, True])
def test_fleeing_finds_the_way_out_of_a_corner(stepwise):
    arena = Arena(text_grid("\n".join([".....#" + "." * 24] * 2 + ["." * 30] * 3)))
    agent = arena.crowd.add((24, 24), stepwise=stepwise).flee((56, 40))
    arena.run(8, 2 * FRAME)
    assert agent.position[0] > 28 * TILE


@pytest.mark.parametrize("stepwise", [False, True])
def test_a_patrol_goes_round_and_round(stepwise):
    arena, stops = open_arena(), [(24, 24), (104, 24), (104, 104)]
    agent, visits = arena.crowd.add((8, 8), speed=200, stepwise=stepwise), []

    def watch():
        agent.patrol(stops)
        visits.extend(
            n
            for n, stop in enumerate(stops)
            if agent.position == pytest.approx(stop) and [n] != visits[-1:]
        )

    arena.run(3.5, until=None, each_frame=watch)
    assert visits[:6] == [0, 1, 2] * 2
    spot = agent.stop().position
    arena.run(0.3, until=None)
    assert (agent.state, agent.path) == ("idle", [])
    assert math.dist(agent.position, spot) <= TILE * 1.5 * stepwise


def test_teleport_knockback_and_haste():
    arena = open_arena()
    agent = arena.crowd.add((8, 8)).go_to((312, 8))
    arena.frame()
    agent.position, agent.speed = (212, 8), 200
    arena.frame(0.25)
    assert agent.position == pytest.approx((262, 8))
    arena.run(1)
    agent.position = 300, 12
    arena.run(0.2)
    assert agent.position == pytest.approx((312, 8))


def test_move_slides_along_walls_and_stops_at_thin_ones():
    grid = text_grid("......\n##....")
    grid.block_edge((3, 0), (4, 0))
    agent = pk.Crowd(grid).add((8, 8))
    assert agent.move((16, 16)).position == pytest.approx((24, 10))
    assert agent.move((1e9, 0)).position == pytest.approx((58, 10))
    assert agent.cell == (3, 0)


def test_a_maps_objects_are_places():
    level = pk.load_tmx(pk.bundled_map("village"))
    crowd, hero, farm = pk.Crowd(level.grid), level.find("hero"), level.find("farm")
    agent = crowd.add(hero).chase(farm)
    assert agent.position == hero.center
    crowd.update(60)
    assert agent.position == pytest.approx(farm.center)


def test_a_swimmer_has_its_own_grid():
    grid = text_grid(".##.")
    grid.set_terrain([(1, 0), (2, 0)], "water")
    crowd = pk.Crowd(grid)
    walker = crowd.add((8, 8), radius=2).go_to((56, 8))
    swimmer = crowd.add((8, 8), radius=0, grid=grid.for_unit(terrain={"water": 2})).go_to((56, 8))
    crowd.update(2)
    assert (walker.state, swimmer.state) == ("blocked", "arrived")


@pytest.mark.parametrize("layout", ["isometric", "staggered", "hexagonal", "oblique"])
@pytest.mark.parametrize("radius", [5, 20])
def test_every_orientation(layout, radius):
    skew = {"skew": (10, 0)} if layout == "oblique" else {}
    grid = pk.Grid(12, 24, tile_size=(64, 40), layout=pk.Layout(layout, **skew))
    grid.block([(x, y) for x in range(8) for y in (11, 12)])
    crowd = pk.Crowd(grid)
    agent = crowd.add(grid.center((2, 4)), 400, radius).go_to(grid.center((2, 19)))
    for _ in range(150):
        crowd.update(0.04)
        x, y = agent.position
        rim = [
            (x + 0.999 * radius * math.cos(a), y + 0.999 * radius * math.sin(a)) for a in range(19)
        ]
        assert all(grid.walkable(grid.cell_at(point)) for point in rim)
    assert agent.position == pytest.approx(grid.center((2, 19)))


def test_agents_come_and_go_at_any_time():
    arena, target = open_arena(budget=300), pygame.Vector2(300, 70)
    for frame in range(150):
        arena.crowd.add((8, 8 + frame % 120), data=frame).chase(target)
        for agent in arena.crowd:
            if agent.data % 3 and agent.data < frame - 4:
                arena.crowd.remove(agent)
        arena.frame()
    assert [agent.data for agent in arena.crowd][:3] == [0, 3, 6]
    assert arena.crowd.positions.tolist() == [list(agent.position) for agent in arena.crowd]
    if pk.COMPILED:
        arena.run(15)


def gone(crowd):
    agent = crowd.add((8, 8))
    crowd.remove(agent)
    return agent


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda c, a: c.update(-1), "dt must be 0 or more"),
        (lambda c, a: c.update(math.nan), "dt must be a number"),
        (lambda c, a: c.update(math.inf), "dt must be at most"),
        (lambda c, a: c.add((8, 8), speed=-1), "speed"),
        (lambda c, a: c.add((8, 8), radius=math.nan), "radius"),
        (lambda c, a: c.add((math.nan, 8)), "position"),
        (lambda c, a: c.add((8, 8), radius=80), "tile_size"),
        (lambda c, a: c.add((8, 8), radius=1e9), "tile_size"),
        (lambda c, a: c.add((8, 8), grid=pk.Grid(3, 3)), "for_unit"),
        (lambda c, a: c.add_body((8, 8), radius=-2), "radius"),
        (lambda c, a: c.remove(gone(c)), "not in this crowd"),
        (lambda c, a: gone(c).position, "removed"),
        (lambda c, a: gone(c).go_to((8, 8)), "removed"),
        (lambda c, a: setattr(a, "speed", math.nan), "speed"),
        (lambda c, a: setattr(a, "position", "here"), "position"),
        (lambda c, a: a.go_to(None), "a point, a Rect"),
        (lambda c, a: a.chase(a), "another agent"),
        (lambda c, a: a.chase(gone(c)), "another agent"),
        (lambda c, a: a.chase(lambda: None), "a target"),
        (lambda c, a: a.chase((8, 8), within=-1), "within"),
        (lambda c, a: a.patrol([]), "at least one"),
        (lambda c, a: a.patrol([(8, 8), 3]), "each point"),
        (lambda c, a: pk.Crowd(c.grid, budget=0), "budget"),
    ],
)
def test_a_bad_call_leaves_the_crowd_as_it_was(call, words):
    crowd = open_arena().crowd
    agent = crowd.add((8, 8), speed=100).go_to((308, 8))
    with pytest.raises(pk.PathkitError, match=words):
        call(crowd, agent)
    crowd.update(1)
    assert (list(crowd), agent.position) == ([agent], pytest.approx((108, 8)))
