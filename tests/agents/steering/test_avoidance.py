import math

import pygame
import pytest

import pathkit as pk
from tests.agents.arena import TILE, Arena, open_arena, text_grid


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
