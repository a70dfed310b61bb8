"""Crowds on a 256 x 256 map of rooms, at 60 updates a second."""

import math

import numpy as np

import pathkit as pk
from benchmarks.maps import ROOM, Inputs, rooms
from benchmarks.timing import duration, print_table, timed

SIDE = 256
TILE = 32
FRAMES = 600
FRAMES_PER_TOGGLE = 10
DOORS = 20
TARGET_SPEED = 120
# For each case: agents, whether they chase, and the limit on the mean time of an update.
CASES = [(2000, True, 4e-3), (500, False, 2e-3), (20_000, True, 40e-3), (5000, False, 20e-3)]


def crowds(inputs: Inputs) -> bool:
    lines, is_met = [], True
    for count, chases, limit in CASES:
        times = _update_times(inputs, count, chases)
        mean, worst = times.mean(), np.percentile(times, 99)
        is_met &= bool(mean < limit and worst < 2 * limit)
        name = f"{count:,} {'chasers of a moving target' if chases else 'with goals of their own'}"
        lines.append([name, *map(duration, (mean, worst, mean / count, limit))])
    print_table(
        "Crowd updates, while doors toggle",
        ["", "Mean", "99th percentile", "Per agent", "Target"],
        lines,
    )
    print(f"Targets, and twice them for the percentile: {'Met' if is_met else 'MISSED'}.")
    return is_met


def _update_times(inputs: Inputs, count: int, chases: bool) -> np.ndarray:
    random = inputs.random()
    is_open = rooms(random, SIDE)
    grid = pk.Grid.from_walkable(is_open, tile_size=TILE)
    cells = np.argwhere(is_open)[:, ::-1]
    spots = [grid.center(cell) for cell in random.permutation(cells)[: 2 * count]]
    doors = random.choice(cells[(cells % ROOM == 0).any(axis=1)], DOORS).tolist()
    crowd, target = pk.Crowd(grid), [0.0, 0.0]
    for start, goal in zip(spots[:count], spots[count:], strict=True):
        agent = crowd.add(start, speed=90, radius=10)
        agent.chase(target) if chases else agent.go_to(goal)
    times = []
    for frame in range(FRAMES):
        angle = frame / 60 * TARGET_SPEED / (ROOM * TILE)
        target[:] = [(SIDE / 2 + ROOM * turn(angle)) * TILE for turn in (math.cos, math.sin)]
        if frame % FRAMES_PER_TOGGLE == 0:
            door = doors[frame // FRAMES_PER_TOGGLE % DOORS]
            (grid.block if grid.walkable(door) else grid.unblock)(door)
        times.append(timed(crowd.update, 1 / 60)[0])
    assert sum(agent.state == "planning" for agent in crowd) < count / 10
    return np.array(times)
