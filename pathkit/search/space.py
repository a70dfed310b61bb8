"""The interface between a domain and the best-first loop."""

import cython

from pathkit.search.tree import Tree


class Space:
    """Nodes are numbers from 0 up. A subclass gives them successors, estimates and goals.

    Compiled code ignores overrides written in plain Python, so subclasses are compiled too,
    and users customise a search through callbacks.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.asks_goal = True  # False spares the loop from asking `is_goal`.
        self.known_goal = -1  # Then this is the one goal, if there is any.

    def expand_batch(self, count: cython.int) -> cython.int:
        """Expands the first records of the tree's batch."""
        for index in range(count):
            self.expand(self.tree.batch_records[index], self.tree.batch_costs[index])
        return 0

    def expand(self, record: cython.int, cost: float) -> cython.int:
        """Calls `tree.relax` for each successor of a record whose g is `cost`. Returns 0.

        A space may consult the tree and leave out offers that it would refuse. After an
        exception, the same record is expanded again.
        """
        return 0

    def estimate(self, node: cython.int) -> float:
        """The cost from `node` to a goal, as far as is known. Infinity prunes the node."""
        return 0.0

    def is_goal(self, node: cython.int) -> cython.bint:
        """A space with no goal is searched to its end, which yields a distance field."""
        return False
