"""One update of a crowd, stage by stage."""

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State
from pathkit.agents.steering.avoidance import Avoidance
from pathkit.agents.steering.path_following import PathFollower
from pathkit.agents.steering.spatial_hash import SpatialHash
from pathkit.agents.stepwise.turns import Turns
from pathkit.geometry import segments

STEPPER = cython.declare(cython.int, codes.STEPPER)
DISC = cython.declare(cython.int, codes.DISC)
MOVING = cython.declare(cython.int, codes.MOVING)

# An update is cut into ticks, in which discs move too little to miss each other.
RADII_PER_TICK = cython.declare(cython.const[cython.double], 0.75)
LONGEST_TICK = cython.declare(cython.double, 1.0 / 29)
SHORTEST_TICK = cython.declare(cython.double, 1.0 / 115)
MOST_TICKS = cython.declare(cython.const[cython.int], 240)
STALLING = cython.declare(cython.const[cython.double], 0.25)  # Of the stride.
DRIFT_MEMORY = cython.declare(cython.const[cython.double], 0.1)  # Seconds.
RECOVERY = cython.declare(cython.const[cython.double], 2.0)
LONGEST_STALL = cython.declare(cython.double, 1.2 * codes.STUCK_AFTER)
FURTHEST_PUSH = cython.declare(cython.const[cython.double], 0.5)  # In radii, each tick.


class Ticker:
    def __init__(self, state: State, ground: AgentGrid) -> None:
        self.state = state
        self.pilot = PathFollower(state)
        self.pairs = SpatialHash(state, ground)
        self.manners = Avoidance(state, self.pairs)
        self.turns = Turns(state, self.pilot)

    def put(self, slot: cython.int, x: float, y: float) -> None:
        """For an agent that is new, or that the game has moved."""
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        if segments.length(x - state.x[slot], y - state.y[slot]) > ground.step_pixels:
            state.drop_route(slot)
        state.x[slot], state.y[slot], state.is_placed[slot] = x, y, False
        self._place(slot)
        if state.is_resting(slot):
            state.wake(slot)

    def shove(self, slot: cython.int, dx: float, dy: float) -> None:
        self._place(slot)  # The grid may have been edited since the last update.
        if self.state.is_placed[slot]:
            self.pilot.walker.slide(dx, dy, self.state.radius[slot])
            self.pilot.put_back()
            if self.state.is_resting(slot):
                self.state.wake(slot)

    def place(self) -> None:
        """After an edit, gets everyone out of the walls."""
        ground: AgentGrid
        state: State = self.state
        for ground in state.grounds:
            ground.notice_edits()
        for slot in range(state.size):
            if state.kind[slot] < STEPPER:
                continue
            ground = state.grounds[state.ground[slot]]
            if ground.was_edited or not state.is_placed[slot]:
                self._place(slot)

    def _place(self, slot: cython.int) -> None:
        if self.state.kind[slot] == STEPPER:
            self.turns.place(slot)
        else:
            self.pilot.take(slot)
            self.pilot.place()
            self.pilot.put_back()

    def advance(self, dt: float) -> None:
        ticks: cython.int = self._tick_count(dt)
        for _ in range(ticks):
            self._tick(dt / ticks)

    def _tick_count(self, dt: float) -> cython.int:
        state: State = self.state
        tick: float = LONGEST_TICK
        for slot in range(state.size):
            if (
                self._is_free(slot)
                and 0 < state.radius[slot] * RADII_PER_TICK < state.speed[slot] * tick
            ):
                tick = state.radius[slot] * RADII_PER_TICK / state.speed[slot]
        ticks: cython.int = cython.cast(cython.int, min(dt / max(tick, SHORTEST_TICK), MOST_TICKS))
        return ticks + 1 if dt > 0 else 0

    def _tick(self, dt: float) -> None:
        self._steer(dt)
        self.turns.glide(dt)
        self.pairs.find()
        self.manners.give_way(dt)
        self._walk(dt)
        self.manners.separate()
        self._jostle()
        self._take_stock(dt)

    def _steer(self, dt: float) -> None:
        state: State = self.state
        for slot in range(state.size):
            state.moved_x[slot] = state.moved_y[slot] = state.push_x[slot] = state.push_y[slot] = 0
            state.stride[slot] = 0
            if self._is_free(slot) and state.status[slot] == MOVING:
                self.pilot.take(slot)
                self.pilot.steer(dt)
                state.step_x[slot] = state.heading_x[slot] * state.stride[slot]
                state.step_y[slot] = state.heading_y[slot] * state.stride[slot]
            state.is_deflected[slot] = state.touches_mate[slot] = False

    def _walk(self, dt: float) -> None:
        state: State = self.state
        for slot in range(state.size):
            if state.stride[slot] == 0 or state.status[slot] != MOVING:
                continue
            self.pilot.take(slot)
            if state.is_deflected[slot]:
                self.pilot.walker.slide(state.step_x[slot], state.step_y[slot], state.radius[slot])
                self.pilot.put_back()
                state.is_disturbed[slot] = True
            else:
                self.pilot.travel(dt)

    def _jostle(self) -> None:
        state: State = self.state
        for slot in range(state.size):
            if (state.push_x[slot] or state.push_y[slot]) and self._is_free(slot):
                most: float = state.radius[slot] * FURTHEST_PUSH
                share: float = most / max(
                    segments.length(state.push_x[slot], state.push_y[slot]), most
                )
                self.pilot.take(slot)
                self.pilot.walker.slide(
                    state.push_x[slot] * share, state.push_y[slot] * share, state.radius[slot]
                )
                self.pilot.put_back()
                state.is_deflected[slot] = state.is_disturbed[slot] = True
                if state.is_resting(slot) and state.rest_slack[slot] == 0:
                    self._return_if_displaced(slot)

    def _return_if_displaced(self, slot: cython.int) -> None:
        state: State = self.state
        gap: float = segments.length(
            state.x[slot] - state.aim_x[slot], state.y[slot] - state.aim_y[slot]
        )
        is_far: cython.bint = gap > max(2 * state.radius[slot], self.pilot.ground.step_pixels)
        if is_far and state.pack[slot] < 2 * state.radius[slot]:  # In a pack, places are shared.
            state.wake(slot)

    def _take_stock(self, dt: float) -> None:
        state: State = self.state
        for slot in range(state.size):
            state.velocity_x[slot] = state.moved_x[slot] / dt
            state.velocity_y[slot] = state.moved_y[slot] / dt
            state.squeezing[slot] = max(state.squeezing[slot] - dt, 0.0)
            if state.stride[slot] == 0 or state.status[slot] != MOVING:
                continue
            # A disc that goes to and fro gains on each aim in turn, but has no drift.
            share: float = min(dt / DRIFT_MEMORY, 1.0)
            state.drift_x[slot] += (state.velocity_x[slot] - state.drift_x[slot]) * share
            state.drift_y[slot] += (state.velocity_y[slot] - state.drift_y[slot]) * share
            gain: float = state.drift_x[slot] * state.heading_x[slot]
            gain += state.drift_y[slot] * state.heading_y[slot]
            if (
                state.is_disturbed[slot] or state.stalled[slot]
            ) and gain * dt < STALLING * state.stride[slot]:
                state.stalled[slot] = min(state.stalled[slot] + dt, LONGEST_STALL)
            else:
                state.stalled[slot] = max(state.stalled[slot] - RECOVERY * dt, 0.0)

    def _is_free(self, slot: cython.int) -> cython.bint:
        return self.state.kind[slot] == DISC and self.state.is_placed[slot] != 0
