"""Edits, and the queries that games make between them."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice, product
from statistics import fmean
from typing import Any

import dijkstra3d_rs
import numpy as np
import semita

import pathkit as pk
from benchmarks import routers
from benchmarks.maps import Inputs, Map
from benchmarks.routes import check_same_cost, chosen
from benchmarks.timing import Row, duration, merged, print_table, report, side_by_side, timed

SIDE = 512
SMALL, HUGE = 64, 4096
DOORS = 10
TEAM = 200
MOST_SECONDS_IGNORING = 25e-6
WARM_UP_CALLS = 4  # These may copy the grid's tables, which the worst call shows.
MOST_OF_ITS_SPEED = 0.5
SAME_COST = 0.7
"""The least ratio that counts as costing the same, as a huge map is further from the cache."""

REFUSING_PEERS = {
    "semita": routers.with_semita,
    "nano-astar": routers.with_nano_astar,
    "pyastar2d": routers.with_pyastar2d,
    "tcod": routers.with_tcod,
    "w9-pathfinding": routers.with_w9,
    "python-pathfinding": routers.with_python_pathfinding,
}


def doors(inputs: Inputs) -> bool:
    rows = [_door_row(each, inputs) for each in inputs.uniform_maps() if each.costs.size == SIDE**2]
    return report("Toggle a door, then route", rows, {"semita": 2})


def _door_row(each: Map, inputs: Inputs) -> Row:
    grid, is_open = pk.Grid.from_costs(each.costs), each.costs < np.inf
    route = routers.with_pathkit(grid)
    unedited = grid.copy()
    # Each door lies halfway along a route, so that it is in the way.
    middles = [path[len(path) // 2] for path in pk.find_paths(unedited, each.queries[::2])]
    jobs = [(middles[n // 2], bool(n % 2), *query) for n, query in enumerate(each.queries)]

    def ours(door: Any, opens: bool, start: Any, goal: Any) -> Any:
        (grid.unblock if opens else grid.block)(door)
        return route(start, goal)

    def theirs(door: Any, opens: bool, start: Any, goal: Any) -> Any:
        is_open[door[::-1]] = opens
        path = semita.cheapest_path(is_open, start[::-1], goal[::-1])
        return None if path is None else path.tiles[:, ::-1]

    def check(our_cells: Any, their_cells: Any) -> None:
        assert (their_cells is None) == (len(our_cells) == 0)
        if their_cells is not None:
            check_same_cost(unedited, "semita", our_cells, their_cells)

    route(*each.warm_up())
    return side_by_side(each.name, ours, "semita", theirs, jobs, check)


def siege(inputs: Inputs) -> bool:
    maps = [*inputs.uniform_maps(), *inputs.mixed_maps()]
    rows = [_siege_row(each, inputs) for each in maps if each.costs.size == SIDE**2]
    title = "Prepared, while doors toggle and towers go up"
    return report(title, rows, {"left alone": MOST_OF_ITS_SPEED})


def _siege_row(each: Map, inputs: Inputs) -> Row:
    """Doors and towers stand on other routes, so that they are in the way. Edits are not timed."""
    grid, untouched = pk.Grid.from_costs(each.costs), pk.Grid.from_costs(each.costs)
    others = pk.find_paths(untouched, inputs.with_queries("", each.costs).queries[::-1])
    doors = [grid.add_obstacle(path[len(path) // 2]) for path in others[:DOORS]]
    for one in (grid, untouched):
        pk.prepare(one)

    def jobs() -> Iterator[tuple[Any, Any]]:
        for number, (path, ends) in enumerate(zip(others, each.queries, strict=True)):
            door, door_way = doors[number % DOORS], others[number % DOORS]
            door.move_to(door_way[len(door_way) // 2] if number // DOORS % 2 else [])
            tower = path[len(path) // 3]
            if not pk.would_block(grid, tower, path[0], path[-1]):
                grid.block(tower)
            if pk.connected(grid, *ends):
                yield ends

    def check(ours: pk.GridPath, theirs: pk.GridPath) -> None:
        assert theirs.cost <= ours.cost * (1 + 1e-7) < np.inf

    ours, theirs = partial(pk.find_path, grid), partial(pk.find_path, untouched)
    return side_by_side(each.name, ours, "left alone", theirs, jobs(), check)


def sealed(inputs: Inputs) -> bool:
    rows = []
    for name, share_of_walls in (("open", 0), ("scattered", 0.1)):
        costs = np.where(inputs.random().random((SIDE, SIDE)) < share_of_walls, np.inf, 1)
        costs[:, SIDE // 2] = np.inf
        half = inputs.with_queries(name, costs[:, : SIDE // 2])
        ends = [(a, (SIDE - 1 - b[0], b[1])) for a, b in half.queries]
        jobs = [(a, b) for a, b in ends if costs[b[::-1]] < np.inf]
        ours = partial(pk.find_path, pk.Grid.from_costs(costs))
        ours(*jobs[0])
        each_peer = [
            side_by_side(name, ours, peer, set_up(costs), jobs, _check_no_route)
            for peer, set_up in chosen(REFUSING_PEERS, inputs).items()
        ]
        rows.append(merged(each_peer))
    return report("A goal in the other half of the map", rows, {"semita": 100})


def _check_no_route(ours: pk.GridPath, theirs: Any) -> None:
    assert ours.status == "unreachable"
    assert theirs is None


def fields(inputs: Inputs) -> bool:
    uniform = [_field_row(each) for each in inputs.uniform_maps()]
    mixed = [_mixed_field_row(each) for each in inputs.mixed_maps()]
    return all(
        [
            report("A full distance field, uniform costs", uniform, {"semita": 3}),
            report("A full distance field, mixed costs", mixed, {"dijkstra3d-rs": 2}),
        ]
    )


def _field_row(each: Map) -> Row:
    grid, is_open = pk.Grid.from_costs(each.costs), each.costs < np.inf
    pk.flow_field(grid, each.queries[0][1])
    return side_by_side(
        each.name,
        lambda goal, _: pk.flow_field(grid, goal).distances,
        "semita",
        lambda goal, _: semita.cheapest_paths_from(is_open, goal[::-1]).costs,
        each.queries[:20],
        np.testing.assert_allclose,
    )


def _mixed_field_row(each: Map) -> Row:
    """The peer has no walls, so they cost 255 here."""
    costs = np.minimum(each.costs, 255).round().astype(np.uint8)
    grid = pk.Grid.from_costs(costs, diagonal_cost=1)
    pk.reachable(grid, each.queries[0][1])
    return side_by_side(
        each.name,
        lambda start, _: pk.reachable(grid, start).distances,
        "dijkstra3d-rs",
        lambda start, _: dijkstra3d_rs.distance_field(costs[:, :, None], (*start[::-1], 0))[
            :, :, 0
        ],
        each.queries[:20],
        np.testing.assert_allclose,
    )


def local(inputs: Inputs) -> bool:
    """What is done in one neighbourhood must not depend on the map's size."""
    patch = inputs.random().random((SMALL, SMALL)) < 0.1
    small = pk.Grid.from_occupancy(patch)
    huge = pk.Grid.from_occupancy(np.tile(patch, [HUGE // SMALL] * 2), origin=[-HUGE // 2] * 2)
    cells = inputs.random().permutation(np.argwhere(~patch[8:-8, 8:-8])[:, ::-1] + 8).tolist()
    jobs = [(tuple(cell),) for cell in cells[: inputs.queries]]
    for grid in (small, huge):  # Set-up: the regions are labelled, and scratch space is touched.
        pk.would_block(grid, [], (1, 1), (2, 2))
        for call, cell in product(LOCAL_CALLS.values(), cells[-20:]):
            call(grid, cell)
    rows = [
        side_by_side(
            name, partial(call, huge), "small map", partial(call, small), jobs, _check_equal
        )
        for name, call in LOCAL_CALLS.items()
    ]
    return report(f"{HUGE} x {HUGE} against {SMALL} x {SMALL}", rows, {"small map": SAME_COST})


def _toggle(grid: pk.Grid, cell: Any) -> None:
    grid.block(cell)
    grid.unblock(cell)


def _step_aside(grid: pk.Grid, cell: Any) -> float:
    x, y = cell
    obstacle = grid.add_obstacle((x + 2, y))
    cost = pk.find_path(grid, cell, (x + 5, y + 1)).cost
    obstacle.remove()
    return cost


def _check_equal(ours: Any, theirs: Any) -> None:
    assert ours == theirs


LOCAL_CALLS: dict[str, Callable[[pk.Grid, Any], Any]] = {
    "block and unblock": _toggle,
    "an obstacle, and a short route": _step_aside,
    "reachable within 6": lambda grid, cell: len(pk.reachable(grid, cell, 6)),
}


def ignoring(inputs: Inputs) -> bool:
    """A three-step route among 400 obstacles, which are two teams."""
    random, grid = inputs.random(), pk.Grid(SIDE, SIDE)
    units = [grid.add_obstacle(cell) for cell in random.integers(8, SIDE, (2 * TEAM, 2))]
    cases: dict[str, list[Any]] = {
        "nothing": [()],
        "a different obstacle each time": units,
        f"the same {TEAM}": [units[:TEAM]],
        f"two sets of {TEAM} in turn": [units[:TEAM], units[TEAM:]],
        f"{TEAM} at random": [
            [units[n] for n in random.permutation(2 * TEAM)[:TEAM]] for _ in units
        ],
    }
    route, lines, means = partial(pk.find_path, grid, (0, 0), (3, 1)), [], {}
    for name, filters in cases.items():
        calls = [partial(route, ignore=each) for each in islice(cycle(filters), 2 * TEAM)]
        times = [timed(call)[0] for call in calls]
        means[name] = fmean(times[WARM_UP_CALLS:])
        lines.append([name, duration(means[name]), duration(max(times))])
    print_table("A short route that ignores", ["", "Mean", "Worst call"], lines)
    is_met = means[f"the same {TEAM}"] < MOST_SECONDS_IGNORING
    print(f"Target: {duration(MOST_SECONDS_IGNORING)}. {'Met' if is_met else 'MISSED'}.")
    return is_met


def threads(inputs: Inputs) -> bool:
    rows = []
    for each in [*inputs.uniform_maps(), *inputs.mixed_maps()]:
        if each.costs.size == SIDE**2:
            two, one = (
                partial(pk.find_paths, pk.Grid.from_costs(each.costs), workers=workers)
                for workers in (2, 1)
            )
            for side in (two, one):  # Each thread has scratch space of its own to set up.
                side([ends[::-1] for ends in each.queries])
            jobs = [(each.queries,)] * 4
            rows.append(side_by_side(each.name, two, "one thread", one, jobs, _check_equal))
    return report(f"find_paths on two of {os.cpu_count()} cores", rows, {"one thread": 1.7})
