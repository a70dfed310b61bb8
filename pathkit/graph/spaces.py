"""Adapts a graph `Problem` to the best-first loop and to the IDA* loop."""

import cython
import numpy as np

from pathkit.buffers import Floats, grown, zeros
from pathkit.graph.edges import Edges
from pathkit.graph.problem import Problem
from pathkit.search.ida_space import NumberedIdaSpace
from pathkit.search.space import Space
from pathkit.search.tree import Tree

FIRST_CAPACITY = 256


class GraphSpace(Space):
    """A graph as a space for the best-first loop.

    Attributes:
        last_expanded: The number of the node that was expanded last.
        step_costs: The cost of the edge from each node's parent. A path's cost is summed from
            these, since a node's g is out of date once an ancestor has been reopened.
    """

    def __init__(self, problem: Problem) -> None:
        Space.__init__(self, Tree(FIRST_CAPACITY))
        self.problem = problem
        self.edges: Edges = problem.edges
        self.step_costs: Floats = zeros(FIRST_CAPACITY, np.float64)

    def expand(self, record: cython.int, cost: float) -> cython.int:
        count: cython.int
        self.last_expanded = self.tree.nodes[record]
        parent: cython.int = self.tree.parents[record]
        self.edges.parent = self.tree.nodes[parent] if parent else -1
        with cython.gil:
            count = self.problem.read(self.last_expanded)
            known: cython.int = len(self.edges.nodes)
            self.tree.reserve_nodes(known)
            if known > len(self.step_costs):
                self.step_costs = grown(self.step_costs, known)
        for index in range(count):
            target: cython.int = self.edges.targets[index]
            total: float = cost + self.edges.costs[index]
            if total < self.tree.costs[self.tree.record_of[target]]:
                self.step_costs[target] = self.edges.costs[index]
                self.tree.relax(record, target, total, self.problem.estimates[target])
        return 0

    def estimate(self, node: cython.int) -> float:
        return self.problem.estimates[node]

    def is_goal(self, node: cython.int) -> cython.bint:
        return self.problem.is_goal(node)


class GraphIdaSpace(NumberedIdaSpace):
    """A graph as a space for the IDA* loop."""

    def __init__(self, problem: Problem) -> None:
        NumberedIdaSpace.__init__(self, FIRST_CAPACITY)
        self.problem = problem
        self.edges: Edges = problem.edges

    def list_successors(self, cost: float) -> cython.int:
        count: cython.int
        with cython.gil:
            count = self.problem.read(self.node)
            self.reserve_nodes(len(self.edges.nodes))
            self.reserve_moves(count)
        for index in range(count):
            self.moves[index] = self.edges.targets[index]
            self.costs[index] = cost + self.edges.costs[index]
            self.estimates[index] = self.problem.estimates[self.edges.targets[index]]
        return count

    def is_goal(self) -> cython.bint:
        return self.problem.is_goal(self.node)
