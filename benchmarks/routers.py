"""Each library's public call for one route, set up for a map of costs.

A router takes (x, y) cells and returns an array of them; a peer's gives None if there is no route.
Reversing an axis is a mere view.
"""

from collections.abc import Callable
from typing import Any

import nano_astar
import numpy as np
import pyastar2d
import semita
import tcod.path
from numpy.typing import NDArray
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as PathfindingGrid
from pathfinding.finder.a_star import AStarFinder
from w9_pathfinding import envs, pf

import pathkit as pk
from benchmarks.moving_ai import Cell

Costs = NDArray[np.float64]
Router = Callable[[Cell, Cell], Any]


def with_pathkit(grid: pk.Grid, **options: Any) -> Router:
    if not options:  # Unpacking even no options takes time that a caller would not spend.
        return lambda start, goal: np.asarray(pk.find_path(grid, start, goal))
    return lambda start, goal: np.asarray(pk.find_path(grid, start, goal, **options))


def semita_array(costs: Costs) -> NDArray[Any]:
    """It jumps only when it is given bools."""
    is_open = costs < np.inf
    return is_open if (costs[is_open] == 1).all() else costs


def with_semita(costs: Costs) -> Router:
    array = semita_array(costs)

    def route(start: Cell, goal: Cell) -> Any:
        path = semita.cheapest_path(array, start[::-1], goal[::-1])
        return None if path is None else path.tiles[:, ::-1]

    return route


def with_pyastar2d(costs: Costs) -> Router:
    array = costs.astype(np.float32)

    def route(start: Cell, goal: Cell) -> Any:
        cells = pyastar2d.astar_path(array, start[::-1], goal[::-1], True)
        return None if cells is None else cells[:, ::-1]

    return route


def with_nano_astar(costs: Costs) -> Router:
    walls = (costs == np.inf).astype(np.uint8)

    def route(start: Cell, goal: Cell) -> Any:
        found = nano_astar.astar(
            walls, start[::-1], goal[::-1], heuristic="manhattan", diagonal=False
        )
        return None if found is None else found[0][:, ::-1]

    return route


def with_tcod(costs: Costs) -> Router:
    """Its fastest form, which cuts corners."""
    finder = tcod.path.AStar(np.where(costs < np.inf, costs, 0).astype(np.float32).T, diagonal=1)

    def route(start: Cell, goal: Cell) -> Any:
        steps = finder.get_path(*start, *goal)
        return np.array([start, *steps]) if steps or start == goal else None

    return route


def with_python_pathfinding(costs: Costs) -> Router:
    grid = PathfindingGrid(matrix=np.where(costs < np.inf, costs, 0).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def route(start: Cell, goal: Cell) -> Any:
        nodes, _ = finder.find_path(grid.node(*start), grid.node(*goal), grid)
        return np.array([(node.x, node.y) for node in nodes]) if nodes else None

    return route


def w9_finder(costs: Costs) -> Any:
    grid = envs.Grid(
        np.where(costs < np.inf, costs, -1).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=2**0.5,
    )
    return pf.AStar(grid)


def with_w9(costs: Costs) -> Router:
    finder = w9_finder(costs)
    return lambda start, goal: np.array(cells) if (cells := finder.find_path(start, goal)) else None
