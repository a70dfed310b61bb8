"""How far points are from the walls of the oracle's world."""

import numpy as np

from tests.routing.plane import plus


def wall_segments(world, grid):
    """Each side of an open cell that faces a wall or the map's end, or bears a thin wall."""
    plane, segments = world.plane, []
    unbounded = type(plane)(10**6, 10**6, (-5000, -5000), plane.kind, plane.axis, plane.index)
    for cell in world.open_cells():
        for side in plane.sides:
            if not world.is_open(plane.moved(cell, side)) or world.is_walled(cell, side):
                theirs = np.array(grid.outline(unbounded.cell(plus(plane.spot(cell), side))))
                shared = [
                    c for c in grid.outline(cell) if np.abs(theirs - c).max(axis=1).min() < 1e-6
                ]
                segments.append((shared[0], shared[-1]))
    return np.array(segments, float).reshape(-1, 2, 2)


def clearances(world, grid, points, segments=None):
    segments = wall_segments(world, grid) if segments is None else segments
    starts, runs = segments[:, 0], segments[:, 1] - segments[:, 0]
    offsets = np.asarray(points)[:, None] - starts
    shares = np.clip((offsets * runs).sum(axis=2) / (runs**2).sum(axis=1), 0, 1)
    return np.linalg.norm(offsets - shares[..., None] * runs, axis=2).min(axis=1, initial=np.inf)
