"""The cells that figures cover: as lists of cells, or painted into an array."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.grid.geometry import Geometry
from pathkit.grid.projection import Projection
from pathkit.tiled.model.outlines import Indices, Outlines, expand_ranges
from pathkit.tiled.raster.scanline import Scanner, fill_runs

type Window = tuple[int, int, int, int]
"""The first x and y of a rectangle of cells, and then the last."""
type Cells = tuple[Indices, Indices, Indices]

CELLS_AT_A_TIME = 2**20
RUNS_AT_A_TIME = 2**14


def window_of(geometry: Geometry) -> Window:
    x, y = geometry.origin
    return x, y, x + geometry.width - 1, y + geometry.height - 1


def cover(outlines: Outlines, projection: Projection, window: Window) -> Iterator[Cells]:
    """The cells that each figure overlaps with some area, or whose inside a polyline crosses."""
    first, top = projection.turned(*window[:2])
    for runs in _runs(outlines, projection, window):
        owners, rows, starts, counts = runs.astype(np.intp).T
        for which, columns in batched_ranges(starts + first, counts):
            yield owners[which], *projection.turned(columns, rows[which] + top)


def paint(target: NDArray[Any], outlines: Outlines, ids: Indices, cells: Geometry) -> None:
    """Gives the cells of each figure its ink, in order. `target` has the shape of the grid."""
    step, row_step = cells.projection.turned(1, cells.width)
    for runs in _runs(outlines, cells.projection, window_of(cells)):
        fill_runs(target.reshape(-1).data, runs.ravel().data, ids.data, row_step, step)


def batched_ranges(starts: Indices, counts: Indices) -> Iterator[tuple[Indices, Indices]]:
    """The numbers of many ranges, each with the index of its range, a bounded amount at a time."""
    ends = counts.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    cuts = np.searchsorted(ends, np.arange(CELLS_AT_A_TIME, total, CELLS_AT_A_TIME)).tolist()
    for begin, end in pairwise([0, *cuts, len(counts)]):
        which, numbers = expand_ranges(starts[begin:end], counts[begin:end])
        yield which + begin, numbers


def _runs(outlines: Outlines, projection: Projection, window: Window) -> Iterator[NDArray[np.intc]]:
    first, top = projection.turned(*window[:2])
    last, bottom = projection.turned(*window[2:])
    us, vs = projection.in_rows(outlines.xs, outlines.ys)
    shifts = projection.shift(top), projection.shift(top + 1)
    size = last - first + 1, bottom - top + 1
    scanner = Scanner(
        outlines, (us - first).data, (vs - top).data, projection.profile, shifts, size
    )
    while (runs := scanner.scan(RUNS_AT_A_TIME)) is not None:
        yield runs
