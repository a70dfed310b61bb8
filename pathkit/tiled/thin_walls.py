"""Finds where polylines run exactly between cells. They cross none there, yet they are walls."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from pathkit.grid.geometry import ROUNDING, Cell, Geometry
from pathkit.tiled.figures import POLYLINE, Figure, applied, moving
from pathkit.tiled.raster import Outlines, Window, all_covered

Edge: TypeAlias = tuple[Cell, Cell]
"""The two cells that share a side, the lesser first."""

# Of a cell, in a direction that no side of one takes.
NUDGE = 1e-5, 1e-5 * np.pi


def edges_along(
    figures: Sequence[Figure], cells: Geometry, window: Window
) -> list[tuple[int, Edge]]:
    """Each edge comes with the index of its figure."""
    nudge = NUDGE[0] * cells.tile_size[0], NUDGE[1] * cells.tile_size[1]
    owners, segments = [], []
    for owner, (kind, points, place) in enumerate(figures):
        if kind == POLYLINE:
            placed = [applied(place, *pair) for pair in zip(points[::2], points[1::2], strict=True)]
            segments += [Figure(POLYLINE, a + b, moving(*nudge)) for a, b in pairwise(placed)]
            owners += [owner] * (len(placed) - 1)
    if not segments:
        return []
    which, xs, ys = all_covered(segments, cells.projection, window)
    outlines = Outlines(segments)
    ends = outlines.xs + 1j * outlines.ys - complex(*nudge)
    starts, runs = ends[::2][which], (ends[1::2] - ends[::2])[which]
    lengths = np.abs(runs)
    headings = np.conj(runs) / np.where(lengths, lengths, 1)
    center_xs, center_ys = cells.projection.center(xs, ys)
    centers = center_xs + 1j * center_ys
    ring = [complex(*corner) for corner in cells.projection.corners]
    slack = ROUNDING * max(cells.tile_size)
    found = []
    for first, second in pairwise([*ring, ring[0]]):
        # Seen from the segment's start, with the segment along the real axis.
        a, b = ((centers + corner - starts) * headings for corner in (first, second))
        shared = np.minimum(np.maximum(a.real, b.real), lengths) - np.minimum(a.real, b.real).clip(
            0
        )
        for index in np.flatnonzero((abs(a.imag) + abs(b.imag) < 2 * slack) & (shared > slack)):
            beyond = centers[index] + first + second
            near, far = (int(xs[index]), int(ys[index])), cells.cell_under(beyond.real, beyond.imag)
            found.append((owners[which[index]], (min(near, far), max(near, far))))
    return found
