"""Searches with no goal: what can be reached, in what order, and how far away it is."""

from collections.abc import Hashable, Iterator
from typing import Any, Literal

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.graph.edges import Edges
from pathkit.graph.forms import FUNCTION_GRAPH_LIMIT, Graph
from pathkit.graph.query import Query
from pathkit.graph.traversal import Traversal, breadth_first_order, depth_first_order
from pathkit.search.options import checked_max_cost, checked_max_expanded


@checks.names_unknown_options
def breadth_first[N: Hashable](
    graph: Graph[N], start: N, *, max_cost: float | None = None, max_expanded: int | None = None
) -> Iterator[N]:
    """Yields the start and then each node that it can reach, fewest edges away first.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        max_cost: The most edges to go from the start. Edge costs are not counted.
        max_expanded: The most nodes to yield. By default there is no limit.

    Returns:
        An iterator, which reads the graph only as it is advanced. If an exception interrupts it,
        the next call retraces its steps, reading those nodes again, and carries on.

    Raises:
        ArgumentError: The start is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> list(breadth_first(lambda n: [(2 * n, 1), (2 * n + 1, 1)], 1, max_cost=2))
    [1, 2, 3, 4, 5, 6, 7]
    """
    limits = checked_max_cost(max_cost), checked_max_expanded(max_expanded)
    return Traversal(lambda: breadth_first_order(_opened(graph, start), *limits))


@checks.names_unknown_options
def depth_first[N: Hashable](
    graph: Graph[N],
    start: N,
    *,
    order: Literal["pre", "post"] = "pre",
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Iterator[N]:
    """Yields the start and each node that it can reach, in depth-first order.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        order: "pre" yields a node before its descendants, and "post" after them.
        max_cost: The most edges to descend. A node is entered only once, so one that is first
            met at this depth is not expanded, even if a shorter way to it turns up later.
        max_expanded: The most nodes to yield. By default there is no limit.

    Returns:
        An iterator, which reads the graph only as it is advanced. If an exception interrupts it,
        the next call retraces its steps, reading those nodes again, and carries on.

    Raises:
        ArgumentError: The start is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> list(depth_first({"a": {"b": 1, "c": 5}, "b": {"c": 2}}, "a", order="post"))
    ['c', 'b', 'a']
    """
    is_preorder = checks.choice("order", order, ("pre", "post")) == "pre"
    limits = checked_max_cost(max_cost), checked_max_expanded(max_expanded)
    return Traversal(lambda: depth_first_order(_opened(graph, start), is_preorder, *limits))


@checks.names_unknown_options
def hop_distances[N: Hashable](
    graph: Graph[N], start: N, *, max_cost: float | None = None, max_expanded: int | None = None
) -> dict[N, int]:
    """Counts the fewest edges from `start` to each node that it can reach.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        max_cost: The most edges to go from the start. Edge costs are not counted.
        max_expanded: The most nodes to return. The nearest are kept.

    Returns:
        The count for each node, nearest first. Unreachable nodes are left out.

    Raises:
        ArgumentError: The start is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range. Also if the graph is a function that leads to
            over a million nodes, and `max_expanded` was not given.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> hop_distances({"a": {"b": 1, "c": 5}, "b": {"c": 2}}, "a")
    {'a': 0, 'b': 1, 'c': 1}
    """
    edges = _opened(graph, start)
    limit = edges.expansion_limit(max_expanded)
    extra = 1 if max_expanded is None else 0  # Shows whether a default limit cut it short.
    hops = dict(breadth_first_order(edges, checked_max_cost(max_cost), limit + extra))
    if len(hops) > limit:
        raise _too_many_nodes()
    return hops


@checks.names_unknown_options
def distances[N: Hashable](
    graph: Graph[N], start: N, *, max_cost: float | None = None, max_expanded: int | None = None
) -> dict[N, float]:
    """Finds the least cost from `start` to each node that it can reach.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        max_cost: Leaves out nodes that cost more than this to reach.
        max_expanded: The most nodes to return. The nearest are kept.

    Returns:
        The cost of each node, which is 0 for the start. Unreachable nodes are left out.

    Raises:
        ArgumentError: The start is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range. Also if the graph is a function that leads to
            over a million nodes, and `max_expanded` was not given.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> distances({"a": {"b": 1, "c": 5}, "b": {"c": 2}}, "a")
    {'a': 0.0, 'b': 1.0, 'c': 3.0}
    """
    query = Query()
    query.open(graph, start, max_cost, max_expanded)
    query.begin_best_first(1.0)
    if query.runner.advance(query.max_expanded) is None and max_expanded is None:
        raise _too_many_nodes()
    return query.settled_costs()


@checks.names_unknown_options
def reachable[N: Hashable](
    graph: Graph[N], start: N, *, max_cost: float | None = None, max_expanded: int | None = None
) -> set[N]:
    """Finds the nodes that `start` can reach.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        max_cost: Leaves out nodes that cost more than this to reach.
        max_expanded: The most nodes to return. The nearest are kept: by cost if `max_cost` is
            given, and otherwise by the number of edges.

    Returns:
        The nodes, including the start.

    Raises:
        ArgumentError: The start is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range. Also if the graph is a function that leads to
            over a million nodes, and `max_expanded` was not given.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.
    """
    search = hop_distances if max_cost is None else distances
    return set(search(graph, start, max_cost=max_cost, max_expanded=max_expanded))


def _opened(graph: Graph[Any], start: Hashable) -> Edges:
    edges = Edges()
    edges.open(graph)
    edges.add_start(start)
    return edges


def _too_many_nodes() -> ArgumentError:
    """The error for reaching the default limit. A set or a dict has no status to show that."""
    return ArgumentError(
        f"the graph has over {FUNCTION_GRAPH_LIMIT:,} nodes in reach and may be endless; "
        "pass max_cost or max_expanded to say how far to go"
    )
