"""`line_of_sight`."""

from collections.abc import Iterable

from pathkit import checks
from pathkit.grid.editor import MOST_TERRAINS, terrain_key
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.routing.router import router_of


@checks.names_unknown_options
def line_of_sight(
    grid: Grid, a: Numbers, b: Numbers, through: str | Iterable[str] = (), ignore: Ignore = ()
) -> bool:
    """Whether the line between two cells' centres is clear. The two cells never block it.

    Walls and thin walls block it, and the grid's corner rule says what it may graze. Ledges do
    not block it.

    Args:
        grid: The grid to look across.
        a: An (x, y) cell.
        b: Another. The answer is the same either way round.
        through: The name of a terrain, or several, whose walls can be seen over, such as water.
        ignore: An obstacle or several to see through.

    Raises:
        OutOfBoundsError: A cell is off the grid.

    >>> line_of_sight(Grid.from_text(".#."), (0, 0), (2, 0))
    False
    """
    router = router_of(grid)
    core, filter = router.core, router.filter_for(ignore)
    ends = core.lattice.node_of("a", a), core.lattice.node_of("b", b)
    is_clear = bytearray(MOST_TERRAINS + 1)
    is_one = isinstance(through, str) or not checks.is_iterable(through)
    for name in [through] if is_one else through:
        if number := core.editor.terrains.get(terrain_key(name)):
            is_clear[number] = True
    with router.lock:
        return router.workspace_for(filter).sight.sees(*ends, memoryview(is_clear))
