"""The scans of jump point search, which find the jump points that follow from a cell.

A *ray* runs straight until it meets a jump point or a dead end. A *sweep* runs diagonally, or
horizontally on a 4-connected grid, and casts a ray to each side at every step. Textbook JPS makes
a successor of each cell of a sweep whose rays find something. Here those cells are skipped, and
the ends of the rays are the successors.

Both kinds of scan have a limited length. One that reaches its limit yields its last cell as a
jump point, so it goes on only if the search expands that cell. Little time is then spent on scans
that lead away from the goal.
"""

import cython

from pathkit.buffers import Ints, view
from pathkit.grid.directions import STEPS
from pathkit.grid.table import CellTable
from pathkit.routing.jps import cache
from pathkit.routing.jps.bitboards import Bitboards
from pathkit.routing.jps.cache import JumpCache
from pathkit.routing.spaces.goals import Goals
from pathkit.routing.spaces.pruning import forced_moves, sweep_moves

LONGEST_SWEEP = 48
MOST_POINTS = len(STEPS) * (LONGEST_SWEEP + 1)
SWEEP_LIMIT = cython.declare(cython.int, LONGEST_SWEEP)
SHORT_SWEEP = cython.declare(cython.const[cython.int], 4)
REACH_PER_STEP_BITS = cython.declare(cython.const[cython.int], 3)
POINTS_AT = cython.declare(cython.int, cache.FIRST_POINT)
SUMMARY_AT = cython.declare(cython.int, cache.SUMMARY)
# The bit fields of a point and a summary: see `cache`. Only literals compile to C constants.
RAY_SHIFT = cython.declare(cython.const[cython.int], 3)
SWEEP_STEPS_SHIFT = cython.declare(cython.const[cython.int], 8)
RAY_STEPS_SHIFT = cython.declare(cython.const[cython.int], 16)
COUNT_SHIFT = cython.declare(cython.const[cython.int], 8)
LONGEST_SHIFT = cython.declare(cython.const[cython.int], 24)
ALL_BITS = cython.declare(cython.ulonglong, 2**64 - 1)
DE_BRUIJN = cython.declare(cython.ulonglong, 0x03F79D71B4CB0A89)
BIT_BY_PATTERN = sorted(range(64), key=lambda bit: (int(DE_BRUIJN) << bit) % 2**64)


