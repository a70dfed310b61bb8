"""Jump point search as a search space: the successors of a cell are its jump points."""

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

# With this many pending successors, there is still room for the points of one more cell.
MOST_PENDING = cython.declare(cython.int, MOST_SUCCESSORS - 2 * scan.MOST_POINTS)
FULL_REACH = cython.declare(cython.int, cache.FULL_REACH)
SHORTEST_LONG_ROUTE, LONGEST_SHORT_ROUTE = 16, 96
WORDS_IN_CPU_CACHE = cython.declare(cython.const[cython.int], 1 << 18)
BREAK_EVEN_SWEEP = cython.declare(cython.const[cython.int], 4)
MOST_GAIN = cython.declare(cython.const[cython.int], 4096)
CELLS_PER_STOP = cython.declare(cython.const[cython.int], 8)
WIDEST_SPREAD = cython.declare(cython.double, WIDEST_SPREAD_TO_PRUNE)
DIAGONALS = cython.declare(cython.int, directions.DIAGONAL_MOVES)
ALL_MOVES = cython.declare(cython.int, directions.ALL_MOVES)
POINTS_AT = cython.declare(cython.int, cache.FIRST_POINT)
SUMMARY_AT = cython.declare(cython.int, cache.SUMMARY)
# The bit fields of a point and a summary: see `cache`. Only literals compile to C constants.
RAY_SHIFT = cython.declare(cython.const[cython.int], 3)
SWEEP_STEPS_SHIFT = cython.declare(cython.const[cython.int], 8)
SWEEP_STEPS_MASK = cython.declare(cython.const[cython.int], 0xFF)
RAY_STEPS_SHIFT = cython.declare(cython.const[cython.int], 16)
COUNT_SHIFT = cython.declare(cython.const[cython.int], 8)
COUNT_MASK = cython.declare(cython.const[cython.int], 0xFFFF)
LONGEST_SHIFT = cython.declare(cython.const[cython.int], 24)


