"""A grid as a space for IDA*."""

import cython

from pathkit.grid.steps import Steps
from pathkit.routing.spaces.astar import GridSpace
from pathkit.search.ida_space import NumberedIdaSpace


class GridIdaSpace(NumberedIdaSpace):
    """Takes its goals, its heuristic and its units of cost from a best-first `space`."""

    def __init__(self, space: GridSpace) -> None:
        NumberedIdaSpace.__init__(self, space.lattice.size)
        self.space = space
        self.steps = Steps(space.table)

    def list_successors(self, cost: float) -> cython.int:
        """Lists the steps from the current cell, insertion-sorted by f.

        In any other order, many cells would first be reached by long paths, and searched again.
        """
        count: cython.int = 0
        self.steps.begin(self.node)
        while self.steps.advance():
            if count == len(self.moves):
                with cython.gil:
                    self.reserve_moves(count + 1)
            new_cost: float = cost + self.space.step_units_of(self.steps)
            estimate: float = self.space.estimate(self.steps.node)
            total: float = new_cost + estimate
            place: cython.int = count
            while place > 0 and total < self.costs[place - 1] + self.estimates[place - 1]:
                self.moves[place] = self.moves[place - 1]
                self.costs[place] = self.costs[place - 1]
                self.estimates[place] = self.estimates[place - 1]
                place -= 1
            self.moves[place], self.costs[place] = self.steps.node, new_cost
            self.estimates[place] = estimate
            count += 1
        return count

    def is_goal(self) -> cython.bint:
        return self.space.is_goal(self.node)
