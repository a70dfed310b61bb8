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
from pathkit.graph.forms import NO_GOAL, GoalTest, Graph, PerNode, as_function
from pathkit.graph.problem import Problem

ROUNDING = 1e-9
"""An estimate may pass its limit by this fraction, as sums of floats are not exact."""


@dataclass(frozen=True)
class Counterexample:
    """A node whose estimate is over a limit: its true cost to the goal, or else an edge's."""

    node: Any
    estimate: float
    limit: float
    edge: tuple[Any, Any] | None = None
    """If set, `limit` is this edge's cost plus the estimate at its far end."""

    def __str__(self) -> str:
        claim = f"h({checks.show(self.node)}) = {self.estimate:.10g}"
        if self.edge is None:
            return f"{claim}, but the goal costs {self.limit:.10g} from there"
        neighbor = checks.show(self.edge[1])
        return f"{claim}, but the edge to {neighbor} plus h({neighbor}) is {self.limit:.10g}"


@dataclass(frozen=True)
class HeuristicReport:
    admissible: bool
    """It never overestimates the cost to the goal."""
    consistent: bool
    """It is also never more than an edge's cost above its value at that edge's far end."""
    counterexample: Counterexample | None
    """Against admissibility if that fails, or else against consistency."""

    def __str__(self) -> str:
        if self.consistent:
            return "admissible and consistent"
        verdict = "admissible, not consistent" if self.admissible else "not admissible"
        return f"{verdict}: {self.counterexample}"


class _WholeGraph:
    """Every node and edge of a graph, as numbers."""

    def __init__(self, graph: Graph, goal: Hashable, is_goal: GoalTest | None) -> None:
        edges = Edges()
        edges.open(graph)
        sources, targets, costs = edges.read_all()
        self.sources, self.targets = np.array(sources, np.intp), np.array(targets, np.intp)
        self.costs = np.array(costs, np.float64)
        self.problem = Problem(edges)
        self.problem.aim(goal, is_goal)
        self.problem.require_goal()
        self.nodes = edges.nodes
        self.goals = self.problem.goals()

    def to_goal(self, costs: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each node's least cost to a goal, if the edges cost `costs`."""
        backward: list[list[tuple[int, float]]] = [[] for _ in self.nodes]
        ways = zip(self.sources.tolist(), costs.tolist(), strict=True)
        for target, way in zip(self.targets.tolist(), ways, strict=True):
            backward[target].append(way)
        backward.append([(goal, 0.0) for goal in self.goals])  # One start for all the goals.
        found = distances(backward, len(self.nodes))
        return np.array([found.get(node, math.inf) for node in range(len(self.nodes))])

    def by_node(self, values: NDArray[np.float64]) -> dict[Any, float]:
        return dict(zip(self.nodes, values.tolist(), strict=True))


def hop_heuristic(
    graph: Graph, goal: Hashable = NO_GOAL, *, is_goal: GoalTest | None = None
) -> dict[Any, float]:
    """Each node's fewest edges to the goal, times the least edge cost. It is consistent.

    The value is infinite for a node that cannot reach the goal.
    """
    whole = _WholeGraph(graph, goal, is_goal)
    return whole.by_node(whole.to_goal(np.full_like(whole.costs, whole.costs.min(initial=np.inf))))


def euclidean_heuristic(graph: Graph, goal: Hashable, positions: PerNode) -> dict[Any, float]:
    """Each node's straight distance to the goal, scaled as high as keeps it consistent.

    The scale is the least cost per unit of length of any edge. `positions` gives each node's
    coordinates, in any number of dimensions: a mapping, a sequence or a function of the node.
    """
    whole = _WholeGraph(graph, goal, None)
    points = _points(whole.nodes, positions)
    lengths = _lengths(points[whole.sources] - points[whole.targets])
    rates = whole.costs[lengths > 0] / lengths[lengths > 0]
    scale = rates.min() if rates.size else 0.0
    return whole.by_node(scale * _lengths(points - points[whole.goals]))


def _lengths(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.hypot.reduce(vectors, axis=1, initial=0))


def _points(nodes: list[Any], positions: PerNode) -> NDArray[np.float64]:
    given = list(map(as_function("positions", positions), nodes))
    try:
        points = np.array(given)
        if points.ndim == 2 and points.dtype.kind in "iuf" and np.isfinite(points).all():
            return points.astype(np.float64)
    except ValueError:  # They differ in length.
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


def check_heuristic(
    graph: Graph,
    goal: Hashable = NO_GOAL,
    heuristic: PerNode | None = None,
    *,
    is_goal: GoalTest | None = None,
) -> HeuristicReport:
    """Compares a heuristic with the true costs, at every node and along every edge.

    >>> print(check_heuristic({"a": {"b": 1}}, "b", {"a": 2, "b": 0}))
    not admissible: h('a') = 2, but the goal costs 1 from there
    """
    if heuristic is None:
        raise ArgumentTypeError("check_heuristic needs a heuristic to check")
    whole = _WholeGraph(graph, goal, is_goal)
    whole.problem.guide(heuristic)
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
    excesses = np.flatnonzero(values / (1 + ROUNDING) > limits)
    return int(excesses[0]) if excesses.size else None
