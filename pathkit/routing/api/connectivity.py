"""Questions of what leads where. Connected components answer them without a search."""

from pathkit import checks
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.grid.query_filter import QueryFilter
from pathkit.grid.where import Where, nodes_in
from pathkit.routing.router import router_of


@checks.names_unknown_options
def connected(grid: Grid, a: Numbers, b: Numbers, *, ignore: Ignore = ()) -> bool:
    """Whether a path leads from `a` to `b`. With ledges or one-way links, none may lead back.

    Args:
        grid: The grid to look at.
        a: An (x, y) cell.
        b: Another. If either is a wall, the answer is False.
        ignore: An obstacle or several to pass through.

    Raises:
        OutOfBoundsError: A cell is off the grid.

    >>> connected(Grid.from_text(".#."), (0, 0), (2, 0))
    False
    """
    router = router_of(grid)
    lattice, filter = router.core.lattice, router.filter_for(ignore)
    ends = lattice.node_of("a", a), lattice.node_of("b", b)
    with router.lock:
        return router.workspace_for(filter).reachability.is_reachable(*ends)


@checks.names_unknown_options
def would_block(
    grid: Grid, where: Where, starts: Where, goals: Where, *, ignore: Ignore = ()
) -> bool:
    """Whether an obstacle on `where` would leave some start, which has a way now, with no goal.

    Args:
        grid: The grid to look at. It is not changed.
        where: The cells of the obstacle: a cell, a sequence of cells, or a bool mask.
        starts: The cells that must keep a way to a goal, in any of those forms.
        goals: The cells of which any one will do.
        ignore: An obstacle or several to pass through, such as the creeps themselves.

    Raises:
        OutOfBoundsError: A cell is off the grid.

    >>> would_block(Grid.from_text("...\\n.#."), (1, 0), starts=(0, 1), goals=(2, 1))
    True
    """
    router = router_of(grid)
    lattice, now = router.core.lattice, router.filter_for(ignore)
    then = QueryFilter(now.ignored, nodes_in(where, lattice))
    ends = nodes_in(starts, lattice), nodes_in(goals, lattice)
    with router.lock:
        before = router.workspace_for(now).reachability.can_reach_any(*ends)
        return router.workspace_for(then).reachability.can_reach_any(*ends) != before
