"""`smooth`."""

import math
from collections.abc import Iterable
from itertools import pairwise

from pathkit import checks
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.geometry import Numbers, Point
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.string_pulling import StringPuller
from pathkit.routing.router import router_of


@checks.names_unknown_options
def smooth(
    grid: Grid, path: Iterable[Numbers], radius: float = 0, *, ignore: Ignore = ()
) -> list[Point]:
    """A few pixel positions that a disc of `radius` pixels can follow in place of a path.

    This is string pulling: the disc touches no wall, and the way costs no more than the path.

    Args:
        grid: The grid that the path was found on.
        path: A path, or any sequence of (x, y) cells in order.
        radius: The disc's radius, in pixels.
        ignore: An obstacle or several to pass through, as the path did.

    Returns:
        Centres of the path's cells, or for a big unit the middle of its body. Both ends of each
        of `path.jumps` are kept. An empty path gives an empty list.

    Raises:
        ArgumentError: The disc does not fit along the path.
        OutOfBoundsError: A cell is off the grid.

    >>> grid = Grid(9, 4, tile_size=10)
    >>> smooth(grid, find_path(grid, (0, 0), (8, 3)), radius=5)
    [(5.0, 5.0), (85.0, 35.0)]
    """
    router = router_of(grid)
    if not isinstance(path, GridPath):
        checks.points("path", path, ordered=True)
    nodes = [router.core.lattice.node_of("a cell of the path", cell) for cell in path]
    radius, filter = checks.not_negative("radius", radius), router.filter_for(ignore)
    with router.lock:
        workspace = router.workspace_for(filter)
        core = workspace.core
        workspace.walls = workspace.walls or WallSegments(core.ground, core.geometry)
        side = math.isqrt(len(core.unit.offsets))
        puller = StringPuller(workspace.sight, workspace.walls, side, radius)
        if not nodes:
            return []
        leaps = (path if isinstance(path, GridPath) else workspace.path_along(nodes))._leaps
        legs = pairwise([0, *(step + 1 for step in leaps), len(nodes)])
        return [point for first, end in legs for point in puller.points_along(nodes[first:end])]
