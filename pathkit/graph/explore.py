"""Searches with no goal: what can be reached, in what order, and how far away it is.

Each gives the start too, and no more than `max_expanded` nodes.
"""

from collections.abc import Hashable, Iterator
from operator import itemgetter
from typing import Any, Literal

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.graph.edges import Edges
from pathkit.graph.forms import ENDLESS_LIMIT, Graph
from pathkit.graph.query import Query
from pathkit.graph.traversal import by_breadth, by_depth
from pathkit.search.options import checked_max_cost, checked_max_expanded


def breadth_first(
    graph: Graph, start: Hashable, *, max_cost: float | None = None, max_expanded: int | None = None
) -> Iterator[Any]:
    """Lazily yields the reachable nodes, fewest edges away first. `max_cost` counts edges."""
    limits = checked_max_cost(max_cost), checked_max_expanded(max_expanded)
    return map(itemgetter(0), by_breadth(_opened(graph, start), *limits))


def depth_first(
    graph: Graph,
    start: Hashable,
    *,
    order: Literal["pre", "post"] = "pre",
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Iterator[Any]:
    """Lazily yields each reachable node before ("pre") or after ("post") those below it.

    `max_cost` is the most edges that it descends.
    """
    is_preorder = checks.choice("order", order, ("pre", "post")) == "pre"
    limits = checked_max_cost(max_cost), checked_max_expanded(max_expanded)
    return by_depth(_opened(graph, start), is_preorder, *limits)


def hop_distances(
    graph: Graph, start: Hashable, *, max_cost: float | None = None, max_expanded: int | None = None
) -> dict[Any, int]:
    """The fewest edges from `start` to each reachable node. `max_cost` counts edges."""
    edges = _opened(graph, start)
    limit = edges.expansion_limit(max_expanded)
    is_default = max_expanded is None and edges.is_endless()
    hops = dict(by_breadth(edges, checked_max_cost(max_cost), limit + is_default))
    if len(hops) > limit:
        raise _endless()
    return hops


def distances(
    graph: Graph, start: Hashable, *, max_cost: float | None = None, max_expanded: int | None = None
) -> dict[Any, float]:
    """The least cost from `start` to each node that it can reach for at most `max_cost`."""
    query = Query()
    query.open(graph, start, max_cost, max_expanded)
    query.begin_best_first(1.0)
    if query.runner.advance(query.max_expanded) is None and max_expanded is None:
        raise _endless()
    return query.settled_costs()


def reachable(
    graph: Graph, start: Hashable, *, max_cost: float | None = None, max_expanded: int | None = None
) -> set[Any]:
    """The nodes that `start` can reach for at most `max_cost`."""
    search = hop_distances if max_cost is None else distances
    return set(search(graph, start, max_cost=max_cost, max_expanded=max_expanded))


def _opened(graph: Graph, start: Hashable) -> Edges:
    edges = Edges()
    edges.open(graph)
    edges.add_start(start)
    return edges


def _endless() -> ArgumentError:
    """A set or a dict has no status, so a limit that the caller did not set must be an error."""
    return ArgumentError(
        f"the graph has over {ENDLESS_LIMIT:,} nodes in reach and may be endless; "
        "pass max_cost or max_expanded to say how far to go"
    )
