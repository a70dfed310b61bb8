"""Jump point search: a grid as a space whose successors are the cells worth turning at."""

import cython

from pathkit.grid import directions
from pathkit.routing.config import SearchConfig
from pathkit.routing.jps import cache, scan
from pathkit.routing.jps.bitboards import Bitboards
from pathkit.routing.jps.cache import JumpCache
from pathkit.routing.jps.scan import JumpScanner
from pathkit.routing.spaces.corridors import CorridorSpace
from pathkit.routing.spaces.goals import Goals
from pathkit.routing.spaces.heuristic import HeuristicSpace
from pathkit.routing.spaces.pruning import TIE_MARGIN, WIDEST_SPREAD_TO_PRUNE
from pathkit.search.frontier import MOST_SUCCESSORS
from pathkit.search.tree import Tree

# The most offers that leave room for the points of another cell's two entries.
FULL = cython.declare(cython.int, MOST_SUCCESSORS - 2 * scan.MOST_POINTS)
FULL_REACH = cython.declare(cython.int, cache.FULL_REACH)
SHORTEST_LONG_ROUTE, LONGEST_SHORT_ROUTE = 16, 96
# Once the cache has outgrown the cache, shorter sweeps are quicker to do than to look up.
# `surplus_steps` says how recent ones compare.
CACHED_WORDS = cython.declare(cython.const[cython.int], 1 << 18)
STEPS_WORTH_RECALLING = cython.declare(cython.const[cython.int], 4)
MOST_SURPLUS = cython.declare(cython.const[cython.int], 4096)
# Jumping pays while under one cell in so many is marked, or lies in the goals' box.
CELLS_PER_STOP = cython.declare(cython.const[cython.int], 8)
WIDEST_SPREAD = cython.declare(cython.double, WIDEST_SPREAD_TO_PRUNE)
DIAGONALS = cython.declare(cython.int, directions.DIAGONAL_MOVES)
ALL_MOVES = cython.declare(cython.int, directions.ALL_MOVES)
POINTS_AT = cython.declare(cython.int, cache.FIRST_POINT)
SUMMARY_AT = cython.declare(cython.int, cache.SUMMARY)


