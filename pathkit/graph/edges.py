"""Reads a graph of any form, one node's edges at a time, and numbers the nodes that it finds."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import cython
import numpy as np

from pathkit import checks
from pathkit.buffers import Floats, Ints, grown, zeros
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.graph.forms import FUNCTION_GRAPH_LIMIT, Reweighted, is_index, is_networkx, is_sequence
from pathkit.graph.numbering import Numbering
from pathkit.search.options import MOST_EXPANSIONS, checked_max_expanded
from pathkit.search.slicing import let_python_run

FIRST_CAPACITY = 16
INFINITY = cython.declare(cython.double, math.inf)
FIRST_PREFETCHED = cython.declare(cython.const[cython.int], 64)
MAPPING = cython.declare(cython.const[cython.int], 0)
SEQUENCE = cython.declare(cython.const[cython.int], 1)
NETWORKX = cython.declare(cython.const[cython.int], 2)
FUNCTION = cython.declare(cython.const[cython.int], 3)


class Edges:
    """A reader of the caller's graph, which is not copied.

    Nodes are numbered from 0 in the order in which they are first seen, and `nodes` maps the
    numbers back. `read` leaves one node's edges in the first `count` items of `targets` and
    `costs`, without those of infinite cost. Before a `read`, a search may set `parent` to the
    number of the node's parent, so that the edge back to it can be skipped.
    """

    def __init__(self) -> None:
        self.targets: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.costs: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.numbering = Numbering()
        self.prefetched: list[Any] = []
        self.nodes: list[Any] = self.numbering.nodes
        self.networkx_type: type | None = None

    def open(self, graph: Any) -> None:
        """Starts reading a graph. The reader must be new or closed."""
        self.count = 0
        self.parent = -1
        is_wrapped: cython.bint = type(graph) is Reweighted
        self.attribute = graph.attribute if is_wrapped else "weight"
        self.is_weighted = self.attribute is not None
        self._detect_form(graph.graph if is_wrapped else graph)

    def close(self) -> None:
        """Forgets the graph and its nodes, so that a pooled reader does not keep them alive."""
        self.source: Any = None
        self.numbering.clear()
        del self.prefetched[:]

    def expansion_limit(self, max_expanded: object) -> int:
        """The caller's `max_expanded`, checked, or the default for this form of graph."""
        if max_expanded is None:
            return FUNCTION_GRAPH_LIMIT if self.form == FUNCTION else MOST_EXPANSIONS
        return checked_max_expanded(max_expanded)

    def add_start(self, start: Any) -> cython.int:
        """Checks the start and returns its number, which is 0 as it is added first."""
        self.require("start", start)
        if self.form == MAPPING and self.is_weighted and isinstance(start, tuple):
            self._refuse_bare_pairs(start)
        return self.numbering.number(start)

    def add(self, role: object, node: Any) -> cython.int:
        """Numbers a node that the caller named. `role`, such as "goal", is for error messages.

        A mapping may list a node only as a neighbour, and finding that out reads all of it. So
        for a mapping the check is put off: call `require` if the search does not reach the node.
        """
        if self.form != MAPPING:
            self.require(role, node)
        return self.numbering.number(_hashable(role, node))

    def require(self, role: object, node: Any) -> None:
        """Raises `ArgumentError` unless the graph has the node, if only as a neighbour."""
        if self._has_entry(_hashable(role, node)):
            return
        if self.form == MAPPING:
            whole: Edges = Edges()
            whole.open(self.source if self.is_weighted else Reweighted(self.source, None))
            whole.read_all()
            if node in whole.nodes:
                return
        advice = "; pass a goal test as is_goal=" if role == "goal" and callable(node) else ""
        raise ArgumentError(f"the {role} {checks.show(node)} is not a node of the graph{advice}")

    def read(self, number: cython.int) -> cython.int:
        """Puts a node's edges in `targets` and `costs`, and returns how many there are."""
        node = self.nodes[number]
        self.count = 0
        if self.form == NETWORKX:
            self._read_networkx(node, self._networkx_neighbors(number))
        elif self.form == MAPPING:
            self._read_collection(node, self.source.get(node, ()))
        elif self.form == SEQUENCE:
            self._read_collection(node, self.source[node])
        else:
            self._read_collection(node, self.source(node))
        return self.count

    def read_all(self) -> tuple[list[int], list[int], list[float]]:
        """Numbers every node, and returns the source, the target and the cost of every edge."""
        if self.form == FUNCTION:
            raise ArgumentTypeError(
                "this needs the whole graph, and a function does not list its nodes; "
                "pass {node: list(function(node)) for node in graph.reachable(function, start)}"
            )
        listed = range(len(self.source)) if self.form == SEQUENCE else self.source
        sources, targets, costs = [], [], []
        for number in [self.numbering.number(node) for node in listed]:
            for index in range(self.read(number)):
                sources.append(number)
                targets.append(self.targets[index])
                costs.append(self.costs[index])
            let_python_run()
        return sources, targets, costs

    def _detect_form(self, graph: Any) -> None:
        """Sets `form` and `source`. The commonest and cheapest tests come first."""
        self.source = graph
        if isinstance(graph, dict):
            self.form = MAPPING
        elif isinstance(graph, list):
            self.form = SEQUENCE
        elif type(graph) is self.networkx_type or self._inspect_networkx(graph):
            self.form = NETWORKX
            self.source = graph._adj  # As networkx's own algorithms do: `graph.adj` is slow.
        elif callable(graph):
            self.form = FUNCTION
        elif isinstance(graph, Mapping):
            self.form = MAPPING
        elif is_sequence(graph):
            self.form = SEQUENCE
        else:
            raise ArgumentTypeError(
                "a graph must be a list or a mapping of each node's (node, cost) pairs, a "
                f"networkx graph or a function of a node, not {checks.show(graph)}"
            )

    def _inspect_networkx(self, graph: Any) -> cython.bint:
        """Whether it is a networkx graph. If so, its kind is cached for graphs of its class."""
        if not is_networkx(graph):
            return False
        self.is_multigraph, self.is_directed = graph.is_multigraph(), graph.is_directed()
        self.networkx_type = type(graph)
        return True

    def _has_entry(self, node: Any) -> cython.bint:
        """Whether the graph has a key or an index for the node. A function has every node."""
        if self.form != SEQUENCE:
            return self.form == FUNCTION or node in self.source
        if type(node) is int:
            return 0 <= node < len(self.source)
        return is_index(node, len(self.source))

    def _refuse_bare_pairs(self, start: Any) -> None:
        """Raises if the start's neighbours are bare nodes such as (x, y).

        They would otherwise be misread as (node, cost) pairs.
        """
        neighbors = self.source.get(start)
        if not isinstance(neighbors, (list, tuple, set, frozenset)) or not neighbors:
            return
        first = next(iter(neighbors))
        try:
            is_bare = first[0] not in self.source and first in self.source
        except (TypeError, LookupError):  # fmt: skip
            return  # Reading the edge will say what is wrong with it.
        if is_bare:
            raise _not_a_pair(start, first)

    def _networkx_neighbors(self, number: cython.int) -> Any:
        """A node's adjacency dict.

        In a large graph each look-up is a cache miss. So past the first few nodes, all those
        numbered so far are looked up in one loop, in which the misses overlap.
        """
        if number < FIRST_PREFETCHED:
            return self.source[self.nodes[number]]
        if number >= FIRST_PREFETCHED + len(self.prefetched):
            for other in range(FIRST_PREFETCHED + len(self.prefetched), len(self.nodes)):
                self.prefetched.append(self.source[self.nodes[other]])
        return self.prefetched[number - FIRST_PREFETCHED]

    def _read_networkx(self, node: Any, neighbors: Any) -> None:
        # In an undirected graph, the edge back to the parent cannot give a cheaper path.
        skipped: cython.int = -1 if self.is_directed else self.parent
        self.parent = -1
        # This empty loop prefetches the edges: its cache misses overlap, unlike those below.
        if len(self.nodes) > FIRST_PREFETCHED:
            for _neighbor, _attributes in neighbors.items():
                pass
        for neighbor, attributes in neighbors.items():
            target: cython.int = self.numbering.number(neighbor)
            if target == skipped:
                continue
            if self.is_multigraph:
                for parallel in attributes.values():
                    self._add_numbered(node, target, self._weight(parallel))
            else:
                self._add_numbered(node, target, self._weight(attributes))

    def _weight(self, attributes: Any) -> Any:
        if not self.is_weighted:
            return 1.0
        if type(attributes) is dict:  # Knowing the type saves a method call.
            return cython.cast(dict, attributes).get(self.attribute, 1.0)
        return attributes.get(self.attribute, 1.0)

    def _read_collection(self, node: Any, neighbors: Any) -> None:
        """Reads one node's neighbours: bare nodes, `{node: cost}` or (node, cost) pairs."""
        is_plain: cython.bint = isinstance(neighbors, (list, tuple, dict))
        if not is_plain and (isinstance(neighbors, bytes) or not isinstance(neighbors, Iterable)):
            raise ArgumentTypeError(
                f"the neighbours of {checks.show(node)} must be a collection, "
                f"not {checks.show(neighbors)}"
            )
        if not self.is_weighted:
            for neighbor in neighbors:
                self._add_edge(node, neighbor, 1.0)
        elif isinstance(neighbors, dict) or (not is_plain and isinstance(neighbors, Mapping)):
            for neighbor, cost in neighbors.items():
                self._add_edge(node, neighbor, cost)
        else:
            self._read_pairs(node, neighbors)

    def _read_pairs(self, node: Any, pairs: Any) -> None:
        for pair in pairs:
            if not (isinstance(pair, (tuple, list)) or is_sequence(pair)) or len(pair) != 2:
                raise _not_a_pair(node, pair)
            neighbor, cost = pair
            self._add_edge(node, neighbor, cost)

    def _add_edge(self, node: Any, neighbor: Any, cost: Any) -> cython.int:
        """Checks and numbers the neighbour, and appends the edge. Returns 0."""
        if self.form == SEQUENCE and not self._has_entry(neighbor):
            raise ArgumentError(
                f"the edge {_edge(node, neighbor)} leaves the graph, "
                f"whose nodes are 0 to {len(self.source) - 1}"
            )
        try:
            target: cython.int = self.numbering.number(neighbor)
        except TypeError:
            _hashable(f"neighbour of {checks.show(node)}", neighbor)
            raise
        return self._add_numbered(node, target, cost)

    def _add_numbered(self, node: Any, target: cython.int, cost: Any) -> cython.int:
        """Checks the cost, and appends the edge unless that is infinite. Returns 0."""
        value: float = -1.0
        if type(cost) is float:
            value = cost
        elif type(cost) is int:
            value = cost if 0 <= cost <= 1_000_000_000 else -1.0  # Larger ones may overflow.
        if not value >= 0:
            value = _checked_cost(node, self.nodes[target], cost)
        if self.count == len(self.targets):
            self.costs = grown(self.costs, 0)
            self.targets = grown(self.targets, 0)
        self.targets[self.count] = target
        self.costs[self.count] = value
        self.count += value < INFINITY
        return 0


def _edge(node: object, neighbor: object) -> str:
    return f"{checks.show(node)} -> {checks.show(neighbor)}"


def _checked_cost(node: object, neighbor: object, cost: object) -> float:
    if isinstance(cost, (np.floating, np.integer)) and cost >= 0:
        return float(cost)
    return checks.not_negative(f"the cost of the edge {_edge(node, neighbor)}", cost)


def _not_a_pair(node: object, entry: object) -> ArgumentTypeError:
    return ArgumentTypeError(
        f"the edges of {checks.show(node)} must be (node, cost) pairs, but one is "
        f"{checks.show(entry)}; if neighbours are bare nodes, wrap the graph in graph.unweighted()"
    )


def _hashable(role: object, node: Any) -> Any:
    try:
        hash(node)
    except TypeError:
        raise ArgumentTypeError(
            f"the {role} must be hashable, such as a tuple, not {checks.show(node)}"
        ) from None
    return node
