import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pathkit as pk
from tests.agents.arena import FRAME, TILE, Arena, text_grid, two_rooms
from tests.routing.worlds import SEEDS, odd_worlds, sample


def cells_of(crowd):
    return [crowd.grid.cell_at(agent.position) for agent in crowd]


def play(crowd, turns, advance=None, until="arrived"):
    """Returns the turns taken, having checked that each was legal."""
    before = cells_of(crowd)
    for turn in range(1, turns + 1):
        (advance or crowd.step)()
        after = cells_of(crowd)
        assert len(set(after)) == len(after)
        moves = {(a, b) for a, b in zip(before, after, strict=True) if a != b}
        assert not any((b, a) in moves for a, b in moves)
        assert advance or all(b in crowd.grid.neighbors(a) for a, b in moves)
        before = after
        if until and {agent.state for agent in crowd} <= {until, "idle"}:
            return turn
    assert not until, list(crowd)
    return turns


def test_a_turn_is_one_cell():
    grid = text_grid("....\n.##.")
    crowd = pk.Crowd(grid)
    agent = crowd.add((5, 20), stepwise=True).go_to((56, 24))
    assert agent.position == (8, 24)
    crowd.step()
    crowd.update(1)
    assert agent.position == (8, 8)
    assert play(crowd, 9) == 4


def test_in_real_time_it_glides_at_its_speed():
    crowd = pk.Crowd(text_grid("." * 12))
    agent = crowd.add((8, 8), speed=50, stepwise=True).go_to((184, 8))
    for _ in range(120):
        crowd.update(FRAME)
    assert (agent.position, agent.velocity) == (pytest.approx((108, 8)), pytest.approx((50, 0)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("in_real_time", [False, True])
def test_two_groups_change_rooms_through_a_corridor(seed, in_real_time):
    arena = Arena(two_rooms(17, 7, wall=5), seed=seed)
    count = 8 if pk.COMPILED else 2
    west, east = arena.spots(count, x=slice(0, 5)), arena.spots(count, x=slice(12, 17))
    for number, (start, goal) in enumerate(zip(west + east, east + west, strict=True)):
        arena.crowd.add(start, speed=60 + 9 * number, stepwise=True).go_to(goal)
    play(arena.crowd, *((5000, lambda: arena.crowd.update(FRAME)) if in_real_time else (300,)))
    assert arena.crowd.positions.tolist() == [list(goal) for goal in east + west]


def test_a_group_packs_round_one_goal_and_keeps_still():
    arena = Arena(two_rooms(21, 11))
    for agent in arena.add(arena.spots(30, x=slice(0, 9)), stepwise=True):
        agent.go_to(arena.grid.center((14, 5)))
    play(arena.crowd, 100)
    play(arena.crowd, 5, until=None)
    cells = cells_of(arena.crowd)
    assert max(math.dist(cell, (14, 5)) for cell in cells) < 4
    play(arena.crowd, 5, until=None)
    assert cells_of(arena.crowd) == cells


def test_an_idle_agent_is_moved_aside_but_one_with_no_speed_is_not():
    for speed, state in ((90, "arrived"), (0, "blocked")):
        crowd = pk.Crowd(text_grid(".......\n####.##", connectivity=4))
        crowd.add((40, 8), speed=speed, stepwise=True)
        crowd.add((8, 8), stepwise=True).go_to((104, 8))
        play(crowd, 20, until=state)


def test_monsters_surround_the_player():
    grid, player = pk.Grid(9, 7, tile_size=TILE), [72, 56]
    crowd = pk.Crowd(grid)
    crowd.add_body(player)
    for x in range(8):
        crowd.add(grid.center((x, 0)), stepwise=True).chase(player)
    play(crowd, 30)
    assert sorted(cells_of(crowd)) == sorted(grid.neighbors((4, 3)))


def test_a_full_map_takes_no_more():
    crowd = pk.Crowd(pk.Grid(2, 1))
    assert [crowd.add((0, 0), stepwise=True).position for _ in range(2)] == [(0.5, 0.5), (1.5, 0.5)]
    with pytest.raises(pk.ArgumentError, match="no cell is left"):
        crowd.add((0, 0), stepwise=True)
    assert len(crowd) == 2


def test_big_steppers_keep_their_whole_bodies_apart():
    grid = pk.Grid(12, 6)
    crowd, big = pk.Crowd(grid), grid.for_unit(size=2)
    crowd.add((1, 3), stepwise=True, grid=big).go_to((11, 3))
    crowd.add((11.5, 2.5), stepwise=True).go_to((0.5, 2.5))
    for _ in range(20):
        crowd.step()
        assert np.abs(np.diff(crowd.positions, axis=0)).max() >= 1.5
    assert crowd.positions.tolist() == [[11, 3], [0.5, 2.5]]


@settings(max_examples=settings().max_examples // 2)
@given(
    odd_worlds(["uniform", "mud"], st.tuples(st.integers(3, 8), st.integers(4, 9))),
    SEEDS,
    st.booleans(),
)
def test_no_sharing_and_no_swapping_on_any_grid(world, seed, in_real_time):
    world.corners = "avoid"
    grid = world.grid(tile_size=TILE)
    crowd, starts = pk.Crowd(grid), world.open_cells()[::3][:12]
    for number, (start, goal) in enumerate(
        zip(starts, sample(world.cells(), seed, 12), strict=False)
    ):
        speed = (30 + 11 * number) * world.costs.min()
        crowd.add(grid.center(start), speed, stepwise=True).go_to(grid.center(goal))
    play(crowd, 25, (lambda: crowd.update(0.03)) if in_real_time else None, until=None)
    if starts:
        grid.add_obstacle(cells_of(crowd)[0])
        crowd.update(0)
        assert len(set(cells_of(crowd))) == len(starts)
