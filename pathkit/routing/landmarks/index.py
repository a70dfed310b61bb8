"""Lower bounds from the distances to a few landmarks (ALT), kept true under edits."""

import cython
import numpy as np

from pathkit.buffers import Ints, zeros
from pathkit.grid import marks
from pathkit.grid.core import GridCore
from pathkit.grid.linked_lists import LinkedLists
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable, Watcher
from pathkit.routing.index import Index, IndexHeuristic
from pathkit.routing.landmarks.heuristic import FAR, LandmarkHeuristic

MAY_BE_ONE_WAY = cython.declare(cython.int, marks.FENCED | marks.LINKED)
# A step that rounding leaves just short of a whole number counts as that number.
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-8)
LONGEST_STEP = cython.declare(cython.double, 2.0 * FAR)


class RepairQueue(Watcher):
    """A ring buffer of the nodes that have a step which an edit may have made cheaper."""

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

    def drop_first(self) -> None:
        self.is_listed[self.nodes[self.first]] = False
        self.first = (self.first + 1) % len(self.nodes)
        self.count -= 1


class Landmarks(Index):
    """A table of potentials, with a row for each node and a column for each landmark.

    A potential starts as the node's distance from the landmark, or minus its distance to it, in
    whole numbers of which `per_cost` make a cost of 1. No potential rises along a step by more
    than the step costs. So the rise from a node to the goal is a lower bound on the route's cost,
    and so is the fall if every step costs the same both ways (`is_symmetric`).

    An edit that makes steps dearer leaves that true. Where one makes them cheaper, `repair`
    lowers potentials until it is true again. They never go back up.
    """

    def __init__(
        self, core: GridCore, potentials: Ints, per_cost: float, is_symmetric: cython.bint
    ) -> None:
        """`core` is a twin of the grid's that has no obstacles."""
        self.core = core
        self.table: CellTable = core.table
        self.potentials = potentials
        self.columns = len(potentials) // core.lattice.size
        self.per_cost = per_cost
        self.is_symmetric = is_symmetric
        self.outgoing, self.incoming = Steps(self.table), Steps(self.table, is_reversed=True)
        self.queue = RepairQueue(self.table)
        self.table.watchers[:] = [self.queue]  # No search runs on this table any more.
        # A one-way step may lead from a cell that a landmark's flood reached to one it did not.
        for node in range(core.lattice.size if self.table.marked_count else 0):
            if self.table.marks[node] & MAY_BE_ONE_WAY:
                self.queue.add(node)

    def repair(self, budget: cython.longlong) -> cython.bint:
        while self.queue.count and budget > 0:
            node: cython.int = self.queue.nodes[self.queue.first]
            budget -= 1
            self._relax_steps(node, self.outgoing)
            if self.is_symmetric:
                self._relax_steps(node, self.incoming)
            self.queue.drop_first()  # Only now, so that Ctrl-C cannot lose the node.
        return self.queue.count == 0

    def new_heuristic(self) -> IndexHeuristic:
        return LandmarkHeuristic(self.potentials, self.columns, self.per_cost, self.is_symmetric)

    def version(self) -> cython.longlong:
        return self.table.version

    def _relax_steps(self, node: cython.int, steps: Steps) -> None:
        steps.begin(node)
        while steps.advance():
            length: float = min(steps.cost() * self.per_cost * ROUNDING, LONGEST_STEP)
            self._relax(node, steps.node, cython.cast(cython.int, length))

    def _relax(self, node: cython.int, other: cython.int, step: cython.int) -> None:
        """Lowers each of `other`'s potentials that is more than `step` above `node`'s."""
        column: cython.Py_ssize_t
        here: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, node) * self.columns
        there: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, other) * self.columns
        rise: cython.int = 0
        for column in range(self.columns):
            rise = max(rise, self.potentials[there + column] - self.potentials[here + column])
        if rise > step:
            self.queue.add(other)
            for column in range(self.columns):
                if self.potentials[there + column] - self.potentials[here + column] > step:
                    self.potentials[there + column] = self.potentials[here + column] + step