class JumpSpace(CorridorSpace):
    """JPS on a grid that may have patches of other costs, links and thin walls.

    Scans stop at marked cells (see `grid.marks`), so each crosses only plain ground of one cost.
    Marked cells, and cells in the goals' bounding box, are expanded step by step as in A*.

    A scan reaches about as far as the route is estimated to be long, so a short query does the
    same work on a map of any size.

    Attributes:
        long_route: The length in steps from which scans have their full reach, and are cached.
        pending: How many successors wait in the tree's `next_` arrays.
        uses_cache: Whether this batch looks its scans up in the cache.
        cache_gain: A running sum of how much longer sweeps have been than `BREAK_EVEN_SWEEP`.
        ray_units, sweep_units: The cost of one step of each, on the ground being scanned.
    """

    def __init__(self, tree: Tree, goals: Goals, bitboards: Bitboards) -> None:
        CorridorSpace.__init__(self, tree, goals)
        self.scanner = JumpScanner(goals, bitboards)
        self.cache: JumpCache = bitboards.cache
        self.cache_gain = 0
        side = max(self.width, self.table.height)
        self.long_route = min(max(side // 4, SHORTEST_LONG_ROUTE), LONGEST_SHORT_ROUTE)
        shortest, longest = self.straight + TIE_MARGIN, 2 * self.straight - TIE_MARGIN
        self.diagonal = min(max(self.diagonal, shortest), longest)

    def configure(self, config: SearchConfig) -> None:
        CorridorSpace.configure(self, config)
        self.cache.begin_search()

    def is_worthwhile(self, box_cells: float) -> cython.bint:
        """Whether JPS is exact on the grid as it is now, and likely to be quicker than A*.

        It is quicker while at most one cell in `CELLS_PER_STOP` stops a scan, by being marked or
        by being among the `box_cells` of the goals' bounding box.
        """
        if self.table.cost_range.greatest > self.table.cost_range.least * WIDEST_SPREAD:
            return False
        return (box_cells + self.table.marked_count) * CELLS_PER_STOP <= self.lattice.size

    def expand_batch(self, count: cython.int) -> cython.int:
        self.locate_batch(count)
        if self._is_in_corridors(count):  # Following a corridor is quicker than scanning it.
            return self.relax_successors(self.list_steps(count))
        self.pending = 0
        self._set_rate(self.table.cost_range.least)
        reach: cython.int = self._reach()
        is_start: cython.bint = self.tree.size == 2
        # The start scans in every direction. Landmarks soon rule most out, so limit their length.
        self.scanner.limit_reach(reach, is_start and self.goals.uses_index)
        self.uses_cache = reach == FULL_REACH and not is_start and self._does_cache_pay()
        self.uses_cache &= not self.has_function  # A callback could search, and change the cache.
        if self.uses_cache:
            self.cache.find_all(self.batch_nodes, self.batch_moves, count)
        for index in range(count):
            if self.pending > MOST_PENDING:
                self._relax_pending()
            self._jump_from(index)
        return self._relax_pending()

    def _is_in_corridors(self, count: cython.int) -> cython.bint:
        """Whether the batch is in corridors one cell wide: no cell has a diagonal or a mark."""
        for index in range(count):
            node: cython.int = self.batch_nodes[index]
            if self.moves[node] & DIAGONALS or (self.table.marked_count and self.marks[node]):
                return False
        return self.has_one_goal and self.prunes

    def _reach(self) -> cython.int:
        """The limit on this batch's rays: a rough length, in steps, of the whole route."""
        across: cython.int = abs(self.batch_xs[0] - self.goal_x)
        down: cython.int = abs(self.batch_ys[0] - self.goal_y)
        length: float = max(across, down) + self.tree.batch_costs[0] / self.straight
        return cython.cast(cython.int, length) if length < self.long_route else FULL_REACH

    def _jump_from(self, index: cython.int) -> cython.int:
        """Finds the successors of one record of the batch."""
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
        entry: cython.int = self.cache.entries[index] if self.uses_cache else 0
        if not entry:
            may_store: cython.bint = self.uses_cache and self.cache.has_room()
            entry = self.scanner.jump(x, y, moves, may_store and self._is_worth_storing(index))
        self._add_successors(index, entry)
        longest_sweep: cython.int = self.cache.words[entry + SUMMARY_AT] >> LONGEST_SHIFT
        self.cache_gain += longest_sweep - BREAK_EVEN_SWEEP
        if min(across, down) <= longest_sweep:
            self._add_successors(index, self.scanner.scan_for_goals(x, y, moves))
        return 0

    def _does_cache_pay(self) -> cython.bint:
        """Whether looking a scan up is likely to be quicker than making it.

        Once the jump cache has outgrown the CPU cache, that is so only for long sweeps.
        """
        self.cache_gain = min(max(self.cache_gain, -MOST_GAIN), MOST_GAIN)
        is_quicker: cython.bint = self.cache_gain >= 0 or self.cache.end < WORDS_IN_CPU_CACHE
        return self.cache.is_precomputed or (self.cache.is_enabled and is_quicker)

    def _is_worth_storing(self, index: cython.int) -> cython.bint:
        """Whether a scan that missed the cache is likely to be needed again.

        Precomputing has stored the scans that routes share. Any other from a cell with no wall
        beside it follows from this route's own start.
        """
        return not self.cache.is_precomputed or self.moves[self.batch_nodes[index]] != ALL_MOVES

    def _set_rate(self, rate: float) -> None:
        """Prices the steps of scans over ground of this cost."""
        bias: float = self.round_bias
        self.ray_units = rate * self.step_units[0] + bias - bias
        self.sweep_units = rate * self.step_units[self.has_diagonals] + bias - bias

    def _add_successors(self, index: cython.int, entry: cython.Py_ssize_t) -> None:
        """Appends an entry's points to the pending successors, as children of a batch record."""
        each: cython.Py_ssize_t
        record: cython.int = self.tree.batch_records[index]
        node: cython.int = self.batch_nodes[index]
        cost: float = self.tree.batch_costs[index]
        count: cython.Py_ssize_t = self.cache.words[entry + SUMMARY_AT] >> COUNT_SHIFT & COUNT_MASK
        entry += POINTS_AT
        first: cython.Py_ssize_t = self.pending
        ray_units, sweep_units = self.ray_units, self.sweep_units
        for each in range(count):
            point: cython.int = self.cache.words[entry + each]
            sweeps: cython.int = point >> SWEEP_STEPS_SHIFT & SWEEP_STEPS_MASK
            rays: cython.int = point >> RAY_STEPS_SHIFT
            self.tree.next_parents[first + each] = record
            self.tree.next_nodes[first + each] = node + self._offset_of(point)
            self.tree.next_costs[first + each] = cost + sweeps * sweep_units + rays * ray_units
        self.pending += count

    def offset_of(self, point: cython.int) -> cython.int:
        """`_offset_of` for other modules, which cannot inline it."""
        return self._offset_of(point)

    def _offset_of(self, point: cython.int) -> cython.int:
        """The node of a point, less the node that was scanned from."""
        sweeps: cython.int = point >> SWEEP_STEPS_SHIFT & SWEEP_STEPS_MASK
        rays: cython.int = point >> RAY_STEPS_SHIFT
        return sweeps * self.offsets[point & 7] + rays * self.offsets[point >> RAY_SHIFT & 7]

    def last_direction(self, point: cython.int) -> cython.int:
        """The direction in which a jump arrives at its point."""
        return (point >> RAY_SHIFT if point >> RAY_STEPS_SHIFT else point) & 7

    def _relax_pending(self) -> cython.int:
        """Relaxes the pending successors that improve on their node's g."""
        if self.goals.uses_index:  # Batches are then small, so cache misses dominate.
            self.goals.index_heuristic.prefetch(self.tree, self.pending)
            self.cache.prefetch(self.tree.next_nodes, self.pending)
        count: cython.int = self.tree.drop_dearer(self.pending, 0.0)
        self.pending = 0
        return HeuristicSpace.relax_successors(self, count)
