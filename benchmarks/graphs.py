"""A* and Dijkstra beside networkx, on the very same networkx graphs."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from typing import Any

import networkx as nx
from scipy.spatial import KDTree

from benchmarks.maps import Inputs
from benchmarks.timing import Row, report, side_by_side
from pathkit import graph

TARGET = 2
ROAD_SIZES = (8, 100, 5_000, 100_000)
LATTICE_SIDES = (5, 200)
ROADS_PER_TOWN = 4
# Small searches are timed in bunches, as the clock would otherwise be much of the time.
NODES_PER_JOB = 1000

Positions = dict[Any, tuple[float, float]]


def dijkstra(inputs: Inputs) -> bool:
    rows = [
        _row(
            inputs,
            name,
            network,
            partial(graph.dijkstra, network),
            partial(nx.dijkstra_path, network),
        )
        for name, network, _ in _networks(inputs)
    ]
    return _report("graph.dijkstra", rows)


def astar(inputs: Inputs) -> bool:
    rows = [
        _row(inputs, name, network, *_astar_rivals(network, positions))
        for name, network, positions in _networks(inputs)
    ]
    return _report("graph.astar, with a Python function for the straight distance", rows)


def _astar_rivals(network: Any, at: Positions) -> tuple[Callable[..., Any], Callable[..., Any]]:
    def ours(start: Any, goal: Any) -> Any:
        return graph.astar(network, start, goal, heuristic=lambda n: math.dist(at[n], at[goal]))

    def theirs(start: Any, goal: Any) -> Any:
        return nx.astar_path(network, start, goal, lambda n, goal: math.dist(at[n], at[goal]))

    return ours, theirs


def _report(title: str, rows: list[Row]) -> bool:
    """The target holds for each graph, small or large."""
    report(title, rows, {"networkx": TARGET})
    is_met = all(row.ratios["networkx"] >= TARGET for row in rows)
    print(f"Target: {TARGET}x networkx on every graph. {'Met' if is_met else 'MISSED'}.")
    return is_met


def _row(
    inputs: Inputs, name: str, network: Any, ours: Callable[..., Any], theirs: Callable[..., Any]
) -> Row:
    nodes = list(max(nx.connected_components(network), key=len))
    bunch = max(1, NODES_PER_JOB // len(nodes))
    chosen = inputs.random().integers(len(nodes), size=(inputs.queries, bunch, 2)).tolist()
    jobs = [([(nodes[start], nodes[goal]) for start, goal in job],) for job in chosen]

    def check(our_paths: list[Any], their_paths: list[Any]) -> None:
        for path, their_path in zip(our_paths, their_paths, strict=True):
            assert math.isclose(path.cost, nx.path_weight(network, their_path, "weight"))

    row = side_by_side(
        name,
        lambda pairs: list(starmap(ours, pairs)),
        "networkx",
        lambda pairs: list(starmap(theirs, pairs)),
        jobs,
        check,
    )
    row.seconds /= bunch
    return row


def _networks(inputs: Inputs) -> Iterator[tuple[str, Any, Positions]]:
    random = inputs.random()
    for size in ROAD_SIZES:
        points = random.random((size, 2))
        nearest = KDTree(points).query(points, ROADS_PER_TOWN + 1)[1][:, 1:].tolist()
        positions = dict(enumerate(map(tuple, points.tolist())))
        network = nx.Graph(dict(enumerate(nearest)))
        for a, b, attributes in network.edges(data=True):
            attributes["weight"] = math.dist(positions[a], positions[b]) * (1 + random.random())
        yield f"roads, {size:,} nodes", network, positions
    for side in LATTICE_SIDES:
        network = nx.grid_2d_graph(side, side)
        for _, _, attributes in network.edges(data=True):
            attributes["weight"] = int(random.integers(1, 4))
        yield f"lattice, {side * side:,} nodes", network, {node: node for node in network}
