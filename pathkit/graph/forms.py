"""The forms in which callers give graphs, goals and values for nodes."""

import operator
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol, SupportsFloat, cast

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError

type Graph[N] = Mapping[N, object] | Callable[[N], Neighbors[N]] | Reweighted[N] | OpaqueGraph
type Neighbors[N] = Iterable[tuple[N, object]] | Iterable[N] | Iterable[list[Any]]
type OpaqueGraph = Sequence[object] | NDArray[Any] | NetworkxGraph
"""The forms whose types say nothing of their nodes. Type checkers go by the start and the goal."""
type GoalTest[N] = Callable[[N], object]
type PerNode[N, T] = Mapping[N, T] | Sequence[T] | NDArray[Any] | Callable[[N], T]
type Heuristic[N] = PerNode[N, SupportsFloat]

FUNCTION_GRAPH_LIMIT = 1_000_000
"""The default `max_expanded` for a graph that is a function, and so may be infinite."""


class NoGoal(Enum):
    """The type of `NO_GOAL`, the default for `goal`. None cannot be that, as it may be a node."""

    NO_GOAL = "no goal"


NO_GOAL = NoGoal.NO_GOAL


class NetworkxGraph(Protocol):
    """Stands for `networkx.Graph` in annotations, since pathkit does not depend on networkx."""

    def is_multigraph(self) -> bool: ...


@dataclass(frozen=True)
class Reweighted[N]:
    """A graph whose costs are in the edge attribute `attribute`, or are all 1 if that is None."""

    graph: Graph[N]
    attribute: Hashable


@checks.names_unknown_options
def unweighted[N](graph: Graph[N]) -> Reweighted[N]:
    """Wraps a graph whose neighbours are bare nodes, so that each edge costs 1.

    Args:
        graph: A graph in any form, with nodes in place of (node, cost) pairs. The costs in
            `{node: cost}` mappings and in networkx graphs are ignored.

    Returns:
        A graph for the other functions of this module. It is a view, not a copy.

    Raises:
        ArgumentError: `graph` looks like an adjacency matrix, whose entries are not nodes: it is
            a square array, or a square table in which some row repeats a value.

    >>> from pathkit import graph
    >>> graph.dijkstra(unweighted({"a": ["b"], "b": ["c"]}), "a", "c")
    <Path found, cost 2: ['a', 'b', 'c']>
    """
    if is_sequence(graph) and _is_matrix(graph):
        raise ArgumentError(
            "this looks like an adjacency matrix; pass [np.flatnonzero(row) for row in matrix], "
            "or dict(enumerate(rows)) if each row does list a node's neighbours"
        )
    return Reweighted(graph.graph if isinstance(graph, Reweighted) else graph, None)


@checks.names_unknown_options
def weighted_by(graph: NetworkxGraph, attribute: Hashable) -> Reweighted[Any]:
    """Wraps a networkx graph whose costs are in another edge attribute than "weight".

    Args:
        graph: A networkx graph of any kind.
        attribute: The name of the attribute. An edge without it costs 1, as in networkx.

    Returns:
        A graph for the other functions of this module. It is a view, not a copy.

    Raises:
        ArgumentTypeError: `graph` is not a networkx graph, or `attribute` is not a name.
        ArgumentError: The graph has edges, and none of them has the attribute.
    """
    if not is_networkx(graph):
        raise ArgumentTypeError(f"weighted_by needs a networkx graph, not {checks.show(graph)}")
    if not isinstance(attribute, Hashable) or callable(attribute):
        raise ArgumentTypeError(f"attribute must be a name, not {checks.show(attribute)}")
    edges = cast(Any, graph).edges(data=True)
    if not any(attribute in attributes for *_, attributes in edges) and len(edges):
        raise ArgumentError(f"no edge of the graph has the attribute {checks.show(attribute)}")
    return Reweighted(graph, attribute)


def _is_matrix(rows: Any) -> bool:
    size = len(rows)
    if size < 2 or not all(is_sequence(row) and len(row) == size for row in rows):
        return False
    return isinstance(rows, np.ndarray) or any(len(set(map(str, row))) < size for row in rows)


def is_networkx(graph: object) -> bool:
    """Whether it is a networkx graph. If networkx has not been imported, nothing can be."""
    return "networkx" in sys.modules and isinstance(graph, sys.modules["networkx"].Graph)


def is_sequence(value: object) -> bool:
    """Whether it is a list, a tuple, an array or the like. Text does not count."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def is_index(node: Any, length: int) -> bool:
    """Whether `node` is an integer from 0 to `length` - 1."""
    try:
        return 0 <= operator.index(node) < length
    except TypeError:
        return False


def as_function(name: str, values: Any) -> Callable[[Any], Any]:
    """Turns a function, a mapping or a sequence into a function of a node.

    Looking up a node that has no value raises an `ArgumentError` which mentions `name`.
    """
    if callable(values):
        return cast(Callable[[Any], Any], values)
    is_mapping = isinstance(values, Mapping)
    if not is_mapping and not is_sequence(values):
        raise ArgumentTypeError(
            f"{name} must be a mapping, a sequence or a function of a node, "
            f"not {checks.show(values)}"
        )

    def look_up(node: Any) -> Any:
        try:
            if is_mapping or is_index(node, len(values)):
                return values[node]
        except KeyError:
            pass
        raise ArgumentError(f"{name} has no value for the node {checks.show(node)}")

    return look_up
