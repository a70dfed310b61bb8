"""What routing keeps with each grid: data derived from it, and scratch space to reuse."""

from typing import Any

import cython
import numpy as np

from pathkit.buffers import IntList, Ints, busy_zeros, zeros
from pathkit.errors import ArgumentTypeError
from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.grid.grid import Grid
from pathkit.grid.movement import Movement
from pathkit.grid.table import CellTable
from pathkit.routing.components.reachability import Reachability
from pathkit.routing.engine.solver import Query
from pathkit.routing.jps import precompute
from pathkit.routing.jps.bitboards import Bitboards
from pathkit.routing.jps.space import JumpSpace
from pathkit.routing.landmarks.index import Landmarks
from pathkit.routing.options import Plan, default_plan, make_plan
from pathkit.routing.paths import results
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.spaces.goals import Goals
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status
from pathkit.search.slicing import let_python_run
from pathkit.search.tree import Tree

MOST_IDLE = cython.declare(cython.const[cython.int], 4)
UNLIMITED = cython.declare(cython.longlong, MOST_EXPANSIONS)
# A paused search keeps an index of its own only once refilling one would be slow, or its
# records take as much room.
MOST_RECORDS_TO_REFILL = cython.declare(cython.const[cython.int], 1 << 16)
CELLS_PER_RECORD = cython.declare(cython.const[cython.int], 4)
# So many expansions take about as long as labelling the regions does.
CELLS_PER_HOPEFUL_EXPANSION = cython.declare(cython.const[cython.int], 16)
FEWEST_HOPEFUL_EXPANSIONS = cython.declare(cython.const[cython.int], 64)
UNREACHABLE = cython.declare(object, Status.UNREACHABLE)
MOST_PLANS = 64
PLAIN_TYPES = frozenset((str, float, int, bool))
MENDED_PER_TURN = 1 << 16
WORKER_EXPANSIONS_WITH_GIL = 16


