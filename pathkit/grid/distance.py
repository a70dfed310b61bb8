"""Distances in steps over open ground, for heuristics. They allow for wrapping and staggering."""

import math

import cython
from cython.cimports.libc.math import floor, sqrt

from pathkit.grid.lattice import Lattice

MOST_DESTINATIONS = 24
INFINITY = cython.declare(cython.double, math.inf)


class Metric:
    """The distance functions of one lattice.

    It has coordinates of its own, x and y. On a square lattice those are the column and the row.
    On a staggered one, x runs along the staggered rows in half cells, and y counts those rows.

    Every distance is then a function of two *gaps*, |dx| and |dy|, and never falls as either
    grows. So the distance to a box, and the shorter way round a map that wraps, can both be found
    one axis at a time.

    Attributes:
        period_x, period_y: The size of the map along an axis that wraps, or else 0.
    """

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        width: cython.int = lattice.width * lattice.wraps_x
        height: cython.int = lattice.height * lattice.wraps_y
        self.period_x = self.x_in(width, height) - self.x_in(0, 0)
        self.period_y = self.y_in(width, height)

    def x_in(self, column: cython.int, row: cython.int) -> float:
        """The x of a column and row, which may be off the grid."""
        if self.lattice.is_square:
            return column
        return 2.0 * (row if self.lattice.is_turned else column) + self.lattice.shift(column, row)

    def y_in(self, column: cython.int, row: cython.int) -> float:
        return column if self.lattice.is_turned else row

    def x_of(self, node: cython.int) -> float:
        return self.x_in(node % self.lattice.width, node // self.lattice.width)

    def y_of(self, node: cython.int) -> float:
        return self.y_in(node % self.lattice.width, node // self.lattice.width)

    def gap_x(self, x: float, low: float, high: float) -> float:
        return _gap(x, low, high, self.period_x)

    def gap_y(self, y: float, low: float, high: float) -> float:
        return _gap(y, low, high, self.period_y)

    def length(self, gap_x: float, gap_y: float, per_short_axis: float) -> float:
        """The distance in steps across two gaps.

        `per_short_axis` is the length of a diagonal less 1: 0 gives Chebyshev distance, 0.414
        octile, and 1 Manhattan. It makes no difference among hexagons.
        """
        if self.lattice.is_square:
            return max(gap_x, gap_y) + min(gap_x, gap_y) * per_short_axis
        if self.lattice.is_hex:
            return max(gap_y, (gap_x + gap_y) / 2)
        return (gap_x + gap_y + abs(gap_x - gap_y) * per_short_axis) / 2

    def squared(self, gap_x: float, gap_y: float) -> float:
        """The square of the distance in a straight line."""
        if self.lattice.is_hex:
            return (gap_x * gap_x + 3 * gap_y * gap_y) / 4
        return (gap_x * gap_x + gap_y * gap_y) * (1.0 if self.lattice.is_square else 0.5)

    def steps_between(
        self, node: cython.int, other: cython.int, has_diagonals: cython.bint
    ) -> float:
        """The fewest steps between two nodes, if there were no walls or links."""
        x: float = self.x_of(other)
        y: float = self.y_of(other)
        gap_x: float = self.gap_x(self.x_of(node), x, x)
        return self.length(gap_x, self.gap_y(self.y_of(node), y, y), 1 - has_diagonals)


class Destinations:
    """Places that a route may head for, each with the distance that remains from there.

    A destination is a cell or a bounding box of cells: a goal, or the entrance of a link. They must
    be added in order of `remaining`, so that `distance` can stop early.
    """

    def __init__(self, metric: Metric) -> None:
        self.metric = metric
        self.count = 0
        if not cython.compiled:
            self.low_xs, self.high_xs = [0.0] * MOST_DESTINATIONS, [0.0] * MOST_DESTINATIONS
            self.low_ys, self.high_ys = [0.0] * MOST_DESTINATIONS, [0.0] * MOST_DESTINATIONS
            self.remaining = [0.0] * MOST_DESTINATIONS

    def begin(self, per_short_axis: float, is_euclidean: cython.bint) -> None:
        """Empties the list, and chooses straight-line distance or else `Metric.length`."""
        self.per_short_axis = per_short_axis
        self.is_euclidean = is_euclidean
        self.count = 0

    def add(self, node: cython.int, remaining: float) -> None:
        """Adds a cell. `remaining` is negative for a goal that need only be approached."""
        self.low_xs[self.count] = self.high_xs[self.count] = self.metric.x_of(node)
        self.low_ys[self.count] = self.high_ys[self.count] = self.metric.y_of(node)
        self.remaining[self.count] = remaining
        self.count += 1

    def widen_last(self, node: cython.int) -> None:
        """Grows the box of the last destination to include a node."""
        last: cython.int = self.count - 1
        self.low_xs[last] = min(self.low_xs[last], self.metric.x_of(node))
        self.high_xs[last] = max(self.high_xs[last], self.metric.x_of(node))
        self.low_ys[last] = min(self.low_ys[last], self.metric.y_of(node))
        self.high_ys[last] = max(self.high_ys[last], self.metric.y_of(node))

    def distance(self, node: cython.int, first: cython.int) -> float:
        """The least distance from a node by way of any destination, from index `first` on."""
        x: float = self.metric.x_of(node)
        y: float = self.metric.y_of(node)
        least: float = INFINITY
        for index in range(first, self.count):
            if self.remaining[index] >= least:
                break
            gap_x: float = self.metric.gap_x(x, self.low_xs[index], self.high_xs[index])
            gap_y: float = self.metric.gap_y(y, self.low_ys[index], self.high_ys[index])
            length: float
            if self.is_euclidean:
                length = sqrt(self.metric.squared(gap_x, gap_y))
            else:
                length = self.metric.length(gap_x, gap_y, self.per_short_axis)
            least = min(least, self.remaining[index] + length)
        return max(least, 0.0)


def _gap(place: float, low: float, high: float, period: float) -> float:
    """The distance along one axis to the interval low..high, wrapping if `period` is not 0."""
    if period and not 0 <= place < period:
        place -= period * floor(place / period)
    gap: float = max(low - place, place - high, 0.0)
    return max(min(gap, period - (high - low) - gap), 0.0) if period else gap
