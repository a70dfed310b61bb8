"""Making and checking heuristics for a finite graph."""

import math
from collections.abc import Hashable, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentTypeError
from pathkit.graph.edges import Edges
from pathkit.graph.explore import distances
from pathkit.graph.forms import NO_GOAL, GoalTest, Graph, Heuristic, NoGoal, PerNode, as_function
from pathkit.graph.problem import Problem

ROUNDING = 1e-9
"""An estimate may exceed its limit by this fraction, as sums of floats are not exact."""


@dataclass(frozen=True)
class Counterexample[N]:
    """A node at which a heuristic is too high. `str()` explains it in words.

    Attributes:
        node: The node.
        estimate: The heuristic's value there.
        limit: The most that the value may be. If `edge` is None, this is the true cost to the
            goal. Otherwise it is that edge's cost plus the estimate at its far end.
        edge: The (node, neighbour) along which the heuristic is inconsistent, or None if the
            node shows that it is not admissible.
    """

    node: N
    estimate: float
    limit: float
    edge: tuple[N, N] | None = None

    def __str__(self) -> str:
        claim = f"h({checks.show(self.node)}) = {self.estimate:.10g}"
        if self.edge is None:
            return f"{claim}, but the goal costs {self.limit:.10g} from there"
        neighbor = checks.show(self.edge[1])
        return f"{claim}, but the edge to {neighbor} plus h({neighbor}) is {self.limit:.10g}"


@dataclass(frozen=True)
class HeuristicReport[N]:
    """What `check_heuristic` returns. `str()` gives the verdict in words.

    Attributes:
        admissible: Whether the heuristic never overestimates the cost to the goal.
        consistent: Whether it is admissible, and h(a) <= cost(a, b) + h(b) along every edge.
        counterexample: One against admissibility if that fails, or else one against
            consistency. None if both hold.
    """

    admissible: bool
    consistent: bool
    counterexample: Counterexample[N] | None

    def __str__(self) -> str:
        if self.consistent:
            return "admissible and consistent"
        verdict = "admissible, not consistent" if self.admissible else "not admissible"
        return f"{verdict}: {self.counterexample}"


