"""A search space that passes through cells with only one onward move, without queuing them.

After JPS's pruning, that is most cells of a corridor, and those along each ray on open ground. A
chain of such cells is called a *run*.
"""

import cython

from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.heuristic import HeuristicSpace

# A run goes ahead of the frontier, so a longer one would more often have to be reopened.
LONGEST_FLOOD_RUN = cython.declare(cython.const[cython.int], 12)
LONGEST_CORRIDOR = cython.declare(cython.const[cython.int], 64)


class CorridorSpace(GridSpace):
    """Follows each successor to the end of its run, and puts only that cell on the frontier.

    A flood, which is a search with no goal, makes a closed record for every cell of a run. A
    search for a route needs records only where the run bends.
    """

    def relax_successors(self, count: cython.int) -> cython.int:
        return HeuristicSpace.relax_successors(
            self, self._follow_runs(count) if self.prunes else count
        )

    def _follow_runs(self, count: cython.int) -> cython.int:
        """Moves each pending successor to the end of its run. Returns how many are left."""
        self.tree.reserve_records(count * LONGEST_CORRIDOR)
        kept: cython.int = 0
        for index in range(count):
            is_open: cython.bint = self._follow_run(index)
            self.tree.next_parents[kept] = self.tree.next_parents[index]
            self.tree.next_nodes[kept] = self.tree.next_nodes[index]
            self.tree.next_costs[kept] = self.tree.next_costs[index]
            kept += is_open
        return kept

    def _follow_run(self, index: cython.int) -> cython.bint:
        """Moves one pending successor to the end of its run.

        Returns false if it should be dropped: the run is a dead end, or meets a path as cheap.
        """
        parent: cython.int = self.tree.next_parents[index]
        node: cython.Py_ssize_t = self.tree.next_nodes[index]
        cost: float = self.tree.next_costs[index]
        direction: cython.Py_ssize_t = self.direction_of(node - self.tree.nodes[parent])
        # A run crosses only unmarked cells, which cost the same as their neighbours.
        units: float = self.units_to(node - self.offsets[direction], direction)
        mark_mask: cython.Py_ssize_t = -1 if self.table.marked_count else 0
        goal: cython.Py_ssize_t = self.goal
        is_flood: cython.bint = goal < 0
        for _ in range(LONGEST_FLOOD_RUN if is_flood else LONGEST_CORRIDOR):
            onward: cython.int = self.onward[direction << 8 | self.moves[node]]
            if onward & onward - 1 or self.marks[node & mark_mask] or node == goal:
                break
            if onward != 1 << direction or is_flood:
                if onward or is_flood:
                    parent = self.tree.pass_through(parent, node, cost, self.near_tie)
                if not parent or not onward:
                    return False
                turn: cython.int = self.directions_in[8 * onward]
                if (turn ^ direction) & 1:
                    units = self.units_to(node, turn)
                direction = turn
            cost += units
            node += self.offsets[direction]
        self.tree.next_parents[index] = parent
        self.tree.next_nodes[index] = node
        self.tree.next_costs[index] = cost
        return True
