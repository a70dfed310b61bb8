"""Many figures as arrays."""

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
    """For many ranges: the index of each number's range, and the numbers."""
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts - counts.cumsum() + counts)[which]


class Outlines(NamedTuple):
    """The kind and the number of points of each figure, and then all the points in order."""

    kinds: Indices
    counts: Indices
    xs: Floats
    ys: Floats

    @classmethod
    def of(cls, figures: Sequence[Figure]) -> Outlines:
        kinds = np.array([figure.kind for figure in figures], np.intp)
        counts = np.array([len(figure.points) // 2 for figure in figures], np.intp)
        points = np.fromiter(chain.from_iterable(f.points for f in figures), np.float64)
        transforms = np.fromiter(chain.from_iterable(f.transform for f in figures), np.float64)
        unplaced = cls(kinds, counts, points[::2], points[1::2])
        return unplaced.transformed(tuple(transforms.reshape(-1, 6).T))

    @property
    def firsts(self) -> Indices:
        firsts: Indices = self.counts.cumsum() - self.counts
        return firsts

    def take(self, figures: Indices) -> Outlines:
        counts = self.counts[figures]
        points = expand_ranges(self.firsts[figures], counts)[1]
        return Outlines(self.kinds[figures], counts, self.xs[points], self.ys[points])

    def transformed(self, transforms: Affine) -> Outlines:
        """Each part of `transforms` is an array, with a value for each figure."""
        for_points = tuple(part.repeat(self.counts) for part in transforms)
        return Outlines(self.kinds, self.counts, *transform_point(for_points, self.xs, self.ys))

    def are_axis_aligned_boxes(self) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = (self.kinds == POLYGON) & (self.counts == 4)
        corners = self.firsts[found] + np.arange(5)[:, None] % 4
        xs, ys = self.xs[corners], self.ys[corners]
        found[found] = ((xs[1:] == xs[:-1]) | (ys[1:] == ys[:-1])).all(axis=0)
        return found

    def sides(self) -> tuple[Indices, Indices, Indices]:
        """For each side of a polygon or polyline: its figure, its first point and its last."""
        firsts, owners = self.firsts, np.arange(len(self.counts)).repeat(self.counts)
        lasts, ends = firsts + self.counts - 1, np.arange(1, len(self.xs) + 1)
        ends[lasts] = firsts
        is_start = (self.kinds != ELLIPSE)[owners]
        is_start[lasts] = self.kinds == POLYGON
        starts = np.flatnonzero(is_start)
        return owners[starts], starts, ends[starts]
