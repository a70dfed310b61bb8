# cython: annotation_typing=False
"""Routes from one cell: to another, or to the nearest of many."""

from typing import Never

import cython

from pathkit import checks
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.grid.where import Where
from pathkit.routing.api.goal_ring import nodes_around
from pathkit.routing.engine.view import View, check_fit
from pathkit.routing.engine.workspace import Router, router_of
from pathkit.routing.options import Algorithm, Heuristic, Options
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.options import ASTAR_W, MOST_EXPANSIONS

NOTHING: Ignore = ()
AUTO: Algorithm = "auto"
PLANNED = ("algorithm", "heuristic", "w", "partial", "within", "max_cost", "max_expanded")
# Compiled, these are C variables, which are quicker to read than a module's names.
DEFAULT_ALGORITHM = cython.declare(object, AUTO)
DEFAULT_W = cython.declare(object, ASTAR_W)
DEFAULT_IGNORE = cython.declare(object, NOTHING)
GRID = cython.declare(object, Grid)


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
    ignore: Ignore = NOTHING,
    max_cost: float | None = None,
    max_expanded: int | None = None,
    **unknown: Never,
) -> GridPath:
    """The cheapest path between two (x, y) cells, both ends included.

    With no route the path is empty and falsy, and its `status` says why.

    Args:
        algorithm: "auto" jumps where that pays, and is A* elsewhere. Also "astar", "jps",
            "dijkstra", "bfs", "dfs", "ida_star", and "theta", whose cells are the turns of an
            any-angle path.
        heuristic: "euclidean", "manhattan", "chebyshev", "octile", "zero" or a function of
            (cell, goal). The default is the tightest one that never overestimates.
        w: The weight in f = w*g + (1-w)*h. 1 is Dijkstra, 0.5 is A* and 0 is greedy.
        partial: If the goal cannot be reached, goes to the cell nearest to it that can.
        within: Stops at the cheapest cell within so many steps of the goal, wall or not.
        ignore: Obstacles to pass through, such as the asker's own body.
        max_cost: Gives up, with status "limit", if every path costs more.
        max_expanded: Gives up, with status "limit", after this many expansions.

    >>> find_path(Grid.from_text(".#.\\n..."), (0, 0), (2, 0))
    <Path found, cost 4: [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]>
    """
    if unknown:
        checks.known_options(unknown, Options.__annotations__)
    router = cython.declare(
        Router, (grid._router if type(grid) is GRID else None) or router_of(grid)
    )
    is_plain = partial is False and type(within) is int and within == 0 and ignore is DEFAULT_IGNORE
    is_unlimited = max_cost is None and max_expanded is None
    if (
        algorithm is DEFAULT_ALGORITHM
        and w is DEFAULT_W
        and heuristic is None
        and is_plain
        and is_unlimited
    ):
        return router.find(start, goal, router.default_plan)
    plan = router.plan_for(
        PLANNED, (algorithm, heuristic, w, partial, within, max_cost, max_expanded)
    )
    if ignore is NOTHING and not plan.must_jump:
        return router.find(start, goal, plan)
    with View(grid, ignore).held():
        check_fit(grid, plan)
        return router.find(start, goal, plan)


def find_nearest(
    grid: Grid,
    start: Numbers,
    goals: Where,
    *,
    within: int = 0,
    ignore: Ignore = NOTHING,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> GridPath:
    """The path to whichever goal is cheapest to reach. The options are those of `find_path`.

    >>> find_nearest(Grid.from_text(".9..."), (2, 0), [(0, 0), (4, 0)])
    <Path found, cost 2: [(2, 0), (3, 0), (4, 0)]>
    """
    router = router_of(grid)
    plan = router.plan_for(("max_cost", "max_expanded"), (max_cost, max_expanded))
    node, targets = grid._lattice.node_of("start", start), nodes_around(grid, goals, within)
    with View(grid, ignore).held():
        query = router.take_query()
        query.head_for_any(node, targets, plan)
        query.advance(MOST_EXPANSIONS)
        path = query.path
        router.recycle(query)
    assert path is not None
    return path
