"""What routing keeps for one cell table: the data derived from it, and solvers to reuse."""

from typing import Any

import cython
import numpy as np

from pathkit.buffers import IntList, Ints, busy_zeros
from pathkit.errors import ArgumentError
from pathkit.geometry.line_of_sight import LineOfSight
from pathkit.grid.core import GridCore
from pathkit.grid.query_filter import NO_FILTER, QueryFilter
from pathkit.grid.table import CellTable
from pathkit.routing.components.reachability import Reachability
from pathkit.routing.config import SearchConfig
from pathkit.routing.engine.scratch import Scratch
from pathkit.routing.engine.solver import Solver
from pathkit.routing.index import Index
from pathkit.routing.jps import precompute
from pathkit.routing.jps.bitboards import Bitboards
from pathkit.routing.paths import results
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.path import Status

MOST_IDLE = cython.declare(cython.const[cython.int], 4)
UNLIMITED = cython.declare(cython.longlong, MOST_EXPANSIONS)
UNREACHABLE = cython.declare(cython.int, list(Status).index(Status.UNREACHABLE))
# A paused search gives up its map from node to record, and refills another when it resumes. With
# more records than this, refilling would be slow, or save little memory, so it keeps the map.
MOST_RECORDS_TO_REFILL = cython.declare(cython.const[cython.int], 1 << 16)
CELLS_PER_RECORD = cython.declare(cython.const[cython.int], 4)
# Labelling the components takes about as long as one expansion for so many cells.
CELLS_PER_EXPANSION = cython.declare(cython.const[cython.int], 16)
SPARE_EXPANSIONS = cython.declare(cython.const[cython.int], 64)


class Workspace:
    """Callers hold the grid's lock, except to `give_back`.

    Every query gets its scratch space from `take`, and returns it by `give_back` only if no
    exception came between. So a solver that Ctrl-C has left half done is never used again.
    """

    def __init__(self, core: GridCore) -> None:
        self.core = core
        self.table: CellTable = core.table
        self.reachability = Reachability(core.table)
        self.sight = LineOfSight(core.table)
        self.walls: Any = None  # `smooth` makes the wall segments on first need.
        self.index: Index | None = None
        # Both are indexed by `find_paths` thread. Searches fill bitboards, so each has its own.
        self.bitboards: list[Bitboards] = []
        self.idle: list[list[Solver]] = []
        self.node_maps: list[Ints] = []

    def take(self, thread: cython.int = 0) -> Solver:
        has_idle: cython.bint = thread < len(self.idle) and len(self.idle[thread]) > 0
        solver: Solver = self.idle[thread].pop() if has_idle else self._new_solver(thread)
        solver.forget()
        self.resume(solver)
        return solver

    def _new_solver(self, thread: cython.int) -> Solver:
        while len(self.idle) <= thread:
            bitboards = Bitboards(self.table)
            self.table.watchers.append(bitboards)
            self.bitboards, self.idle = [*self.bitboards, bitboards], [*self.idle, []]
        return Solver(Scratch(self.core, self.bitboards[thread]), self.reachability, thread)

    def give_back(self, solver: Solver) -> None:
        """Clears the tree now, so that a short query never pays for the long one before it."""
        idle: list[Solver] = self.idle[solver.thread]
        if len(idle) < MOST_IDLE:
            solver.scratch.tree.clear()
            idle.append(solver)

    def suspend(self, solver: Solver) -> None:
        """Takes back the one array of a solver that is as large as the grid, until `resume`."""
        tree = solver.scratch.tree
        most: cython.int = min(MOST_RECORDS_TO_REFILL, self.table.lattice.size // CELLS_PER_RECORD)
        if tree.has_node_map and (tree.size < most or solver.is_done):
            self.node_maps.append(tree.release_node_map())
            del self.node_maps[MOST_IDLE:]

    def resume(self, solver: Solver) -> None:
        solver.use_index(self.index)
        if not solver.scratch.tree.has_node_map:
            spare, size = self.node_maps, self.table.lattice.size
            solver.scratch.tree.adopt_node_map(spare.pop() if spare else busy_zeros(size, np.intc))

    def find(self, start: object, goal: object, config: SearchConfig) -> GridPath:
        """The route between two cells, as the user gave them."""
        node: cython.int = self.table.lattice.node_of("start", start)
        self.check_suits(config)
        solver: Solver = self.take()
        if not self._finds_without_labels(solver, node, goal, config):
            solver.begin(node, goal, config)
            solver.advance(UNLIMITED)
        path = solver.result()
        self.give_back(solver)
        return path

    def _finds_without_labels(
        self, solver: Solver, start: cython.int, goal: object, config: SearchConfig
    ) -> cython.bint:
        """Most goals can be reached, so components are not labelled until a search drags on."""
        if self.reachability.components.last_epoch or not config.is_routine:
            return False
        solver.begin(start, goal, config, True)
        budget: cython.int = self.table.lattice.size // CELLS_PER_EXPANSION
        if solver.advance(budget + SPARE_EXPANSIONS) and solver.status != UNREACHABLE:
            return True
        solver.forget()
        return False

    def check_suits(self, config: SearchConfig) -> None:
        """Refuses `algorithm="jps"` on a grid that does not suit it."""
        if config.must_jump and not self.table.is_uniform():
            costs = self.table.cost_range
            raise ArgumentError(
                f"algorithm 'jps' needs all open cells to cost the same, but they cost from "
                f"{costs.least:g} to {costs.greatest:g}; use 'auto' or 'astar'"
            )
        if config.must_jump and not self.table.lattice.is_square:
            raise ArgumentError(
                f"algorithm 'jps' does not suit a {self.core.geometry.layout.orientation} grid; "
                "use 'auto' or 'astar'"
            )

    def path_along(self, nodes: IntList, cost: Any = None) -> GridPath:
        """An optimal path that was read off a flood. Its cost is worked out unless given."""
        solver: Solver = self.take()
        solver.scratch.path.load(nodes)
        total: float = solver.scratch.path.total_cost() if cost is None else cost
        path = results.path_of(solver.scratch.path, total, Status.FOUND, 0, 1.0)
        self.give_back(solver)
        return path

    def version(self, filter: QueryFilter) -> cython.longlong:
        """A number that changes with each edit that a query with this filter could notice.

        An obstacle that is put under an ignored one changes the query's view, but not the grid's
        own table. So with a filter, every edit counts.
        """
        return self.table.version if filter is NO_FILTER else self.core.editor.version

    def set_index(self, index: Index | None) -> None:
        solver: Solver
        self.index = index
        for idle in self.idle:  # They would keep the old one's memory in use.
            for solver in idle:
                solver.use_index(index)

    def precompute_jumps(self, is_wanted: cython.bint) -> None:
        """Fills the cache of jumps if they pay on this grid, or else empties it."""
        solver: Solver = self.take()
        space = solver.scratch.jump_space
        is_wanted &= space.is_worthwhile(0)
        space.cache.reset(is_wanted)
        if is_wanted:
            precompute.fill_cache(space)
        self.give_back(solver)
