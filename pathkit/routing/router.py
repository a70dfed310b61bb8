"""What routing keeps with each grid: data derived from it, and scratch space to reuse."""

import cython

from pathkit.grid.directions import STEPS
from pathkit.grid.movement import Movement
from pathkit.grid.table import CellTable
from pathkit.routing.grid_path import GridPath
from pathkit.routing.grid_space import GridSpace
from pathkit.routing.jump_space import JumpSpace
from pathkit.routing.lanes import Lanes
from pathkit.routing.plan import Plan, make_plan
from pathkit.routing.pruning import forced_moves, is_sweep, onward_moves
from pathkit.routing.query import Query
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.tree import Tree

MOST_IDLE_QUERIES = 4


class Router:
    def __init__(self, table: CellTable, movement: Movement) -> None:
        self.table = table
        self.default_plan = make_plan(movement)
        rules = movement.connectivity, movement.corners
        self.onward = onward_moves(*rules).ravel().data
        self.sweeps = sum(is_sweep(movement.connectivity, bit) << bit for bit in range(len(STEPS)))
        self.lanes = Lanes(table, forced_moves(*rules).ravel().data)
        table.watchers.append(self.lanes)
        self.idle: list[Query] = []

    def find(self, start: object, goal: object, plan: Plan) -> GridPath:
        with self.table.lock:
            query: Query = self.begin(start, goal, plan)
            query.advance(MOST_EXPANSIONS)
            path = query.path
            self.recycle(query)
        assert path is not None
        return path

    def begin(self, start: object, goal: object, plan: Plan) -> Query:
        """The caller holds the table's lock."""
        start_node: cython.int = self.table.node_of("start", start)
        goal_node: cython.int = self.table.node_of("goal", goal)
        query: Query = self.idle.pop() if self.idle else self._new_query()
        query.begin(start_node, goal_node, plan)
        return query

    def recycle(self, query: Query) -> None:
        """Clears up now, so that a short query never pays for the long one before it."""
        if len(self.idle) < MOST_IDLE_QUERIES:
            query.tree.clear()
            self.idle.append(query)

    def _new_query(self) -> Query:
        tree = Tree(self.table.width * self.table.height)
        jumps = JumpSpace(tree, self.table, self.lanes, self.onward, self.sweeps)
        return Query(GridSpace(tree, self.table), jumps)
