"""The best-first loop: A*, Dijkstra's algorithm, JPS, Theta*, BFS and DFS all run on it.

They differ only in the space, the frontier, the weight `w` and the rule for reopening.
docs/architecture.md sets it beside a textbook A*.
"""

import cython

from pathkit.search.frontier import LARGEST_BATCH
from pathkit.search.space import Space
from pathkit.search.tree import Tree

BATCH_LIMIT = cython.declare(cython.int, LARGEST_BATCH)
# An approximate order is kept while it reopens fewer than one node in this many expansions.
EXPANSIONS_PER_REOPENING = cython.declare(cython.const[cython.int], 4)
MOST_CREDIT = cython.declare(cython.const[cython.int], 256)


class BestFirst:
    """Expands the tree's records in the frontier's order, and can pause after any of them.

    Begin the space's tree, call `begin` and `add_start` (once or more), then `run` until it
    returns true. `goal` is then the record of the goal, or 0. Where `run` pauses makes no
    difference to the result.

    Where a textbook pops one node, this may pop a batch of nodes with nearly the least f, so that
    the processor can overlap their memory reads. The result stays exact: a node is reopened when
    a cheaper way to it turns up, and a goal only counts when it is popped in strict order.
    """

    def begin(self, space: Space) -> None:
        """Starts a new search of a space, whose tree has been begun."""
        self.space = space
        self.tree: Tree = space.tree
        self.may_give_up = False
        self.restart()

    def restart(self) -> None:
        """Starts another search of the same space, whose tree has been restarted."""
        self.expanded = self.goal = self.batch_size = self.batch_counted = self.advances = 0
        self.lowest_estimate = self.tree.lowest_estimate
        self.reopening_credit = MOST_CREDIT
        self.gave_up = False

    def add_start(self, node: cython.int, cost: float) -> cython.int:
        """Puts a start node on the frontier, with `cost` as its g."""
        return self.tree.relax(0, node, cost, self.space.estimate(node))

    def run(self, budget: cython.longlong) -> cython.bint:
        """Makes at most `budget` expansions, and returns whether the search has ended."""
        limit: cython.longlong = self.expanded + budget
        while self._pop_batch():  # The open nodes of least f. None once the goal comes up.
            if not self._count_batch(limit):
                return False
            self.space.expand_batch(self.batch_size)  # Relaxes each edge, and pushes g + h.
            self._end_batch()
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
        nodes = []
        for record in range(1, self.tree.size):
            if self.is_expanded(record) == expanded:
                nodes.append(self.tree.nodes[record])
        return nodes

    def is_expanded(self, record: cython.int) -> cython.bint:
        """Whether a record is closed, and is not still waiting to be counted in a paused batch."""
        for index in range(self.batch_counted, self.batch_size if self.tree.closed[record] else 0):
            if self.tree.batch_records[index] == record:
                return False
        return self.tree.closed[record] != 0

    def _pop_batch(self) -> cython.bint:
        """Makes sure that there is a batch to expand. False if the search has ended."""
        while not (self.batch_size or self.goal or self.gave_up):
            popped: cython.int = self.tree.frontier.pop(self._batch_wanted())
            if not popped:
                break
            self._close(popped)
        return self.batch_size > 0

    def _close(self, popped: cython.int) -> cython.int:
        """Tests the popped records for the goal, closes the others, and makes them the batch."""
        index: cython.Py_ssize_t
        is_approximate: cython.bint = self.tree.frontier.is_approximate
        has_goal: cython.bint = self.space.asks_goal or self.space.known_goal >= 0
        count: cython.Py_ssize_t = 0
        for index in range(popped):
            record: cython.Py_ssize_t = self.tree.frontier.popped[index]
            if has_goal and self._is_goal(self.tree.nodes[record]):
                self._meet_goal(record, is_approximate)
                continue
            self.tree.batch_records[count] = record
            self.tree.batch_costs[count] = self.tree.costs[record]
            count += 1 - self.tree.closed[record]  # Skips a stale entry without a branch.
            self.tree.closed[record] = True
        self.batch_size = count
        return 0

    def _count_batch(self, limit: cython.longlong) -> cython.bint:
        """Counts the batch's records as expansions, up to the limit. Says whether all are counted.

        A batch is expanded whole, once all of it has been counted, so pauses change nothing.
        """
        count: cython.int = min(self.batch_size - self.batch_counted, limit - self.expanded)
        self.batch_counted += count
        self.expanded += count
        return self.batch_counted == self.batch_size

    def _is_goal(self, node: cython.int) -> cython.bint:
        return self.space.is_goal(node) if self.space.asks_goal else node == self.space.known_goal

    def _meet_goal(self, record: cython.int, is_approximate: cython.bint) -> cython.int:
        """A goal popped in approximate order goes back, to be popped in strict order."""
        if not is_approximate:
            self.tree.closed[record] = True
            self.goal = record
            return 0
        if self.tree.frontier.is_approximate:
            self.tree.frontier.make_strict()
        return self.tree.enqueue(record, self.space.estimate(self.tree.nodes[record]))

    def _batch_wanted(self) -> cython.int:
        """How many records to pop.

        While most expansions get nearer to the goal, the others in a batch would be wasted, so
        it is small. It grows as the search spreads out.
        """
        self.advances += self.tree.lowest_estimate < self.lowest_estimate
        self.lowest_estimate = self.tree.lowest_estimate
        return min(self.expanded // (2 * self.advances + 1) + 1, BATCH_LIMIT)

    def _end_batch(self) -> cython.int:
        """Keeps the reopening of nodes in proportion to the expansions.

        Costs that almost tie could make an approximate order reopen nodes without end, so then
        the order is made strict. An inadmissible heuristic could do the same, which ends the
        search if `may_give_up` is set.
        """
        self.reopening_credit += self.batch_size - EXPANSIONS_PER_REOPENING * self.tree.reopened
        self.tree.reopened = self.batch_size = self.batch_counted = 0
        self.gave_up |= self.may_give_up and self.reopening_credit < 0
        if self.reopening_credit < 0 and self.tree.frontier.is_approximate:
            self.tree.frontier.make_strict()
        if not 0 <= self.reopening_credit <= MOST_CREDIT:
            self.reopening_credit = MOST_CREDIT
        return 0
