"""`find_path` and its time-sliced form, `Search`."""

import weakref
from typing import Never, Unpack

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Cell, Numbers
from pathkit.grid.grid import Grid
from pathkit.routing.grid_path import GridPath
from pathkit.routing.plan import Algorithm, Heuristic, Options, make_plan
from pathkit.routing.router import Router
from pathkit.search.options import ASTAR_W
from pathkit.search.slicing import SlicedSearch

AUTO: Algorithm = "auto"


def find_path(
    grid: Grid,
    start: Numbers,
    goal: Numbers,
    *,
    algorithm: Algorithm = AUTO,
    heuristic: Heuristic = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
    **unknown: Never,
) -> GridPath:
    """The cheapest path between two (x, y) cells, both ends included.

    With no route the path is empty and falsy, and its `status` says why.

    Args:
        algorithm: "auto" jumps where all cells cost the same and is A* elsewhere. Also
            "astar", "jps", "dijkstra", "bfs" and "dfs".
        heuristic: "euclidean", "manhattan", "chebyshev", "octile", "zero" or a function of
            (cell, goal). The default is the tightest one that never overestimates.
        w: The weight in f = w*g + (1-w)*h. 1 is Dijkstra, 0.5 is A* and 0 is greedy.
        max_cost: Gives up, with status "limit", if every path costs more.
        max_expanded: Gives up, with status "limit", after this many expansions.

    >>> find_path(Grid.from_text(".#.\\n..."), (0, 0), (2, 0))
    <Path found, cost 4: [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]>
    """
    if unknown:
        checks.known_options(unknown, Options.__annotations__)
    router = router_of(grid)
    is_unlimited = max_cost is None and max_expanded is None
    if algorithm is AUTO and w is ASTAR_W and heuristic is None and is_unlimited:
        return router.find(start, goal, router.default_plan)
    plan = make_plan(grid._movement, algorithm, heuristic, w, max_cost, max_expanded)
    return router.find(start, goal, plan)


class Search(SlicedSearch):
    """`find_path`, a slice at a time: call `step` or `run` until `done`, then read `path`.

    It takes the options of `find_path` and gives the same path. An edit to the grid between
    two slices starts it afresh.
    """

    def __init__(
        self, grid: Grid, start: Numbers, goal: Numbers, **options: Unpack[Options]
    ) -> None:
        checks.known_options(options, Options.__annotations__)
        router = router_of(grid)
        self._lock = grid._table.lock
        self._is_advancing = False
        with self._lock:
            self._query = router.begin(start, goal, make_plan(grid._movement, **options))
        weakref.finalize(self, router.recycle, self._query)

    @property
    def done(self) -> bool:
        return self._query.path is not None

    @property
    def path(self) -> GridPath | None:
        """The result, or None until the search is done."""
        return self._query.path

    @property
    def expanded(self) -> int:
        """How many nodes have been expanded so far."""
        return self._query.expanded

    @property
    def frontier(self) -> list[Cell]:
        """The cells reached but not yet expanded. A search that jumps reaches few cells."""
        with self._lock:
            return self._query.cells(False)

    @property
    def visited(self) -> list[Cell]:
        """The cells expanded so far, and the goal once it is found."""
        with self._lock:
            return self._query.cells(True)

    def _advance(self, expansions: int) -> None:
        with self._lock:
            if self._is_advancing:
                raise ArgumentError("a heuristic cannot advance the search that called it")
            self._is_advancing = True
            try:
                self._query.advance(expansions)
            finally:
                self._is_advancing = False


def router_of(grid: Grid) -> Router:
    if not isinstance(grid, Grid):
        raise ArgumentTypeError(
            f"grid must be a pathkit Grid, not {type(grid).__name__}; "
            "use Grid.from_occupancy(array) for an array, or level.grid for a Tiled level"
        )
    if grid._router is None:
        with grid._table.lock:
            grid._router = grid._router or Router(grid._table, grid._movement)
    router: Router = grid._router
    return router
