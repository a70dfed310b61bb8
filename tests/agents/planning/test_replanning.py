import pytest

import pathkit as pk
from tests.agents.arena import FRAME, TILE, Arena, open_arena, text_grid, two_rooms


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


@pytest.mark.parametrize("stepwise", [False, True])
def test_fleeing_finds_the_way_out_of_a_corner(stepwise):
    arena = Arena(text_grid("\n".join([".....#" + "." * 24] * 2 + ["." * 30] * 3)))
    agent = arena.crowd.add((24, 24), stepwise=stepwise).flee((56, 40))
    arena.run(8, 2 * FRAME)
    assert agent.position[0] > 28 * TILE


def test_a_swimmer_has_its_own_grid():
    grid = text_grid(".##.")
    grid.set_terrain([(1, 0), (2, 0)], "water")
    crowd = pk.Crowd(grid)
    walker = crowd.add((8, 8), radius=2).go_to((56, 8))
    swimmer = crowd.add((8, 8), radius=0, grid=grid.for_unit(terrain={"water": 2})).go_to((56, 8))
    crowd.update(2)
    assert (walker.state, swimmer.state) == ("blocked", "arrived")
