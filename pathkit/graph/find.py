"""The cheapest path to a goal."""

from collections.abc import Hashable
from typing import Any

from pathkit.graph.forms import NO_GOAL, GoalTest, Graph, PerNode
from pathkit.graph.query import find
from pathkit.search.options import ASTAR_W, checked_ida_star_w, checked_w
from pathkit.search.path import Path


def astar(
    graph: Graph,
    start: Hashable,
    goal: Hashable = NO_GOAL,
    *,
    is_goal: GoalTest | None = None,
    heuristic: PerNode | None = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Path[Any]:
    """The cheapest path from `start` to `goal`, both included, if the heuristic is admissible.

    With no route the path is empty and falsy, and its `status` says why. Closed nodes are
    reopened, so the heuristic need not be consistent.

    Args:
        is_goal: A test of a node, in place of `goal`.
        heuristic: Each node's estimated cost to the goal: a mapping, a sequence or a function
            of the node. Infinity prunes the node. `Path.bound` takes it to be admissible.
        w: The weight in f = w*g + (1-w)*h. 1 is Dijkstra, 0.5 is A* and 0 is greedy.
        max_cost: Gives up, with status "limit", if every path costs more.
        max_expanded: Gives up, with status "limit", after this many expansions. The default
            is a million for a graph that is a function, and no limit for the others.

    >>> astar({"a": {"b": 1, "c": 5}, "b": {"c": 2}}, "a", "c", heuristic={"a": 3, "b": 2})
    <Path found, cost 3: ['a', 'b', 'c']>
    """
    if w is not ASTAR_W:
        w = checked_w(w)
    return find(graph, start, goal, is_goal, heuristic, w, max_cost, max_expanded, False)


def dijkstra(
    graph: Graph,
    start: Hashable,
    goal: Hashable = NO_GOAL,
    *,
    is_goal: GoalTest | None = None,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Path[Any]:
    """The cheapest path, with no heuristic. The arguments and the result are as for `astar`."""
    return find(graph, start, goal, is_goal, None, 1.0, max_cost, max_expanded, False)


def ida_star(
    graph: Graph,
    start: Hashable,
    goal: Hashable = NO_GOAL,
    *,
    is_goal: GoalTest | None = None,
    heuristic: PerNode | None = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Path[Any]:
    """As `astar`, but by depth-first passes under a rising limit on f. `w` must be above 0.

    It remembers the least cost of each node met, to prune duplicates and cycles.
    """
    w = checked_ida_star_w(w)
    return find(graph, start, goal, is_goal, heuristic, w, max_cost, max_expanded, True)
