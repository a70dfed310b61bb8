"""A grid as a space with no goal, in which most cells never need the frontier."""

import cython

from pathkit.routing.grid_space import GridSpace
from pathkit.routing.target import Target
from pathkit.search.tree import Tree

# A longer run would more often be undone by a better way that gets there later.
LONGEST_RUN = cython.declare(cython.int, 12)


class FloodSpace(GridSpace):
    """A cell that pruning leaves no move but straight on is closed as soon as it is reached."""

    def __init__(self, tree: Tree, target: Target) -> None:
        GridSpace.__init__(self, tree, target)

    def send_offers(self, count: cython.int) -> cython.int:
        index: cython.int
        if not self.prunes:
            return GridSpace.send_offers(self, count)
        self.tree.reserve_records(count * LONGEST_RUN)
        kept: cython.int = 0
        for index in range(count):
            is_open: cython.bint = self._run_on(index)
            self.tree.offered_parents[kept] = self.tree.offered_parents[index]
            self.tree.offered_nodes[kept] = self.tree.offered_nodes[index]
            self.tree.offered_costs[kept] = self.tree.offered_costs[index]
            kept += is_open
        return GridSpace.send_offers(self, kept)

    def _run_on(self, index: cython.int) -> cython.bint:
        """Moves an offer on to the end of its run. False if nothing is left to offer."""
        _: cython.int
        parent: cython.int = self.tree.offered_parents[index]
        node: cython.int = self.tree.offered_nodes[index]
        cost: cython.double = self.tree.offered_costs[index]
        direction: cython.int = self.direction_of(node - self.tree.nodes[parent])
        # Only unmarked cells are run through, and those cost what their neighbours do.
        units: cython.double = self.units_to(node - self.offsets[direction], direction)
        for _ in range(LONGEST_RUN):
            onward: cython.int = self.onward[direction << 8 | self.moves[node]]
            if onward & ~(1 << direction) or (self.table.marked_count and self.marks[node]):
                break
            parent = self.tree.pass_through(parent, node, cost, self.near_tie)
            if not parent or not onward:
                return False
            cost += units
            node += self.offsets[direction]
        self.tree.offered_parents[index] = parent
        self.tree.offered_nodes[index] = node
        self.tree.offered_costs[index] = cost
        return True
