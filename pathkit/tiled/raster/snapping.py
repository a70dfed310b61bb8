"""Snaps shapes that were drawn freehand onto the grid lines between cells.

A shape blocks every cell that it overlaps. Without snapping, a wall drawn half a pixel too long
would block a whole extra cell, and could shut a doorway.
"""

import math
from itertools import pairwise
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import fabs, floor, sqrt

from pathkit.buffers import Floats
from pathkit.grid.geometry import ROUNDING, Geometry
from pathkit.tiled.model import figures
from pathkit.tiled.model.outlines import Outlines

SNAP_DISTANCE = 0.125  # In cells: a shape whose corners are all this near the grid moves onto it.
OVERHANG = 0.999  # In pixels: on any other shape, only points this near a grid line move onto it.
MAX_OVERHANG = 0.25  # In cells: caps OVERHANG where a cell is only a few pixels wide.
POLYGON = cython.declare(cython.int, figures.POLYGON)
ELLIPSE = cython.declare(cython.int, figures.ELLIPSE)


def snapped(outlines: Outlines, cells: Geometry, map_tiles: Geometry | None = None) -> Outlines:
    """Moves each figure that is nearly aligned onto the grid, and trims overhangs from the rest.

    A polygon is never snapped so that it, or a thin part of it, loses all its width.

    Pass `map_tiles`, the map's grid of tiles, to disregard the sides of boxes that lie off the map.
    Leave it out for figures that will be moved afterwards, as a tile's footprints are.
    """
    return Snapper(outlines, cells, map_tiles).snapped()


def is_aligned(outlines: Outlines, cells: Geometry, map_tiles: Geometry | None = None) -> bool:
    """Whether `snapped` would put every side of every figure on a grid line."""
    return Snapper(outlines, cells, map_tiles).fits()


def _align_off_map_sides(outlines: Outlines, tiles: Geometry) -> Outlines:
    """Moves the sides of axis-aligned boxes that lie off the map to one tile beyond its edge.

    Such a side bounds no cell, so where it was drawn must not stop the rest of the box from
    snapping.
    """
    if tiles.layout.orientation != "orthogonal" or not len(outlines.xs):
        return outlines
    for axis, name in enumerate(("xs", "ys")):
        size, first = tiles.tile_size[axis], tiles.origin[axis]
        low, high = first * size, (first + (tiles.width, tiles.height)[axis]) * size
        values = getattr(outlines, name)
        if values.min() < low or values.max() > high:
            lined_up = np.select([values < low, values > high], [low - size, high + size], values)
            in_a_box = outlines.are_axis_aligned_boxes().repeat(outlines.counts)
            outlines = outlines._replace(**{name: np.where(in_a_box, lined_up, values)})
    return outlines


