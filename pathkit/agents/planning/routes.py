"""What an agent follows: a path of its own, or a field that it shares."""

import math
from collections.abc import Sequence

import cython
import numpy as np

from pathkit.agents.agent_grid import AgentGrid
from pathkit.buffers import Floats, IntList, Ints, zeros
from pathkit.routing.dijkstra_map import DijkstraMap

INFINITY = cython.declare(cython.double, math.inf)
# An agent that has left its place on a path is looked for so many steps behind and ahead.
STEPS_BEHIND = cython.declare(cython.const[cython.int], 3)
STEPS_AHEAD = cython.declare(cython.const[cython.int], 10)
STEPS_TO_REJOIN = cython.declare(cython.const[cython.int], 3)


class Route:
    """A cursor is a place on the route, or -1 for none. `end` is a node at which it ends."""

    def __init__(
        self, ground: AgentGrid, goal: Sequence[int], end: int, reaches_goal: cython.bint
    ) -> None:
        self.ground = ground
        self.goal_u, self.goal_v = goal
        self.end = end
        self.reaches_goal = reaches_goal
        self.is_cut_short = False

    def enter(self, anchor: cython.int) -> cython.int:
        """The cursor of an agent that is new to the route."""
        return -1

    def locate(self, cursor: cython.int, anchor: cython.int) -> cython.int:
        """The cursor of an agent that was at `cursor`, and is now on `anchor`."""
        return -1

    def after(self, cursor: cython.int) -> cython.int:
        return -1

    def node_at(self, cursor: cython.int) -> cython.int:
        return -1

    def remaining(self, cursor: cython.int) -> float:
        return 0.0

    def worth(self, cursor: cython.int, node: cython.int) -> float:
        """The cost that would remain from a node near the cursor; infinite if not known."""
        return INFINITY

    def is_broken(self, cursor: cython.int) -> cython.bint:
        """Whether edits are known to have made the rest of the way illegal, or dearer."""
        return False


class PathRoute(Route):
    """It notes each cell's cost and moves, to tell cheaply whether an edit has touched it."""

    def __init__(
        self, ground: AgentGrid, goal: Sequence[int], cells: Ints, reaches_goal: cython.bint
    ) -> None:
        self.last = len(cells) // 2 - 1
        self.nodes: Ints = zeros(self.last + 1, np.intc)
        self.costs_left: Floats = zeros(self.last + 1, np.float64)
        self.cell_costs: Floats = zeros(self.last + 1, np.float64)
        self.moves: Ints = zeros(self.last + 1, np.uint8)
        for step in range(self.last, -1, -1):
            column: cython.int = cells[2 * step] - ground.lattice.origin_x
            node: cython.int = ground.lattice.node_in(
                column, cells[2 * step + 1] - ground.lattice.origin_y
            )
            self.nodes[step] = node
            self.cell_costs[step] = ground.table.costs[node]
            self.moves[step] = ground.table.moves[node]
            if step < self.last:
                self.costs_left[step] = self.costs_left[step + 1] + ground.step_cost(
                    node, self.nodes[step + 1]
                )
        Route.__init__(self, ground, goal, self.nodes[self.last], reaches_goal)

    def enter(self, anchor: cython.int) -> cython.int:
        """The agent may have walked on while the path was being found."""
        for step in range(self.last + 1):
            if self.nodes[step] == anchor:
                return step
        return 0

    def locate(self, cursor: cython.int, anchor: cython.int) -> cython.int:
        for step in range(max(cursor - STEPS_BEHIND, 0), min(cursor + STEPS_AHEAD, self.last) + 1):
            if self.nodes[step] == anchor:
                return step
        return cursor

    def after(self, cursor: cython.int) -> cython.int:
        return cursor + 1 if cursor < self.last else -1

    def node_at(self, cursor: cython.int) -> cython.int:
        return self.nodes[cursor]

    def remaining(self, cursor: cython.int) -> float:
        return self.costs_left[cursor]

    def worth(self, cursor: cython.int, node: cython.int) -> float:
        least: float = INFINITY
        for step in range(max(cursor - 1, 0), min(cursor + STEPS_TO_REJOIN, self.last) + 1):
            cost: float = (
                0.0 if node == self.nodes[step] else self.ground.step_cost(node, self.nodes[step])
            )
            least = min(least, cost + self.costs_left[step])
        return least

    def is_broken(self, cursor: cython.int) -> cython.bint:
        for step in range(cursor, self.last):
            node: cython.int = self.nodes[step]
            if self.ground.table.costs[self.nodes[step + 1]] > self.cell_costs[step + 1]:
                return True
            is_suspect: cython.bint = self.ground.table.moves[node] != self.moves[step]
            if is_suspect and self.ground.step_cost(node, self.nodes[step + 1]) == INFINITY:
                return True
        return False


class FieldRoute(Route):
    """A route down a Dijkstra map, which many agents share. Its cursors are nodes."""

    def __init__(
        self,
        ground: AgentGrid,
        goal: Sequence[int],
        end: int,
        reaches_goal: cython.bint,
        field: DijkstraMap,
    ) -> None:
        Route.__init__(self, ground, goal, end, reaches_goal)
        self.field = field
        self.version = ground.table.version

    def drop_reached(self, nodes: IntList) -> None:
        """Shortens the list to its last node that the flood has yet to reach."""
        while nodes and self.enter(nodes[len(nodes) - 1]) >= 0:
            nodes.pop()

    def enter(self, anchor: cython.int) -> cython.int:
        return self.locate(-1, anchor)

    def locate(self, cursor: cython.int, anchor: cython.int) -> cython.int:
        if anchor < 0:
            return cursor
        return anchor if self.field.has_reached(anchor) else -1

    def after(self, cursor: cython.int) -> cython.int:
        return self.field.next_node(cursor)

    def node_at(self, cursor: cython.int) -> cython.int:
        return cursor

    def remaining(self, cursor: cython.int) -> float:
        return self.field.distance(cursor)

    def worth(self, cursor: cython.int, node: cython.int) -> float:
        return self.field.distance(node)
