"""Finds the cells that figures cover, as lists of cells or painted into an array.

This is the NumPy interface to the compiled `scanline`. It works in batches, to bound memory.
"""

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
"""An inclusive rectangle of cells: (left, top, right, bottom)."""
type Cells = tuple[Indices, Indices, Indices]
"""Parallel arrays of figure index, x and y, ordered by figure. A cell may be repeated."""

CELLS_AT_A_TIME = 2**20
RUNS_AT_A_TIME = 2**14


def window_of(geometry: Geometry) -> Window:
    """The window that holds all the cells of a grid."""
    x, y = geometry.origin
    return x, y, x + geometry.width - 1, y + geometry.height - 1


def cover(outlines: Outlines, projection: Projection, window: Window) -> Iterator[Cells]:
    """Yields batches of the cells in `window` that each figure covers.

    A polygon or ellipse covers the cells that it overlaps with some area. A polyline covers those
    whose interior it crosses.
    """
    first, top = projection.turned(*window[:2])
    for runs in _runs(outlines, projection, window):
        owners, rows, starts, counts = runs.astype(np.intp).T
        for which, columns in batched_ranges(starts + first, counts):
            yield owners[which], *projection.turned(columns, rows[which] + top)


def paint(target: NDArray[Any], outlines: Outlines, ids: Indices, cells: Geometry) -> None:
    """Writes each figure's id to its cells, in order. `target` has the shape of the grid."""
    step, row_step = cells.projection.turned(1, cells.width)
    for runs in _runs(outlines, cells.projection, window_of(cells)):
        fill_runs(target.reshape(-1).data, runs.ravel().data, ids.data, row_step, step)


def batched_ranges(starts: Indices, counts: Indices) -> Iterator[tuple[Indices, Indices]]:
    """Yields `expand_ranges(starts, counts)` in batches of about `CELLS_AT_A_TIME` numbers."""
    ends = counts.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    cuts = np.searchsorted(ends, np.arange(CELLS_AT_A_TIME, total, CELLS_AT_A_TIME)).tolist()
    for begin, end in pairwise([0, *cuts, len(counts)]):
        which, numbers = expand_ranges(starts[begin:end], counts[begin:end])
        yield which + begin, numbers


def _runs(outlines: Outlines, projection: Projection, window: Window) -> Iterator[NDArray[np.intc]]:
    """Yields batches of runs from `Scanner.scan`, relative to the window's top left."""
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
