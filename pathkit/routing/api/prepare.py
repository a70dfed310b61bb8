"""`prepare`: builds the landmarks, and fills the cache of jumps."""

import math

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.grid import Grid
from pathkit.routing.landmarks.heuristic import MOST_LANDMARKS
from pathkit.routing.landmarks.selection import COLUMNS_AT_ONCE, LandmarkBuilder
from pathkit.routing.router import router_of

# How many landmarks a grid of up to so many cells gets.
LANDMARKS_BY_SIZE = ((2**19, 32), (2**22, 16), (2**24, 8), (math.inf, 4))


@checks.names_unknown_options
def prepare(grid: Grid, *, landmarks: int | None = None) -> None:
    """Speeds up routes on this grid, for 4 bytes a cell and a flood per landmark.

    Paths stay optimal under any edits. Obstacles, such as doors, are left out of the
    precomputation, so they can come and go. Call it again if most of the walls change.

    Args:
        grid: The grid to prepare. Each `for_unit` grid is prepared by itself.
        landmarks: A multiple of 4 up to 32. The default falls from 32 as the grid grows past
            half a million cells. 0 undoes the preparation.

    Raises:
        ArgumentError: `landmarks` is not such a number.
    """
    router = router_of(grid)
    count = next(count for cells, count in LANDMARKS_BY_SIZE if router.core.lattice.size <= cells)
    if landmarks is not None:
        count = checks.whole("landmarks", landmarks, 0)
        if count % COLUMNS_AT_ONCE or count > MOST_LANDMARKS:
            raise ArgumentError(
                f"landmarks must be a multiple of {COLUMNS_AT_ONCE} up to {MOST_LANDMARKS}, "
                f"not {checks.show(landmarks)}"
            )
    with router.lock:
        index = None
        if count and (bare := router.core.twin(has_obstacles=False)).table.cost_range.greatest > 0:
            index = LandmarkBuilder(bare).build(count)
            index.repair_fully()
        router.set_index(index)
        router.workspace.precompute_jumps(count > 0)
