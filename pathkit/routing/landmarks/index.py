"""Lower bounds from the distances to a few landmarks (ALT), kept true under edits."""

import cython
import numpy as np

from pathkit.buffers import Ints, zeros
from pathkit.grid import marks
from pathkit.grid.linked_lists import LinkedLists
from pathkit.grid.movement import Movement
from pathkit.grid.table import CellTable, Watcher
from pathkit.routing.landmarks.heuristic import FAR, Gauge
from pathkit.routing.options import field_plan
from pathkit.routing.spaces.goals import Goals
from pathkit.routing.spaces.ida_star import ListingSpace
from pathkit.search.tree import Tree

MAY_BE_ONE_WAY = cython.declare(cython.int, marks.FENCED | marks.LINKED)
# A step that is a hair short of a whole number of potentials counts as that many.
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-8)
LONGEST_STEP = cython.declare(cython.double, 2.0 * FAR)
MENDED_PER_QUERY = cython.declare(cython.const[cython.int], 2048)


class Backlog(Watcher):
    """A ring of the nodes whose steps must be checked against the potentials."""

    def __init__(self, table: CellTable) -> None:
        self.width = table.width
        self.links: LinkedLists = table.links
        self.backlinks: LinkedLists = table.backlinks
        self.nodes: Ints = zeros(table.lattice.size, np.intc)
        self.is_listed: Ints = zeros(table.lattice.size, np.uint8)
        self.first = self.count = 0

    def eased(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        row: cython.int
        column: cython.int
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                node: cython.int = row * self.width + column
                self.add(node)
                # A link is out of use while either end is a wall.
                self._add_far_ends(self.links, node)
                self._add_far_ends(self.backlinks, node)

    def _add_far_ends(self, links: LinkedLists, node: cython.int) -> None:
        entry: cython.int = links.first(node)
        while entry:
            self.add(links.others[entry])
            entry = links.nexts[entry]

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
        movement: Movement,
        potentials: Ints,
        per_cost: float,
        is_symmetric: cython.bint,
    ) -> None:
        self.table = table
        self.potentials = potentials
        self.lanes = len(potentials) // table.lattice.size
        self.per_cost = per_cost
        self.is_symmetric = is_symmetric
        self.forward_plan = field_plan(movement, None, is_reversed=False)
        self.backward_plan = field_plan(movement, None, is_reversed=True)
        self.onward = ListingSpace(Tree(0), Goals(table))
        self.backward = ListingSpace(Tree(0), Goals(table))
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

    def guide(self, target: Goals) -> None:
        """Lends the potentials to a target, if they can be trusted."""
        if self.mend(MENDED_PER_QUERY):
            if target.gauge is None:
                target.gauge = Gauge(self.potentials, self.lanes, self.per_cost, self.is_symmetric)
            target.set_gauge()

    def _spread(self, node: cython.int, space: ListingSpace) -> None:
        index: cython.int
        here: cython.Py_ssize_t = node
        space.count = 0
        space.expand_slowly(0, node, 0.0)
        for index in range(space.count):
            there: cython.Py_ssize_t = space.listed_nodes[index]
            length: cython.double = space.listed_costs[index] / space.per_cost * self.per_cost
            step: cython.int = cython.cast(cython.int, min(length * ROUNDING, LONGEST_STEP))
            if self._lower(there * self.lanes, here * self.lanes, step):
                self.backlog.add(there)

    def _lower(
        self, there: cython.Py_ssize_t, here: cython.Py_ssize_t, step: cython.int
    ) -> cython.bint:
        """Lowers the lanes at `there` that lie over a step above those at `here`, if any do."""
        lane: cython.Py_ssize_t
        rise: cython.int = 0
        for lane in range(self.lanes):
            rise = max(rise, self.potentials[there + lane] - self.potentials[here + lane])
        for lane in range(self.lanes if rise > step else 0):
            if self.potentials[there + lane] - self.potentials[here + lane] > step:
                self.potentials[there + lane] = self.potentials[here + lane] + step
        return rise > step
