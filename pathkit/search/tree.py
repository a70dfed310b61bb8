"""What a search knows so far: one record for each node that it has reached."""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros

FIRST_CAPACITY = 256


class Tree:
    """Records are numbered from 1, in the order in which their nodes were reached.

    Record 0 stands for every node not yet reached, and is the parent of each start. Its cost
    is infinite, so `cost < costs[record_of[node]]` tells, with no branch, whether a way is
    the best yet. Only `record_of` is as large as the space, and clearing it costs no more
    than the search did.
    """

    def __init__(self, node_count: int) -> None:
        self.record_of: Ints = zeros(node_count, np.intc)
        self.nodes: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.parents: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.costs: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.closed: Ints = zeros(FIRST_CAPACITY, np.uint8)
        self.costs[0] = math.inf
        self.capacity = FIRST_CAPACITY
        self.size = 1

    def clear(self) -> None:
        record: cython.int
        for record in range(1, self.size):
            self.record_of[self.nodes[record]] = 0
        self.size = 1

    def reserve_nodes(self, node_count: cython.int) -> None:
        """For a space that numbers its nodes as it finds them."""
        if node_count > len(self.record_of):
            self.record_of = grown(self.record_of, node_count)

    def reserve_records(self, record_count: cython.int) -> None:
        self.nodes = grown(self.nodes, record_count)
        self.parents = grown(self.parents, record_count)
        self.costs = grown(self.costs, record_count)
        self.closed = grown(self.closed, record_count)
        self.capacity = len(self.nodes)

    def reached(self, closed: cython.bint) -> list[int]:
        """The closed nodes, or the open ones, in the order in which they were reached."""
        record: cython.int
        return [
            self.nodes[record] for record in range(1, self.size) if self.closed[record] == closed
        ]
