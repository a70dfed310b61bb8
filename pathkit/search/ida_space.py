"""The interface between a domain and the IDA* loop."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros

FIRST_MOVE_CAPACITY = 8
# Far enough below the largest C int that no one search can count past it.
LAST_FIRST_PASS = cython.declare(cython.const[cython.int], 1 << 30)


class IdaSpace:
    """A space for IDA*. It holds one current state, which moves change in place.

    A move is any number that means something to the subclass. Subclasses must be compiled.

    Attributes:
        moves, costs, estimates: The output of `list_moves`.
        repeats: How many times this pass is known to have entered a state that it had entered
            before. The loop leaves those out when it measures the pass.
    """

    def __init__(self) -> None:
        self.moves: Ints = zeros(FIRST_MOVE_CAPACITY, np.intc)
        self.costs: Floats = zeros(FIRST_MOVE_CAPACITY, np.float64)
        self.estimates: Floats = zeros(FIRST_MOVE_CAPACITY, np.float64)
        self.repeats = 0

    def restart(self) -> cython.int:
        """Called as each pass begins, with the start as the current state. Returns 0."""
        return 0

    def list_moves(self, cost: float, estimate: float) -> cython.int:
        """Lists the moves from the current state, whose g and h are given. Returns how many.

        Each goes in `moves`, with the g and h that it leads to in `costs` and `estimates`. An
        infinite h prunes it. After an exception, the same state is listed again.
        """
        return 0

    def move(self, move: cython.int, cost: float) -> cython.bint:
        """Makes a listed move, or returns false if it is no longer worth making."""
        return False

    def undo(self, move: cython.int) -> None:
        """Takes back `move`, which is the latest one that has not been undone."""

    def is_goal(self) -> cython.bint:
        """Whether the current state is a goal."""
        return False

    def reserve_moves(self, count: cython.int) -> None:
        """Makes room for `list_moves` to list `count` moves."""
        if count > len(self.moves):
            self.estimates = grown(self.estimates, count)
            self.costs = grown(self.costs, count)
            self.moves = grown(self.moves, count)


class NumberedIdaSpace(IdaSpace):
    """An IDA* space of numbered nodes, with a transposition table. A move is the node entered.

    It keeps the least g of each node from pass to pass, and in each pass follows only the first
    path that matches it. So it never goes round a cycle, even one that costs nothing. A subclass
    gives `list_successors` and `is_goal`, both about the current `node`.

    Attributes:
        least_costs: Each node's least g. It is valid if the node was listed in this search.
        came_from: The node that each was last entered from, for `undo`.
        listed_in, entered_in: The last pass that listed each node, and that entered it.
        this_pass, first_pass: The numbers of this pass and of this search's first. They count
            on from one search to the next, so that no array has to be cleared.
    """

    def __init__(self, node_count: int) -> None:
        IdaSpace.__init__(self)
        self.least_costs: Floats = zeros(node_count, np.float64)
        self.came_from: Ints = zeros(node_count, np.intc)
        self.listed_in: Ints = zeros(node_count, np.intc)
        self.entered_in: Ints = zeros(node_count, np.intc)
        self.this_pass = 0

    def begin(self, start: cython.int) -> None:
        """Forgets the last search, and makes `start` the current node."""
        if self.this_pass > LAST_FIRST_PASS:
            self.listed_in = zeros(len(self.listed_in), np.intc)
            self.entered_in = zeros(len(self.listed_in), np.intc)
            self.this_pass = 0
        self.first_pass = self.this_pass + 1
        self.node = start

    def reserve_nodes(self, node_count: cython.int) -> None:
        """Grows the arrays, for a space that numbers its nodes as it finds them."""
        if node_count > len(self.listed_in):
            self.least_costs = grown(self.least_costs, node_count)
            self.came_from = grown(self.came_from, node_count)
            self.entered_in = grown(self.entered_in, node_count)
            self.listed_in = grown(self.listed_in, node_count)

    def list_successors(self, cost: float) -> cython.int:
        """As `IdaSpace.list_moves`. It need not leave out nodes that were reached before."""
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
        """Stores a node's g. False if a lower one is known, or this pass has listed an equal."""
        if self.listed_in[node] >= self.first_pass:
            least: float = self.least_costs[node]
            if cost > least or (cost == least and self.listed_in[node] == self.this_pass):
                return False
        self.least_costs[node] = cost
        self.listed_in[node] = self.this_pass
        return True
