"""Copies the outcome of a flood out of its query's scratch space."""

from typing import Any

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, view
from pathkit.grid.lattice import Lattice
from pathkit.routing.query import Query


def by_node(query: Query, distances: Floats, parents: Ints) -> None:
    """Fills arrays as large as the grid, at the nodes that were reached. A start has no parent."""
    record: cython.int
    per_unit: cython.double = 1 / query.space.per_cost
    query.tree.nodes[0] = -1
    for record in range(1, query.tree.size):
        node: cython.int = query.tree.nodes[record]
        distances[node] = query.tree.costs[record] * per_unit
        parents[node] = query.tree.nodes[query.tree.parents[record]]


def units_by_node(query: Query, units: Floats, most: cython.double) -> cython.double:
    """Fills in every node's distance in the search's units, of which it returns those to a cost."""
    node: cython.int
    for node in range(len(units)):
        units[node] = min(query.tree.costs[query.tree.record_of[node]], most)
    return query.space.per_cost


def by_record(query: Query) -> Any:
    """Arrays of the nodes reached, their distances, and their parents' places, or -1."""
    nodes, parents = np.empty((2, query.tree.size - 1), np.intc)
    distances = np.empty(query.tree.size - 1)
    _copy_records(query, view(nodes), view(distances), view(parents))
    return nodes, distances, parents


def _copy_records(query: Query, nodes: Ints, distances: Floats, parents: Ints) -> None:
    record: cython.int
    per_unit: cython.double = 1 / query.space.per_cost
    for record in range(1, query.tree.size):
        nodes[record - 1] = query.tree.nodes[record]
        distances[record - 1] = query.tree.costs[record] * per_unit
        parents[record - 1] = query.tree.parents[record] - 1


def steps_between(lattice: Lattice, next_nodes: Ints, steps: Ints) -> None:
    """Fills `steps` with dx and dy by turns, from each node to its next."""
    node: cython.int
    for node in range(lattice.size):
        other: cython.int = next_nodes[node]
        if other < 0:
            continue
        column: cython.int = node % lattice.width
        row: cython.int = node // lattice.width
        direction: cython.int = -1 if lattice.is_plain else lattice.direction_to(node, other)
        if direction < 0:
            steps[2 * node] = other % lattice.width - column
            steps[2 * node + 1] = other // lattice.width - row
        else:
            direction += lattice.shift(column, row) << 3
            steps[2 * node] = lattice.dx[direction]
            steps[2 * node + 1] = lattice.dy[direction]
