"""What a search knows so far: one record for each node that it has reached."""

import math
from typing import Any

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, padded, zeros
from pathkit.search import reopening
from pathkit.search.frontier import LARGEST_BATCH, MOST_SUCCESSORS, Frontier

FIRST_CAPACITY = 256
NO_INDEX: Ints = zeros(0, np.intc)
INFINITY = cython.declare(cython.double, math.inf)
TAKE_LATEST = cython.declare(cython.int, reopening.TAKE_LATEST)
TAKE_CHEAPER = cython.declare(cython.int, reopening.TAKE_CHEAPER)
REOPEN = cython.declare(cython.int, reopening.REOPEN)


class Tree:
    """Records are numbered from 1, in the order in which their nodes were reached.

    Record 0 stands for every node not yet reached, and is the parent of each start. Its cost
    is infinite, so `cost < costs[record_of[node]]` tells, with no branch, whether a way is
    the best yet. Only `record_of` is as large as the space, and clearing it costs no more
    than the search did.

    `batch_records` are those being expanded, and `batch_costs` their costs when they were taken.
    """

    def __init__(self, node_count: int) -> None:
        self.index = zeros(node_count, np.intc)
        self.record_of: Ints = self.index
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
        self.has_index = True
        self.lowest_estimate = INFINITY

    def begin(self, frontier: Frontier, w: float, rule: cython.int) -> None:
        """Empties the tree for a new search. `rule` is one of the constants in `revision`."""
        self.frontier = frontier
        self.w = w
        self.rule = rule
        self.limit_cost(INFINITY, 0.0)
        self.restart()

    def restart(self) -> None:
        """Empties it for another search of the same kind."""
        self.clear()
        self.frontier.clear()
        self.hit_cost_limit = False
        self.lowest_estimate = INFINITY
        self.reopened = 0

    def limit_cost(self, max_cost: float, trust: float) -> None:
        """Drops offers with g + trust*h over `max_cost`. trust*h must never overestimate."""
        self.max_cost = max_cost
        self.trust = trust

    def relax(
        self, parent: cython.int, node: cython.int, cost: float, estimate: float
    ) -> cython.int:
        """Considers a way to `node`, whose g is `cost`. An infinite estimate prunes it."""
        self.reserve_records(1)
        record: cython.int = self._update_record(parent, node, cost, estimate)
        if not record:
            return 0
        self.lowest_estimate = min(self.lowest_estimate, estimate)
        return self.enqueue(record, estimate)

    def pass_through(
        self, parent: cython.int, node: cython.int, cost: float, margin: float
    ) -> cython.int:
        """Takes a way that is cheaper by `margin`, for a node that the caller expands at once.

        Returns its record, or 0. Reserve the record first.
        """
        if cost + margin >= self.costs[self.record_of[node]]:
            return 0
        record: cython.int = self._update_record(parent, node, cost, 0.0)
        self.closed[record] = record != 0
        return record

    def reserve_records(self, count: cython.int) -> cython.int:
        """No more are ever needed than one for each node."""
        if self.size + count > self.capacity and self.capacity <= len(self.record_of):
            with cython.gil:
                self._grow(min(max(self.size + count, 2 * self.capacity), len(self.record_of) + 1))
        return 0

    def drop_dearer(self, count: cython.int, margin: float) -> cython.int:
        """Keeps those of the `next_` ways that beat the best known by over `margin`.

        Returns how many. Call it before the estimates are filled in: it uses their array.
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
        """As `relax`, for the first entries of the `next_` arrays.

        Short loops over many offers overlap their waits for memory, which one long chain cannot.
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
        """Returns the node's record if the way is accepted, or else 0."""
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
        return self.frontier.push(record, self._priority(self.costs[record], estimate), estimate)

    def _priority(self, cost: float, estimate: float) -> float:
        return self.w * cost + (1.0 - self.w) * estimate

    def _accepts(self, record: cython.Py_ssize_t, cost: float) -> cython.bint:
        if self.rule == REOPEN:
            return cost < self.costs[record]
        if self.closed[record]:
            return False
        if self.rule == TAKE_CHEAPER:
            return cost < self.costs[record]
        return record == 0 or self.rule == TAKE_LATEST

    def clear(self) -> None:
        if self.has_index:
            for record in range(1, self.size):
                self.record_of[self.nodes[record]] = 0
        self.size = 1

    def lend_index(self) -> Any:
        """Hands over `record_of`, zeroed, so that a paused search holds only its records."""
        size: cython.int = self.size
        self.clear()
        index, self.index, self.record_of = self.index, NO_INDEX, NO_INDEX
        self.size = size
        self.has_index = False
        return index

    def take_index(self, index: Any) -> None:
        self.index = self.record_of = index
        self.has_index = True
        for record in range(1, self.size):
            self.record_of[self.nodes[record]] = record

    def adopt_records(self, costs: Floats, parents: Ints) -> None:
        """Makes these the records, one for each node. The space must then keep them itself."""
        self.costs, self.parents = costs, parents
        self.closed = zeros(len(costs), np.short)

    def reserve_nodes(self, node_count: cython.int) -> None:
        """For a space that numbers its nodes as it finds them."""
        if node_count > len(self.record_of):
            self.index = self.record_of = grown(self.index, node_count)

    def _grow(self, capacity: cython.int) -> None:
        self.nodes = padded(self.nodes, capacity)
        self.parents = padded(self.parents, capacity)
        self.costs = padded(self.costs, capacity)
        self.closed = padded(self.closed, capacity)
        self.capacity = len(self.nodes)
