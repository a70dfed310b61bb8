"""Works out which cells figures cover, on any layout, for many figures at once.

It goes row by row, in the units of `Projection.in_rows`. Within a row, the cells that a convex
thing overlaps are a span: those whose centres lie within a cell's half width of it.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pathkit.errors import MapError
from pathkit.grid.geometry import ROUNDING, Geometry
from pathkit.grid.projection import Projection
from pathkit.tiled.figures import ELLIPSE, POLYGON
from pathkit.tiled.limits import MAX_ROW_CROSSINGS
from pathkit.tiled.outlines import Floats, Indices, Outlines, spread

Window: TypeAlias = tuple[int, int, int, int]
"""The first x and y of a rectangle of cells, and then the last."""

CELLS_AT_A_TIME = 2**20
LEVEL = 1e-100  # Stands in for a rise of 0, so that dividing by it keeps the sign.


class Cells(NamedTuple):
    """In the order of the figures that own them. A cell may come more than once."""

    owners: Indices
    xs: Indices
    ys: Indices


class Spans(NamedTuple):
    """Each holds the cells of a row whose centres lie strictly between `left` and `right`."""

    owners: Indices
    rows: Indices
    left: Floats
    right: Floats


class TooManyRowsError(MapError):
    pass


def window_of(geometry: Geometry) -> Window:
    x, y = geometry.origin
    return x, y, x + geometry.width - 1, y + geometry.height - 1


def cover(outlines: Outlines, projection: Projection, window: Window) -> Iterator[Cells]:
    """The cells that each figure overlaps with some area, or whose inside a polyline crosses."""
    if not (count := len(outlines.kinds)):
        return
    first, top = projection.turned(*window[:2])
    last, bottom = projection.turned(*window[2:])
    try:
        spans = Scan(outlines, projection, top, bottom).spans()
    except TooManyRowsError:
        if count == 1:
            raise
        for half in np.array_split(np.arange(count), 2):
            for cells in cover(outlines.chosen(half), projection, window):
                yield cells._replace(owners=half[cells.owners])
        return
    shift = projection.shift(spans.rows)
    starts, counts = _between(spans.left - shift, spans.right - shift, first, last)
    for which, places in ranges(starts, counts):
        yield Cells(spans.owners[which], *projection.turned(places, spans.rows[which]))


def ranges(starts: Indices, counts: Indices) -> Iterator[tuple[Indices, Indices]]:
    """The numbers of many ranges, each with the index of its range, a bounded amount at a time."""
    ends = counts.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    cuts = np.searchsorted(ends, np.arange(CELLS_AT_A_TIME, total, CELLS_AT_A_TIME)).tolist()
    for begin, end in pairwise([0, *cuts, len(counts)]):
        which, numbers = spread(starts[begin:end], counts[begin:end])
        yield which + begin, numbers


def _between(low: Floats, high: Floats, first: int, last: int) -> tuple[Indices, Indices]:
    """The first and the count of the whole numbers strictly between, from `first` to `last`."""
    return _clipped(np.floor(low + ROUNDING) + 1, np.ceil(high - ROUNDING), first, last)


def _clipped(starts: Floats, stops: Floats, first: int, last: int) -> tuple[Indices, Indices]:
    starts = np.minimum(np.maximum(starts, first), last + 1)
    counts = np.maximum(np.minimum(stops, last + 1) - starts, 0)
    return starts.astype(np.intp), counts.astype(np.intp)


def _rows(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    if counts.sum() > MAX_ROW_CROSSINGS:
        raise TooManyRowsError(
            f"a shape's sides cross rows of cells over the limit of {MAX_ROW_CROSSINGS:,} times"
        )
    return spread(starts, counts)


class Scan:
    def __init__(self, outlines: Outlines, projection: Projection, top: int, bottom: int) -> None:
        self._outlines = outlines
        self._us, self._vs = projection.in_rows(outlines.xs, outlines.ys)
        self._profile = projection.profile
        self._limits = top, bottom

    def spans(self) -> Spans:
        """A polygon overlaps a cell if a side crosses it, or else if the centre is inside."""
        kinds, sides = self._outlines.kinds, self._outlines.sides()
        parts = []
        if len(sides[0]):
            is_closed = kinds[sides[0]] == POLYGON
            parts += [self._sides(*sides), self._insides(*(each[is_closed] for each in sides))]
        if len(ellipses := np.flatnonzero(kinds == ELLIPSE)):
            parts += [self._ellipses(ellipses, *band) for band in pairwise(self._profile)]
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return Spans(*(column[order] for column in columns))

    def _sides(self, owners: Indices, starts: Indices, ends: Indices) -> Spans:
        heights, half_widths = zip(*self._profile, strict=True)
        v0, v1 = self._vs[starts], self._vs[ends]
        low, high = np.minimum(v0, v1) - heights[-1], np.maximum(v0, v1) - heights[0]
        which, rows = _rows(*_between(low, high, *self._limits))
        starts, ends = starts[which], ends[which]
        u, v = self._us[starts], self._vs[starts] - rows
        run, rise = self._us[ends] - u, (v1 - v0)[which]
        # The side reaches furthest at an end, or at a height where the cell's outline bends.
        along = ((np.array(heights)[:, None] - v) / np.where(rise, rise, LEVEL)).clip(0, 1)
        us = u + along * run
        reach: Any = half_widths[0]
        if len(heights) > 2:
            reach = np.interp(v + along * rise, heights, half_widths)
        owners = owners[which]
        return Spans(owners, rows, (us - reach).min(axis=0), (us + reach).max(axis=0))

    def _insides(self, owners: Indices, starts: Indices, ends: Indices) -> Spans:
        v0, v1 = self._vs[starts], self._vs[ends]
        low, high = np.ceil(np.minimum(v0, v1)), np.ceil(np.maximum(v0, v1))
        which, rows = _rows(*_clipped(low, high, *self._limits))
        starts, ends = starts[which], ends[which]
        along = (rows - v0[which]) / (v1 - v0)[which]
        us = self._us[starts] + along * (self._us[ends] - self._us[starts])
        owners = owners[which]
        # Complex numbers sort by their real parts first, and do so faster than `lexsort`.
        line = owners * (self._limits[1] - self._limits[0] + 1) + rows
        order = np.argsort(line + 1j * us, kind="stable")
        enters, leaves = order[::2], order[1::2]
        return Spans(owners[enters], rows[enters], us[enters], us[leaves])

    def _ellipses(self, owners: Indices, upper: Any, lower: Any) -> Spans:
        """For the band of each row between two bends of the cell's outline."""
        centers = self._outlines.firsts[owners]
        u, v = self._us[centers], self._vs[centers]
        (au, bu), (av, bv) = (
            (axis[centers + 1] - axis[centers], axis[centers + 2] - axis[centers])
            for axis in (self._us, self._vs)
        )
        # At t half heights from the centre, it spans lean * t ± girth * sqrt(1 - t²).
        tall = np.maximum(np.hypot(av, bv), LEVEL)
        lean, girth = (au * av + bu * bv) / tall, np.abs(au * bv - av * bu) / tall
        which, rows = _rows(*_between(v - tall - lower[0], v + tall - upper[0], *self._limits))
        u, v, tall, lean, girth = u[which], v[which] - rows, tall[which], lean[which], girth[which]
        flare = (lower[1] - upper[1]) / (lower[0] - upper[0])
        least, most = (((bend[0] - v) / tall).clip(-1, 1) for bend in (upper, lower))
        half_width = upper[1] + flare * (v - upper[0])
        reaches = []
        for side in (-1, 1):
            slope = side * lean + flare * tall
            t = (slope / np.maximum(np.hypot(slope, girth), LEVEL)).clip(least, most)
            reaches.append(u + side * (half_width + slope * t + girth * np.sqrt(1 - t * t)))
        return Spans(owners[which], rows, *reaches)
