"""Finds the bodies that are near each other, in time that grows with their number."""

import cython
import numpy as np
from cython.cimports.libc.math import floor

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State
from pathkit.buffers import Ints, zeros

NEAR = 1.5
"""Two bodies are near within this many times the sum of their radii."""

NEARNESS = cython.declare(cython.double, NEAR)
BODY = cython.declare(cython.int, codes.BODY)
# These bound the work for a heap of bodies on one spot, which then comes apart over some frames.
MOST_IN_SQUARE = cython.declare(cython.const[cython.int], 24)
PAIRS_PER_BODY = cython.declare(cython.const[cython.int], 48)
WIDEST_SEARCH = cython.declare(cython.const[cython.double], 24.0)  # In squares.
ROW_SCATTER = cython.declare(cython.const[cython.int], 40503)
FURTHEST_SQUARE = cython.declare(cython.const[cython.double], 2.0**29)


class SpatialHash:
    """The larger of two bodies finds the smaller, in a hash of squares that suit most bodies.

    The first of a pair is to be moved by one of the ground's laps, for a pair across a seam.
    """

    def __init__(self, state: State, ground: AgentGrid) -> None:
        self.state = state
        self.ground = ground
        self.nexts: Ints = zeros(0, np.intc)
        self.count = 0

    def find(self) -> None:
        self._sort_into_squares()
        self.count = 0
        for slot in range(self.state.size):
            for lap in range(self.ground.lap_count if self._has_body(slot) else 0):
                self._find_near(slot, lap)

    def _sort_into_squares(self) -> None:
        state: State = self.state
        if state.size > len(self.nexts):
            capacity = 1 << int(state.size).bit_length()
            self.nexts, self.columns, self.rows, self.is_heaped = [
                zeros(capacity, np.intc) for _ in range(4)
            ]
            self.firsts, self.seconds, self.laps = [
                zeros(capacity * PAIRS_PER_BODY, np.intc) for _ in range(3)
            ]
            self.heads: Ints = zeros(2 * capacity, np.intc)
            self.mask: int = 2 * capacity - 1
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
                self.is_heaped[slot] = False
                self.nexts[slot] = self.heads[bucket]
                self.heads[bucket] = slot
        for bucket in range(self.mask + 1 if bodies > MOST_IN_SQUARE else 0):
            slot = self.heads[bucket]
            depth: cython.int = 0
            while slot >= 0:
                self.is_heaped[slot] = depth >= MOST_IN_SQUARE
                slot, depth = self.nexts[slot], depth + 1

    def _find_near(self, slot: cython.int, lap: cython.int) -> None:
        state: State = self.state
        x: float = state.x[slot] + self.ground.lap_xs[lap]
        y: float = state.y[slot] + self.ground.lap_ys[lap]
        radius: float = state.radius[slot]
        reach: float = min(2 * NEARNESS * radius, WIDEST_SEARCH / self.per_pixel)
        for row in range(self._square(y - reach), self._square(y + reach) + 1):
            for column in range(self._square(x - reach), self._square(x + reach) + 1):
                other: cython.int = self.heads[self._bucket(column, row)]
                looks_left: cython.int = MOST_IN_SQUARE
                if self.is_heaped[slot] and self.columns[slot] == column and self.rows[slot] == row:
                    other = slot  # Or else only the top of the heap would ever be pushed.
                while other >= 0 and looks_left and self.count < len(self.firsts):
                    dx: float = state.x[other] - x
                    dy: float = state.y[other] - y
                    near: float = (radius + state.radius[other]) * NEARNESS
                    self.firsts[self.count], self.seconds[self.count], self.laps[self.count] = (
                        slot,
                        other,
                        lap,
                    )
                    self.count += (
                        (dx * dx + dy * dy < near * near)
                        & (
                            (state.radius[other] < radius)
                            | ((state.radius[other] == radius) & (other < slot))
                        )
                        & (self.columns[other] == column)
                        & (self.rows[other] == row)
                    )
                    other = self.nexts[other]
                    looks_left -= 1

    def _square(self, pixel: float) -> cython.int:
        square: float = min(max(pixel * self.per_pixel, -FURTHEST_SQUARE), FURTHEST_SQUARE)
        return cython.cast(cython.int, floor(square))

    def _bucket(self, column: cython.int, row: cython.int) -> cython.int:
        wide: cython.longlong = row
        return wide * ROW_SCATTER + column & self.mask

    def _has_body(self, slot: cython.int) -> cython.bint:
        return (
            self.state.kind[slot] >= BODY
            and self.state.radius[slot] > 0
            and self.state.is_placed[slot] != 0
        )