class Router:
    """Callers hold the table's lock, but for `find` and `recycle`."""

    def __init__(self, table: CellTable, movement: Movement) -> None:
        self.table = table
        self.default_plan = default_plan(movement)
        self.movement = movement
        self.plans: dict[Any, Plan] = {}
        self.landmarks: Landmarks | None = None
        self.acquire, self.release = table.lock.acquire, table.lock.release
        self.lanes = self._new_lanes()
        self.reach = Reachability(table)
        self.sight = LineOfSight(table)
        self.walls: Any = None  # Made on first need.
        self.idle: list[Query] = []
        self.crew: list[Query] = []
        self.indexes: list[Ints] = []

    def find(self, start: object, goal: object, plan: Plan) -> GridPath:
        self.acquire()  # Compiled, this is quicker than `with`, and nothing can come between.
        try:
            query: Query = self.take_query()
            node: cython.int = self.table.lattice.node_of("start", start)
            if self.reach.regions.last_epoch or not self._tries_luck(query, node, goal, plan):
                query.head_for(node, goal, plan)
                query.advance(UNLIMITED)
            path = query.path
            self.recycle(query)
        finally:
            self.release()
        assert path is not None
        return path

    def _tries_luck(self, query: Query, start: cython.int, goal: object, plan: Plan) -> cython.bint:
        """Most goals can be reached, so the regions are not labelled until a search drags on."""
        if plan is not self.default_plan and not plan.is_routine:
            return False
        query.head_for(start, goal, plan, True)
        query.advance(
            self.table.lattice.size // CELLS_PER_HOPEFUL_EXPANSION + FEWEST_HOPEFUL_EXPANSIONS
        )
        if query.path is not None and query.path._status is not UNREACHABLE:
            return True
        query.expanded = 0
        return False

    def routine_goals(self, starts: Ints, goals: Any, plan: Plan) -> Any:
        """Each goal's node where a `Worker` can route to it, and otherwise -1."""
        trip: cython.int
        nodes = zeros(len(goals), np.intc)
        is_routine: cython.bint = plan.is_routine and self.table.is_plain()
        for trip in range(len(goals)):
            node: cython.int = self.table.lattice.find_node("goal", goals[trip])
            nodes[trip] = node if is_routine and self.reach.gets_to(starts[trip], node) else -1
        return nodes

    def path_along(self, nodes: IntList, cost: Any = None) -> GridPath:
        """For an optimal way that was read off a flood. Its cost is worked out unless given."""
        with self.table.lock:
            query: Query = self.take_query()
            query.trail.load(query.steps, nodes)
            total: cython.double = query.trail.tally() if cost is None else cost
            path = results.path_of(query.trail, total, Status.FOUND, 0, 1.0)
            self.recycle(query)
        return path

    def plan_for(self, names: Any, values: Any) -> Plan:
        """`make_plan`, remembered unless an option could change or hold on to something."""
        flags: cython.int = 0  # True equals 1, so the key says which values are bools.
        for value in values:
            flags = 2 * flags + (type(value) is bool)
            if value is not None and type(value) not in PLAIN_TYPES:
                return make_plan(self.movement, **dict(zip(names, values, strict=True)))
        key = names, values, flags
        plan = self.plans.get(key)
        if plan is None:
            if len(self.plans) == MOST_PLANS:
                self.plans.clear()
            options = dict(zip(names, values, strict=True))
            plan = self.plans[key] = make_plan(self.movement, **options)
        return plan

    def adopt_landmarks(self, landmarks: Landmarks | None) -> None:
        if self.landmarks is not None:
            self.table.watchers.remove(self.landmarks.backlog)
        self.landmarks = landmarks
        query: Query
        for query in self.idle + self.crew:
            query.use_landmarks(landmarks)
        if landmarks is not None:
            self.table.watchers.append(landmarks.backlog)

    def mend_landmarks(self) -> None:
        with self.table.lock:
            while self.landmarks is not None and not self.landmarks.mend(MENDED_PER_TURN):
                let_python_run()

    def rehearse(self, is_wanted: cython.bint) -> None:
        """Fills the memo of jumps, where they pay, or else empties it."""
        with self.table.lock:
            query: Query = self.take_query()
            is_wanted &= query.jumps.pays_with(0)
            self.lanes.memo.set_aside(is_wanted)
            if is_wanted:
                precompute.learn_jumps(query.jumps)
            self.recycle(query)

    def take_query(self) -> Query:
        query: Query = self.idle.pop() if self.idle else self._new_query(self.lanes)
        query.expanded = 0
        self.resume(query)
        return query

    def recycle(self, query: Query) -> None:
        """Clears up now, so that a short query never pays for the long one before it."""
        if len(self.idle) < MOST_IDLE:
            query.tree.clear()
            self.idle.append(query)

    def pause(self, query: Query) -> None:
        """Searches that are under way share one array as large as the grid."""
        most: cython.int = min(MOST_RECORDS_TO_REFILL, self.table.lattice.size // CELLS_PER_RECORD)
        if query.tree.has_index and (query.tree.size < most or query.path is not None):
            self.indexes.append(query.tree.lend_index())
            del self.indexes[MOST_IDLE:]

    def resume(self, query: Query) -> None:
        query.use_landmarks(self.landmarks)
        if not query.tree.has_index:
            size: cython.int = self.table.lattice.size
            query.tree.take_index(self.indexes.pop() if self.indexes else busy_zeros(size, np.intc))

    def worker_queries(self, count: cython.int) -> list[Query]:
        """Each has its own lanes, as searches write to them."""
        while len(self.crew) < count:
            query: Query = self._new_query(self._new_lanes() if self.crew else self.lanes)
            query.expansions_with_gil = WORKER_EXPANSIONS_WITH_GIL
            self.crew.append(query)
        for query in self.crew:
            self.resume(query)
        return self.crew[:count]

    def _new_query(self, lanes: Bitboards) -> Query:
        tree: Tree = Tree(0)
        tree.lend_index()
        return Query(JumpSpace(tree, Goals(self.table), lanes), self.reach)

    def _new_lanes(self) -> Bitboards:
        lanes = Bitboards(self.table)
        self.table.watchers.append(lanes)
        return lanes


def router_of(grid: Grid) -> Router:
    if not isinstance(grid, Grid):
        raise ArgumentTypeError(
            f"grid must be a pathkit Grid, not {type(grid).__name__}; "
            "use Grid.from_occupancy(array) for an array, or level.grid for a Tiled level"
        )
    if grid._router is None:
        with grid._table.lock:
            grid._router = grid._router or Router(grid._table, grid._movement)
    router: Router = grid._router
    return router
