"""The search tree: the g, the parent and the closed flag of each node that has been reached.

These are kept in a *record*, which is an index into some parallel arrays. Storing them by record
and not by node keeps a search's memory compact, however large the space is.
"""

import math
from typing import Any

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, padded, zeros
from pathkit.search import reopening
from pathkit.search.frontier import LARGEST_BATCH, MOST_SUCCESSORS, Frontier

FIRST_CAPACITY = 256
NO_NODE_MAP: Ints = zeros(0, np.intc)
INFINITY = cython.declare(cython.double, math.inf)
TAKE_LATEST = cython.declare(cython.int, reopening.TAKE_LATEST)
TAKE_CHEAPER = cython.declare(cython.int, reopening.TAKE_CHEAPER)
REOPEN = cython.declare(cython.int, reopening.REOPEN)


class Tree:
    """The records of one search, and the edge relaxation that updates them.

    Records are numbered from 1, in the order in which their nodes were reached. Record 0 stands
    for every node not yet reached, and is the parent of each start. Its cost is infinite, so
    `cost < costs[record_of[node]]` tells, with no branch, whether a path is the best yet.

    Attributes:
        record_of: Each node's record. It is the only array as large as the space, and clearing
            it takes time in proportion to the records.
        index: The same buffer as a Python object. Compiled code would wrap `record_of` in one
            more memoryview each time that it was lent out and taken back.
        nodes, parents, costs: For each record: its node, its parent's record, and its g.
        closed: For each record. They are shorts because in C a store to a byte may alias
            anything, which would make the compiler reload every other field.
        batch_records, batch_costs: The records being expanded, and their g when popped.
        next_parents, next_nodes, next_costs, next_estimates: The pending successors, which a
            space fills in for `relax_all`: the parent's record, the node, its g and its h.
        reopened: How many closed records have been reopened since the loop last reset this.
        lowest_estimate: The least h seen, which tells the loop whether it is nearing the goal.
        hit_cost_limit: Some path was pruned for exceeding `max_cost`.
    """

    def __init__(self, node_count: int) -> None:
        self.node_map = zeros(node_count, np.intc)
        self.record_of: Ints = self.node_map
        self.nodes: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.parents: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.costs: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.closed: Ints = zeros(FIRST_CAPACITY, np.short)
        if not cython.compiled:
            self.batch_records, self.batch_costs = [0] * LARGEST_BATCH, [0.0] * LARGEST_BATCH
            self.next_parents, self.next_costs = [0] * MOST_SUCCESSORS, [0.0] * MOST_SUCCESSORS
            self.next_nodes, self.next_estimates = [0] * MOST_SUCCESSORS, [0.0] * MOST_SUCCESSORS
        self.costs[0] = INFINITY
        self.capacity = FIRST_CAPACITY
        self.size = 1
        self.has_node_map = True
        self.lowest_estimate = INFINITY

    def begin(self, frontier: Frontier, w: float, rule: cython.int) -> None:
        """Empties the tree for a search with f = w*g + (1-w)*h. `rule` is from `reopening`."""
        self.frontier = frontier
        self.w = w
        self.rule = rule
        self.limit_cost(INFINITY, 0.0)
        self.restart()

    def restart(self) -> None:
        """Empties the tree and the frontier, for another search with the same settings."""
        self.clear()
        self.frontier.clear()
        self.hit_cost_limit = False
        self.lowest_estimate = INFINITY
        self.reopened = 0

    def limit_cost(self, max_cost: float, trust: float) -> None:
        """Prunes paths with g + trust*h over `max_cost`.

        `trust` scales an inadmissible heuristic down: trust*h must never overestimate.
        """
        self.max_cost = max_cost
        self.trust = trust

    def relax(
        self, parent: cython.int, node: cython.int, cost: float, estimate: float
    ) -> cython.int:
        """Relaxes an edge from the record `parent` to `node`, which gives it a g of `cost`.

        If the rule accepts that path, the node goes on the frontier. An infinite h prunes it.
        """
        self.reserve_records(1)
        record: cython.int = self._update_record(parent, node, cost, estimate)
        if not record:
            return 0
        self.lowest_estimate = min(self.lowest_estimate, estimate)
        return self.enqueue(record, estimate)

    def pass_through(
        self, parent: cython.int, node: cython.int, cost: float, margin: float
    ) -> cython.int:
        """As `relax`, for a node that the caller expands at once, so it is closed and not queued.

        The path must beat the best known by more than `margin`. Returns the node's record, or 0 if
        the path is rejected. Call `reserve_records` first.
        """
        if cost + margin >= self.costs[self.record_of[node]]:
            return 0
        record: cython.int = self._update_record(parent, node, cost, 0.0)
        self.closed[record] = record != 0
        return record

    def reserve_records(self, count: cython.int) -> cython.int:
        """Makes room for `count` more records, but never for more than one record a node."""
        if self.size + count > self.capacity and self.capacity <= len(self.record_of):
            with cython.gil:
                self._grow(min(max(self.size + count, 2 * self.capacity), len(self.record_of) + 1))
        return 0

    def drop_dearer(self, count: cython.int, margin: float) -> cython.int:
        """Keeps the pending successors that beat their node's best g by more than `margin`.

        Returns how many are left. It uses `next_estimates` as scratch space, so call it before
        filling that in.
        """
        index: cython.Py_ssize_t
        kept: cython.Py_ssize_t = 0
        for index in range(count):
            self.next_estimates[index] = self.costs[self.record_of[self.next_nodes[index]]]
        for index in range(count):
            cost: float = self.next_costs[index]
            self.next_parents[kept] = self.next_parents[index]
            self.next_nodes[kept] = self.next_nodes[index]
            self.next_costs[kept] = cost
            kept += cost + margin < self.next_estimates[index]
        return kept

    def relax_all(self, count: cython.int) -> cython.int:
        """As `relax`, for the first `count` pending successors.

        Working in several short loops over many successors lets the processor overlap their cache
        misses, which it cannot do when each is taken from start to finish in turn.
        """
        index: cython.Py_ssize_t
        taken: cython.Py_ssize_t = 0
        self.reserve_records(count)
        for index in range(count):
            cost: float = self.next_costs[index]
            estimate: float = self.next_estimates[index]
            record: cython.Py_ssize_t = self._update_record(
                self.next_parents[index], self.next_nodes[index], cost, estimate
            )
            if record:
                self.frontier.new_records[taken] = record
                self.frontier.new_priorities[taken] = self._priority(cost, estimate)
                self.frontier.new_ties[taken] = estimate
                self.lowest_estimate = min(self.lowest_estimate, estimate)
                taken += 1
        return self.frontier.push_new(taken)

    def _update_record(
        self, parent: cython.int, node: cython.Py_ssize_t, cost: float, estimate: float
    ) -> cython.Py_ssize_t:
        """Stores a path to a node, if it is accepted. Returns the node's record, or else 0."""
        record: cython.Py_ssize_t = self.record_of[node]
        if not (estimate < INFINITY and self._accepts(record, cost)):
            return 0
        if cost + self.trust * estimate > self.max_cost:
            self.hit_cost_limit = True
            return 0
        self.reopened += self.closed[record]
        # Whether a node is new cannot be predicted, so nothing branches on it.
        is_new: cython.Py_ssize_t = record == 0
        record += self.size & -is_new
        self.size += is_new
        self.nodes[record] = node
        self.record_of[node] = record
        self.costs[record] = cost
        self.parents[record] = parent
        self.closed[record] = False
        return record

    def enqueue(self, record: cython.int, estimate: float) -> cython.int:
        """Pushes a record with its f as the priority. Ties go to the lower h."""
        return self.frontier.push(record, self._priority(self.costs[record], estimate), estimate)

    def _priority(self, cost: float, estimate: float) -> float:
        return self.w * cost + (1.0 - self.w) * estimate

    def _accepts(self, record: cython.Py_ssize_t, cost: float) -> cython.bint:
        """Applies the reopening rule to a new path to a record's node."""
        if self.rule == REOPEN:
            return cost < self.costs[record]
        if self.closed[record]:
            return False
        if self.rule == TAKE_CHEAPER:
            return cost < self.costs[record]
        return record == 0 or self.rule == TAKE_LATEST

    def clear(self) -> None:
        """Forgets every record. It leaves the frontier alone."""
        if self.has_node_map:
            for record in range(1, self.size):
                self.record_of[self.nodes[record]] = 0
        self.size = 1

    def release_node_map(self) -> Any:
        """Gives up `record_of`, zeroed, so that a paused search holds only its records."""
        size: cython.int = self.size
        self.clear()
        index, self.node_map, self.record_of = self.node_map, NO_NODE_MAP, NO_NODE_MAP
        self.size = size
        self.has_node_map = False
        return index

    def adopt_node_map(self, index: Any) -> None:
        """Takes a zeroed buffer as `record_of`, and fills it in from the records."""
        self.node_map = self.record_of = index
        self.has_node_map = True
        for record in range(1, self.size):
            self.record_of[self.nodes[record]] = record

    def adopt_records(self, costs: Floats, parents: Ints) -> None:
        """Uses the caller's arrays, indexed by node, as the records.

        Each node is then its own record. `relax` no longer applies: the space updates the arrays.
        """
        self.costs, self.parents = costs, parents
        self.closed = zeros(len(costs), np.short)

    def reserve_nodes(self, node_count: cython.int) -> None:
        """Grows `record_of`, for a space that numbers its nodes as it finds them."""
        if node_count > len(self.record_of):
            self.node_map = self.record_of = grown(self.node_map, node_count)

    def _grow(self, capacity: cython.int) -> None:
        self.nodes = padded(self.nodes, capacity)
        self.parents = padded(self.parents, capacity)
        self.costs = padded(self.costs, capacity)
        self.closed = padded(self.closed, capacity)
        self.capacity = len(self.nodes)
