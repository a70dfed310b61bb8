import math
from types import SimpleNamespace

import pygame
import pytest

import pathkit as pk
from tests.agents.arena import TILE, Arena, open_arena, two_rooms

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


def test_a_maps_objects_are_places():
    level = pk.load_tmx(pk.bundled_map("village"))
    crowd, hero, farm = pk.Crowd(level.grid), level.find("hero"), level.find("farm")
    agent = crowd.add(hero).chase(farm)
    assert agent.position == hero.center
    crowd.update(60)
    assert agent.position == pytest.approx(farm.center)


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
