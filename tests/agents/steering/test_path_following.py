import math

import pygame
import pytest

import pathkit as pk
from tests.agents.arena import FRAME, TILE, Arena, open_arena, text_grid, two_rooms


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


def test_a_chaser_stops_within_range_but_not_behind_a_wall():
    arena, target = Arena(two_rooms(15, 7)), pygame.Vector2(140, 8)
    agent = arena.crowd.add((100, 8)).chase(target, within=45)
    arena.run(3)
    assert agent.position[0] > 7 * TILE
    target.update(230, 100)
    arena.run(3)
    assert target.distance_to(agent.position) == pytest.approx(45, abs=0.2)


def test_move_slides_along_walls_and_stops_at_thin_ones():
    grid = text_grid("......\n##....")
    grid.block_edge((3, 0), (4, 0))
    agent = pk.Crowd(grid).add((8, 8))
    assert agent.move((16, 16)).position == pytest.approx((24, 10))
    assert agent.move((1e9, 0)).position == pytest.approx((58, 10))
    assert agent.cell == (3, 0)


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
