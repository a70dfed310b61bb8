"""The public searches for a path: A*, Dijkstra's algorithm and IDA*."""

from collections.abc import Hashable
from typing import Never

from pathkit import checks
from pathkit.graph.forms import NO_GOAL, GoalTest, Graph, Heuristic, NoGoal
from pathkit.graph.query import find
from pathkit.search.options import ASTAR_W, checked_ida_star_w, checked_w
from pathkit.search.path import Path


def astar[N: Hashable](
    graph: Graph[N],
    start: N,
    goal: N | NoGoal = NO_GOAL,
    *,
    is_goal: GoalTest[N] | None = None,
    heuristic: Heuristic[N] | None = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
    **unknown: Never,
) -> Path[N]:
    """Finds a path with A*. It is the cheapest if the heuristic never overestimates.

    Closed nodes are reopened, so the heuristic need not be consistent. `Path.bound` assumes that
    it never overestimates; `check_heuristic` can test that.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        goal: The node to reach. Give this or `is_goal`.
        is_goal: A function that says whether a node is a goal.
        heuristic: Each node's estimated cost to the goal, as a mapping, a sequence or a function
            of the node. Infinity prunes the node. The default estimates 0.
        w: The weight in f = w*g + (1-w)*h, from 0 to 1. 1 is Dijkstra, 0.5 is A* and 0 is greedy.
            Below 0.5, the path may cost up to (1-w)/w times the least.
        max_cost: Gives up if every path costs more than this, in the unit of the edges' costs.
        max_expanded: Gives up after expanding this many nodes. The default is a million for a
            graph that is a function, and no limit for the others.

    Returns:
        The nodes from `start` to the goal, both included. With no route the path is empty and
        falsy, and its `status` is "unreachable", or "limit" if the search gave up.

    Raises:
        ArgumentError: The start or the goal is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> astar({"a": {"b": 1, "c": 5}, "b": {"c": 2}}, "a", "c", heuristic={"a": 3, "b": 2})
    <Path found, cost 3: ['a', 'b', 'c']>
    """
    if unknown:  # `names_unknown_options` would add a call, which small searches would notice.
        checks.known_options(unknown, astar.__kwdefaults__ or ())
    if w is not ASTAR_W:
        w = checked_w(w)
    return find(graph, start, goal, is_goal, heuristic, w, max_cost, max_expanded, False)


def dijkstra[N: Hashable](
    graph: Graph[N],
    start: N,
    goal: N | NoGoal = NO_GOAL,
    *,
    is_goal: GoalTest[N] | None = None,
    max_cost: float | None = None,
    max_expanded: int | None = None,
    **unknown: Never,
) -> Path[N]:
    """Finds the cheapest path with Dijkstra's algorithm, which needs no heuristic.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        goal: The node to reach. Give this or `is_goal`.
        is_goal: A function that says whether a node is a goal.
        max_cost: Gives up if every path costs more than this, in the unit of the edges' costs.
        max_expanded: Gives up after expanding this many nodes. The default is a million for a
            graph that is a function, and no limit for the others.

    Returns:
        The nodes from `start` to the goal, both included. With no route the path is empty and
        falsy, and its `status` is "unreachable", or "limit" if the search gave up.

    Raises:
        ArgumentError: The start or the goal is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> dijkstra(lambda n: [(n + 1, 1), (2 * n, 1)], 1, 10)
    <Path found, cost 4: [1, 2, 4, 5, 10]>
    """
    if unknown:
        checks.known_options(unknown, dijkstra.__kwdefaults__ or ())
    return find(graph, start, goal, is_goal, None, 1.0, max_cost, max_expanded, False)


@checks.names_unknown_options
def ida_star[N: Hashable](
    graph: Graph[N],
    start: N,
    goal: N | NoGoal = NO_GOAL,
    *,
    is_goal: GoalTest[N] | None = None,
    heuristic: Heuristic[N] | None = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Path[N]:
    """Finds a path with IDA*: depth-first passes under a rising limit on f.

    The path is the cheapest if the heuristic never overestimates. Unlike textbook IDA*, this
    remembers the least cost of each node that it sees, to prune duplicates and cycles.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        goal: The node to reach. Give this or `is_goal`.
        is_goal: A function that says whether a node is a goal.
        heuristic: Each node's estimated cost to the goal, as a mapping, a sequence or a function
            of the node. Infinity prunes the node. The default estimates 0.
        w: The weight in f = w*g + (1-w)*h, above 0 and at most 1. Below 0.5, the path may cost
            up to (1-w)/w times the least.
        max_cost: Gives up if every path costs more than this, in the unit of the edges' costs.
        max_expanded: Gives up after expanding this many nodes. The default is a million for a
            graph that is a function, and no limit for the others.

    Returns:
        The nodes from `start` to the goal, both included. With no route the path is empty and
        falsy, and its `status` is "unreachable", or "limit" if the search gave up.

    Raises:
        ArgumentError: The start or the goal is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.
    """
    w = checked_ida_star_w(w)
    return find(graph, start, goal, is_goal, heuristic, w, max_cost, max_expanded, True)
