"""The interface between a domain and the best-first loop."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros
from pathkit.search.tree import Tree


class Space:
    """Nodes are numbers from 0 up. A subclass gives them successors, estimates and goals.

    Compiled code ignores overrides written in plain Python, so subclasses are compiled too,
    and users customise a search through callbacks.
    """

    def __init__(self, tree: Tree, most_successors: int) -> None:
        self.tree = tree
        self.successors: Ints = zeros(most_successors, np.intc)
        self.costs: Floats = zeros(most_successors, np.float64)
        self.estimates: Floats = zeros(most_successors, np.float64)

    def reserve_successors(self, count: cython.int) -> None:
        """For a space whose nodes can have any number of successors."""
        if count > len(self.successors):
            self.successors = grown(self.successors, count)
            self.costs = grown(self.costs, count)
            self.estimates = grown(self.estimates, count)

    def expand(self, record: cython.int) -> cython.int:
        """Offers the successors of a record's node, and returns how many there are.

        Each offer is a node in `successors`, its whole cost from the start in `costs`, and
        its estimate in `estimates`. A space may consult the tree and leave out the offers
        that would not improve on it.
        """
        with cython.gil:
            raise NotImplementedError

    def estimate(self, node: cython.int) -> cython.double:
        """The cost from `node` to a goal, as far as is known. Infinity prunes the node."""
        return 0.0

    def is_goal(self, node: cython.int) -> cython.bint:
        """A space with no goal is searched to its end, which yields a distance field."""
        return False
