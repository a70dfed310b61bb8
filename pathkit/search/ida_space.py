"""The interface between a domain and the IDA* loop."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros

FIRST_MOVE_CAPACITY = 8
# Far enough below the largest C int that no one search can count past it.
LAST_FIRST_PASS = cython.declare(cython.const[cython.int], 1 << 30)


class IdaSpace:
    """A space that stands on one state, which it changes in place. Subclasses are compiled.

    A move is any number that means something to the subclass.
    """

    def __init__(self) -> None:
        self.moves: Ints = zeros(FIRST_MOVE_CAPACITY, np.intc)
        self.costs: Floats = zeros(FIRST_MOVE_CAPACITY, np.float64)
        self.estimates: Floats = zeros(FIRST_MOVE_CAPACITY, np.float64)
        self.repeats = 0

    def restart(self) -> cython.int:
        """Announces a pass. The walk is back at the start. Returns 0."""
        return 0

    def list_moves(self, cost: float, estimate: float) -> cython.int:
        """Lists the moves from the state just entered, whose g and h are given; returns how many.

        Each goes in `moves`, with the g and h that it leads to in `costs` and `estimates`. An
        infinite h prunes it. After an exception, the same state is listed again.
        """
        return 0

    def move(self, move: cython.int, cost: float) -> cython.bint:
        """Makes a listed move, or returns false if it is no longer worth making."""
        return False

    def undo(self, move: cython.int) -> None:
        """Takes back `move`, which is the latest one that still stands."""

    def is_goal(self) -> cython.bint:
        return False

    def reserve_moves(self, count: cython.int) -> None:
        """For a state that may have more moves than FIRST_MOVE_CAPACITY."""
        if count > len(self.moves):
            self.estimates = grown(self.estimates, count)
            self.costs = grown(self.costs, count)
            self.moves = grown(self.moves, count)


class NumberedIdaSpace(IdaSpace):
    """A walk over nodes numbered from 0 up, which prunes duplicates. A move is the node entered.

    It keeps the least g of each node from pass to pass, and follows only the first way that
    matches it, so it never goes round a cycle, even one that costs nothing. A subclass gives
    `list_successors` and `is_goal`, both about `node`.
    """

    def __init__(self, node_count: int) -> None:
        IdaSpace.__init__(self)
        self.least_costs: Floats = zeros(node_count, np.float64)
        self.came_from: Ints = zeros(node_count, np.intc)
        self.listed_in: Ints = zeros(node_count, np.intc)
        self.entered_in: Ints = zeros(node_count, np.intc)
        self.this_pass = 0

    def begin(self, start: cython.int) -> None:
        """Forgets the last search, and stands on `start`."""
        if self.this_pass > LAST_FIRST_PASS:
            self.listed_in = zeros(len(self.listed_in), np.intc)
            self.entered_in = zeros(len(self.listed_in), np.intc)
            self.this_pass = 0
        self.first_pass = self.this_pass + 1
        self.node = start

    def reserve_nodes(self, node_count: cython.int) -> None:
        """For a walk that numbers its nodes as it finds them."""
        if node_count > len(self.listed_in):
            self.least_costs = grown(self.least_costs, node_count)
            self.came_from = grown(self.came_from, node_count)
            self.entered_in = grown(self.entered_in, node_count)
            self.listed_in = grown(self.listed_in, node_count)

    def list_successors(self, cost: float) -> cython.int:
        """As `IdaSpace.list_moves`, duplicates and all."""
        return 0

    def restart(self) -> cython.int:
        self.this_pass += 1
        self.repeats = 0
        self._record_cost(self.node, 0.0)
        return 0

    def list_moves(self, cost: float, estimate: float) -> cython.int:
        kept: cython.int = 0
        for index in range(self.list_successors(cost)):
            if self._record_cost(self.moves[index], self.costs[index]):
                self.moves[kept] = self.moves[index]
                self.costs[kept] = self.costs[index]
                self.estimates[kept] = self.estimates[index]
                kept += 1
        return kept

    def move(self, move: cython.int, cost: float) -> cython.bint:
        if cost > self.least_costs[move]:
            return False
        self.repeats += self.entered_in[move] == self.this_pass
        self.entered_in[move] = self.this_pass
        self.came_from[move] = self.node
        self.node = move
        return True

    def undo(self, move: cython.int) -> None:
        self.node = self.came_from[move]

    def _record_cost(self, node: cython.int, cost: float) -> cython.bint:
        """Notes a way to `node`, unless a cheaper one is known or this pass has had its equal."""
        if self.listed_in[node] >= self.first_pass:
            least: float = self.least_costs[node]
            if cost > least or (cost == least and self.listed_in[node] == self.this_pass):
                return False
        self.least_costs[node] = cost
        self.listed_in[node] = self.this_pass
        return True
