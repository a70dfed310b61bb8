"""Moves a crowd: the part of an update that follows planning.

An update is cut into ticks, short enough that discs cannot pass through each other unnoticed.
`Ticker._tick` lists the stages of one, which are much like those of Detour's crowd.
"""

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State
from pathkit.agents.steering.avoidance import Avoidance
from pathkit.agents.steering.path_following import PathFollower
from pathkit.agents.steering.spatial_hash import SpatialHash
from pathkit.agents.stepwise.turns import Turns
from pathkit.geometry import segments

STEPWISE = cython.declare(cython.int, codes.STEPWISE)
DISC = cython.declare(cython.int, codes.DISC)
MOVING = cython.declare(cython.int, codes.MOVING)

RADII_PER_TICK = cython.declare(cython.const[cython.double], 0.75)
LONGEST_TICK = cython.declare(cython.double, 1.0 / 29)
SHORTEST_TICK = cython.declare(cython.double, 1.0 / 115)
MOST_TICKS = cython.declare(cython.const[cython.int], 240)
STALLING = cython.declare(cython.const[cython.double], 0.25)
"""A disc is stalling if its progress is under this fraction of the step that it wanted."""
TREND_MEMORY = cython.declare(cython.const[cython.double], 0.1)  # Seconds.
RECOVERY = cython.declare(cython.const[cython.double], 2.0)
"""Stall time drains this many times as fast as it builds up."""
LONGEST_STALL = cython.declare(cython.double, 1.2 * codes.STUCK_AFTER)
FURTHEST_PUSH = cython.declare(cython.const[cython.double], 0.5)  # In radii, each tick.


