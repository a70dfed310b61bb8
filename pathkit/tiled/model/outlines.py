"""Many figures in flat arrays, so that NumPy and compiled loops can process them together."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathkit.tiled.model.affine import Affine, transform_point
from pathkit.tiled.model.figures import ELLIPSE, POLYGON, Figure

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]


def expand_ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Concatenates `range(start, start + count)` for each start and count.

    Returns the index of the range that each number came from, and the numbers.

    >>> [each.tolist() for each in expand_ranges(np.array([5, 20]), np.array([2, 3]))]
    [[0, 0, 1, 1, 1], [5, 6, 20, 21, 22]]
    """
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts - counts.cumsum() + counts)[which]


class Outlines(NamedTuple):
    """Figures as a struct of arrays.

    `kinds` and `counts` hold each figure's kind and number of points. `xs` and `ys` hold the points
    of all the figures, one figure after another.
    """

    kinds: Indices
    counts: Indices
    xs: Floats
    ys: Floats

    @classmethod
    def of(cls, figures: Sequence[Figure]) -> Outlines:
        """Packs figures, with each one's transform applied to its points."""
        kinds = np.array([figure.kind for figure in figures], np.intp)
        counts = np.array([len(figure.points) // 2 for figure in figures], np.intp)
        points = np.fromiter(chain.from_iterable(f.points for f in figures), np.float64)
        transforms = np.fromiter(chain.from_iterable(f.transform for f in figures), np.float64)
        unplaced = cls(kinds, counts, points[::2], points[1::2])
        return unplaced.transformed(tuple(transforms.reshape(-1, 6).T))

    @property
    def firsts(self) -> Indices:
        """The index in `xs` and `ys` of each figure's first point."""
        return np.cumsum(self.counts) - self.counts

    def take(self, figures: Indices) -> Outlines:
        """The figures at these indices, which may repeat."""
        counts = self.counts[figures]
        points = expand_ranges(self.firsts[figures], counts)[1]
        return Outlines(self.kinds[figures], counts, self.xs[points], self.ys[points])

    def transformed(self, transforms: Affine) -> Outlines:
        """Applies one transform to each figure. Each of the six coefficients is an array."""
        for_points = tuple(part.repeat(self.counts) for part in transforms)
        return Outlines(self.kinds, self.counts, *transform_point(for_points, self.xs, self.ys))

    def are_axis_aligned_boxes(self) -> NDArray[np.bool_]:
        """For each figure, whether it is a polygon of four horizontal or vertical sides."""
        found: NDArray[np.bool_] = (self.kinds == POLYGON) & (self.counts == 4)
        corners = self.firsts[found] + np.arange(5)[:, None] % 4
        xs, ys = self.xs[corners], self.ys[corners]
        found[found] = ((xs[1:] == xs[:-1]) | (ys[1:] == ys[:-1])).all(axis=0)
        return found

    def sides(self) -> tuple[Indices, Indices, Indices]:
        """For each side of a polygon or polyline, the indices of its figure and its two ends."""
        firsts, owners = self.firsts, np.arange(len(self.counts)).repeat(self.counts)
        lasts, ends = firsts + self.counts - 1, np.arange(1, len(self.xs) + 1)
        ends[lasts] = firsts
        is_start = (self.kinds != ELLIPSE)[owners]
        is_start[lasts] = self.kinds == POLYGON
        starts = np.flatnonzero(is_start)
        return owners[starts], starts, ends[starts]
