"""One search of a graph, from the caller's arguments to its result."""

import math
from typing import Any

import cython

from pathkit.graph.edges import Edges
from pathkit.graph.problem import Problem
from pathkit.graph.spaces import GraphIdaSpace, GraphSpace
from pathkit.search.frontier import Heap
from pathkit.search.options import checked_max_cost, weighted_bound
from pathkit.search.path import Path, Status
from pathkit.search.reopening import REOPEN
from pathkit.search.runner import BestFirstRunner, IdaStarRunner, Runner
from pathkit.search.tree import Tree

START = cython.declare(cython.const[cython.int], 0)
INFINITY = cython.declare(cython.double, math.inf)
# The weight of h when pruning by max_cost. A caller's heuristic may overestimate, so it is 0.
NO_TRUST = cython.declare(cython.const[cython.double], 0.0)
# Making a Query takes longer than a small search, so they are pooled, up to this many nodes each.
MOST_NODES_KEPT = cython.declare(cython.const[cython.int], 1 << 17)
FOUND, LIMIT = Status.FOUND, Status.LIMIT

_pool: list[Query] = []


class Query:
    """The scratch space and the two loops for searching a graph.

    Call `open`, set the goal and the heuristic of `problem` if there are any, and call one of the
    `begin` methods. Then advance `runner`, and pass what it returns to `path`.
    """

    def __init__(self) -> None:
        self.edges = Edges()
        self.problem = Problem(self.edges)
        self.space = GraphSpace(self.problem)
        self.tree: Tree = self.space.tree
        self.heap = Heap()
        self.best_first = BestFirstRunner()
        self.ida_space = GraphIdaSpace(self.problem)
        self.ida_star = IdaStarRunner()

    def open(self, graph: Any, start: Any, max_cost: object, max_expanded: object) -> None:
        """Checks and stores the arguments that every search has."""
        self.edges.open(graph)
        self.edges.add_start(start)
        self.max_cost = INFINITY if max_cost is None else checked_max_cost(max_cost)
        self.max_expanded = self.edges.expansion_limit(max_expanded)

    def begin_best_first(self, w: float) -> None:
        self.w = w
        self.runner: Runner = self.best_first
        self.problem.estimate_new_nodes()
        self.tree.begin(self.heap, w, REOPEN)
        self.tree.limit_cost(self.max_cost, NO_TRUST)
        self.space.step_costs[START] = 0.0
        self.best_first.search.begin(self.space)
        self.best_first.search.add_start(START, 0.0)

    def begin_ida_star(self, w: float) -> None:
        self.w = w
        self.runner = self.ida_star
        self.problem.estimate_new_nodes()
        self.ida_space.begin(START)
        self.ida_star.search.begin(self.ida_space, w, self.problem.estimates[START])
        self.ida_star.search.limit_cost(self.max_cost, NO_TRUST)

    def path(self, status: Status | None) -> Path[Any]:
        """The result, given the runner's last status. None means that it ran out of expansions."""
        node: cython.int
        cost: float = 0.0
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
        bound = 1.0
        if self.w < 0.5 and len(route) > 1:
            bound = weighted_bound(self.w, 0.0 if self.problem.heuristic is None else 1.0)
        nodes = [self.edges.nodes[node] for node in route]
        return Path(nodes, cost, FOUND, self.runner.expanded(), bound)

    def settled_costs(self) -> dict[Any, float]:
        """The cost from the start (g) of each node that the best-first loop has expanded."""
        node: cython.int
        costs = {}
        for node in self.best_first.search.reached(True):
            costs[self.edges.nodes[node]] = self.tree.costs[self.tree.record_of[node]]
        return costs

    def last_expanded(self) -> Any:
        """The node that the best-first loop expanded last."""
        return self.edges.nodes[self.space.last_expanded]

    def successor_entries(self) -> list[tuple[Any, float, float, Any]]:
        """(node, g, h, parent) for each successor of the last expansion that is in the tree.

        Before the first expansion, or if that had no successors, this gives the start.
        """
        node: cython.int
        nodes, entries = self.edges.nodes, []
        for node in [self.edges.targets[index] for index in range(self.edges.count)] or [START]:
            record: cython.int = self.tree.record_of[node]
            if record:
                above: cython.int = self.tree.parents[record]
                parent = nodes[self.tree.nodes[above]] if above else None
                g, h = self.tree.costs[record], self.problem.estimates[node]
                entries.append((nodes[node], g, h, parent))
        return entries

    def _return_to_pool(self) -> None:
        if len(self.edges.nodes) <= MOST_NODES_KEPT:
            self.edges.close()
            self.problem.close()
            _pool.append(self)


def _take_query() -> Query:
    """A query from the pool, or a new one. Nested and concurrent searches each get their own."""
    try:
        return _pool.pop()
    except IndexError:
        return Query()


def find(
    graph: Any,
    start: Any,
    goal: Any,
    is_goal: Any,
    heuristic: Any,
    w: float,
    max_cost: object,
    max_expanded: object,
    use_ida_star: cython.bint,
) -> Path[Any]:
    """Searches for a path, with IDA* or best first. The caller has checked only `w`.

    The query returns to the pool only after a search that ends normally. One that an exception
    has passed through may be in any state, so it is dropped.
    """
    query: Query = _take_query()
    query.open(graph, start, max_cost, max_expanded)
    query.problem.set_goal(goal, is_goal)
    query.problem.set_heuristic(heuristic)
    if use_ida_star:
        query.begin_ida_star(w)
    else:
        query.begin_best_first(w)
    path = query.path(query.runner.advance(query.max_expanded))
    query._return_to_pool()
    return path
