"""What every query does before it reads the grid."""

from contextlib import AbstractContextManager
from typing import Any

from pathkit.errors import ArgumentError
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore, keys_of
from pathkit.routing.options import Plan


class View:
    """A grid without the obstacles that a query ignores. Enter `held()` to read it."""

    def __init__(self, grid: Grid, ignore: Ignore) -> None:
        self._editor = grid._editor
        self._table = grid._table
        self._keys = keys_of(ignore, grid._editor)

    @property
    def version(self) -> int:
        """An obstacle that is put under an ignored one changes the view, but not the table."""
        version: int = self._editor.version if self._keys else self._table.version
        return version

    def held(self) -> AbstractContextManager[Any]:
        return self._editor.supposing(self._keys) if self._keys else self._editor.lock


def check_fit(grid: Grid, plan: Plan) -> None:
    if not plan.must_jump:
        return
    costs = grid._table.cost_range
    if costs.least < costs.greatest:
        raise ArgumentError(
            f"algorithm 'jps' needs all open cells to cost the same, but they cost from "
            f"{costs.least:g} to {costs.greatest:g}; use 'auto' or 'astar'"
        )
    if grid.layout.is_staggered:
        raise ArgumentError(
            f"algorithm 'jps' does not suit a {grid.layout.orientation} grid; use 'auto' or 'astar'"
        )
