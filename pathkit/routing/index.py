"""The interface between the engine and what `prepare` builds. `landmarks` implements it."""

import cython

from pathkit.search.slicing import let_python_run
from pathkit.search.tree import Tree

REPAIRS_PER_TURN = 1 << 16


class IndexHeuristic:
    """One search's reader of an index. Its estimates count `per_cost` to each unit of cost."""

    def __init__(self, per_cost: float) -> None:
        self.per_cost = per_cost

    def clear(self) -> None:
        """Forgets the goals."""

    def add_goal(self, node: cython.Py_ssize_t) -> None:
        """Adds an open node to the goals."""

    def estimate(self, node: cython.Py_ssize_t) -> cython.int:
        """A consistent lower bound on the cost from a node to the nearest goal."""
        return 0

    def raise_estimates(self, tree: Tree, count: cython.int, scale: float) -> None:
        """Raises the h of each of the tree's pending successors to `scale` times `estimate`."""

    def prefetch(self, tree: Tree, count: cython.int) -> None:
        """Starts to load what `raise_estimates` will read, so that the waits for it overlap."""


class Index:
    """Precomputed lower bounds on the cost of routes.

    They are bounds for the map with no obstacles. Obstacles only make routes dearer, so the
    bounds hold wherever those stand, and for any filter that makes no step cheaper than it is on
    that map. A search with a filter that opens walls would have to do without the index.
    """

    def repair(self, budget: cython.longlong) -> cython.bint:
        """Catches up with edits, for at most `budget` nodes. Says whether the bounds now hold."""
        return True

    def repair_fully(self) -> None:
        while not self.repair(REPAIRS_PER_TURN):
            let_python_run()

    def new_heuristic(self) -> IndexHeuristic:
        return IndexHeuristic(1.0)

    def version(self) -> cython.longlong:
        """The version of the last edit to the map that the bounds are for, obstacles aside."""
        return 0
