"""The forms in which callers give graphs, goals and values for nodes."""

import operator
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError

# networkx is no dependency, so its graphs cannot be named in a type.
type Graph = Any
type GoalTest = Callable[[Any], object]
type PerNode = Mapping[Any, Any] | Sequence[Any] | NDArray[Any] | Callable[[Any], Any]

ENDLESS_LIMIT = 1_000_000
"""The default `max_expanded` for a graph that is a function, which may have no end."""


class NoGoal(Enum):
    """The default goal, since None may be a node."""

    NO_GOAL = "no goal"


NO_GOAL = NoGoal.NO_GOAL


@dataclass(frozen=True)
class Unweighted:
    graph: Graph


@dataclass(frozen=True)
class WeightedBy:
    graph: Graph
    attribute: Hashable


def unweighted(graph: Graph) -> Unweighted:
    """Wraps a graph whose neighbours are bare nodes, so that each edge costs 1.

    Costs in `{node: cost}` mappings and in networkx graphs are ignored.
    """
    return Unweighted(graph.graph if isinstance(graph, Unweighted | WeightedBy) else graph)


def weighted_by(graph: Graph, attribute: Hashable) -> WeightedBy:
    """Wraps a networkx graph whose costs are in another edge attribute than "weight"."""
    if not isinstance(attribute, Hashable) or callable(attribute):
        raise ArgumentTypeError(f"attribute must be a name, not {checks.show(attribute)}")
    return WeightedBy(graph, attribute)


def is_sequence(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def is_index(node: Any, length: int) -> bool:
    try:
        return 0 <= operator.index(node) < length
    except TypeError:
        return False


def as_function(name: str, values: Any) -> Callable[[Any], Any]:
    """A function of a node, from a function, a mapping or a sequence."""
    function: Callable[[Any], Any] = values
    if callable(values):
        return function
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
