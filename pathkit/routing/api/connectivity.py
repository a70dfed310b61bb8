"""Questions with a yes or no for an answer. None of them takes a search."""

import math
from collections.abc import Iterable

from pathkit import checks
from pathkit.grid.editor import MOST_TERRAINS, terrain_key
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore, cover_of, keys_of
from pathkit.grid.where import Where, nodes_in
from pathkit.routing.engine.view import View
from pathkit.routing.engine.workspace import router_of


def connected(grid: Grid, a: Numbers, b: Numbers, *, ignore: Ignore = ()) -> bool:
    """Whether a path leads from `a` to `b`. With ledges or one-way links, none may lead back."""
    reach, ends = router_of(grid).reach, grid._ends(a, b)
    with View(grid, ignore).held():
        return reach.gets_to(*ends)


def would_block(
    grid: Grid, where: Where, starts: Where, goals: Where, *, ignore: Ignore = ()
) -> bool:
    """Whether an obstacle on `where` would leave some start, which has a way now, with no goal.

    >>> would_block(Grid.from_text("...\\n.#."), (1, 0), starts=(0, 1), goals=(2, 1))
    True
    """
    reach, editor = router_of(grid).reach, grid._editor
    tower = cover_of(where, math.inf, editor)
    start_nodes, goal_nodes = nodes_in(starts, grid._lattice), nodes_in(goals, grid._lattice)
    with editor.supposing(keys_of(ignore, editor)):
        before = reach.have_way(start_nodes, goal_nodes)
        with editor.supposing((), tower):
            return reach.have_way(start_nodes, goal_nodes) != before


def line_of_sight(
    grid: Grid, a: Numbers, b: Numbers, through: str | Iterable[str] = (), ignore: Ignore = ()
) -> bool:
    """Whether the line between two cells' centres is clear. The two cells never block it.

    WallSegments and thin walls block, and the corner rule says what a line may graze. WallSegments of the
    terrains in `through`, such as water, do not block; nor do ledges.
    """
    sight, ends = router_of(grid).sight, grid._ends(a, b)
    is_clear = bytearray(MOST_TERRAINS + 1)
    for name in (
        [through] if isinstance(through, str) or not checks.is_iterable(through) else through
    ):
        if number := grid._editor.terrains.get(terrain_key(name)):
            is_clear[number] = True
    with View(grid, ignore).held():
        return sight.sees(*ends, memoryview(is_clear))