class Ticker:
    """Runs each stage over all the agents. `grid` is the crowd's own, and says how it wraps."""

    def __init__(self, state: State, grid: AgentGrid) -> None:
        self.state = state
        self.follower = PathFollower(state)
        self.neighbors = SpatialHash(state, grid)
        self.avoidance = Avoidance(state, self.neighbors)
        self.turns = Turns(state, self.follower)

    def teleport(self, slot: cython.int, x: float, y: float) -> None:
        """Puts an agent at a point, or as near as it fits. After a long way it must replan."""
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        if segments.length(x - state.x[slot], y - state.y[slot]) > grid.cell_size:
            state.drop_route(slot)
        state.x[slot], state.y[slot], state.is_placed[slot] = x, y, False
        self._place(slot)
        state.wake_if_resting(slot)

    def slide(self, slot: cython.int, dx: float, dy: float) -> None:
        """Moves a disc at once, along any wall in its way."""
        self._place(slot)  # The grid may have been edited since the last update.
        if self.state.is_placed[slot]:
            self.follower.slide(slot, dx, dy)
            self.state.wake_if_resting(slot)

    def place(self) -> None:
        """Gets agents out of any walls that edits have made, and retries those with no place."""
        grid: AgentGrid
        state: State = self.state
        for grid in state.grids:
            grid.notice_edits()
        for slot in range(state.size):
            if state.kind[slot] < STEPWISE:
                continue
            grid = state.grids[state.grid_index[slot]]
            if grid.was_edited or not state.is_placed[slot]:
                self._place(slot)

    def _place(self, slot: cython.int) -> None:
        if self.state.kind[slot] == STEPWISE:
            self.turns.place(slot)
        else:
            self.follower.place(slot)

    def advance(self, dt: float) -> None:
        """Moves every agent on by `dt` seconds."""
        ticks: cython.int = self._tick_count(dt)
        for _ in range(ticks):
            self._tick(dt / ticks)

    def _tick_count(self, dt: float) -> cython.int:
        state: State = self.state
        tick: float = LONGEST_TICK
        for slot in range(state.size):
            longest_step: float = state.radius[slot] * RADII_PER_TICK
            if self._is_disc(slot) and 0 < longest_step < state.speed[slot] * tick:
                tick = longest_step / state.speed[slot]
        ticks: cython.int = cython.cast(cython.int, min(dt / max(tick, SHORTEST_TICK), MOST_TICKS))
        return ticks + 1 if dt > 0 else 0

    def _tick(self, dt: float) -> None:
        self._steer(dt)
        self.turns.glide(dt)
        self.neighbors.find()
        self.avoidance.adjust_steps(dt)
        self._integrate(dt)
        self.avoidance.separate()
        self._apply_pushes()
        self._measure_progress(dt)

    def _steer(self, dt: float) -> None:
        """Clears the last tick's results, and gives each disc the step that it wants."""
        state: State = self.state
        for slot in range(state.size):
            state.moved_x[slot] = state.moved_y[slot] = state.push_x[slot] = state.push_y[slot] = 0
            state.step_length[slot] = 0
            if self._is_disc(slot) and state.status[slot] == MOVING:
                self.follower.steer(slot, dt)
            state.is_deflected[slot] = state.touches_group[slot] = False

    def _integrate(self, dt: float) -> None:
        """A disc takes the step that avoidance left it. If unhindered, it follows its route."""
        state: State = self.state
        for slot in range(state.size):
            if state.step_length[slot] == 0 or state.status[slot] != MOVING:
                continue
            if state.is_deflected[slot]:
                self.follower.slide(slot, state.step_x[slot], state.step_y[slot])
                state.is_off_course[slot] = True
            else:
                self.follower.travel(slot, dt)

    def _apply_pushes(self) -> None:
        """Moves overlapping discs apart, without pushing any into a wall."""
        state: State = self.state
        for slot in range(state.size):
            dx, dy = state.push_x[slot], state.push_y[slot]
            if (dx or dy) and self._is_disc(slot):
                most: float = state.radius[slot] * FURTHEST_PUSH
                fraction: float = most / max(segments.length(dx, dy), most)
                self.follower.slide(slot, dx * fraction, dy * fraction)
                state.is_deflected[slot] = state.is_off_course[slot] = True
                if state.is_resting(slot) and state.rest_slack[slot] == 0:
                    self._return_if_displaced(slot)

    def _return_if_displaced(self, slot: cython.int) -> None:
        """Sends back a disc that was pushed off its goal, unless a group is crowding round it."""
        state: State = self.state
        dx, dy = state.x[slot] - state.corner_x[slot], state.y[slot] - state.corner_y[slot]
        diameter: float = 2 * state.radius[slot]
        is_far: cython.bint = segments.length(dx, dy) > max(diameter, self.follower.grid.cell_size)
        if is_far and state.group_radius[slot] < diameter:
            state.wake(slot)

    def _measure_progress(self, dt: float) -> None:
        """Works out velocities, and how long each disc has been stalling."""
        state: State = self.state
        for slot in range(state.size):
            state.velocity_x[slot] = state.moved_x[slot] / dt
            state.velocity_y[slot] = state.moved_y[slot] / dt
            state.squeeze_time[slot] = max(state.squeeze_time[slot] - dt, 0.0)
            if state.step_length[slot] == 0 or state.status[slot] != MOVING:
                continue
            # An oscillating disc makes progress in every tick, so judge it by its average.
            fraction: float = min(dt / TREND_MEMORY, 1.0)
            state.trend_x[slot] += (state.velocity_x[slot] - state.trend_x[slot]) * fraction
            state.trend_y[slot] += (state.velocity_y[slot] - state.trend_y[slot]) * fraction
            gain: float = state.trend_x[slot] * state.heading_x[slot]
            gain += state.trend_y[slot] * state.heading_y[slot]
            is_slow: cython.bint = gain * dt < STALLING * state.step_length[slot]
            if is_slow and (state.is_off_course[slot] or state.stall_time[slot]):
                state.stall_time[slot] = min(state.stall_time[slot] + dt, LONGEST_STALL)
            else:
                state.stall_time[slot] = max(state.stall_time[slot] - RECOVERY * dt, 0.0)

    def _is_disc(self, slot: cython.int) -> cython.bint:
        """Whether a slot holds a free-moving agent that has a place on the map."""
        return self.state.kind[slot] == DISC and self.state.is_placed[slot] != 0
