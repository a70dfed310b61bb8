"""The interface between a domain and the best-first loop."""

import cython

from pathkit.search.tree import Tree


class Space:
    """A graph to search, whose nodes are numbered from 0.

    A subclass gives the successors, the heuristic and the goal test. Compiled code ignores
    overrides written in plain Python, so subclasses are compiled too, and users customise a
    search through callbacks.

    Attributes:
        asks_goal: Whether the loop must call `is_goal`. If not, it compares each node with
            `known_goal`, which is quicker.
        known_goal: The only goal, or -1 for none.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.asks_goal = True
        self.known_goal = -1

    def expand_batch(self, count: cython.int) -> cython.int:
        """Expands the first `count` records of the tree's batch. A subclass may do it faster."""
        for index in range(count):
            self.expand(self.tree.batch_records[index], self.tree.batch_costs[index])
        return 0

    def expand(self, record: cython.int, cost: float) -> cython.int:
        """Calls `tree.relax` for each successor of a record whose g is `cost`. Returns 0.

        A space may consult the tree and skip successors that `relax` would reject. After an
        exception, the same record is expanded again.
        """
        return 0

    def estimate(self, node: cython.int) -> float:
        """The heuristic: h, the estimated cost from `node` to a goal. Infinity prunes the node."""
        return 0.0

    def is_goal(self, node: cython.int) -> cython.bint:
        """The goal test. A space with no goal is searched to its end, giving a distance field."""
        return False
