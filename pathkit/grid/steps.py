"""The edges of a grid's graph: the steps that a cell table allows, and what they cost.

A step is a move to a neighbouring cell, or a link. A step that takes a link or wraps round the
map is called a leap, since no straight line in pixels joins its ends.
"""

import math

import cython

from pathkit.grid import directions, marks
from pathkit.grid.lattice import Lattice
from pathkit.grid.linked_lists import LinkedLists
from pathkit.grid.table import CellTable

INFINITY = cython.declare(cython.double, math.inf)
LINK = cython.declare(cython.int, directions.LINK)
IRREGULAR = cython.declare(cython.int, marks.IRREGULAR)


class Steps:
    """Prices the step between two nodes, and iterates over the steps of one without the GIL.

    To iterate, call `begin` and then `advance` until it returns false. A reversed instance
    iterates over the steps that lead into the node.

    Attributes:
        node: The other end of the current step.
        direction: Which way that lies, or `directions.LINK`.
        rate: The cost of the cell that the step enters, or the whole cost of a link.
    """

    def __init__(self, table: CellTable, is_reversed: cython.bint = False) -> None:
        self.table = table
        self.lattice: Lattice = table.lattice
        self.is_reversed = is_reversed
        self.links: LinkedLists = table.backlinks if is_reversed else table.links
        self.diagonal_length: float = table.diagonal_cost

    def begin(self, node: cython.int) -> None:
        self.origin, self.direction = node, -1
        # A ledge is one-way, so the moves into a cell must be read from its neighbours.
        self.moves = self.table.step_mask & (0xFF if self.is_reversed else self.table.moves[node])
        self.is_regular = not (self.is_reversed or self.table.marks[node] & IRREGULAR)
        self.entry = self.links.first(node) if self.table.costs[node] < INFINITY else 0

    def advance(self) -> cython.bint:
        """Goes on to the next step: moves first, then links."""
        while self.moves >> self.direction + 1:
            self.direction += 1
            if not self.moves >> self.direction & 1:
                continue
            self.node = self.origin + self.table.offsets[self.direction]
            if not self.is_regular:
                self.node = self.lattice.neighbor(self.origin, self.direction)
            if not self.is_reversed:
                self.rate = self.table.costs[self.node]
                return True
            if self.node >= 0 and self.table.moves[self.node] >> (self.direction ^ 4) & 1:
                self.rate = self.table.costs[self.origin]
                return True
        self.direction = LINK
        while self.entry:
            self.node, self.rate = self.links.others[self.entry], self.links.costs[self.entry]
            self.entry = self.links.nexts[self.entry]
            if self.table.costs[self.node] < INFINITY:
                return True
        return False

    def cost(self) -> float:
        """The cost of the current step."""
        return self.rate * (self.diagonal_length if self.direction & 1 else 1.0)

    def nodes_from(self, node: cython.int) -> list[int]:
        nodes = []
        self.begin(node)
        while self.advance():
            nodes.append(self.node)
        return nodes

    def cost_between(self, node: cython.int, other: cython.int) -> float:
        """The cost of the cheapest step from one node to the other, or infinity."""
        return min(self.walk_cost(node, other), self.leap_cost(node, other))

    def walk_cost(self, node: cython.int, other: cython.int) -> float:
        """As `cost_between`, leaving out leaps."""
        direction: cython.int = self.lattice.direction_to(node, other)
        if direction < 0 or self.lattice.crosses_seam(node, other, direction):
            return INFINITY
        return self._move_cost(node, other, direction)

    def leap_cost(self, node: cython.int, other: cython.int) -> float:
        """As `cost_between`, for leaps only."""
        cost: float = self.link_cost(node, other)
        direction: cython.int = self.lattice.direction_to(node, other)
        if direction >= 0 and self.lattice.crosses_seam(node, other, direction):
            return min(cost, self._move_cost(node, other, direction))
        return cost

    def link_cost(self, node: cython.int, other: cython.int) -> float:
        """As `cost_between`, for links only. Both ends of a link must be open."""
        cost: float = INFINITY
        entry: cython.int = self.table.links.first(node)
        while entry:
            if self.table.links.others[entry] == other:
                cost = min(cost, self.table.links.costs[entry])
            entry = self.table.links.nexts[entry]
        return cost if max(self.table.costs[node], self.table.costs[other]) < INFINITY else INFINITY

    def is_leap(self, node: cython.int, other: cython.int) -> cython.bint:
        """Whether a path's step is a leap. It also answers for one that is no longer legal."""
        direction: cython.int = self.lattice.direction_to(node, other)
        if direction < 0 or self.lattice.crosses_seam(node, other, direction):
            return True
        return self.link_cost(node, other) < self._move_cost(node, other, direction)

    def _move_cost(self, node: cython.int, other: cython.int, direction: cython.int) -> float:
        if not (self.table.moves[node] & self.table.step_mask) >> direction & 1:
            return INFINITY
        return self.table.costs[other] * (self.diagonal_length if direction & 1 else 1.0)
