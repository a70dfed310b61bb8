"""A grid's cells as flat arrays, indexed by node: row * width + column."""

import math
from threading import RLock

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, zeros
from pathkit.checks import show
from pathkit.errors import OutOfBoundsError
from pathkit.grid.cost_range import CostRange
from pathkit.grid.geometry import Cell, Geometry, checked_cell
from pathkit.grid.movement import Movement, moves_by_window, step_mask

INFINITY = cython.declare(cython.double, math.inf)
# Refreshing one cell by itself costs about as much as this many in a pass over the grid.
BULK_EDIT_RATIO = cython.declare(cython.int, 64)


class Watcher:
    """Anything derived from the table, which must learn of its edits."""

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Costs or moves may have changed in these columns and rows, ends included."""


class CellTable:
    """`walls` and `own_costs` are what was set; `costs` and `moves` follow from them.

    No move leads off the grid or into a wall, so searches need no bounds checks. Edits and
    queries hold `lock`; `version` counts the edits that changed something.
    """

    def __init__(
        self, geometry: Geometry, movement: Movement, own_costs: Floats, walls: Ints
    ) -> None:
        self.width, self.height = geometry.width, geometry.height
        self.origin_x, self.origin_y = geometry.origin
        self.has_diagonals = movement.connectivity == 8
        self.step_mask = step_mask(movement.connectivity)
        self.diagonal_cost = movement.diagonal_cost
        self.own_costs = own_costs
        self.walls = walls
        costs = zeros(len(walls), np.float64)
        self.costs: Floats = costs
        self.cost_range = CostRange(costs)
        self.moves: Ints = zeros(len(walls), np.uint8)
        self.moves_by_window: Ints = moves_by_window(movement.connectivity, movement.corners).data
        self.watchers: list[Watcher] = []
        self.lock = RLock()
        self.version = 0
        self._refresh(0, 0, self.width - 1, self.height - 1)

    def find_node(self, name: str, cell: object) -> cython.int:
        """The node of a cell, or -1 for a cell off the grid."""
        if type(cell) is tuple and len(cell) == 2:
            x, y = cell
            if type(x) is not int or type(y) is not int:
                x, y = checked_cell(name, cell)
        else:
            x, y = checked_cell(name, cell)
        column, row = x - self.origin_x, y - self.origin_y
        if not (0 <= column < self.width and 0 <= row < self.height):
            return -1
        node: cython.int = row * self.width + column
        return node

    def node_of(self, name: str, cell: object) -> cython.int:
        node: cython.int = self.find_node(name, cell)
        if node < 0:
            raise OutOfBoundsError(
                f"{name} {show(cell)} is off the grid, whose cells run from {self.cell_of(0)} "
                f"to {self.cell_of(self.width * self.height - 1)}; cells are (x, y), not pixels"
            )
        return node

    def cell_of(self, node: cython.int) -> Cell:
        return node % self.width + self.origin_x, node // self.width + self.origin_y

    def is_open(self, node: cython.int) -> cython.bint:
        return node >= 0 and self.costs[node] < INFINITY

    def moves_at(self, node: cython.int) -> cython.int:
        return self.moves[node] & self.step_mask

    def is_uniform(self) -> cython.bint:
        """Whether all open cells cost the same."""
        return self.cost_range.least >= self.cost_range.greatest

    def set_walls(self, nodes: Ints, wall: cython.bint) -> None:
        index: cython.int
        with self.lock:
            for index in range(len(nodes)):
                self.walls[nodes[index]] = wall
            self._settle(nodes)

    def set_own_costs(self, nodes: Ints, cost: cython.double) -> None:
        index: cython.int
        with self.lock:
            for index in range(len(nodes)):
                self.own_costs[nodes[index]] = cost
            self._settle(nodes)

    def _settle(self, nodes: Ints) -> None:
        index: cython.int
        count: cython.Py_ssize_t = len(nodes)
        is_bulk: cython.bint = count > self.width * self.height // BULK_EDIT_RATIO
        for index in range(count):
            node: cython.int = nodes[index]
            if self.costs[node] == self._applying_cost(node):
                continue
            self.version += 1
            if is_bulk:
                self._refresh(0, 0, self.width - 1, self.height - 1)
                return
            column: cython.int = node % self.width
            row: cython.int = node // self.width
            self._refresh(column, row, column, row)

    def _applying_cost(self, node: cython.int) -> cython.double:
        own: cython.double = self.own_costs[node]
        return INFINITY if self.walls[node] else own

    def _refresh(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        """Brings everything up to date with the walls and own costs of a rectangle of cells."""
        row: cython.int
        node: cython.int
        watcher: Watcher
        for row in range(top, bottom + 1):
            for node in range(row * self.width + left, row * self.width + right + 1):
                self.costs[node] = self._applying_cost(node)
        self.cost_range.refresh(top * self.width + left, bottom * self.width + right)
        left, right = max(left - 1, 0), min(right + 1, self.width - 1)
        top, bottom = max(top - 1, 0), min(bottom + 1, self.height - 1)
        for row in range(top, bottom + 1):
            self._refresh_moves(row, left, right)
        for watcher in self.watchers:
            watcher.changed(left, top, right, bottom)

    def _refresh_moves(self, row: cython.int, left: cython.int, right: cython.int) -> None:
        """Slides a 3x3 window along the row: three bits a column, the newest on top."""
        column: cython.int
        window: cython.int = self._open_bits(left - 1, row) << 3 | self._open_bits(left, row) << 6
        for column in range(left, right + 1):
            window = window >> 3 | self._open_bits(column + 1, row) << 6
            self.moves[row * self.width + column] = self.moves_by_window[window]

    def _open_bits(self, column: cython.int, row: cython.int) -> cython.int:
        """Whether the cell above this one, the cell itself and the one below are open."""
        if not 0 <= column < self.width:
            return 0
        node: cython.int = row * self.width + column
        above: cython.int = row > 0 and self.costs[node - self.width] < INFINITY
        here: cython.int = self.costs[node] < INFINITY
        below: cython.int = row + 1 < self.height and self.costs[node + self.width] < INFINITY
        return above | here << 1 | below << 2