class JumpScanner:
    """Writes the result of each scan at the end of the cache. `cache` describes the format.

    `jump` ignores the goals, so that its result holds for every search. `scan_for_goals` adds
    the points that depend on them.

    Attributes:
        forced: `pruning.forced_moves`, by direction << 8 | move byte.
        sweeps: The directions that are sweeps, as a move byte.
        ray_turn: How many eighths of a turn lie between a sweep and its rays.
        reach, longest_sweep: The limits on the steps of a ray and of a sweep.
        next_point: Where in the cache's words the next point goes.
        tracks_reads: The entry will be stored, and the cache needs to know which cells it read.
    """

    def __init__(self, goals: Goals, bitboards: Bitboards) -> None:
        table: CellTable = goals.table
        self.table = table
        self.goals = goals
        self.bitboards = bitboards
        self.cache: JumpCache = bitboards.cache
        self.words = bitboards.words
        self.moves = table.moves
        self.marks = table.marks
        self.forced: Ints = view(forced_moves(*table.square_rules).ravel())
        self.dx, self.dy = table.lattice.du, table.lattice.dv
        self.offsets = table.offsets
        self.bit_by_pattern = BIT_BY_PATTERN
        self.sweeps = sweep_moves(table.square_rules[0])
        self.ray_turn = 1 if table.has_diagonals else 2

    def limit_reach(self, reach: cython.int, has_short_sweeps: cython.bint) -> None:
        """Limits rays to `reach` steps, rounded up to a word's end, and sweeps in proportion."""
        self.reach = reach
        limit: cython.int = SHORT_SWEEP if has_short_sweeps else SWEEP_LIMIT
        self.longest_sweep = min((reach >> REACH_PER_STEP_BITS) + 1, limit)

    def jump(
        self, x: cython.int, y: cython.int, moves: cython.int, is_stored: cython.bint
    ) -> cython.int:
        """Scans from a cell in each direction of the move byte `moves`. Returns the entry.

        Unless `is_stored`, the entry lasts only until the next scan.
        """
        entry: cython.int = self.cache.end
        self.next_point = entry + POINTS_AT
        self.tracks_reads = is_stored and self.cache.follows_edits
        longest: cython.int = 0
        rays: cython.int = moves & ~self.sweeps
        while rays:
            self._jump_by_ray(x, y, self._lowest_bit(rays))
            rays &= rays - 1
        sweeps: cython.int = moves & self.sweeps
        while sweeps:
            longest = max(longest, self._jump_by_sweep(x, y, self._lowest_bit(sweeps)))
            sweeps &= sweeps - 1
        self._write_summary(longest, moves)
        if is_stored:
            self.cache.commit(y * self.table.width + x)
        return entry

    def scan_for_goals(self, x: cython.int, y: cython.int, moves: cython.int) -> cython.int:
        """A temporary entry for the cells at which those scans enter the goals' bounding box."""
        self.next_point = self.cache.end + POINTS_AT
        for direction in range(8):
            if (moves & self.sweeps) >> direction & 1:
                self._sweep_to_goals(x, y, direction)
            elif moves >> direction & 1:
                self._ray_to_goals(x, y, direction, 0)
        self._write_summary(0, moves)
        return self.cache.end

    def _write_summary(self, longest_sweep: cython.int, moves: cython.int) -> None:
        count: cython.int = self.next_point - self.cache.end - POINTS_AT
        summary: cython.int = longest_sweep << LONGEST_SHIFT | count << COUNT_SHIFT | moves
        self.cache.words[self.cache.end + SUMMARY_AT] = summary

    def _jump_by_ray(self, x: cython.int, y: cython.int, ray: cython.int) -> None:
        first: cython.int = self.bitboards.place(x, y, ray) + 1
        end: cython.int = self._ray_end(self._line(x, y, ray), first, ray)
        steps: cython.int = end >> 1
        self._add_point_if(end & 1, steps << RAY_STEPS_SHIFT | ray << RAY_SHIFT)
        if self.tracks_reads:
            self.cache.register_area(x, y, x + steps * self.dx[ray], y + steps * self.dy[ray])

    def _jump_by_sweep(self, x: cython.int, y: cython.int, sweep: cython.int) -> cython.int:
        """Adds the points of a sweep and of its rays. Returns the sweep's steps."""
        end: cython.int = self._sweep_end(x, y, sweep)
        steps: cython.int = end >> 1
        self._cast_rays(x, y, sweep, sweep - self.ray_turn & 7, steps - (end & 1))
        self._cast_rays(x, y, sweep, sweep + self.ray_turn & 7, steps - (end & 1))
        self._add_point_if(end & 1, steps << SWEEP_STEPS_SHIFT | sweep)
        return steps

    def _sweep_end(self, x: cython.int, y: cython.int, sweep: cython.int) -> cython.int:
        """Where a sweep stops, as steps << 1 | whether that cell is a jump point.

        If it is not, then it is the last cell before a dead end.
        """
        node: cython.Py_ssize_t = y * self.table.width + x
        mark_mask: cython.int = -1 if self.table.marked_count else 0  # 0 reads only marks[0].
        for steps in range(1, self.longest_sweep):
            node += self.offsets[sweep]
            moves: cython.int = self.moves[node]
            forced: cython.int = self.forced[sweep << 8 | moves]
            is_turn: cython.int = (forced | self.marks[node & mark_mask]) != 0
            if is_turn | ~moves >> sweep & 1:
                return steps << 1 | is_turn
        return self.longest_sweep << 1 | 1

    def _cast_rays(
        self, x: cython.int, y: cython.int, sweep: cython.int, ray: cython.int, count: cython.int
    ) -> None:
        """Casts a ray in one direction from each of the first `count` cells of a sweep.

        Every ray's end is written, and kept only if it is a jump point, so nothing branches.
        """
        line: cython.int = self._line(x, y, ray)
        place: cython.int = self.bitboards.place(x, y, ray) + 1
        line_step: cython.int = 2 * (self.dx[sweep] if ray & 2 else self.dy[sweep])
        next_point: cython.int = self.next_point
        longest: cython.int = 0
        for steps in range(1, count + 1):
            line += line_step
            place += sweep & 1
            end: cython.int = self._ray_end(line, place, ray)
            point: cython.int = end >> 1 << RAY_STEPS_SHIFT | steps << SWEEP_STEPS_SHIFT
            self.cache.words[next_point] = point | ray << RAY_SHIFT | sweep
            next_point += end & 1
            longest = max(longest, end)
        self.next_point = next_point
        if self.tracks_reads:
            far_x: cython.int = x + (count + 1) * self.dx[sweep] + (longest >> 1) * self.dx[ray]
            far_y: cython.int = y + (count + 1) * self.dy[sweep] + (longest >> 1) * self.dy[ray]
            self.cache.register_area(x, y, far_x, far_y)

    def _ray_end(self, line: cython.int, first: cython.int, ray: cython.int) -> cython.int:
        """Where a ray stops, as steps << 1 | whether that cell is a jump point.

        If it is not, then it is the first cell that the ray cannot enter.

        Args:
            line: The result of `_line`.
            first: The place in the line that the ray's first step leads to.
            ray: Its direction.
        """
        index: cython.Py_ssize_t = line + (first >> 6) * self.bitboards.strides[ray]
        place: cython.int = first
        stops: cython.ulonglong = self.words[index] >> (place & 63)
        while not stops:
            if not self.words[index] | self.words[index + 1]:
                self.bitboards.read_words(index, ray, self.table.marked_count > 0)
            elif (place | 63) - first + 1 >= self.reach:
                return (place | 63) - first + 1 << 1 | 1
            else:
                place = (place | 63) + 1
                index += self.bitboards.strides[ray]
            stops = self.words[index] >> (place & 63)
        place += self._lowest_bit(stops)
        return place - first + 1 << 1 | self.words[index + 1] >> (place & 63) & 1

    def _sweep_to_goals(self, x: cython.int, y: cython.int, sweep: cython.int) -> None:
        """Adds the points at which a sweep, or its rays, enter the goals' box."""
        steps: cython.int = self._steps_to_line_up(x, y, sweep)
        if not 0 < steps < self.longest_sweep:
            return
        end: cython.int = self._sweep_end(x, y, sweep)
        while steps <= (end >> 1) - (end & 1):
            there_x: cython.int = x + steps * self.dx[sweep]
            there_y: cython.int = y + steps * self.dy[sweep]
            point: cython.int = steps << SWEEP_STEPS_SHIFT | sweep
            if self._is_in_rows(there_y) and self._is_in_columns(there_x):
                self._add_point_if(1, point)
                return
            self._ray_to_goals(there_x, there_y, sweep - self.ray_turn & 7, point)
            self._ray_to_goals(there_x, there_y, sweep + self.ray_turn & 7, point)
            steps += self._steps_to_line_up(there_x, there_y, sweep) or SWEEP_LIMIT

    def _ray_to_goals(
        self, x: cython.int, y: cython.int, ray: cython.int, point: cython.int
    ) -> None:
        """Adds the point at which a ray enters the goals' box, if it does so before it stops.

        `point` holds the fields of the sweep that led to (x, y), or is 0.
        """
        steps: cython.int
        if self.dx[ray]:
            steps = self._is_in_rows(y) * self._steps_to_columns(x, ray)
        else:
            steps = self._is_in_columns(x) * self._steps_to_rows(y, ray)
        if steps:
            first: cython.int = self.bitboards.place(x, y, ray) + 1
            if steps < self._ray_end(self._line(x, y, ray), first, ray) >> 1:
                self._add_point_if(1, steps << RAY_STEPS_SHIFT | ray << RAY_SHIFT | point)

    def _steps_to_line_up(self, x: cython.int, y: cython.int, sweep: cython.int) -> cython.int:
        """The steps until a sweep is in the goals' rows or columns, or 0 for never."""
        across: cython.int = self._steps_to_columns(x, sweep)
        return min(across, self._steps_to_rows(y, sweep)) if self.dy[sweep] else across

    def _steps_to_columns(self, x: cython.int, direction: cython.int) -> cython.int:
        return _steps_into(x, self.dx[direction], self.goals.left, self.goals.right)

    def _steps_to_rows(self, y: cython.int, direction: cython.int) -> cython.int:
        return _steps_into(y, self.dy[direction], self.goals.top, self.goals.bottom)

    def _is_in_columns(self, x: cython.int) -> cython.bint:
        return self.goals.left <= x <= self.goals.right

    def _is_in_rows(self, y: cython.int) -> cython.bint:
        return self.goals.top <= y <= self.goals.bottom

    def _line(self, x: cython.int, y: cython.int, ray: cython.int) -> cython.int:
        """The index in `words` of the first pair of the row or column that a ray runs along."""
        return self.bitboards.first_words[ray] + 2 * (x if ray & 2 else y)

    def _lowest_bit(self, bits: cython.ulonglong) -> cython.int:
        """Counts trailing zeros, portably.

        A de Bruijn number, times each power of two, has a different pattern in its top six bits.
        """
        return self.bit_by_pattern[((bits & ~(bits - 1)) * DE_BRUIJN & ALL_BITS) >> 58]

    def _add_point_if(self, is_wanted: cython.int, point: cython.int) -> None:
        """Appends a point to the entry if `is_wanted` is 1, with no branch."""
        self.cache.words[self.next_point] = point
        self.next_point += is_wanted


def _steps_into(
    place: cython.int, step: cython.int, low: cython.int, high: cython.int
) -> cython.int:
    """The fewest steps, at least 1, that bring a coordinate within low..high; 0 for never."""
    ahead: cython.int = low - place if step > 0 else place - high
    return max(ahead, 1) * (ahead + high - low > 0)
