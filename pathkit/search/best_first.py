"""The best-first loop. Algorithms differ only in its space, its frontier and its settings."""

import math

import cython

from pathkit.search import revision
from pathkit.search.frontier import Frontier
from pathkit.search.space import Space
from pathkit.search.tree import Tree

INFINITY = cython.declare(cython.double, math.inf)
TAKE_LATEST = cython.declare(cython.int, revision.TAKE_LATEST)
TAKE_CHEAPER = cython.declare(cython.int, revision.TAKE_CHEAPER)
REOPEN = cython.declare(cython.int, revision.REOPEN)


class BestFirst:
    """Expands records in the frontier's order of f = w*g + (1-w)*h, and can pause anywhere.

    Call `begin`, `add_start` once or more, then `run` until it returns true. `goal` is then
    the record of the goal, or 0; `hit_cost_limit` tells whether `limit_cost` hid any node.
    """

    def begin(self, space: Space, frontier: Frontier, w: cython.double, rule: cython.int) -> None:
        """`rule` is one of the constants in `revision`."""
        self.space = space
        self.tree: Tree = space.tree
        self.frontier = frontier
        self.tree.clear()
        self.frontier.clear()
        self.w = w
        self.rule = rule
        self.limit_cost(INFINITY, 0.0)
        self.hit_cost_limit = False
        self.expanded = self.goal = self.selected = 0

    def limit_cost(self, max_cost: cython.double, trust: cython.double) -> None:
        """Drops nodes with g + trust*h over `max_cost`. trust*h must never overestimate."""
        self.max_cost = max_cost
        self.trust = trust

    def add_start(self, node: cython.int, cost: cython.double) -> cython.int:
        return self._relax(0, node, cost, self.space.estimate(node))

    def run(self, budget: cython.longlong) -> cython.bint:
        """Makes at most `budget` expansions, and returns whether the search has ended."""
        offer: cython.int
        while self._select():
            if budget <= 0:
                return False
            record: cython.int = self.selected
            count: cython.int = self.space.expand(record)
            self.tree.closed[record] = True
            self.selected = 0
            self.expanded += 1
            budget -= 1
            for offer in range(count):
                self._relax(
                    record,
                    self.space.successors[offer],
                    self.space.costs[offer],
                    self.space.estimates[offer],
                )
        return True

    def _select(self) -> cython.bint:
        """Picks the record to expand next. It stays picked over a pause or a callback's error."""
        if self.goal:
            return False
        record: cython.int = self.selected
        while record == 0 or self.tree.closed[record]:
            record = self.frontier.pop()
            if record == 0:
                return False
        self.selected = record
        if self.space.is_goal(self.tree.nodes[record]):
            self.tree.closed[record] = True
            self.goal = record
            return False
        return True

    def _relax(
        self, parent: cython.int, node: cython.int, cost: cython.double, estimate: cython.double
    ) -> cython.int:
        record: cython.int = self.tree.record_of[node]
        if estimate == INFINITY or (record != 0 and not self._revises(record, cost)):
            return 0
        if cost + self.trust * estimate > self.max_cost:
            self.hit_cost_limit = True
            return 0
        if record == 0:
            record = self._new_record(node)
        self.tree.costs[record] = cost
        self.tree.parents[record] = parent
        self.tree.closed[record] = False
        return self.frontier.push(record, self.w * cost + (1.0 - self.w) * estimate, estimate)

    def _revises(self, record: cython.int, cost: cython.double) -> cython.bint:
        if self.rule == REOPEN:
            return cost < self.tree.costs[record]
        if self.tree.closed[record]:
            return False
        if self.rule == TAKE_CHEAPER:
            return cost < self.tree.costs[record]
        return self.rule == TAKE_LATEST

    def _new_record(self, node: cython.int) -> cython.int:
        record: cython.int = self.tree.size
        if record == self.tree.capacity:
            with cython.gil:
                self.tree.reserve_records(record + 1)
        self.tree.nodes[record] = node
        self.tree.size = record + 1
        self.tree.record_of[node] = record
        return record
