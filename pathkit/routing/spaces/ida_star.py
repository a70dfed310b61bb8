"""A grid as a walk for IDA*."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.goals import Goals
from pathkit.search.ida_space import FIRST_MOVE_CAPACITY, NumberedIdaSpace
from pathkit.search.ida_star import IdaStar
from pathkit.search.tree import Tree


class ListingSpace(GridSpace):
    """Lists a cell's successors, in place of offering them to a tree."""

    def __init__(self, tree: Tree, target: Goals) -> None:
        GridSpace.__init__(self, tree, target)
        self.listed_nodes: Ints = zeros(FIRST_MOVE_CAPACITY, np.intc)
        self.listed_costs: Floats = zeros(FIRST_MOVE_CAPACITY, np.float64)
        self.count = 0

    def offer_move(self, record: cython.int, node: cython.int, cost: cython.double) -> cython.int:
        if self.count == len(self.listed_nodes):
            with cython.gil:
                self.listed_costs = grown(self.listed_costs, 0)
                self.listed_nodes = grown(self.listed_nodes, 0)
        self.listed_nodes[self.count], self.listed_costs[self.count] = node, cost
        self.count += 1
        return 0

    def offer_link(self, record: cython.int, node: cython.int, cost: cython.double) -> cython.int:
        return self.offer_move(record, node, cost)


class GridWalk(NumberedIdaSpace):
    def __init__(self, tree: Tree, target: Goals) -> None:
        NumberedIdaSpace.__init__(self, target.table.lattice.size)
        self.space = ListingSpace(tree, target)
        self.search = IdaStar()

    def launch(self, start: cython.int, w: cython.double) -> None:
        self.start = start
        self.begin(start)
        self.search.begin(self, w, self.space.estimate(start))

    def nodes(self) -> list[int]:
        """The way to the goal, once that is found, and until then to where the walk stands."""
        if self.search.found:
            return [self.start, *self.search.route()]
        return [self.start] + [self.search.trail[depth] for depth in range(self.search.depth)]

    def list_successors(self, cost: cython.double) -> cython.int:
        """Lowest f first, or the walk would claim cells by long ways and have to do so again."""
        index: cython.int
        self.space.count = 0
        self.space.expand_slowly(0, self.node, cost)
        if self.space.count > len(self.moves):
            with cython.gil:
                self.reserve_moves(self.space.count)
        for index in range(self.space.count):
            node: cython.int = self.space.listed_nodes[index]
            estimate: cython.double = self.space.estimate(node)
            total: cython.double = self.space.listed_costs[index] + estimate
            place: cython.int = index
            while place > 0 and total < self.costs[place - 1] + self.estimates[place - 1]:
                self.moves[place] = self.moves[place - 1]
                self.costs[place] = self.costs[place - 1]
                self.estimates[place] = self.estimates[place - 1]
                place -= 1
            self.moves[place], self.estimates[place] = node, estimate
            self.costs[place] = self.space.listed_costs[index]
        return self.space.count

    def is_goal(self) -> cython.bint:
        return self.space.is_goal(self.node)
