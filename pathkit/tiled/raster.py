"""Works out which cells figures cover, on any layout, for many figures at once.

It goes row by row, in the units of `Projection.in_rows`. Within a row, the cells that a convex
thing overlaps are a span: those whose centres lie within a cell's half width of it.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pathkit.errors import MapError
from pathkit.grid.geometry import ROUNDING, Geometry
from pathkit.grid.projection import Projection
from pathkit.tiled.figures import ELLIPSE, POLYGON, Figure
from pathkit.tiled.limits import MAX_ROW_CROSSINGS

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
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


class Outlines:
    """Figures as arrays of their points, in pixels."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        kinds, points, transforms = zip(*figures, strict=True)
        counts = np.fromiter(map(len, points), np.intp, len(points)) // 2
        self.owners = np.repeat(np.arange(len(figures)), counts)
        self.kinds = np.array(kinds)[self.owners]
        x, y = np.fromiter(chain.from_iterable(points), np.float64).reshape(-1, 2).T
        matrices = np.fromiter(chain.from_iterable(transforms), np.float64).reshape(-1, 6)
        a, b, c, d, e, f = matrices.T.repeat(counts, axis=1)
        self.xs, self.ys = a * x + c * y + e, b * x + d * y + f
        self._lasts = counts.cumsum() - 1
        self._firsts = self._lasts - counts + 1

    def edges(self) -> tuple[Indices, Indices]:
        """The points that start the sides of polygons and polylines, and those that end them."""
        ends = np.arange(1, len(self.xs) + 1)
        ends[self._lasts] = self._firsts
        is_start = self.kinds != ELLIPSE
        is_start[self._lasts] = self.kinds[self._lasts] == POLYGON
        return np.flatnonzero(is_start), ends[is_start]

    def ellipse_centers(self) -> Indices:
        centers: Indices = self._firsts[self.kinds[self._firsts] == ELLIPSE]
        return centers


class TooManyRowsError(MapError):
    pass


def window_of(geometry: Geometry) -> Window:
    x, y = geometry.origin
    return x, y, x + geometry.width - 1, y + geometry.height - 1


def cover(figures: Sequence[Figure], projection: Projection, window: Window) -> Iterator[Cells]:
    """The cells that each figure overlaps with some area, or whose inside a polyline crosses."""
    if not figures:
        return
    first, top = projection.turned(*window[:2])
    last, bottom = projection.turned(*window[2:])
    try:
        spans = Scan(Outlines(figures), projection, top, bottom).spans()
    except TooManyRowsError:
        if (half := len(figures) // 2) == 0:
            raise
        yield from cover(figures[:half], projection, window)
        for cells in cover(figures[half:], projection, window):
            yield cells._replace(owners=cells.owners + half)
        return
    shift = projection.shift(spans.rows)
    starts, counts = _between(spans.left - shift, spans.right - shift, first, last)
    for which, places in ranges(starts, counts):
        yield Cells(spans.owners[which], *projection.turned(places, spans.rows[which]))


def all_covered(figures: Sequence[Figure], projection: Projection, window: Window) -> Cells:
    nothing = Cells(*np.zeros((3, 0), np.intp))
    return Cells(
        *map(np.concatenate, zip(nothing, *cover(figures, projection, window), strict=True))
    )


def ranges(starts: Indices, counts: Indices) -> Iterator[tuple[Indices, Indices]]:
    """The numbers of many ranges, each with the index of its range, a bounded amount at a time."""
    ends = counts.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    cuts = np.searchsorted(ends, np.arange(CELLS_AT_A_TIME, total, CELLS_AT_A_TIME)).tolist()
    for begin, end in pairwise([0, *cuts, len(counts)]):
        which, numbers = _spread(starts[begin:end], counts[begin:end])
        yield which + begin, numbers


def _spread(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts - counts.cumsum() + counts)[which]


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
    return _spread(starts, counts)


class Scan:
    def __init__(self, outlines: Outlines, projection: Projection, top: int, bottom: int) -> None:
        self._outlines = outlines
        self._us, self._vs = projection.in_rows(outlines.xs, outlines.ys)
        self._profile = projection.profile
        self._limits = top, bottom

    def spans(self) -> Spans:
        """A polygon overlaps a cell if a side crosses it, or else if the centre is inside."""
        starts, ends = self._outlines.edges()
        parts = []
        if len(starts):
            is_closed = self._outlines.kinds[starts] == POLYGON
            parts += [self._sides(starts, ends), self._insides(starts[is_closed], ends[is_closed])]
        if len(centers := self._outlines.ellipse_centers()):
            parts += [self._ellipses(centers, *band) for band in pairwise(self._profile)]
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return Spans(*(column[order] for column in columns))

    def _sides(self, starts: Indices, ends: Indices) -> Spans:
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
        owners = self._outlines.owners[starts]
        return Spans(owners, rows, (us - reach).min(axis=0), (us + reach).max(axis=0))

    def _insides(self, starts: Indices, ends: Indices) -> Spans:
        v0, v1 = self._vs[starts], self._vs[ends]
        low, high = np.ceil(np.minimum(v0, v1)), np.ceil(np.maximum(v0, v1))
        which, rows = _rows(*_clipped(low, high, *self._limits))
        starts, ends = starts[which], ends[which]
        along = (rows - v0[which]) / (v1 - v0)[which]
        us = self._us[starts] + along * (self._us[ends] - self._us[starts])
        owners = self._outlines.owners[starts]
        # Complex numbers sort by their real parts first, and do so faster than `lexsort`.
        line = owners * (self._limits[1] - self._limits[0] + 1) + rows
        order = np.argsort(line + 1j * us, kind="stable")
        enters, leaves = order[::2], order[1::2]
        return Spans(owners[enters], rows[enters], us[enters], us[leaves])

    def _ellipses(self, centers: Indices, upper: Any, lower: Any) -> Spans:
        """For the band of each row between two bends of the cell's outline."""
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
        return Spans(self._outlines.owners[centers][which], rows, *reaches)
