"""Everything else that a user calls, against the plain case: a large ratio is a cliff."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import pathkit as pk
from benchmarks.maps import Inputs, Map, caves, rooms
from benchmarks.timing import SECONDS_PER_PEER, duration, print_table, timed

SIDES = (48, 640)
Call = Callable[[pk.Grid, Any, Any], Any]
SetUp = Callable[[Map], pk.Grid]


def _grid(each: Map, **rules: Any) -> pk.Grid:
    return pk.Grid.from_walkable(each.costs < np.inf, **rules)


def _edited(edit: Call, times: int = 1) -> SetUp:
    def set_up(each: Map) -> pk.Grid:
        grid = _grid(each)
        for (a, _), (b, _) in list(zip(each.queries[::2], each.queries[1::2], strict=False))[
            :times
        ]:
            edit(grid, a, b)
        return grid

    return set_up


def _patch(grid: pk.Grid, cell: Any, cost: float) -> None:
    grid.set_cost(grid.cells_in((*cell, 6, 6)), cost)


def _link(grid: pk.Grid, a: Any, b: Any) -> None:
    if a != b:
        grid.add_link(a, b)


def _fence(grid: pk.Grid, cell: Any, _: Any) -> None:
    grid.block_edge(cell, (cell[0] ^ 1, cell[1]))


GRIDS: dict[str, SetUp] = {
    "Plain": _grid,
    "Corners grazed": partial(_grid, corners="graze"),
    "Corners squeezed": partial(_grid, corners="squeeze"),
    "Diagonals at 1": partial(_grid, diagonal_cost=1),
    "4-connected": partial(_grid, connectivity=4),
    "Wrapped": partial(_grid, wrap="xy"),
    "Hexagons": partial(_grid, connectivity=6),
    "Staggered diamonds": partial(_grid, layout=pk.Layout("staggered")),
    "A unit of size 2": lambda each: _grid(each).for_unit(size=2),
    "A portal": _edited(_link),
    "50 portals": _edited(_link, 50),
    "A patch of mud": _edited(lambda grid, a, _: _patch(grid, a, 3)),
    "A patch of road": _edited(lambda grid, a, _: _patch(grid, a, 0.5)),
    "A thin wall": _edited(_fence),
}


def _toggle(grid: pk.Grid, cell: Any, _: Any) -> None:
    grid.block(cell)
    grid.unblock(cell)


def _muddy(grid: pk.Grid, cell: Any, _: Any) -> None:
    grid.set_cost(cell, 3)
    grid.set_cost(cell, 1)


def _fence_and_open(grid: pk.Grid, cell: Any, other: Any) -> None:
    _fence(grid, cell, other)
    grid.unblock_edge(cell, (cell[0] ^ 1, cell[1]))


def _move_obstacle(grid: pk.Grid, a: Any, b: Any) -> None:
    obstacle = grid.add_obstacle(a)
    obstacle.move_to(b)
    obstacle.remove()


def _route_past_own_body(grid: pk.Grid, a: Any, b: Any) -> None:
    body = grid.add_obstacle(a)
    pk.find_path(grid, a, b, ignore=body)
    body.remove()


def _route_near_shut_goal(grid: pk.Grid, a: Any, b: Any) -> None:
    lid = grid.add_obstacle(b)
    pk.find_path(grid, a, b, partial=True)
    lid.remove()


CALLS: dict[str, Call] = {
    "`list(path)`": lambda *query: list(pk.find_path(*query)),
    "`path.waypoints`": lambda *query: pk.find_path(*query).waypoints,
    "`smooth`": lambda grid, *ends: pk.smooth(grid, pk.find_path(grid, *ends), 0.4),
    "`partial`, to a wall": _route_near_shut_goal,
    "`within=3`": partial(pk.find_path, within=3),
    "`ignore`": _route_past_own_body,
    "`max_cost`": partial(pk.find_path, max_cost=1e4),
    "`w=0.3`": partial(pk.find_path, w=0.3),
    '`heuristic="euclidean"`': partial(pk.find_path, heuristic="euclidean"),
    '`algorithm="astar"`': partial(pk.find_path, algorithm="astar"),
    '`algorithm="theta"`': partial(pk.find_path, algorithm="theta"),
    "`Search`": lambda *query: pk.Search(*query).run(),
    "`find_nearest` of 3": lambda grid, a, b: pk.find_nearest(grid, a, [b, b[::-1], (b[0], a[1])]),
    "`reachable` within 8": lambda grid, a, _: list(pk.reachable(grid, a, 8)),
    "`flow_field`": lambda grid, a, _: pk.flow_field(grid, a).directions,
    "`connected`": pk.connected,
    "`line_of_sight`": pk.line_of_sight,
    "`would_block`": lambda grid, a, b: pk.would_block(grid, (a[0], b[1]), a, b),
    "Block and unblock": _toggle,
    "Set a cost twice": _muddy,
    "Add, move and remove an obstacle": _move_obstacle,
    "Add and remove a thin wall": _fence_and_open,
    "Add and remove a link": lambda grid, a, b: a == b or grid.add_link(a, b).remove(),
}


def variety(inputs: Inputs) -> bool:
    maps = [
        inputs.with_queries(
            f"{kind.__name__} {side}", np.where(kind(inputs.random(), side), 1.0, np.inf)
        )
        for side in SIDES
        for kind in (caves, rooms)
    ]
    heads = ["", *(each.name for each in maps)]
    routes = [
        [name, *(_time(pk.find_path, set_up(each), each) for each in maps)]
        for name, set_up in GRIDS.items()
    ]
    calls = [
        [name, *(_time(call, _grid(each), each) for each in maps)] for name, call in CALLS.items()
    ]
    print_table("A route, on other kinds of grid", heads, routes)
    print_table("Other calls, on plain grids", heads, calls)
    return True


def _time(call: Call, grid: pk.Grid, each: Map) -> str:
    pk.connected(grid, *each.warm_up())
    call(grid, *each.warm_up())
    times: list[float] = []
    for ends in each.queries:
        times.append(timed(call, grid, *ends)[0])
        if sum(times) > SECONDS_PER_PEER / 10:
            break
    return duration(float(np.mean(times)))
