"""Seeded crowds that must all arrive. Each returns its arena once they have."""

import math

import numpy as np

import pathkit as pk
from tests.agents.arena import TILE, Arena, two_rooms


def send_each(agents, goals):
    for agent, goal in zip(agents, goals, strict=True):
        agent.go_to(goal)
    return lambda: max(math.dist(a.position, goal) for a, goal in zip(agents, goals, strict=True))


def doorway(seed):
    arena = Arena(two_rooms(), seed=seed)
    goal = arena.grid.center((24, 7))
    for agent in arena.add(arena.spots(60, x=slice(0, 12))):
        agent.go_to(goal)
    arena.run(25)
    assert np.linalg.norm(arena.crowd.positions - goal, axis=1).mean() < 6 * math.sqrt(60)
    return arena


def doorway_with_own_goals(seed):
    arena = Arena(two_rooms(), seed=seed)
    miss = send_each(arena.add(arena.spots(40, x=slice(0, 12))), arena.spots(40, x=slice(18, 31)))
    arena.run(25)
    assert miss() < 2 * TILE
    return arena


def corridor(seed, width):
    arena = Arena(two_rooms(34, 9 + width % 2, door=width, wall=14), seed=seed)
    west, east = arena.spots(12, x=slice(0, 8)), arena.spots(12, x=slice(26, 34))
    miss = send_each(arena.add(west + east), east + west)
    arena.run(25)
    assert miss() < 2 * TILE
    return arena


def narrow_corridor(seed):
    return corridor(seed, 1)


def wide_corridor(seed):
    return corridor(seed, 2)


def crossing_streams(seed):
    arena = Arena(pk.Grid(30, 30, tile_size=TILE), seed=seed)
    edge, middle = slice(0, 6), slice(11, 19)
    for spots, goal in (
        (arena.spots(30, edge, middle), (26, 15)),
        (arena.spots(30, middle, edge), (15, 26)),
    ):
        for agent in arena.add(spots):
            agent.go_to(arena.grid.center(goal))
    arena.run(15)
    return arena


def maze(seed):
    random, walls = np.random.default_rng(seed), np.ones((15, 21), bool)
    walls[::2, ::2] = False
    for y, x in np.ndindex(8, 11):
        if x or y:
            goes_up = x == 0 or (y > 0 and random.random() < 0.5)
            walls[2 * y - goes_up, 2 * x - (not goes_up)] = False
    arena = Arena(pk.Grid.from_occupancy(walls, tile_size=TILE), seed=seed)
    miss = send_each(arena.add(arena.spots(25)), arena.spots(25))
    arena.run(40)
    assert miss() < 2 * TILE
    return arena


def toggling_doors(seed):
    arena = Arena(two_rooms(), seed=seed)
    gaps = [(15, 7), (15, 1)]
    arena.grid.unblock(gaps)
    door = arena.grid.add_obstacle([])
    for agent in arena.add(arena.spots(20, x=slice(0, 12))):
        agent.go_to(arena.grid.center((25, 10)))
    send_each(
        arena.add(arena.spots(6, x=slice(0, 12))), arena.spots(6, x=slice(18, 31), y=slice(0, 4))
    )
    arena.run(40, each_frame=lambda: door.move_to(gaps[int(arena.time / 2.5) % 2]))
    assert arena.crowd.positions[:, 0].min() > 16 * TILE
    return arena


def towers(seed):
    arena = Arena(pk.Grid(32, 14, tile_size=TILE), seed=seed)
    goal = (30, 7)
    agents = [
        agent.go_to(arena.grid.center(goal)) for agent in arena.add(arena.spots(20, x=slice(0, 3)))
    ]

    def build():
        path = agents[arena.random.integers(20)].path
        if len(arena.trails) % 6 == 0 and len(path) > 8:
            tower = arena.grid.cell_at(path[2])
            if not pk.would_block(
                arena.grid, tower, [arena.grid.cell_at(a.position) for a in agents], goal
            ):
                arena.grid.add_obstacle(tower)

    arena.run(40, each_frame=build)
    assert len(arena.grid.obstacles) > 10
    return arena


def mixed_sizes(seed):
    arena = Arena(two_rooms(door=3), seed=seed)
    for number, spot in enumerate(arena.spots(24, x=slice(2, 12), y=slice(2, 13))):
        agent = arena.crowd.add(spot, speed=50 + 5 * number, radius=(3, 6, 6, 12)[number % 4])
        agent.go_to(arena.grid.center((24, 7)))
    arena.run(30)
    return arena


SCENARIOS = [
    doorway,
    doorway_with_own_goals,
    narrow_corridor,
    wide_corridor,
    crossing_streams,
    maze,
    toggling_doors,
    towers,
    mixed_sizes,
]
