"""`Search`: a route worked out over many frames, on a grid that may change meanwhile."""

from typing import NamedTuple, Unpack

from pathkit.grid.geometry import Cell, Numbers, checked_cell
from pathkit.grid.grid import Grid
from pathkit.routing.options import Options
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.router import router_of
from pathkit.routing.sliced_route import SlicedRoute
from pathkit.search.slicing import SlicedSearch


class Scores(NamedTuple):
    """What a search knows of a cell. f = w*g + (1-w)*h."""

    g: float
    h: float
    f: float
    parent: Cell | None
    closed: bool


class Search(SlicedSearch):
    """`find_path`, a slice at a time: call `step` or `run` until `done`, then read `path`.

    It gives the same path as `find_path`. If the grid is edited meanwhile, the path is legal on
    the grid as it is when the search ends. If an exception escapes from `step` or `run`, the next
    call starts the search again.

    Args:
        grid: The grid to search.
        start: An (x, y) cell.
        goal: Another.
        options: Those of `find_path`.

    Raises:
        OutOfBoundsError: The start or the goal is off the grid.
        ArgumentError: An option has a value that cannot be used.
        ArgumentTypeError: An argument has the wrong type, or an option does not exist.

    >>> search = Search(Grid(9, 9), (0, 0), (8, 3), algorithm="astar")
    >>> search.step(2), search.path
    (False, None)
    >>> search.run(), len(search.path)
    (True, 9)
    """

    def __init__(
        self, grid: Grid, start: Numbers, goal: Numbers, **options: Unpack[Options]
    ) -> None:
        router = router_of(grid)
        config, filter = router.parse(options)
        self._lock, self._lattice = router.lock, router.core.lattice
        ends = self._lattice.node_of("start", start), checked_cell("goal", goal)
        with self._lock:
            self._route = SlicedRoute(router.workspace_for(filter), *ends, config)

    @property
    def done(self) -> bool:
        """Whether the search has ended, with a route or without."""
        return self._route.path is not None

    @property
    def path(self) -> GridPath | None:
        """The result, or None until the search is done. With no route it is an empty path."""
        return self._route.path

    @property
    def expanded(self) -> int:
        """How many nodes have been expanded so far."""
        return self._route.expanded

    @property
    def frontier(self) -> list[Cell]:
        """The cells reached but not yet expanded. A search that jumps reaches few cells."""
        with self._lock:
            return list(map(self._lattice.cell_of, self._route.nodes(False)))

    @property
    def visited(self) -> list[Cell]:
        """The cells expanded so far, and the goal once it is found."""
        with self._lock:
            return list(map(self._lattice.cell_of, self._route.nodes(True)))

    def inspect(self, cell: Numbers) -> Scores | None:
        """What the search knows of an (x, y) cell, for a visualiser.

        Returns:
            Its g, h and f as costs, its parent cell, and whether it is closed. None for a cell
            that the search has not reached, or has jumped over.

        Raises:
            OutOfBoundsError: The cell is off the grid.
        """
        with self._lock:
            scores = self._route.scores(self._lattice.node_of("cell", cell))
        if scores is None:
            return None
        g, h, f, parent, closed = scores
        return Scores(g, h, f, None if parent is None else self._lattice.cell_of(parent), closed)

    def _advance(self, expansions: int) -> None:
        with self._lock:
            self._route.advance(expansions)
