"""`Search`: a route worked out over many frames, on a grid that may change meanwhile."""

import weakref
from typing import Any, NamedTuple, Unpack

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell, Numbers, checked_cell
from pathkit.grid.grid import Grid
from pathkit.routing.engine import repair
from pathkit.routing.engine.view import View, check_fit
from pathkit.routing.engine.workspace import router_of
from pathkit.routing.options import Options, make_plan
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status
from pathkit.search.slicing import SlicedSearch

FRESH_STARTS = 2
"""So many edits start the search again. After that it carries on, and mends what it finds."""

FREE_SETBACKS = 4
"""After the path has broken in this many slices, each further break doubles the slices."""


class Scores(NamedTuple):
    """What a search knows of a cell. f = w*g + (1-w)*h."""

    g: float
    h: float
    f: float
    parent: Cell | None
    closed: bool


class Search(SlicedSearch):
    """`find_path`, a slice at a time: call `step` or `run` until `done`, then read `path`.

    It takes the options of `find_path` and gives the same path. If the grid is edited
    meanwhile, the path is legal on the grid as it is when the search ends.
    """

    def __init__(
        self, grid: Grid, start: Numbers, goal: Numbers, **options: Unpack[Options]
    ) -> None:
        checks.known_options(options, Options.__annotations__)
        self._router = router_of(grid)
        self._grid = grid
        settings: dict[str, Any] = dict(options)
        self._view = View(grid, settings.pop("ignore", ()))
        self._plan = self._router.plan_for(tuple(settings), tuple(settings.values()))
        self._start = grid._lattice.node_of("start", start)
        self._goal = checked_cell("goal", goal)
        self._path: GridPath | None = None
        self._is_advancing = False
        self._edits = self._setbacks = 0
        with grid._table.lock:
            self._version = self._view.version
            self._query = self._router.take_query()
            weakref.finalize(self, self._router.recycle, self._query)
            with self._view.held():
                check_fit(grid, self._plan)
                self._restart()
            self._path = self._query.path
            self._router.pause(self._query)

    @property
    def done(self) -> bool:
        return self._path is not None

    @property
    def path(self) -> GridPath | None:
        """The result, or None until the search is done."""
        return self._path

    @property
    def expanded(self) -> int:
        """How many nodes have been expanded so far."""
        return self._query.expanded

    @property
    def frontier(self) -> list[Cell]:
        """The cells reached but not yet expanded. A search that jumps reaches few cells."""
        with self._grid._table.lock:
            return self._query.cells(False)

    @property
    def visited(self) -> list[Cell]:
        """The cells expanded so far, and the goal once it is found."""
        with self._grid._table.lock:
            return self._query.cells(True)

    def inspect(self, cell: Numbers) -> Scores | None:
        """For a visualiser. None for a cell of which the search keeps no record."""
        lattice = self._grid._lattice
        with self._grid._table.lock:
            scores = self._query.scores(lattice.node_of("cell", cell))
        if scores is None:
            return None
        g, h, f, parent, closed = scores
        return Scores(g, h, f, None if parent is None else lattice.cell_of(parent), closed)

    def _advance(self, expansions: int) -> None:
        with self._grid._table.lock:
            if self._is_advancing:
                raise ArgumentError("a heuristic cannot advance the search that called it")
            if self.done:
                return
            was_edited, self._version = self._version != self._view.version, self._view.version
            self._is_advancing = True
            try:
                self._router.resume(self._query)
                with self._view.held():
                    if was_edited:
                        self._heed_edit()
                    self._work(expansions << max(self._setbacks - FREE_SETBACKS, 0))
            finally:
                self._is_advancing = False
                self._router.pause(self._query)

    def _heed_edit(self) -> None:
        self._edits += 1
        self._is_stale = True
        if self._edits <= FRESH_STARTS:
            self._restart()

    def _restart(self) -> None:
        # While a gap is being bridged, these are the nodes before it and after it.
        self._head: list[int] = []
        self._tail: list[int] = []
        self._outcome: Status | None = None
        self._query.head_for(self._start, self._goal, self._plan)
        self._is_stale = False

    def _work(self, budget: int) -> None:
        query, had_setback = self._query, False
        limit = query.expanded + min(budget, MOST_EXPANSIONS)
        while self._path is None:
            query.advance(limit - query.expanded)
            if query.path is None:
                break
            if not self._is_stale or (not query.path and query.expanded == self._plan.max_expanded):
                self._path = query.path
            elif query.path:
                self._mend(query.path)
            else:
                self._restart()
            had_setback = True
        self._setbacks += had_setback

    def _mend(self, found: GridPath) -> None:
        """Finishes if the path is legal now, or else looks for a way round its first gap."""
        lattice, query = self._grid._lattice, self._query
        self._outcome = self._outcome or found.status
        nodes = [*self._head, *(lattice.node_of("cell", cell) for cell in found), *self._tail]
        gap = repair.first_break(query, nodes)
        if gap < 0:
            path = repair.mended_path(query, nodes, self._outcome)
            if path.cost <= self._plan.max_cost:
                self._path = path
                return
        for end in range(gap + 1, len(nodes)) if gap >= 0 else ():
            if self._router.reach.gets_to(nodes[gap], nodes[end]):
                self._head, self._tail = nodes[:gap], nodes[end + 1 :]
                plan = make_plan(
                    self._grid._movement,
                    "theta" if self._plan.is_any_angle else "auto",
                    max_expanded=self._plan.max_expanded,
                )
                query.head_for(nodes[gap], lattice.cell_of(nodes[end]), plan)
                return
        self._restart()
