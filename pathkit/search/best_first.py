"""The best-first loop. Algorithms differ only in the space and in how its tree is begun."""

import cython

from pathkit.search.frontier import LARGEST_BATCH
from pathkit.search.space import Space
from pathkit.search.tree import Tree

BATCH_LIMIT = cython.declare(cython.int, LARGEST_BATCH)
# A loose order is put up with while it reopens under one node in so many expansions.
EXPANSIONS_PER_REOPENING = cython.declare(cython.const[cython.int], 4)
MOST_PATIENCE = cython.declare(cython.const[cython.int], 256)


class BestFirst:
    """Expands records in the frontier's order, and can pause after any of them.

    Begin the space's tree, call `begin` and `add_start` (once or more), then `run` until it
    returns true. `goal` is then the record of the goal, or 0. Where `run` pauses makes no
    difference to the result.

    A frontier may hand over records in loose batches, which a processor works through far
    faster than single ones. The result stays exact, as a goal only counts in strict order.
    """

    def begin(self, space: Space) -> None:
        self.space = space
        self.tree: Tree = space.tree
        self.may_give_up = False
        self.restart()

    def restart(self) -> None:
        self.expanded = self.goal = self.batch_size = self.batch_done = self.advances = 0
        self.lowest_estimate = self.tree.lowest_estimate
        self.patience = MOST_PATIENCE
        self.gave_up = False

    def add_start(self, node: cython.int, cost: cython.double) -> cython.int:
        return self.tree.offer(0, node, cost, self.space.estimate(node))

    def run(self, budget: cython.longlong) -> cython.bint:
        """Makes at most `budget` expansions, and returns whether the search has ended."""
        while not self.goal:
            if self.batch_done == self.batch_size:
                self._limit_reopening()
                if self.gave_up or not self._take_batch():
                    break
            elif budget <= 0:
                return False
            else:
                count: cython.int = min(self.batch_size - self.batch_done, budget)
                # A batch is expanded whole, once it is paid for, so pauses change nothing.
                if self.batch_done + count == self.batch_size:
                    self.space.expand_batch(self.batch_size)
                self.batch_done += count
                self.expanded += count
                budget -= count
        return True

    def route(self) -> list[int]:
        """The nodes from the start to the goal."""
        nodes = []
        record: cython.int = self.goal
        while record:
            nodes.append(self.tree.nodes[record])
            record = self.tree.parents[record]
        nodes.reverse()
        return nodes

    def reached(self, expanded: cython.bint) -> list[int]:
        """The nodes that have been expanded, or those yet to be, in the order first reached."""
        record: cython.int
        nodes = []
        for record in range(1, self.tree.size):
            if self.is_expanded(record) == expanded:
                nodes.append(self.tree.nodes[record])
        return nodes

    def is_expanded(self, record: cython.int) -> cython.bint:
        index: cython.int
        for index in range(self.batch_done, self.batch_size if self.tree.closed[record] else 0):
            if self.tree.batch_records[index] == record:
                return False
        return self.tree.closed[record] != 0

    def _take_batch(self) -> cython.bint:
        """Closes the next open records and makes them the batch. False if none are left."""
        index: cython.Py_ssize_t
        taken: cython.int = self.tree.frontier.take(self._batch_wanted())
        is_loose: cython.bint = self.tree.frontier.is_loose
        has_goal: cython.bint = self.space.asks_goal or self.space.known_goal >= 0
        count: cython.Py_ssize_t = 0
        for index in range(taken):
            record: cython.Py_ssize_t = self.tree.frontier.taken[index]
            if has_goal and self._is_goal(self.tree.nodes[record]):
                self._meet_goal(record, is_loose)
                continue
            self.tree.batch_records[count] = record
            self.tree.batch_costs[count] = self.tree.costs[record]
            count += 1 - self.tree.closed[record]
            self.tree.closed[record] = True
        self.batch_done = 0
        self.batch_size = count
        return taken > 0

    def _is_goal(self, node: cython.int) -> cython.bint:
        return self.space.is_goal(node) if self.space.asks_goal else node == self.space.known_goal

    def _meet_goal(self, record: cython.int, is_loose: cython.bint) -> cython.int:
        if not is_loose:
            self.tree.closed[record] = True
            self.goal = record
            return 0
        if self.tree.frontier.is_loose:
            self.tree.frontier.settle()
        return self.tree.enqueue(record, self.space.estimate(self.tree.nodes[record]))

    def _batch_wanted(self) -> cython.int:
        """Few while most expansions close in on the goal, as more would be wasted; else many."""
        self.advances += self.tree.lowest_estimate < self.lowest_estimate
        self.lowest_estimate = self.tree.lowest_estimate
        return min(self.expanded // (2 * self.advances + 1) + 1, BATCH_LIMIT)

    def _limit_reopening(self) -> cython.int:
        """Costs that almost tie could have a loose order reopen nodes without end.

        So could a weight. If `may_give_up` is set, that ends the search.
        """
        self.patience += self.batch_size - EXPANSIONS_PER_REOPENING * self.tree.reopened
        self.tree.reopened = 0
        self.gave_up |= self.may_give_up and self.patience < 0
        if self.patience < 0 and self.tree.frontier.is_loose:
            self.tree.frontier.settle()
        if not 0 <= self.patience <= MOST_PATIENCE:
            self.patience = MOST_PATIENCE
        return 0
