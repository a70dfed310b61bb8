"""Conservative scanline rasterization: turns figures into runs of cells, on any layout.

Coordinates are (u, v), from `Projection.in_rows`: a cell's centre is at u = column + its row's
shift, and v = row. So one algorithm serves squares, diamonds and hexagons.

Within a row, the cells that a convex shape overlaps form one run: those whose centres lie in the
Minkowski sum of the shape and a cell. Boxes, ellipses and line segments are scanned that way. A
polygon covers the cells that its sides overlap, plus those whose centres are inside it.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import ceil, fabs, floor, sqrt

from pathkit.buffers import Floats, Ints, grown, zeros
from pathkit.errors import MapError
from pathkit.grid import geometry
from pathkit.tiled.limits import MAX_ROW_CROSSINGS
from pathkit.tiled.model import figures

ROUNDING = cython.declare(cython.double, geometry.ROUNDING)
POLYGON = cython.declare(cython.int, figures.POLYGON)
ELLIPSE = cython.declare(cython.int, figures.ELLIPSE)
# Replaces a divisor of 0, so that the quotient is huge and has the sign of the dividend.
TINY = cython.declare(cython.const[cython.double], 1e-100)
HUGE = cython.declare(cython.const[cython.double], 1e300)
MOST_CROSSINGS = cython.declare(cython.Py_ssize_t, MAX_ROW_CROSSINGS)
RUN_FIELDS = cython.declare(cython.const[cython.int], 4)


class Scanner:
    """Rasterizes figures in order, a batch at a time, clipped to a window of cells.

    Args:
        outlines: Gives each figure's kind and number of points.
        us: The u of each point, measured from the window's top left cell.
        vs: The v of each point, likewise.
        profile: A cell's outline, as (height, half width) at each vertex from the top down.
        shifts: The shift along u of the window's first row, and of its second.
        size: The window's numbers of columns and of rows.
    """

    def __init__(
        self, outlines: Any, us: Floats, vs: Floats, profile: Any, shifts: Any, size: Any
    ) -> None:
        self.kinds, self.counts = outlines.kinds.data, outlines.counts.data
        self.us, self.vs = us, vs
        heights, half_widths = zip(*profile, strict=True)
        self.heights, self.half_widths = np.array(heights).data, np.array(half_widths).data
        self.even_shift, self.odd_shift = shifts
        self.width, self.height = size
        self.figure = self.point = self.length = 0
        self.runs: Ints = zeros(64 * RUN_FIELDS, np.intc)
        # Where the current polygon's sides cross each row, and each row's first and last crossing.
        self.toggles: Ints = zeros((self.width + 1) * self.height, np.uint8)
        self.lefts: Ints = np.full(self.height, self.width + 1, np.intc).data
        self.rights: Ints = zeros(self.height, np.intc)

    def scan(self, most: cython.Py_ssize_t) -> Any:
        """Scans whole figures until there are at least `most` runs, or no figures are left.

        Returns an array with a row for each run: its figure, row, first column and length. Returns
        None if all the figures have been scanned already.
        """
        if self.figure == len(self.kinds):
            return None
        self.length = 0
        while self.figure < len(self.kinds) and self.length < most * RUN_FIELDS:
            if self.kinds[self.figure] == ELLIPSE:
                self._scan_ellipse()
            elif self._is_a_box():
                self._scan_box()
            else:
                self._scan_outline(self.kinds[self.figure] == POLYGON)
            self.point += self.counts[self.figure]
            self.figure += 1
        return np.array(self.runs[: self.length]).reshape(-1, RUN_FIELDS)

    def _is_a_box(self) -> cython.bint:
        """Whether the figure and the cells are axis-aligned rectangles: the common, fast case."""
        a: cython.Py_ssize_t = self.point
        return (
            self.kinds[self.figure] == POLYGON
            and self.counts[self.figure] == 4
            and len(self.heights) == 2
            and self.vs[a] == self.vs[a + 1]
            and self.us[a + 1] == self.us[a + 2]
            and self.vs[a + 2] == self.vs[a + 3]
            and self.us[a + 3] == self.us[a]
        )

    def _scan_box(self) -> None:
        a: cython.Py_ssize_t = self.point
        left: float = min(self.us[a], self.us[a + 2]) - self.half_widths[0]
        right: float = max(self.us[a], self.us[a + 2]) + self.half_widths[0]
        top: float = min(self.vs[a], self.vs[a + 2]) - self.heights[1]
        bottom: float = max(self.vs[a], self.vs[a + 2]) - self.heights[0]
        for row in range(self._row_after(top), self._row_until(bottom)):
            self._add_between(row, left, right)

    def _scan_outline(self, is_closed: cython.bint) -> None:
        """Scans the sides of a polyline, or the sides and the interior of a polygon."""
        point: cython.Py_ssize_t
        last: cython.Py_ssize_t = self.point + self.counts[self.figure] - 1
        top: float = self.vs[last]
        bottom: float = self.vs[last]
        self._check_crossings(last)
        for point in range(self.point, last):
            self._scan_side(point, point + 1, is_closed)
            top, bottom = min(top, self.vs[point]), max(bottom, self.vs[point])
        if is_closed:
            self._scan_side(last, self.point, True)
            self._scan_inside(self._row(ceil(top)), self._row(ceil(bottom)))

    def _scan_side(
        self, a: cython.Py_ssize_t, b: cython.Py_ssize_t, is_closed: cython.bint
    ) -> None:
        """Adds the cells that the segment from point `a` to point `b` overlaps.

        For a polygon, it also records where the segment crosses the centre line of each row.
        """
        u: float = self.us[a]
        v: float = self.vs[a]
        run: float = self.us[b] - u
        rise: float = self.vs[b] - v
        top: float = min(v, self.vs[b])
        bottom: float = max(v, self.vs[b])
        first: cython.int = self._row_after(top - self.heights[len(self.heights) - 1])
        stop: cython.int = self._row_until(bottom - self.heights[0])
        for row in range(first, stop):
            left: float = HUGE
            right: float = -HUGE
            # The run's ends come from an end of the side, or from the height of a cell's vertex.
            for vertex in range(len(self.heights)):
                along: float = (self.heights[vertex] + row - v) / (rise if rise else TINY)
                along = min(max(along, 0.0), 1.0)
                half_width: float = self._half_width(v - row + along * rise)
                left = min(left, u + along * run - half_width)
                right = max(right, u + along * run + half_width)
            self._add_between(row, left, right)
        if is_closed:
            for row in range(self._row(ceil(top)), self._row(ceil(bottom))):
                self._toggle(row, u + (row - v) / rise * run)

    def _half_width(self, height: float) -> float:
        """Half a cell's width at some height from its centre, interpolated from the profile."""
        vertex: cython.int = 1
        while vertex < len(self.heights) - 1 and height > self.heights[vertex]:
            vertex += 1
        upper: float = self.half_widths[vertex - 1]
        if upper == self.half_widths[vertex]:
            return upper
        top: float = self.heights[vertex - 1]
        share: float = (height - top) / (self.heights[vertex] - top)
        return upper + min(max(share, 0.0), 1.0) * (self.half_widths[vertex] - upper)

    def _toggle(self, row: cython.int, u: float) -> None:
        """Records a crossing at `u`: from there on, the row's centres swap inside and outside."""
        column: cython.int = self._column(ceil(u - self._shift(row)))
        self.toggles[cython.cast(cython.Py_ssize_t, row) * (self.width + 1) + column] ^= 1
        self.lefts[row] = min(self.lefts[row], column)
        self.rights[row] = max(self.rights[row], column)

    def _scan_inside(self, first: cython.int, stop: cython.int) -> None:
        """Adds the interior by the even-odd rule, and clears the toggles for the next polygon."""
        for row in range(first, stop):
            start: cython.int = -1
            offset: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, row) * (self.width + 1)
            for column in range(self.lefts[row], self.rights[row] + 1):
                if self.toggles[offset + column]:
                    self.toggles[offset + column] = 0
                    if start >= 0:
                        self._add(row, start, column)
                    start = column if start < 0 else -1
            self.lefts[row], self.rights[row] = self.width + 1, 0

    def _scan_ellipse(self) -> None:
        """Adds a run for each row and each band of a cell, between two heights of its profile.

        Within a band, the cell's half width is linear in height, so the run's ends have a closed
        form.
        """
        u: float = self.us[self.point]
        v: float = self.vs[self.point]
        au: float = self.us[self.point + 1] - u
        av: float = self.vs[self.point + 1] - v
        bu: float = self.us[self.point + 2] - u
        bv: float = self.vs[self.point + 2] - v
        # At v + t * half_height, the ellipse spans u + shear * t ± half_chord * sqrt(1 - t²).
        half_height: float = max(sqrt(av * av + bv * bv), TINY)
        shear: float = (au * av + bu * bv) / half_height
        half_chord: float = fabs(au * bv - av * bu) / half_height
        for vertex in range(1, len(self.heights)):
            upper: float = self.heights[vertex - 1]
            lower: float = self.heights[vertex]
            widening: float = self.half_widths[vertex] - self.half_widths[vertex - 1]
            taper: float = widening / (lower - upper)
            first: cython.int = self._row_after(v - half_height - lower)
            for row in range(first, self._row_until(v + half_height - upper)):
                least: float = min(max((upper + row - v) / half_height, -1.0), 1.0)
                most: float = min(max((lower + row - v) / half_height, -1.0), 1.0)
                half_width: float = self.half_widths[vertex - 1] + taper * (v - row - upper)
                self._add_between(
                    row,
                    u
                    - half_width
                    - _max_extent(taper * half_height - shear, half_chord, least, most),
                    u
                    + half_width
                    + _max_extent(taper * half_height + shear, half_chord, least, most),
                )

    def _add_between(self, row: cython.int, left: float, right: float) -> None:
        """Adds the cells of a row whose centres lie strictly between `left` and `right`."""
        shift: float = self._shift(row)
        start: cython.int = self._column(floor(left - shift + ROUNDING) + 1)
        self._add(row, start, self._column(ceil(right - shift - ROUNDING)))

    def _add(self, row: cython.int, start: cython.int, stop: cython.int) -> None:
        """Appends the run of the columns from `start` up to `stop`, unless it is empty."""
        if start < stop:
            if self.length == len(self.runs):
                self.runs = grown(self.runs, 0)
            self.runs[self.length] = self.figure
            self.runs[self.length + 1] = row
            self.runs[self.length + 2] = start
            self.runs[self.length + 3] = stop - start
            self.length += RUN_FIELDS

    def _check_crossings(self, last: cython.Py_ssize_t) -> None:
        """Rejects a zigzag outline whose runs would fill the memory, before any is made."""
        point: cython.Py_ssize_t
        crossings: cython.Py_ssize_t = 0
        for point in range(self.point, last):
            row: cython.int = self._row(floor(self.vs[point]))
            crossings += abs(row - self._row(floor(self.vs[point + 1])))
        if crossings > MOST_CROSSINGS:
            raise MapError(
                f"a shape's sides cross rows of cells over the limit of {MOST_CROSSINGS:,} times"
            )

    def _shift(self, row: cython.int) -> float:
        shift: float = self.odd_shift if row & 1 else self.even_shift
        return shift

    def _column(self, whole: float) -> cython.int:
        """Clamps a whole number to the window's columns. It may be too large for an int."""
        return cython.cast(cython.int, min(max(whole, 0.0), self.width))

    def _row(self, whole: float) -> cython.int:
        """Clamps a whole number to the window's rows. It may be too large for an int."""
        return cython.cast(cython.int, min(max(whole, 0.0), self.height))

    def _row_after(self, v: float) -> cython.int:
        """The first row whose centre lies strictly below `v`."""
        return self._row(floor(v + ROUNDING) + 1)

    def _row_until(self, v: float) -> cython.int:
        """One past the last row whose centre lies strictly above `v`."""
        return self._row(ceil(v - ROUNDING))


def _max_extent(slope: float, half_chord: float, least: float, most: float) -> float:
    """The maximum of slope * t + half_chord * sqrt(1 - t²), for t from `least` to `most`."""
    t: float = slope / max(sqrt(slope * slope + half_chord * half_chord), TINY)
    t = min(max(t, least), most)
    result: float = slope * t + half_chord * sqrt(1 - t * t)
    return result


def fill_runs(
    target: Ints, runs: Ints, ids: Ints, row_step: cython.Py_ssize_t, step: cython.Py_ssize_t
) -> None:
    """Paints each run with the id of its figure.

    `target` is flat. `row_step` and `step` are its strides from one row, and one column, to the
    next.
    """
    run: cython.Py_ssize_t
    index: cython.Py_ssize_t
    for run in range(len(runs) // RUN_FIELDS):
        match_id: cython.Py_ssize_t = ids[runs[run * RUN_FIELDS]]
        start: cython.Py_ssize_t = runs[run * RUN_FIELDS + 1] * row_step
        start += runs[run * RUN_FIELDS + 2] * step
        for index in range(runs[run * RUN_FIELDS + 3]):
            target[start + index * step] = match_id
