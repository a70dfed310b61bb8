"""For each query, asks pathkit and asserts that the answer is right in the oracle's world."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import pathkit as pk
from tests.routing.oracle import TOLERANCE
from tests.routing.plane import plus


def route(world, grid, start, goal, within=0, partial=False, **options):
    path = pk.find_path(grid, start, goal, within=within, partial=partial, **options)
    distances = world.distances(start)
    reached = {cell for cell, distance in distances.items() if distance < math.inf}
    ends = world.around(goal, within) & reached if goal in distances else set()
    status = "found" if ends else "partial"
    if partial and reached and not ends:
        gaps = {cell: world.plane.distance(cell, goal) for cell in reached}
        least = min(gaps.values())
        ends = {cell for cell in reached if gaps[cell] < least + 1e-9}
    if ends:
        assert path.status == status
        world.check_route(path, start, ends, min(map(distances.get, ends)))
        turns(world, path)
    else:
        world.check(path, start, start if within else goal, math.inf)
        assert path.expanded == 0


def turns(world, path):
    steps = [plus(world.plane.spot(b), world.plane.spot(a), -1) for a, b in pairwise(path)]
    walks = world.plane.sides + [plus(*pair) for pair in world.plane.corners]
    linked = {(a, b) for a, b, _ in world.links}
    is_jump = [pair in path.jumps for pair in pairwise(path)]
    for pair, step, jumps in zip(pairwise(path), steps, is_jump, strict=True):
        assert jumps == (step not in walks) or (jumps and pair in linked)
    inner = [
        path[i + 1]
        for i in range(len(steps) - 1)
        if steps[i] != steps[i + 1] or any(is_jump[i : i + 2])
    ]
    assert path.waypoints == [path[0], *inner, path[-1]][: len(path)]


def nearest(world, grid, start, goals, within=0, partial=False, **options):
    path = pk.find_nearest(grid, start, goals, within=within, partial=partial, **options)
    distances = world.distances(start)
    reached = {cell for cell, distance in distances.items() if distance < math.inf}
    ends = {cell for goal in goals for cell in world.around(goal, within)} & reached
    assert path.found == bool(ends)
    if partial and goals and reached and not ends:
        gaps = {cell: min(world.plane.distance(cell, goal) for goal in goals) for cell in reached}
        least = min(gaps.values())
        ends = {cell for cell in reached if gaps[cell] < least + 1e-9}
        assert path.status == "partial"
    assert bool(path) == bool(ends)
    if path:
        world.check_route(path, start, ends, min(map(distances.get, ends)))


def as_array(world, distances, max_cost=None):
    array = np.reshape(list(distances.values()), world.costs.shape)
    return np.where(array <= (math.inf if max_cost is None else max_cost), array, math.inf)


def area(world, grid, start, max_cost=None, **options):
    found = pk.reachable(grid, start, max_cost, **options)
    distances = world.distances(start)
    expected = as_array(world, distances, max_cost)
    assert found.distances == pytest.approx(expected, rel=TOLERANCE)
    assert (found.mask == (expected < math.inf)).all()
    assert set(found) == {cell for cell in world.cells() if cell in found}
    assert len(found) == found.mask.sum()
    for cell in list(found)[-2:]:
        world.check(found.path_to(cell), start, cell, distances[cell])


def field(world, flow, goals, within=0, max_cost=None):
    ends = {cell for goal in goals for cell in world.around(goal, within)}
    distances = world.distances(*ends, backward=True)
    expected = as_array(world, distances, max_cost)
    assert flow.distances == pytest.approx(expected, rel=TOLERANCE)
    for cell in world.cells()[::5]:
        path, step = flow.path_from(cell), flow.directions[world.plane.place(cell)].tolist()
        assert path.found == (expected[world.plane.place(cell)] < math.inf)
        assert flow.next_cell(cell) == path.next
        assert world.plane.cell(world.plane.spot(plus(cell, step))) == (path.next or cell)
        if path:
            world.check_route(path, cell, ends, distances[cell])


def flight(world, flow, goals):
    """Each cell's way out is as good as any, by the measure that `flee` states."""
    away, cells = flow.flee(2), world.cells()
    threat = world.distances(*goals, backward=True)
    for cell in cells[:: len(cells) // 3 + 1]:
        if threat[cell] < math.inf:
            costs, path = world.distances(cell), away.path_from(cell)
            best = max(
                2 * threat[c] - costs[c] for c in cells if max(threat[c], costs[c]) < math.inf
            )
            scale = max(t for t in threat.values() if t < math.inf)
            assert 2 * threat[path[-1]] - world.walk(path) == pytest.approx(
                best, abs=scale * TOLERANCE
            )


def blocking(world, walled, grid, tower, starts, goals):
    """`walled` is the world with the tower in it."""
    before, after = (each.distances(*goals, backward=True) for each in (world, walled))
    expected = any(before[start] < after[start] == math.inf for start in starts)
    assert pk.would_block(grid, tower, starts, goals) == expected


def any_angle(world, grid, start, goal, **options):
    path = pk.find_path(grid, start, goal, algorithm="theta", **options)
    optimum = replace(world, diagonal_cost=math.sqrt(2)).distances(start)[goal]
    assert path.found == (optimum < math.inf)
    if path:
        assert (path[0], path[-1]) == (start, goal)
        # The oracle nudges lines off hexagons' corners, and so clips their dearest neighbours.
        slack = 1e-7 * world.costs[world.costs < math.inf].max() * (world.connectivity == 6)
        assert path.cost == pytest.approx(world.walk_at_any_angle(path), abs=slack + 1e-9, rel=1e-9)
        assert path.cost <= optimum * (1 + TOLERANCE)
