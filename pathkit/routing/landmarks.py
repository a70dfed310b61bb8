"""Lower bounds from the distances to a few landmarks (ALT), kept true under edits."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, zeros
from pathkit.grid import marks
from pathkit.grid.table import CellTable, Watcher
from pathkit.routing.deepening import ListingSpace
from pathkit.routing.plan import Plan
from pathkit.routing.target import Target
from pathkit.search.tree import Tree

MAY_BE_ONE_WAY = cython.declare(cython.int, marks.FENCED | marks.LINKED)
# Each search rounds its steps anew, to whole units of the least cost at the time.
ROUNDING = cython.declare(cython.double, 1 + 5e-8)
# Potentials are too coarse for a grid whose least cost has fallen by more than this.
GREATEST_FALL = cython.declare(cython.double, 16.0)
MENDED_PER_QUERY = cython.declare(cython.int, 2048)


class Backlog(Watcher):
    """A ring of the nodes whose steps must be checked against the potentials."""

    def __init__(self, table: CellTable) -> None:
        self.width = table.width
        self.nodes: Ints = zeros(table.lattice.size, np.intc)
        self.is_listed: Ints = zeros(table.lattice.size, np.uint8)
        self.first = self.count = 0

    def changed(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        row: cython.int
        column: cython.int
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                self.add(row * self.width + column)

    def add(self, node: cython.int) -> None:
        if not self.is_listed[node]:
            self.is_listed[node] = True
            self.nodes[(self.first + self.count) % len(self.nodes)] = node
            self.count += 1

    def pop(self) -> cython.int:
        node: cython.int = self.nodes[self.first]
        self.is_listed[node] = False
        self.first = (self.first + 1) % len(self.nodes)
        self.count -= 1
        return node


class Landmarks:
    """Each node has some lanes of potential, none of which rises by more than a step costs.

    So the rise from a node to the goal is at most the cost of the way, and so is the fall if
    the potentials are symmetric. An edit that makes steps dearer leaves that true. Where one
    makes them cheaper, potentials are lowered until it is true again, a little with each
    query, which meanwhile does without them. They never go back up, so a door costs this once.
    """

    def __init__(
        self,
        table: CellTable,
        potentials: Floats,
        per_cost: float,
        is_symmetric: cython.bint,
        plans: tuple[Plan, Plan],
    ) -> None:
        self.table = table
        self.potentials = potentials
        self.lanes = len(potentials) // table.lattice.size
        self.per_cost = per_cost
        self.is_symmetric = is_symmetric
        self.forward_plan, self.backward_plan = plans
        self.onward = ListingSpace(Tree(0), Target(table))
        self.backward = ListingSpace(Tree(0), Target(table))
        self.backlog = Backlog(table)

    def distrust_odd_cells(self) -> None:
        """A one-way step may lead from a cell that a flood reached to one that it did not."""
        node: cython.int
        for node in range(self.table.lattice.size if self.table.marked_count else 0):
            if self.table.marks[node] & MAY_BE_ONE_WAY:
                self.backlog.add(node)

    def mend(self, budget: cython.longlong) -> cython.bint:
        """Checks so many nodes at the most. Returns whether the potentials are true."""
        if self.backlog.count and self.table.cost_range.greatest > 0:
            self.onward.aim(self.forward_plan)
            self.backward.aim(self.backward_plan)
        while self.backlog.count and budget > 0:
            node: cython.int = self.backlog.pop()
            budget -= 1
            if self.table.is_open(node):
                self._spread(node, self.onward)
                if self.is_symmetric:
                    self._spread(node, self.backward)
        return self.backlog.count == 0

    def guide(self, target: Target) -> None:
        """Lends the potentials to a target, if they can be trusted."""
        least: cython.double = self.table.cost_range.least * self.per_cost
        if self.mend(MENDED_PER_QUERY) and least * GREATEST_FALL >= self.onward.straight:
            target.use_potentials(self.potentials, self.lanes, self.per_cost, self.is_symmetric)

    def _spread(self, node: cython.int, space: ListingSpace) -> None:
        index: cython.int
        lane: cython.int
        here: cython.Py_ssize_t = node
        space.count = 0
        space.expand_slowly(0, node, 0.0)
        for index in range(space.count):
            there: cython.Py_ssize_t = space.listed_nodes[index]
            step: cython.double = space.listed_costs[index] * (self.per_cost / space.per_cost)
            for lane in range(self.lanes):
                potential: cython.double = self.potentials[here * self.lanes + lane]
                if self.potentials[there * self.lanes + lane] > potential + step * ROUNDING:
                    self.potentials[there * self.lanes + lane] = potential + step
                    self.backlog.add(there)