class Axis:
    """One coordinate of every point, in cells, along one axis of the lattice of cell corners.

    Grid lines lie at whole numbers. `drawn` holds the original values, and `moved` the snapped
    ones. Methods take a figure as the range of its points, from `first` up to `stop`.

    Args:
        outlines: The figures, in pixels.
        origin: The pixel position of a cell's corner, where the coordinate is 0.
        gradient: How much the coordinate grows with a pixel in x, and with a pixel in y.
        phase: For hexagons, the fraction at which a second grid line lies between each two whole
            numbers. It is 0 if there is none.
    """

    def __init__(self, outlines: Outlines, origin: Any, gradient: Any, phase: float) -> None:
        values = (outlines.xs - origin[0]) * gradient[0] + (outlines.ys - origin[1]) * gradient[1]
        self.drawn: Floats = values.data
        self.moved: Floats = values.copy().data
        self.phase = phase
        self.overhang = min(OVERHANG * math.hypot(*gradient), MAX_OVERHANG)
        self.snap_distance = max(self.overhang, SNAP_DISTANCE + ROUNDING)

    def changes(self) -> Any:
        """How far each point has been moved, in cells."""
        return np.asarray(self.moved) - np.asarray(self.drawn)

    def near_line(self, value: float, tolerance: float) -> float:
        """The nearest grid line if it is within `tolerance`, or else `value` itself."""
        line: float = floor(value + 0.5)
        if self.phase:
            other: float = floor(value - self.phase + 0.5) + self.phase
            line = other if fabs(other - value) < fabs(line - value) else line
        return line if fabs(line - value) <= tolerance else value

    def move(self, first: cython.Py_ssize_t, stop: cython.Py_ssize_t, by: float) -> cython.bint:
        """Snaps the points within `by` of a grid line, and resets the rest. True if all snapped."""
        point: cython.Py_ssize_t
        are_near: cython.bint = True
        for point in range(first, stop):
            line: float = self.near_line(self.drawn[point], 1.0)
            is_near: cython.bint = fabs(line - self.drawn[point]) <= by
            self.moved[point] = line if is_near else self.drawn[point]
            are_near &= is_near
        return are_near

    def trim_ellipse(self, center: cython.Py_ssize_t) -> None:
        """Scales an ellipse along this axis, to fit its bounds with their overhangs removed.

        `center` is the index of its centre, which is followed by the ends of its two half axes.
        """
        a: float = self.drawn[center + 1] - self.drawn[center]
        b: float = self.drawn[center + 2] - self.drawn[center]
        radius: float = sqrt(a * a + b * b)
        low: float = self.near_line(self.drawn[center] - radius, self.overhang)
        high: float = self.near_line(self.drawn[center] + radius, self.overhang)
        if low < high:
            self.moved[center] = (low + high) / 2
            self.moved[center + 1] = self.moved[center] + a * (high - low) / (2 * radius)
            self.moved[center + 2] = self.moved[center] + b * (high - low) / (2 * radius)

    def collapses(
        self, other: Axis, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.bint:
        """Whether snapping has left a polygon, or a thin part of it, with no width on this axis.

        It would then cover no cell there, and a wall would vanish.
        """
        point: cython.Py_ssize_t
        is_flat: cython.bint = True
        has_moved: cython.bint = False
        for point in range(first, stop):
            is_flat &= self.moved[point] == self.moved[first]
            has_moved |= self.moved[point] != self.drawn[point]
        # Only a polygon of more than four sides can be flat in one part and not in another.
        if is_flat or not has_moved or stop - first <= 4:
            return is_flat and has_moved
        return self._doubles_back(other, first, stop)

    def _doubles_back(
        self, other: Axis, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.bint:
        """Whether two sides of a snapped polygon overlap along one line."""
        point: cython.Py_ssize_t
        before: cython.Py_ssize_t = stop - 1
        sides = []
        for point in range(first, stop):
            a: float = other.moved[before]
            b: float = other.moved[point]
            if self.moved[before] == self.moved[point] and a != b:
                sides.append((self.moved[point], min(a, b), max(a, b)))
            before = point
        return len(sides) > 1 and _any_overlap(sides)


def _any_overlap(sides: Any) -> bool:
    """Whether any two of these (line, start, end) intervals overlap on the same line."""
    return any(a[0] == b[0] and b[1] < a[2] for a, b in pairwise(sorted(sides)))


class Snapper:
    """Snaps figures one at a time, in the coordinates of the lattice of cell corners."""

    def __init__(self, outlines: Outlines, cells: Geometry, map_tiles: Geometry | None) -> None:
        if map_tiles is not None:
            outlines = _align_off_map_sides(outlines, map_tiles)
        self.outlines, self.kinds, self.counts = outlines, outlines.kinds.data, outlines.counts.data
        corners = cells.outline((0, 0))
        self.steps, phases = _lattice(cells, corners)
        (ax, ay), (bx, by) = self.steps
        area = ax * by - ay * bx
        self.across = Axis(outlines, corners[0], (by / area, -bx / area), phases[0])
        self.down = Axis(outlines, corners[0], (-ay / area, ax / area), phases[1])

    def fits(self) -> bool:
        figure: cython.Py_ssize_t
        first: cython.Py_ssize_t = 0
        for figure in range(len(self.kinds)):
            if not self._move_onto_grid(self.kinds[figure], first, first + self.counts[figure]):
                return False
            first += self.counts[figure]
        return True

    def snapped(self) -> Outlines:
        figure: cython.Py_ssize_t
        first: cython.Py_ssize_t = 0
        for figure in range(len(self.kinds)):
            stop: cython.Py_ssize_t = first + self.counts[figure]
            if not self._move_onto_grid(self.kinds[figure], first, stop):
                self._trim(self.kinds[figure], first, stop)
            first = stop
        # Adding offsets, and not converting back to pixels, keeps unmoved points exact.
        (ax, ay), (bx, by) = self.steps
        across, down = self.across.changes(), self.down.changes()
        kinds, counts, xs, ys = self.outlines
        return Outlines(kinds, counts, xs + across * ax + down * bx, ys + across * ay + down * by)

    def _move_onto_grid(
        self, kind: cython.Py_ssize_t, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.bint:
        """Tries to put every side of a figure on a grid line, and returns whether that worked.

        If it did not, some points may have moved; `_trim` starts again from the drawn ones.
        """
        point: cython.Py_ssize_t
        across: Axis = self.across
        down: Axis = self.down
        if kind == ELLIPSE or not (
            across.move(first, stop, across.snap_distance)
            and down.move(first, stop, down.snap_distance)
        ):
            return False
        before: cython.Py_ssize_t = stop - 1 if kind == POLYGON else first
        for point in range(first, stop):
            is_vertical: cython.bint = across.moved[point] == across.moved[before]
            if not is_vertical and down.moved[point] != down.moved[before]:
                return False
            before = point
        return kind != POLYGON or not (
            across.collapses(down, first, stop) or down.collapses(across, first, stop)
        )

    def _trim(
        self, kind: cython.Py_ssize_t, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> None:
        """Snaps only the points that barely miss a grid line, unless a polygon collapses."""
        across: Axis = self.across
        down: Axis = self.down
        if kind == ELLIPSE:
            across.trim_ellipse(first)
            down.trim_ellipse(first)
            return
        across.move(first, stop, across.overhang)
        down.move(first, stop, down.overhang)
        if kind == POLYGON and across.collapses(down, first, stop):
            across.move(first, stop, 0.0)
        if kind == POLYGON and down.collapses(across, first, stop):
            down.move(first, stop, 0.0)


def _lattice(cells: Geometry, corners: Any) -> tuple[Any, Any]:
    """The two basis vectors, in pixels, of the lattice of cell corners, and each axis's phase."""
    (x, y), (next_x, next_y), (last_x, last_y) = corners[0], corners[1], corners[len(corners) - 1]
    if cells.layout.orientation != "hexagonal":
        return ((next_x - x, next_y - y), (last_x - x, last_y - y)), (0.0, 0.0)
    # The corners of hexagons lie half a cell apart along a row, and at two heights in each row.
    turned = cells.projection.turned
    half_width, cap = turned(next_x - x, next_y - y)
    pitch = turned(*cells.tile_size)[1] - cap
    across, down = turned(half_width, pitch)
    return ((across, 0.0), (0.0, down)), turned(0.0, cap / pitch)
