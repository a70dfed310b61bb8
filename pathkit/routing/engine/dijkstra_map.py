"""Searches with no goal, and their outcomes as arrays."""

import math
from typing import Any

import cython
import numpy as np

from pathkit.buffers import NO_FLOATS, NO_INTS, Floats, Ints, view
from pathkit.routing.engine.solver import Query
from pathkit.routing.options import Plan
from pathkit.routing.spaces.dijkstra import DijkstraSpace
from pathkit.search.options import MOST_EXPANSIONS


def flood(query: Query, starts: Ints, costs: Floats, plan: Plan) -> None:
    """Begins one from the open ones of some nodes, each at its cost."""
    query.head_nowhere(plan)
    _add_starts(query, starts, costs)


def flood_all(query: Query, starts: Ints, costs: Floats, plan: Plan) -> Any:
    """Runs one to its end. Returns each node's distance, or inf, and its parent, or -1."""
    distances = np.empty(query.table.lattice.size)
    parents = np.empty(query.table.lattice.size, np.intc)
    parents.fill(-1)
    query.head_nowhere(plan)
    if query.space.is_staggered or (query.space.prunes and query.jumps.pays_with(0)):
        _add_starts(query, starts, costs)
        query.advance(MOST_EXPANSIONS)
        distances.fill(math.inf)
        _copy_by_node(query, view(distances), view(parents))
    else:
        _fill_directly(query, starts, costs, distances, parents)
    return distances, parents


def _add_starts(query: Query, starts: Ints, costs: Floats) -> None:
    index: cython.int
    no_parent: cython.int = -1 if query.space is query.fields else 0
    for index in range(len(starts)):
        if query.table.is_open(starts[index]):
            query.space.offer_move(no_parent, starts[index], costs[index] * query.space.per_cost)


def _fill_directly(query: Query, starts: Ints, costs: Floats, distances: Any, parents: Any) -> None:
    # A way must beat the best known, so this keeps out those that cost too much.
    too_dear = math.nextafter(query.tree.max_cost / query.space.per_cost, math.inf)
    distances.fill(too_dear)
    if query.fields is None:
        query.fields = DijkstraSpace(query.target)
    query.enter(query.fields)
    query.fields.tree.adopt_records(view(distances), view(parents))
    _add_starts(query, starts, costs)
    query.advance(MOST_EXPANSIONS)
    query.fields.tree.adopt_records(NO_FLOATS, NO_INTS)
    if too_dear < math.inf:
        distances[distances == too_dear] = math.inf


def _copy_by_node(query: Query, distances: Floats, parents: Ints) -> None:
    record: cython.int
    per_unit: cython.double = 1 / query.space.per_cost
    query.tree.nodes[0] = -1
    for record in range(1, query.tree.size):
        node: cython.int = query.tree.nodes[record]
        distances[node] = query.tree.costs[record] * per_unit
        parents[node] = query.tree.nodes[query.tree.parents[record]]


def by_record(query: Query) -> Any:
    """Arrays of the nodes reached, their distances, and their parents' places, or -1."""
    nodes, parents = np.empty((2, query.tree.size - 1), np.intc)
    distances = np.empty(query.tree.size - 1)
    _copy_records(query, view(nodes), view(distances), view(parents))
    return view(nodes), distances, parents


def _copy_records(query: Query, nodes: Ints, distances: Floats, parents: Ints) -> None:
    record: cython.int
    per_unit: cython.double = 1 / query.space.per_cost
    for record in range(1, query.tree.size):
        nodes[record - 1] = query.tree.nodes[record]
        distances[record - 1] = query.tree.costs[record] * per_unit
        parents[record - 1] = query.tree.parents[record] - 1
