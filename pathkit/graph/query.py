"""One search of a graph, from the caller's arguments to its result."""

import math
from typing import Any

import cython

from pathkit.graph.edges import Edges
from pathkit.graph.problem import Problem
from pathkit.graph.spaces import GraphSpace, GraphWalk
from pathkit.search.frontier import Heap
from pathkit.search.options import checked_max_cost, weighted_bound
from pathkit.search.path import Path, Status
from pathkit.search.reopening import REOPEN
from pathkit.search.runner import BestFirstRunner, IdaStarRunner, Runner
from pathkit.search.tree import Tree

START = cython.declare(cython.const[cython.int], 0)
INFINITY = cython.declare(cython.double, math.inf)
# A caller's heuristic may overestimate, so max_cost prunes by g alone.
NO_TRUST = cython.declare(cython.const[cython.double], 0.0)
# Making a query takes longer than a small search, so it is kept, unless it has grown large.
MOST_NODES_KEPT = cython.declare(cython.const[cython.int], 1 << 17)
FOUND, LIMIT = Status.FOUND, Status.LIMIT

_idle: list[Query] = []


class Query:
    """Call `open`, `aim` if there is a goal, and a `begin` method; then advance `runner`."""

    def __init__(self) -> None:
        self.edges = Edges()
        self.problem = Problem(self.edges)
        self.space = GraphSpace(self.problem)
        self.tree: Tree = self.space.tree
        self.heap = Heap()
        self.best_first = BestFirstRunner()
        self.walk = GraphWalk(self.problem)
        self.ida_star = IdaStarRunner()

    def open(self, graph: Any, start: Any, max_cost: object, max_expanded: object) -> None:
        self.edges.open(graph)
        self.edges.add_start(start)
        self.max_cost = INFINITY if max_cost is None else checked_max_cost(max_cost)
        self.max_expanded = self.edges.expansion_limit(max_expanded)

    def aim(self, goal: Any, is_goal: Any, heuristic: Any) -> None:
        self.problem.aim(goal, is_goal)
        self.problem.guide(heuristic)

    def begin_best_first(self, w: cython.double) -> None:
        self.w = w
        self.runner: Runner = self.best_first
        self.problem.estimate_new_nodes()
        self.tree.begin(self.heap, w, REOPEN)
        self.tree.limit_cost(self.max_cost, NO_TRUST)
        self.space.step_costs[START] = 0.0
        self.best_first.search.begin(self.space)
        self.best_first.search.add_start(START, 0.0)

    def begin_ida_star(self, w: cython.double) -> None:
        self.w = w
        self.runner = self.ida_star
        self.problem.estimate_new_nodes()
        self.walk.begin(START)
        self.ida_star.search.begin(self.walk, w, self.problem.estimates[START])
        self.ida_star.search.limit_cost(self.max_cost, NO_TRUST)

    def path(self, status: Status | None) -> Path[Any]:
        """The result, given what the runner last returned."""
        node: cython.int
        cost: cython.double = 0.0
        if status is not FOUND:
            self.problem.require_goal()
            return Path((), INFINITY, status or LIMIT, self.runner.expanded(), INFINITY)
        if self.runner is self.ida_star:
            route = [START, *self.ida_star.search.route()]
            cost = self.ida_star.search.goal_cost
        else:
            route = self.best_first.search.route()
            for node in route:
                cost += self.space.step_costs[node]
        if len(route) == 1:
            self.problem.require_goal()
        bound = 1.0
        if self.w < 0.5 and len(route) > 1:
            bound = weighted_bound(self.w, 0.0 if self.problem.heuristic is None else 1.0)
        nodes = [self.edges.nodes[node] for node in route]
        return Path(nodes, cost, FOUND, self.runner.expanded(), bound)

    def settled_costs(self) -> dict[Any, float]:
        """The g of each node that the best-first loop has expanded."""
        node: cython.int
        costs = {}
        for node in self.best_first.search.reached(True):
            costs[self.edges.nodes[node]] = self.tree.costs[self.tree.record_of[node]]
        return costs

    def latest(self) -> Any:
        """The node that the best-first loop expanded last."""
        return self.edges.nodes[self.space.latest]

    def latest_ways(self) -> list[tuple[Any, float, float, Any]]:
        """(node, g, h, parent) for the nodes that the last expansion led to, or for the start."""
        nodes = [self.edges.targets[index] for index in range(self.edges.count)]
        return [self._way(node) for node in nodes or [START] if self._is_reached(node)]

    def _is_reached(self, node: cython.int) -> cython.bint:
        return self.tree.record_of[node] != 0

    def _way(self, node: cython.int) -> tuple[Any, float, float, Any]:
        record: cython.int = self.tree.record_of[node]
        above: cython.int = self.tree.parents[record]
        parent = self.edges.nodes[self.tree.nodes[above]] if above else None
        return self.edges.nodes[node], self.tree.costs[record], self.problem.estimates[node], parent

    def _recycle(self) -> None:
        if len(self.edges.nodes) <= MOST_NODES_KEPT:
            self.edges.close()
            self.problem.close()
            _idle.append(self)


def _idle_query() -> Query:
    try:
        return _idle.pop()
    except IndexError:
        return Query()


def find(
    graph: Any,
    start: Any,
    goal: Any,
    is_goal: Any,
    heuristic: Any,
    w: cython.double,
    max_cost: object,
    max_expanded: object,
    deepening: cython.bint,
) -> Path[Any]:
    """Searches with IDA* if `deepening`, or else best first. Only `w` has been checked."""
    query: Query = _idle_query()
    query.open(graph, start, max_cost, max_expanded)
    query.aim(goal, is_goal, heuristic)
    if deepening:
        query.begin_ida_star(w)
    else:
        query.begin_best_first(w)
    path = query.path(query.runner.advance(query.max_expanded))
    query._recycle()
    return path
