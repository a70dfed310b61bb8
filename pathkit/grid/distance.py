"""Distances over open ground, in steps, the short way round."""

import math

import cython
from cython.cimports.libc.math import floor, sqrt

from pathkit.grid.lattice import Lattice

MOST_DESTINATIONS = 24
INFINITY = cython.declare(cython.double, math.inf)


class Metric:
    """Measures in x and y, where x runs along any staggered rows and counts half cells there.

    In these every distance grows with each of the two gaps, so the distance to a box and the
    short way round a seam can both be found one axis at a time.
    """

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        width: cython.int = lattice.width * lattice.wraps_x
        height: cython.int = lattice.height * lattice.wraps_y
        self.period_x = self.x_in(width, height) - self.x_in(0, 0)
        self.period_y = self.y_in(width, height)

    def x_in(self, column: cython.int, row: cython.int) -> float:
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
        """Chebyshev distance at `per_short_axis` 0, and Manhattan at 1. Hexagons have one."""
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
        x: float = self.x_of(other)
        y: float = self.y_of(other)
        gap_x: float = self.gap_x(self.x_of(node), x, x)
        return self.length(gap_x, self.gap_y(self.y_of(node), y, y), 1 - has_diagonals)


class Destinations:
    """Boxes, each with a remaining: a distance that counts as lying beyond it. Bases only rise."""

    def __init__(self, metric: Metric) -> None:
        self.metric = metric
        self.count = 0
        if not cython.compiled:
            self.low_xs, self.high_xs = [0.0] * MOST_DESTINATIONS, [0.0] * MOST_DESTINATIONS
            self.low_ys, self.high_ys = [0.0] * MOST_DESTINATIONS, [0.0] * MOST_DESTINATIONS
            self.remaining = [0.0] * MOST_DESTINATIONS

    def begin(self, per_short_axis: float, is_euclidean: cython.bint) -> None:
        self.per_short_axis = per_short_axis
        self.is_euclidean = is_euclidean
        self.count = 0

    def add(self, node: cython.int, remaining: float) -> None:
        self.low_xs[self.count] = self.high_xs[self.count] = self.metric.x_of(node)
        self.low_ys[self.count] = self.high_ys[self.count] = self.metric.y_of(node)
        self.remaining[self.count] = remaining
        self.count += 1

    def widen_last(self, node: cython.int) -> None:
        last: cython.int = self.count - 1
        self.low_xs[last] = min(self.low_xs[last], self.metric.x_of(node))
        self.high_xs[last] = max(self.high_xs[last], self.metric.x_of(node))
        self.low_ys[last] = min(self.low_ys[last], self.metric.y_of(node))
        self.high_ys[last] = max(self.high_ys[last], self.metric.y_of(node))

    def distance(self, node: cython.int, first: cython.int) -> float:
        """The least, by way of the beacons from `first` on."""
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
    if period and not 0 <= place < period:
        place -= period * floor(place / period)
    gap: float = max(low - place, place - high, 0.0)
    return max(min(gap, period - (high - low) - gap), 0.0) if period else gap
