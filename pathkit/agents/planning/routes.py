"""What an agent follows: a path of its own, or a flow field that it shares with its group."""

import math

import cython
import numpy as np

from pathkit.agents.agent_grid import AgentGrid
from pathkit.buffers import Floats, IntList, Ints, zeros
from pathkit.grid.geometry import Cell
from pathkit.routing.dijkstra_map import DijkstraMap

INFINITY = cython.declare(cython.double, math.inf)
# How many steps of a path, round an agent's cursor, `locate` and `cost_from` look at.
STEPS_BEHIND = cython.declare(cython.const[cython.int], 3)
STEPS_AHEAD = cython.declare(cython.const[cython.int], 10)
STEPS_TO_REJOIN = cython.declare(cython.const[cython.int], 3)


class Route:
    """The interface of both kinds. A cursor is a place on the route, or -1 for none.

    Attributes:
        goal_u, goal_v: The goal for which it was planned.
        end: A node at which it ends. Unless it `reaches_goal`, that is only as near as can be.
        is_cut_short: It flees over only part of the map, so its end may not be the safest place.
    """

    def __init__(self, grid: AgentGrid, goal: Cell, end: int, reaches_goal: cython.bint) -> None:
        self.grid = grid
        self.goal_u, self.goal_v = goal
        self.end = end
        self.reaches_goal = reaches_goal
        self.is_cut_short = False

    def enter(self, anchor: cython.int) -> cython.int:
        """The cursor of an agent that is new to the route, and is on the node `anchor`."""
        return self.locate(-1, anchor)

    def locate(self, cursor: cython.int, anchor: cython.int) -> cython.int:
        """The cursor of an agent that was at `cursor`, and is now on `anchor`."""
        return -1

    def after(self, cursor: cython.int) -> cython.int:
        """The next cursor, or -1 at the end."""
        return -1

    def node_at(self, cursor: cython.int) -> cython.int:
        """The node at a cursor. By default, cursors are nodes."""
        return cursor

    def remaining(self, cursor: cython.int) -> float:
        """The cost from the cursor to the end."""
        return self.cost_from(cursor, self.node_at(cursor))

    def cost_from(self, cursor: cython.int, node: cython.int) -> float:
        """The cost to the end from a node near the cursor; infinite if it is not known."""
        return INFINITY

    def is_broken(self, cursor: cython.int) -> cython.bint:
        """Whether edits are known to have made the rest of the route illegal, or cost more."""
        return False


class PathRoute(Route):
    """A path for one agent, given as x, y pairs. Its cursors are indices into the path.

    It keeps a copy of each cell's cost and moves, to tell cheaply whether an edit has touched it.
    """

    def __init__(self, grid: AgentGrid, goal: Cell, cells: Ints, reaches_goal: cython.bint) -> None:
        self.last = len(cells) // 2 - 1
        self.nodes: Ints = zeros(self.last + 1, np.intc)
        self.costs_left: Floats = zeros(self.last + 1, np.float64)
        self.cell_costs: Floats = zeros(self.last + 1, np.float64)
        self.moves: Ints = zeros(self.last + 1, np.uint8)
        for step in range(self.last, -1, -1):
            column: cython.int = cells[2 * step] - grid.lattice.origin_x
            row: cython.int = cells[2 * step + 1] - grid.lattice.origin_y
            node: cython.int = grid.lattice.node_in(column, row)
            self.nodes[step] = node
            self.cell_costs[step] = grid.table.costs[node]
            self.moves[step] = grid.table.moves[node]
            if step < self.last:
                cost: float = grid.steps.cost_between(node, self.nodes[step + 1])
                self.costs_left[step] = self.costs_left[step + 1] + cost
        Route.__init__(self, grid, goal, self.nodes[self.last], reaches_goal)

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

    def cost_from(self, cursor: cython.int, node: cython.int) -> float:
        least: float = INFINITY
        for step in range(max(cursor - 1, 0), min(cursor + STEPS_TO_REJOIN, self.last) + 1):
            entry: cython.int = self.nodes[step]
            cost: float = 0.0 if node == entry else self.grid.steps.cost_between(node, entry)
            least = min(least, cost + self.costs_left[step])
        return least

    def is_broken(self, cursor: cython.int) -> cython.bint:
        for step in range(cursor, self.last):
            node, following = self.nodes[step], self.nodes[step + 1]
            if self.grid.table.costs[following] > self.cell_costs[step + 1]:
                return True
            is_suspect: cython.bint = self.grid.table.moves[node] != self.moves[step]
            if is_suspect and self.grid.steps.cost_between(node, following) == INFINITY:
                return True
        return False


class FieldRoute(Route):
    """A flow field, which many agents share: a route down a Dijkstra map. Its cursors are nodes."""

    def __init__(
        self, grid: AgentGrid, goal: Cell, end: int, reaches_goal: cython.bint, field: DijkstraMap
    ) -> None:
        Route.__init__(self, grid, goal, end, reaches_goal)
        self.field = field
        self.version = grid.table.version

    def drop_reached(self, nodes: IntList) -> None:
        """Pops nodes off the end of a list, as far as one that the field has yet to reach."""
        while nodes and self.enter(nodes[len(nodes) - 1]) >= 0:
            nodes.pop()

    def locate(self, cursor: cython.int, anchor: cython.int) -> cython.int:
        if anchor < 0:
            return cursor
        return anchor if self.field.has_reached(anchor) else -1

    def after(self, cursor: cython.int) -> cython.int:
        return self.field.next_node(cursor)

    def cost_from(self, cursor: cython.int, node: cython.int) -> float:
        return self.field.distance(node)
