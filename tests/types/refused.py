"""Mistakes that a user's checker must catch. See scripts/check_types.py."""

import pygame

import pathkit as pk

level = pk.load_tmx(pk.bundled_map("village"))
screen = pygame.Surface((9, 9))
roads = {"a": {"b": 1}}
board = pk.puzzle.Board.shuffled(3, 3)

pk.find_path(level, (0, 0), (1, 1))  # refused
pk.Crowd(level.grid).update("soon")  # refused
cell: pk.Cell = level.grid.center((0, 0))  # refused
where: pk.Where = 3  # refused
pk.draw.level(screen, level.grid)  # refused
pk.draw.grid("screen", level.grid)  # refused
pk.draw.levels(screen, level)  # refused
pk.graph.dijkstra(roads, "a", 3)  # refused
pk.graph.dijkstra(roads, "a", "b")[0].bit_length()  # refused
pk.graph.dijkstra(roads, "a", "b", heuristic=len)  # refused
pk.graph.astar(roads, "a", "b", heuristic=str.upper)  # refused
pk.graph.depth_first(roads, "a", order="in")  # refused
pk.graph.reachable(None, "a")  # refused
pk.puzzle.solve(board, algorithm="bfs")  # refused
pk.puzzle.Search(board, weight=2)  # refused
pk.puzzle.Board.shuffled("3", 3)  # refused
