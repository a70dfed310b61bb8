"""The broad phase: finds the pairs of bodies that are near each other, by spatial hashing."""

import cython
import numpy as np
from cython.cimports.libc.math import floor

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State
from pathkit.buffers import zeros

NEAR = 1.5
"""Two bodies are near within this many times the sum of their radii."""

NEARNESS = cython.declare(cython.double, NEAR)
BODY = cython.declare(cython.int, codes.BODY)
# These bound the work for a pile of bodies on one spot, which then comes apart over some frames.
MOST_IN_SQUARE = cython.declare(cython.const[cython.int], 24)
PAIRS_PER_BODY = cython.declare(cython.const[cython.int], 48)
WIDEST_SEARCH = cython.declare(cython.const[cython.double], 24.0)  # In squares.
ROW_SCATTER = cython.declare(cython.const[cython.int], 40503)
FURTHEST_SQUARE = cython.declare(cython.const[cython.double], 2.0**29)


class SpatialHash:
    """Hashes bodies into squares that suit the mean radius. Each bucket is a linked list.

    Of two bodies, the larger finds the smaller. So each pair is listed once, and no body has to
    search further than its own size requires.

    Attributes:
        firsts, seconds: The slots of each of the `count` pairs that `find` found.
        wraps: For each pair, which of the grid's wrap offsets takes the first to the second.
        heads, nexts: The first slot in each bucket, and the slot after each slot; or -1.
        columns, rows: The square that each body is in.
        is_buried: The body is too far down its bucket for a search from the head to reach it.
        per_pixel: The reciprocal of a square's side.
    """

    def __init__(self, state: State, grid: AgentGrid) -> None:
        self.state = state
        self.grid = grid
        self.mask = -1
        self.count = 0

    def find(self) -> None:
        self._fill_buckets()
        self.count = 0
        for slot in range(self.state.size):
            for wrap in range(self.grid.wrap_count if self._has_body(slot) else 0):
                self._find_near(slot, wrap)

    def _fill_buckets(self) -> None:
        state: State = self.state
        if 2 * state.size > self.mask + 1:
            self._grow(1 << int(state.size).bit_length())
        radii: float = 0.0
        bodies: cython.int = 0
        for slot in range(state.size):
            bodies += self._has_body(slot)
            radii += state.radius[slot] * self._has_body(slot)
        self.per_pixel = bodies / (2 * NEARNESS * radii) if bodies else 0.0
        for slot in range(self.mask + 1 if bodies else 0):
            self.heads[slot] = -1
        for slot in range(state.size):
            if self._has_body(slot):
                self.columns[slot] = self._square(state.x[slot])
                self.rows[slot] = self._square(state.y[slot])
                bucket: cython.int = self._bucket(self.columns[slot], self.rows[slot])
                self.is_buried[slot] = False
                self.nexts[slot] = self.heads[bucket]
                self.heads[bucket] = slot
        for bucket in range(self.mask + 1 if bodies > MOST_IN_SQUARE else 0):
            slot = self.heads[bucket]
            depth: cython.int = 0
            while slot >= 0:
                self.is_buried[slot] = depth >= MOST_IN_SQUARE
                slot, depth = self.nexts[slot], depth + 1

    def _grow(self, capacity: int) -> None:
        """`mask` gives the capacity, so it is set last, in case of an interrupt."""
        self.nexts, self.columns = zeros(capacity, np.intc), zeros(capacity, np.intc)
        self.rows, self.is_buried = zeros(capacity, np.intc), zeros(capacity, np.intc)
        pairs = [zeros(capacity * PAIRS_PER_BODY, np.intc) for _ in range(3)]
        self.firsts, self.seconds, self.wraps = pairs
        self.heads = zeros(2 * capacity, np.intc)
        self.mask = 2 * capacity - 1

    def _find_near(self, slot: cython.int, wrap: cython.int) -> None:
        """Lists the pairs in which a body is the larger.

        Each candidate is written down, and kept only if `count` then moves past it. That avoids
        a branch which the processor could not predict.
        """
        state: State = self.state
        x: float = state.x[slot] + self.grid.wrap_xs[wrap]
        y: float = state.y[slot] + self.grid.wrap_ys[wrap]
        radius: float = state.radius[slot]
        reach: float = min(2 * NEARNESS * radius, WIDEST_SEARCH / self.per_pixel)
        for row in range(self._square(y - reach), self._square(y + reach) + 1):
            for column in range(self._square(x - reach), self._square(x + reach) + 1):
                other: cython.int = self.heads[self._bucket(column, row)]
                looks_left: cython.int = MOST_IN_SQUARE
                if self.is_buried[slot] and self.columns[slot] == column and self.rows[slot] == row:
                    other = slot  # Or else only the top of the pile would ever be pushed.
                while other >= 0 and looks_left and self.count < len(self.firsts):
                    dx: float = state.x[other] - x
                    dy: float = state.y[other] - y
                    near: float = (radius + state.radius[other]) * NEARNESS
                    is_smaller: cython.bint = state.radius[other] < radius
                    is_smaller |= (state.radius[other] == radius) & (other < slot)
                    is_here: cython.bint = self.columns[other] == column
                    is_here &= self.rows[other] == row
                    pair: cython.int = self.count
                    self.firsts[pair], self.seconds[pair], self.wraps[pair] = slot, other, wrap
                    self.count += (dx * dx + dy * dy < near * near) & is_smaller & is_here
                    other = self.nexts[other]
                    looks_left -= 1

    def _square(self, pixel: float) -> cython.int:
        square: float = min(max(pixel * self.per_pixel, -FURTHEST_SQUARE), FURTHEST_SQUARE)
        return cython.cast(cython.int, floor(square))

    def _bucket(self, column: cython.int, row: cython.int) -> cython.int:
        wide: cython.longlong = row
        return wide * ROW_SCATTER + column & self.mask

    def _has_body(self, slot: cython.int) -> cython.bint:
        has_size: cython.bint = self.state.kind[slot] >= BODY and self.state.radius[slot] > 0
        return has_size and self.state.is_placed[slot] != 0
