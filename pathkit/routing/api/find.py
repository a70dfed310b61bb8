# cython: annotation_typing=False
"""Routes from one cell: to another, or to the nearest of many."""

from typing import Never, Unpack

import cython

from pathkit import checks
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.grid.where import Where, nodes_in
from pathkit.routing import router as routers
from pathkit.routing.options import Algorithm, Heuristic, Options
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.router import Router
from pathkit.search.options import ASTAR_W, MOST_EXPANSIONS

AUTO: Algorithm = "auto"
CONFIG_NAMES = ("algorithm", "heuristic", "w", "partial", "within", "max_cost", "max_expanded")
# Compiled, these are C variables, which are quicker to read than a module's names.
DEFAULT_ALGORITHM = cython.declare(object, AUTO)
DEFAULT_W = cython.declare(object, ASTAR_W)


def find_path(
    grid: Grid,
    start: Numbers,
    goal: Numbers,
    *,
    algorithm: Algorithm = AUTO,
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    partial: bool = False,
    within: int = 0,
    ignore: Ignore = (),
    max_cost: float | None = None,
    max_expanded: int | None = None,
    **unknown: Never,
) -> GridPath:
    """The cheapest path between two (x, y) cells, both ends included.

    Args:
        grid: The grid to search. It is not changed.
        start: A cell, not a pixel position; `grid.cell_at` converts one.
        goal: A cell. With `partial`, it may lie off the grid.
        algorithm: "auto" is JPS where that pays, and A* elsewhere. Also "astar", "jps",
            "dijkstra", "bfs", "dfs", "ida_star", and "theta", whose cells are the turns of an
            any-angle path.
        heuristic: "euclidean", "manhattan", "chebyshev", "octile", "zero" or a function of
            (cell, goal). The default is the tightest one that never overestimates.
        w: The weight in f = w*g + (1-w)*h. 1 is Dijkstra, 0.5 is A* and 0 is greedy.
        partial: If the goal cannot be reached, goes to the cell nearest to it that can.
        within: Stops at the cheapest cell within so many steps of the goal, wall or not.
        ignore: An obstacle or several to pass through, such as the asker's own body.
        max_cost: Gives up, with status "limit", if every path costs more. A straight step into
            an ordinary cell costs 1.
        max_expanded: Gives up, with status "limit", after this many expansions.

    Returns:
        The path. With no route it is empty and falsy, its `cost` is infinite, and its `status`
        says why.

    Raises:
        OutOfBoundsError: The start or the goal is off the grid.
        ArgumentError: An option has a value that cannot be used.
        ArgumentTypeError: An argument has the wrong type, or an option does not exist.

    >>> find_path(Grid.from_text(".#.\\n..."), (0, 0), (2, 0))
    <Path found, cost 4: [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]>
    """
    if unknown:
        checks.known_options(unknown, Options.__annotations__)
    router = cython.declare(Router, routers.router_of(grid))
    filter = router.filter_for(ignore)
    # Looking the options up would take as long as a short route, so the defaults skip that.
    is_astar = algorithm is DEFAULT_ALGORITHM and w is DEFAULT_W and heuristic is None
    ends_at_goal = partial is False and type(within) is int and within == 0
    if is_astar and ends_at_goal and max_cost is None and max_expanded is None:
        return router.find(start, goal, router.default_config, filter)
    values = algorithm, heuristic, w, partial, within, max_cost, max_expanded
    return router.find(start, goal, router.config_for(CONFIG_NAMES, values), filter)


def find_nearest(grid: Grid, start: Numbers, goals: Where, **options: Unpack[Options]) -> GridPath:
    """The path to whichever goal is cheapest to reach.

    Args:
        grid: The grid to search.
        start: An (x, y) cell.
        goals: A cell, a sequence of cells, or a bool mask of the grid's shape.
        options: Those of `find_path`. If no goal can be reached, `partial` goes to the cell
            that is nearest to any of them. A `heuristic` that is a function is asked about
            every goal, and its least answer counts.

    Returns:
        The path, whose last cell is the goal that won. With no route, or no goals, it is empty
        and falsy, and its `status` says why.

    Raises:
        OutOfBoundsError: The start or a goal is off the grid.
        ArgumentError: An option has a value that cannot be used.
        ArgumentTypeError: An argument has the wrong type, or an option does not exist.

    >>> find_nearest(Grid.from_text(".9..."), (2, 0), [(0, 0), (4, 0)])
    <Path found, cost 2: [(2, 0), (3, 0), (4, 0)]>
    """
    router = routers.router_of(grid)
    config, filter = router.parse(options)
    lattice = router.core.lattice
    node, goal_nodes = lattice.node_of("start", start), nodes_in(goals, lattice)
    with router.lock:
        workspace = router.workspace_for(filter)
        workspace.check_suits(config)
        solver = workspace.take()
        solver.begin_nearest(node, goal_nodes, config)
        solver.advance(MOST_EXPANSIONS)
        path = solver.result()
        workspace.give_back(solver)
    return path