class JumpSpace(CorridorSpace):
    """Jumps reach about as far as the route that they would be part of is long.

    So a short query does the same work on a map of any size. From marked cells, and those in the
    goals' box, every step is tried. Jumps stop at marks, so each is over ground of one cost.
    """

    def __init__(self, tree: Tree, goals: Goals, bitboards: Bitboards) -> None:
        CorridorSpace.__init__(self, tree, goals)
        self.scanner = JumpScanner(goals, bitboards)
        self.cache: JumpCache = bitboards.cache
        self.surplus_steps = 0
        self.long_route = min(
            max(max(self.width, self.table.height) // 4, SHORTEST_LONG_ROUTE), LONGEST_SHORT_ROUTE
        )
        self.diagonal = min(
            max(self.diagonal, self.straight + TIE_MARGIN), 2 * self.straight - TIE_MARGIN
        )

    def configure(self, config: SearchConfig) -> None:
        CorridorSpace.configure(self, config)
        self.cache.begin_search()

    def pays_with(self, box_cells: float) -> cython.bint:
        """Whether jumps are exact on the grid as it is, and quicker than steps."""
        if self.table.cost_range.greatest > self.table.cost_range.least * WIDEST_SPREAD:
            return False
        return (box_cells + self.table.marked_count) * CELLS_PER_STOP <= self.lattice.size

    def expand_batch(self, count: cython.int) -> cython.int:
        self.locate_batch(count)
        if self._is_in_corridors(count):  # They are quicker to walk.
            return self.relax_successors(self.list_steps(count))
        self.found = 0
        self._set_rate(self.table.cost_range.least)
        reach: cython.int = self._reach()
        is_start: cython.bint = self.tree.size == 2
        # A start sweeps every way, and landmarks soon tell which ones are wrong.
        self.scanner.limit_reach(reach, is_start and self.goals.uses_index)
        self.recalls = reach == FULL_REACH and not is_start and self._does_cache_pay()
        self.recalls &= not self.has_function  # It could start a search that shares the cache.
        if self.recalls:
            self.cache.find_all(self.batch_nodes, self.batch_moves, count)
        for index in range(count):
            if self.found > FULL:
                self._send_found()
            self._jump_from(index)
        return self._send_found()

    def _is_in_corridors(self, count: cython.int) -> cython.bint:
        for index in range(count):
            node: cython.int = self.batch_nodes[index]
            if self.moves[node] & DIAGONALS or (self.table.marked_count and self.marks[node]):
                return False
        return self.has_one_goal and self.prunes

    def _reach(self) -> cython.int:
        across: cython.int = abs(self.batch_xs[0] - self.goal_x)
        down: cython.int = abs(self.batch_ys[0] - self.goal_y)
        length: float = max(across, down) + self.tree.batch_costs[0] / self.straight
        return cython.cast(cython.int, length) if length < self.long_route else FULL_REACH

    def _jump_from(self, index: cython.int) -> cython.int:
        node: cython.int = self.batch_nodes[index]
        x: cython.int = self.batch_xs[index]
        y: cython.int = self.batch_ys[index]
        moves: cython.int = self.batch_moves[index]
        across: cython.int = max(self.goals.left - x, x - self.goals.right)
        down: cython.int = max(self.goals.top - y, y - self.goals.bottom)
        if max(across, down) <= 0 or (self.table.marked_count and self.marks[node]):
            return self.expand(self.tree.batch_records[index], self.tree.batch_costs[index])
        if self.table.marked_count:
            self._set_rate(self.cell_costs[node])
        entry: cython.int = self.cache.entries[index] if self.recalls else 0
        if not entry:
            is_kept: cython.bint = (
                self.recalls and self.cache.has_room() and self._will_recur(index)
            )
            entry = self.scanner.jump(x, y, moves, is_kept)
        self._note_points(index, entry)
        longest_sweep: cython.int = self.cache.words[entry + SUMMARY_AT] >> 24
        self.surplus_steps += longest_sweep - STEPS_WORTH_RECALLING
        if min(across, down) <= longest_sweep:
            self._note_points(index, self.scanner.seek(x, y, moves))
        return 0

    def _does_cache_pay(self) -> cython.bint:
        self.surplus_steps = min(max(self.surplus_steps, -MOST_SURPLUS), MOST_SURPLUS)
        if self.cache.is_precomputed:
            return True
        return self.cache.is_open and (self.surplus_steps >= 0 or self.cache.end < CACHED_WORDS)

    def _will_recur(self, index: cython.int) -> cython.bint:
        """A rehearsal has met all the open ground that routes share."""
        return not self.cache.is_precomputed or self.moves[self.batch_nodes[index]] != ALL_MOVES

    def _set_rate(self, rate: float) -> None:
        self.ray_units = rate * self.step_units[0] + self.rounder - self.rounder
        self.sweep_units = rate * self.step_units[self.has_diagonals] + self.rounder - self.rounder

    def _note_points(self, index: cython.int, entry: cython.Py_ssize_t) -> None:
        each: cython.Py_ssize_t
        record: cython.int = self.tree.batch_records[index]
        node: cython.int = self.batch_nodes[index]
        cost: float = self.tree.batch_costs[index]
        count: cython.Py_ssize_t = self.cache.words[entry + SUMMARY_AT] >> 8 & 0xFFFF
        entry += POINTS_AT
        first: cython.Py_ssize_t = self.found
        ray_units, sweep_units = self.ray_units, self.sweep_units
        for each in range(count):
            point: cython.int = self.cache.words[entry + each]
            sweeps: cython.int = point >> 8 & 0xFF
            rays: cython.int = point >> 16
            self.tree.next_parents[first + each] = record
            self.tree.next_nodes[first + each] = node + self._offset_of(point)
            self.tree.next_costs[first + each] = cost + sweeps * sweep_units + rays * ray_units
        self.found += count

    def offset_of(self, point: cython.int) -> cython.int:
        return self._offset_of(point)

    def _offset_of(self, point: cython.int) -> cython.int:
        by_sweep: cython.int = (point >> 8 & 0xFF) * self.offsets[point & 7]
        return by_sweep + (point >> 16) * self.offsets[point >> 3 & 7]

    def _send_found(self) -> cython.int:
        if self.goals.uses_index:  # Its batches are small, so it mostly waits for memory.
            self.goals.index_heuristic.prefetch(self.tree, self.found)
            self.cache.fetch(self.tree.next_nodes, self.found)
        count: cython.int = self.tree.drop_dearer(self.found, 0.0)
        self.found = 0
        return HeuristicSpace.relax_successors(self, count)
