"""`smooth`."""

import math
from collections.abc import Iterable
from itertools import pairwise

from pathkit import checks
from pathkit.geometry.wall_segments import WallSegments
from pathkit.grid.geometry import Numbers, Point
from pathkit.grid.grid import Grid
from pathkit.grid.handles import Ignore
from pathkit.routing.engine.view import View
from pathkit.routing.engine.workspace import router_of
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.paths.string_pulling import StringPuller


def smooth(
    grid: Grid, path: Iterable[Numbers], radius: float = 0, *, ignore: Ignore = ()
) -> list[Point]:
    """A few pixel positions that a disc of `radius` pixels can follow in place of a path.

    They are centres of the path's cells, or for a big unit the middle of its body. Both ends
    of each of `path.jumps` are kept.

    >>> grid = Grid(9, 4, tile_size=10)
    >>> smooth(grid, find_path(grid, (0, 0), (8, 3)), radius=5)
    [(5.0, 5.0), (85.0, 35.0)]
    """
    router = router_of(grid)
    if not isinstance(path, GridPath):
        checks.points("path", path, ordered=True)
    nodes = [grid._lattice.node_of("a cell of the path", cell) for cell in path]
    router.walls = router.walls or WallSegments(grid._ground, grid._geometry)
    side = math.isqrt(grid._table.source.cell_count)
    smoother = StringPuller(router.sight, router.walls, side, checks.not_negative("radius", radius))
    if not nodes:
        return []
    with View(grid, ignore).held():
        leaps = (path if isinstance(path, GridPath) else router.path_along(nodes))._leaps
        legs = pairwise([0, *(step + 1 for step in leaps), len(nodes)])
        return [point for first, end in legs for point in smoother.points_along(nodes[first:end])]
