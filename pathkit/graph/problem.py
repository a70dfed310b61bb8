"""A graph together with a goal and a heuristic."""

from typing import Any

import cython
import numpy as np

from pathkit import checks
from pathkit.buffers import Floats, grown, zeros
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.graph.edges import Edges
from pathkit.graph.forms import NO_GOAL, as_function
from pathkit.search.options import blame_signature, checked_estimate

FIRST_CAPACITY = 256
NO_NODE = cython.declare(cython.const[cython.int], -1)
LARGEST_FLOAT = checks.LARGEST_FLOAT


class Problem:
    """What a search needs to know about nodes: their edges, estimates and whether they are goals.

    The heuristic is called once for each node. `estimates` holds its values for the nodes
    numbered below `estimated`.
    """

    def __init__(self, edges: Edges) -> None:
        self.edges = edges
        self.estimates: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.close()

    def set_goal(self, goal: Any, is_goal: Any) -> None:
        """Takes the caller's `goal` and `is_goal`, exactly one of which must be given."""
        if is_goal is None:
            if goal is NO_GOAL:
                raise ArgumentError("give a goal, or a goal test as is_goal=")
            self.goal = self.edges.add("goal", goal)
        elif goal is not NO_GOAL and goal is not None:
            raise ArgumentError("give a goal or is_goal=, not both")
        elif not callable(is_goal):
            raise ArgumentTypeError(
                f"is_goal must be a function of a node, not {checks.show(is_goal)}"
            )
        self.goal_test: Any = is_goal

    def set_heuristic(self, heuristic: Any) -> None:
        """Takes a mapping, a sequence or a function of a node, or None to estimate 0."""
        # A plain dict is read directly, as wrapping it would cost much of a small search's time.
        self.table: Any = heuristic if type(heuristic) is dict else None
        is_ready: cython.bint = heuristic is None or self.table is not None or callable(heuristic)
        self.heuristic: Any = heuristic if is_ready else as_function("the heuristic", heuristic)

    def close(self) -> None:
        """Forgets the goal and the heuristic."""
        self.goal_test = self.heuristic = self.table = None
        self.goal = NO_NODE
        self.estimated = 0

    def require_goal(self) -> None:
        """Raises if the goal is not in the graph at all, as opposed to being unreachable."""
        if self.goal != NO_NODE:
            self.edges.require("goal", self.edges.nodes[self.goal])

    def read(self, node: cython.int) -> cython.int:
        """As `Edges.read`, with an estimate ready for each target."""
        count: cython.int = self.edges.read(node)
        self.estimate_new_nodes()
        return count

    def estimate_new_nodes(self) -> cython.int:
        """Fills in `estimates` for the nodes numbered since the last call. Returns 0."""
        known: cython.int = len(self.edges.nodes)
        if known > len(self.estimates):
            self.estimates = grown(self.estimates, known)
        while self.estimated < known:
            is_zero: cython.bint = self.heuristic is None or self.estimated == self.goal
            self.estimates[self.estimated] = (
                0.0 if is_zero else self.estimate(self.edges.nodes[self.estimated])
            )
            self.estimated += 1
        return 0

    def estimate(self, node: Any) -> float:
        """The heuristic's checked value for a node, given as itself and not as its number."""
        if self.table is not None:
            value = self.table.get(node)
            if value is None:
                value = as_function("the heuristic", self.table)(node)
        elif self.estimated:  # Only the first call is checked for a wrong signature.
            value = self.heuristic(node)
        else:
            try:
                value = self.heuristic(node)
            except TypeError:
                blame_signature("the heuristic", self.heuristic, "a node")
                raise
        estimate: float = -1.0
        if isinstance(value, float) or (type(value) is int and 0 <= value <= LARGEST_FLOAT):
            estimate = value
        return estimate if estimate >= 0 else checked_estimate(value, node)

    def is_goal(self, node: cython.int) -> cython.bint:
        is_goal: cython.bint = node == self.goal
        if self.goal_test is not None:
            with cython.gil:
                is_goal = bool(self.goal_test(self.edges.nodes[node]))
        return is_goal

    def goals(self) -> list[int]:
        """The numbers of the goals among the nodes seen so far."""
        return [node for node in range(len(self.edges.nodes)) if self.is_goal(node)]
