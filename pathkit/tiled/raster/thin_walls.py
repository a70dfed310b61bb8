"""Finds the edges between cells that polylines run along.

Such a line crosses the interior of no cell, so it blocks none. It becomes a thin wall instead.
"""

from itertools import pairwise

import numpy as np

from pathkit.grid.geometry import ROUNDING, Cell, Geometry
from pathkit.tiled.model.figures import POLYLINE
from pathkit.tiled.model.outlines import Outlines
from pathkit.tiled.raster.rasterize import Window, cover

type Edge = tuple[Cell, Cell]
"""The two cells that share a side, in sorted order."""

NUDGE = 1e-5, 1e-5 * np.pi
"""A tiny offset, in cells, in a direction that is parallel to no side of a cell."""


def edges_along(outlines: Outlines, cells: Geometry, window: Window) -> list[tuple[int, Edge]]:
    """The cell edges that the polylines lie along, each with the index of its figure.

    Each segment is nudged off the grid line and rasterized, which gives the cells beside it. Then
    each side of those cells is tested for being collinear with the segment and overlapping it.
    Points are complex numbers here, so that a rotation is a multiplication.
    """
    lines = np.flatnonzero(outlines.kinds == POLYLINE)
    if not len(lines):
        return []
    outlines = outlines.take(lines)
    owners, starts, ends = outlines.sides()
    points = outlines.xs + 1j * outlines.ys
    nudged = np.column_stack([points[starts], points[ends]]).ravel()
    nudged += complex(*np.multiply(NUDGE, cells.tile_size))
    kinds, counts = np.full_like(owners, POLYLINE), np.full_like(owners, 2)
    sides = Outlines(kinds, counts, nudged.real, nudged.imag)
    ring = [complex(*corner) for corner in cells.projection.corners]
    slack = ROUNDING * max(cells.tile_size)
    found = []
    for which, xs, ys in cover(sides, cells.projection, window):
        start = points[starts[which]]
        run = points[ends[which]] - start
        length = np.abs(run)
        heading = np.exp(-1j * np.angle(run))
        center_xs, center_ys = cells.projection.center(xs, ys)
        centers = center_xs + 1j * center_ys
        for first, second in pairwise([*ring, ring[0]]):
            # One side of each cell, in a frame where the segment runs from 0 along the real axis.
            a, b = ((centers + corner - start) * heading for corner in (first, second))
            low, high = np.minimum(a.real, b.real), np.maximum(a.real, b.real)
            shared = np.minimum(high, length) - low.clip(0)
            for index in np.flatnonzero((abs(a.imag) + abs(b.imag) < slack) & (shared > slack)):
                beyond = centers[index] + first + second
                near = int(xs[index]), int(ys[index])
                far = cells.cell_under(beyond.real, beyond.imag)
                found.append((int(lines[owners[which[index]]]), (min(near, far), max(near, far))))
    return found
