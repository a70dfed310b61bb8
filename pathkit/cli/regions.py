"""Labels the connected components of a grid."""

import math

import numpy as np

from pathkit.grid.geometry import Cell
from pathkit.grid.grid import Grid
from pathkit.routing.api.area import reachable

CELLS_LISTED_PER_MASK = 1000
"""Labelling by mask is quicker than by listing cells, for a region over 1/1000 of the grid."""


class Regions:
    """A grid's connected components, ignoring links. They are numbered from 1, largest first.

    Attributes:
        sizes: The number of cells in each.
        first_cells: The first cell of each, in row order.
        labels: Each cell's region, indexed [y, x], or 0 for a wall.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid = grid.copy()
        for link in grid.links:
            link.remove()
        left, top = grid.origin
        labels = np.zeros((grid.height, grid.width), np.intp)
        found: list[tuple[int, Cell]] = []
        for y, costs in enumerate(grid.costs):
            for x in np.flatnonzero((costs < math.inf) & (labels[y] == 0)).tolist():
                if labels[y, x]:
                    continue
                area = reachable(grid, (x + left, y + top))
                found.append((len(area), (x + left, y + top)))
                if len(area) * CELLS_LISTED_PER_MASK > labels.size:
                    labels[area.mask] = len(found)
                else:
                    xs, ys = np.array(list(area)).T
                    labels[ys - top, xs - left] = len(found)
        order = sorted(range(len(found)), key=lambda index: -found[index][0])
        self.sizes = [found[index][0] for index in order]
        self.first_cells = [found[index][1] for index in order]
        self.labels = np.array([0, *(np.argsort(order) + 1)], np.intp)[labels]

    def at(self, cell: Cell) -> int:
        """A cell's region, or 0 in a wall or off the grid."""
        left, top = self._grid.origin
        return int(self.labels[cell[1] - top, cell[0] - left]) if cell in self._grid else 0
