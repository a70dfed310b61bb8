"""The types that a user's checker must infer. See scripts/check_types.py."""

from collections.abc import Iterator
from typing import assert_type

import networkx as nx
import numpy as np
import pygame

import pathkit as pk
import pathkit.draw
from pathkit import graph, puzzle

level = pk.load_tmx(pk.bundled_map("village"))
path = pk.find_path(level.grid, (0, 0), pygame.Vector2(1, 1))
assert_type(level, pk.Level)
assert_type(path[0], pk.Cell)
assert_type(level.grid.center(path[0]), pk.Point)
assert_type(pk.Crowd(level.grid).add((8, 8)), pk.Agent)
places: list[pk.Where] = [(1, 2), [(1, 2)], {(1, 2)}, path, np.zeros((2, 2), bool)]
level.grid.block(places[0])

screen = pygame.Surface((9, 9))
pk.draw.level(screen, level, offset=pygame.Vector2(), zoom=1.5)
pathkit.draw.path(screen, level.grid, path, color=pygame.Color("red"))
pathkit.draw.path(screen, level.grid, [[0, 0], [1, 1]])

roads = {"a": {"b": 1}, "b": {"c": 2}}
assert_type(pk.graph.dijkstra(roads, "a", "c"), pk.Path[str])
assert_type(graph.astar(roads, "a", "c", heuristic={"a": 1, "b": 0}), pk.Path[str])
assert_type(graph.ida_star(roads, "a", is_goal=lambda town: town.isupper()), pk.Path[str])
assert_type(graph.dijkstra({"a": [("b", 2.5)]}, "a", "b"), pk.Path[str])
assert_type(graph.dijkstra([[(1, 2.5)], []], 0, 1), pk.Path[int])
assert_type(graph.dijkstra(graph.unweighted({"a": ["b"]}), "a", "b"), pk.Path[str])
assert_type(graph.trace(roads, "a", "c").path, pk.Path[str])
assert_type(graph.trace(roads, "a", "c")[1].open["b"].parent, str | None)
assert_type(graph.breadth_first(roads, "a"), Iterator[str])
assert_type(graph.depth_first(roads, "a", order="post"), Iterator[str])
assert_type(graph.distances(roads, "a"), dict[str, float])
assert_type(graph.hop_distances(roads, "a"), dict[str, int])
assert_type(graph.reachable(roads, "a"), set[str])
assert_type(graph.hop_heuristic(roads, "c"), dict[str, float])
assert_type(graph.euclidean_heuristic(roads, "c", {"a": (0, 0)}), dict[str, float])
assert_type(graph.check_heuristic(roads, "c", len), graph.HeuristicReport[str])


def steps(cell: pk.Cell) -> Iterator[tuple[pk.Cell, float]]:
    yield (cell[0] + 1, cell[1]), 1


def beside(cell: pk.Cell) -> list[pk.Cell]:
    return [(cell[0] + 1, cell[1])]


def priced(cell: pk.Cell) -> dict[pk.Cell, float]:
    return dict(steps(cell))


assert_type(graph.dijkstra(graph.unweighted(beside), (0, 0), (3, 0)), pk.Path[pk.Cell])
assert_type(graph.dijkstra(priced, (0, 0), (3, 0)), pk.Path[pk.Cell])
assert_type(graph.astar(steps, (0, 0), (3, 0), heuristic=lambda c: 3 - c[0]), pk.Path[pk.Cell])
assert_type(graph.dijkstra(lambda n: [(n + 1, 1)], 1, 5), pk.Path[int])

network = nx.Graph([("a", "b")])
graph.dijkstra(network, "a", "b")
graph.dijkstra(graph.weighted_by(network, "km"), "a", "b")
graph.dijkstra(graph.unweighted(network), "a", "b")

board = pk.puzzle.Board.shuffled(3, 3)
assert_type(puzzle.solve(board, heuristic=lambda each: each.width)[0], puzzle.Board)
assert_type(puzzle.solve(board).moves, list[int])
assert_type(puzzle.Search(board, w=0.25).path, puzzle.PuzzlePath | None)
