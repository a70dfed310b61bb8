"""Single routes, under the rules of each peer."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

import pathkit as pk
from benchmarks import routers
from benchmarks.maps import Inputs, Map
from benchmarks.timing import Row, duration, merged, report, side_by_side, timed

Peers = Mapping[str, Callable[[routers.Costs], routers.Router]]

SHORT_QUERIES_PER_JOB = 100
LEAST_ON_ANY_MAP = 2
FLOAT32_ERROR = 1e-4


def uniform(inputs: Inputs) -> bool:
    peers = {
        "semita": routers.with_semita,
        "w9-pathfinding": routers.with_w9,
        "python-pathfinding": routers.with_python_pathfinding,
    }
    rows = _rows(inputs.uniform_maps(), chosen(peers, inputs))
    is_met = report("Uniform costs, 8-connected, defaults", rows, {"semita": 4})
    slow = [row.case for row in rows if row.ratios["semita"] < LEAST_ON_ANY_MAP]
    verdict = f"MISSED on {', '.join(slow)}" if slow else "Met"
    print(f"Target: {LEAST_ON_ANY_MAP}x semita on every map. {verdict}.")
    return is_met and not slow


def four_connected(inputs: Inputs) -> bool:
    rows = _rows(inputs.uniform_maps(), {"nano-astar": routers.with_nano_astar}, connectivity=4)
    return report("Uniform costs, 4-connected", rows, {"nano-astar": 4})


def mixed(inputs: Inputs) -> bool:
    rows = _rows(inputs.mixed_maps(), {"semita": routers.with_semita}, check=_check_mean_rule)
    return report("Mixed costs, defaults", rows, {"semita": 2})


def prepared(inputs: Inputs) -> bool:
    semita, nano = {"semita": routers.with_semita}, {"nano-astar": routers.with_nano_astar}
    eight = _rows(inputs.uniform_maps(), semita, prepares=True)
    four = _rows(inputs.uniform_maps(), nano, prepares=True, connectivity=4)
    mixed = _rows(inputs.mixed_maps(), semita, _check_mean_rule, prepares=True)
    return all(
        [
            report("Prepared: uniform costs, 8-connected", eight, {"semita": 20}),
            report("Prepared: uniform costs, 4-connected", four, {"nano-astar": 30}),
            report("Prepared: mixed costs", mixed, {"semita": 10}),
        ]
    )


def new_grid(inputs: Inputs) -> bool:
    rows = [_new_grid_row(each) for each in inputs.uniform_maps()]
    return report("A new grid from an array, and one long query", rows, {"nano-astar": 1})


def _new_grid_row(each: Map) -> Row:
    walls = (each.costs == np.inf).astype(np.uint8)
    longest = sorted(each.queries, key=lambda ends: math.dist(*ends))[-20:]
    return side_by_side(
        each.name,
        lambda *ends: np.asarray(
            pk.find_path(pk.Grid.from_occupancy(walls, connectivity=4), *ends)
        ),
        "nano-astar",
        routers.with_nano_astar(each.costs),
        longest,
        partial(check_same_cost, pk.Grid.from_occupancy(walls, connectivity=4), "nano-astar"),
    )


def astar(inputs: Inputs) -> bool:
    peers = {"pyastar2d": routers.with_pyastar2d, "tcod": routers.with_tcod}
    maps = [*inputs.uniform_maps(), *inputs.mixed_maps()]
    rows = _rows(maps, chosen(peers, inputs), algorithm="astar", diagonal_cost=1, corners="squeeze")
    return report('algorithm="astar", diagonals at 1, corners squeezed', rows, {"pyastar2d": 2})


def short(inputs: Inputs) -> bool:
    rows = [_short_row(inputs, side) for side in (32, 1024)]
    return report(f"{SHORT_QUERIES_PER_JOB} three-step queries", rows, {"w9-pathfinding": 2})


def chosen(peers: Peers, inputs: Inputs) -> Peers:
    """The fastest peer comes first."""
    return peers if inputs.all_peers else dict([*peers.items()][:1])


def _short_row(inputs: Inputs, side: int) -> Row:
    grid, finder = pk.Grid(side, side), routers.w9_finder(np.ones((side, side)))
    # A game's short queries stay in one neighbourhood for a while.
    corner = side // 2 - 16
    starts = corner + inputs.random().integers(29, size=(inputs.queries, SHORT_QUERIES_PER_JOB, 2))
    jobs = [([((x, y), (x + 3, y + 1)) for x, y in job],) for job in starts.tolist()]

    def ours(pairs: list[Any]) -> list[Any]:
        return [pk.find_path(grid, start, goal) for start, goal in pairs]

    def theirs(pairs: list[Any]) -> list[Any]:
        return [finder.find_path(start, goal) for start, goal in pairs]

    def check(our_paths: list[Any], their_paths: list[Any]) -> None:
        assert set(map(len, our_paths + their_paths)) == {4}

    ours([((0, 0), (1, 1))])
    return side_by_side(f"{side} x {side}", ours, "w9-pathfinding", theirs, jobs, check)


def _cost(grid: pk.Grid, cells: Any, share_of_target: float = 1) -> float:
    costs = grid.costs[cells[:, 1], cells[:, 0]]
    lengths = np.where(np.diff(cells, axis=0).all(axis=1), grid.diagonal_cost, 1)
    return float(lengths @ (share_of_target * costs[1:] + (1 - share_of_target) * costs[:-1]))


def check_same_cost(grid: pk.Grid, peer: str, ours: Any, theirs: Any) -> None:
    assert (ours[[0, -1]] == theirs[[0, -1]]).all(), peer
    our_cost, their_cost = _cost(grid, ours), _cost(grid, theirs)
    assert our_cost <= their_cost * (1 + 1e-6), peer
    # tcod's heuristic overestimates at this diagonal cost, so its paths may be dearer.
    assert peer == "tcod" or math.isclose(our_cost, their_cost, rel_tol=FLOAT32_ERROR), peer


def _check_mean_rule(grid: pk.Grid, peer: str, ours: Any, theirs: Any) -> None:
    """semita charges the mean of a step's two cells. Each path must win under its own rule."""
    assert _cost(grid, ours) <= _cost(grid, theirs) * (1 + 1e-6), peer
    assert _cost(grid, theirs, 0.5) <= _cost(grid, ours, 0.5) * (1 + FLOAT32_ERROR), peer


def _rows(
    maps: Iterable[Map],
    peers: Peers,
    check: Callable[..., None] = check_same_cost,
    algorithm: str | None = None,
    prepares: bool = False,
    **rules: Any,
) -> list[Row]:
    def row(each: Map, peer: str) -> Row:
        set_up, grid = timed(partial(pk.Grid.from_costs, each.costs, **rules))
        ours = routers.with_pathkit(grid, **({"algorithm": algorithm} if algorithm else {}))
        theirs = peers[peer](each.costs)
        set_up += timed(pk.prepare, grid)[0] if prepares else 0
        set_up += timed(ours, *each.warm_up())[0]
        theirs(*each.warm_up())
        result = side_by_side(
            each.name, ours, peer, theirs, each.queries, partial(check, grid, peer)
        )
        result.notes["pathkit's set-up"] = duration(set_up)
        return result

    return [merged([row(each, peer) for peer in peers]) for each in maps]