class _WholeGraph:
    """A finite graph's numbered nodes, and its edges as arrays of sources, targets and costs."""

    def __init__(self, graph: Graph[Any], goal: Hashable, is_goal: GoalTest[Any] | None) -> None:
        edges = Edges()
        edges.open(graph)
        sources, targets, costs = edges.read_all()
        self.sources, self.targets = np.array(sources, np.intp), np.array(targets, np.intp)
        self.costs = np.array(costs, np.float64)
        self.problem = Problem(edges)
        self.problem.set_goal(goal, is_goal)
        self.problem.require_goal()
        self.nodes = edges.nodes
        self.goals = self.problem.goals()

    def to_goal(self, costs: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each node's least cost to a goal with these edge costs: Dijkstra on reversed edges."""
        backward: list[list[tuple[int, float]]] = [[] for _ in self.nodes]
        edges = zip(self.sources.tolist(), self.targets.tolist(), costs.tolist(), strict=True)
        for source, target, cost in edges:
            backward[target].append((source, cost))
        backward.append([(goal, 0.0) for goal in self.goals])  # An extra node, to start from.
        found = distances(backward, len(self.nodes))
        return np.array([found.get(node, math.inf) for node in range(len(self.nodes))])

    def by_node(self, values: NDArray[np.float64]) -> dict[Any, float]:
        """Turns an array indexed by node number into a dict keyed by the caller's nodes."""
        return dict(zip(self.nodes, values.tolist(), strict=True))


@checks.names_unknown_options
def hop_heuristic[N: Hashable](
    graph: Graph[N], goal: N | NoGoal = NO_GOAL, *, is_goal: GoalTest[N] | None = None
) -> dict[N, float]:
    """Makes a consistent heuristic: the fewest edges to the goal, times the least edge cost.

    Args:
        graph: A graph in any form but a function, since all of it is read.
        goal: The node to reach. Give this or `is_goal`.
        is_goal: A function that says whether a node is a goal.

    Returns:
        Each node's estimate, for `heuristic=`. It is infinite where the goal cannot be reached.

    Raises:
        ArgumentError: The goal is not in the graph, or an edge's cost is negative or NaN.
        ArgumentTypeError: The graph is a function or is malformed, or an option is unknown.

    >>> hop_heuristic({"a": {"b": 2}, "b": {"c": 3}}, "c")
    {'a': 4.0, 'b': 2.0, 'c': 0.0}
    """
    whole = _WholeGraph(graph, goal, is_goal)
    return whole.by_node(whole.to_goal(np.full_like(whole.costs, whole.costs.min(initial=np.inf))))


@checks.names_unknown_options
def euclidean_heuristic[N: Hashable](
    graph: Graph[N], goal: N, positions: PerNode[N, object]
) -> dict[N, float]:
    """Makes a consistent heuristic from each node's straight-line distance to the goal.

    Distances are multiplied by the least cost per unit of length of any edge, so positions and
    costs may be in different units.

    Args:
        graph: A graph in any form but a function, since all of it is read.
        goal: The node to reach.
        positions: Each node's coordinates, in any number of dimensions, as a mapping, a sequence
            or a function of the node.

    Returns:
        Each node's estimate, for `heuristic=`.

    Raises:
        ArgumentError: The goal is not in the graph, or an edge's cost is negative or NaN.
            Also if a node has no position, or one that is not finite.
        ArgumentTypeError: The graph is a function or is malformed, or an option is unknown.

    >>> euclidean_heuristic({"a": {"b": 10}}, "b", {"a": (0, 0), "b": (3, 4)})
    {'a': 10.0, 'b': 0.0}
    """
    whole = _WholeGraph(graph, goal, None)
    points = _points(whole.nodes, positions)
    lengths = _lengths(points[whole.sources] - points[whole.targets])
    rates = whole.costs[lengths > 0] / lengths[lengths > 0]
    scale = rates.min() if rates.size else 0.0
    return whole.by_node(scale * _lengths(points - points[whole.goals]))


def _lengths(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.hypot.reduce(vectors, axis=1, initial=0))


def _points(nodes: list[Any], positions: object) -> NDArray[np.float64]:
    """The nodes' checked positions, as an array with a row for each."""
    given = list(map(as_function("positions", positions), nodes))
    try:
        points = np.array(given)
        if points.ndim == 2 and points.dtype.kind in "iuf" and np.isfinite(points).all():
            return points.astype(np.float64)
    except ValueError:  # The points differ in length. The slower checks below say which is wrong.
        pass
    if not isinstance(given[0], Sized):
        raise ArgumentTypeError(f"a position must be such as (x, y), not {checks.show(given[0])}")
    axes = tuple(f"coordinate {axis + 1}" for axis in range(len(given[0])))
    return np.array(
        [
            checks.numbers(f"the position of {checks.show(node)}", point, axes)
            for node, point in zip(nodes, given, strict=True)
        ]
    )


@checks.names_unknown_options
def check_heuristic[N: Hashable](
    graph: Graph[N],
    goal: N | NoGoal = NO_GOAL,
    heuristic: Heuristic[N] | None = None,
    *,
    is_goal: GoalTest[N] | None = None,
) -> HeuristicReport[N]:
    """Tests whether a heuristic is admissible and consistent, at every node and edge.

    Args:
        graph: A graph in any form but a function, since all of it is read.
        goal: The node to reach. Give this or `is_goal`.
        heuristic: Each node's estimated cost to the goal, as a mapping, a sequence or a function
            of the node. It is required.
        is_goal: A function that says whether a node is a goal.

    Returns:
        The verdicts, with a counterexample if either fails.

    Raises:
        ArgumentError: The goal is not in the graph, or an edge's cost is negative or NaN.
            Also if the heuristic has no value for a node.
        ArgumentTypeError: The graph is a function or is malformed, or an option is unknown.

    >>> print(check_heuristic({"a": {"b": 1}}, "b", {"a": 2, "b": 0}))
    not admissible: h('a') = 2, but the goal costs 1 from there
    """
    if heuristic is None:
        raise ArgumentTypeError("check_heuristic needs a heuristic to check")
    whole = _WholeGraph(graph, goal, is_goal)
    whole.problem.set_heuristic(heuristic)
    estimates = np.array(list(map(whole.problem.estimate, whole.nodes)))

    true_costs = whole.to_goal(whole.costs)
    node = _first_excess(estimates, true_costs)
    if node is not None:
        example = Counterexample(whole.nodes[node], estimates.item(node), true_costs.item(node))
        return HeuristicReport(False, False, example)

    limits = whole.costs + estimates[whole.targets]
    edge = _first_excess(estimates[whole.sources], limits)
    if edge is not None:
        near, far = whole.sources[edge], whole.targets[edge]
        ends = whole.nodes[near], whole.nodes[far]
        example = Counterexample(ends[0], estimates.item(near), limits.item(edge), ends)
        return HeuristicReport(True, False, example)
    return HeuristicReport(True, True, None)


def _first_excess(values: NDArray[np.float64], limits: NDArray[np.float64]) -> int | None:
    """The first index at which a value is over its limit by more than rounding, or None."""
    excesses = np.flatnonzero(values / (1 + ROUNDING) > limits)
    return int(excesses[0]) if excesses.size else None
