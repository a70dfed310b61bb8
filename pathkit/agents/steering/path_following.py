"""Path following: takes a disc along its route, in straight lines from corner to corner."""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.agents.steering.corner_picking import CornerPicker
from pathkit.geometry import segments
from pathkit.geometry.collision import DiscMover
from pathkit.grid.geometry import Point

INFINITY = cython.declare(cython.double, math.inf)
MOVING = cython.declare(cython.int, codes.MOVING)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)
BLOCKED = cython.declare(cython.int, codes.BLOCKED)
BODY = cython.declare(cython.int, codes.BODY)
ON_THE_WAY = cython.declare(cython.int, codes.ON_THE_WAY)
LINK = cython.declare(cython.int, codes.LINK)
FINAL = cython.declare(cython.int, codes.FINAL)

MOST_CORNERS = cython.declare(cython.const[cython.int], 8)
"""How many times a disc may choose or reach a corner without moving."""
MOST_LEGS = cython.declare(cython.const[cython.int], 100_000)
CORNER_LIFETIME = cython.declare(cython.const[cython.double], 0.25)
"""A disc that has been off course for so many seconds chooses its corner again."""
SHORTEST_APPROACH = cython.declare(cython.const[cython.double], 0.01)
"""The least fraction of a leg that a chaser covers, or it could close in for ever."""
CONTACT = cython.declare(cython.const[cython.double], 1.02)
"""A chaser has caught a body when it is within this many times the sum of their radii."""
AS_NEAR_AS_FITS = cython.declare(cython.const[cython.double], 1.5)
"""In radii. A disc that is wedged into a square corner is this near to the corner's tip."""


class PathFollower:
    """Works on one disc at a time: `load` copies it into the grid's mover, and `store` back."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.corner_picker = CornerPicker(state)

    def load(self, slot: cython.int) -> None:
        state: State = self.state
        self.slot = slot
        self.grid: AgentGrid = state.grids[state.grid_index[slot]]
        self.mover: DiscMover = self.grid.mover
        self.route: Route = state.routes[slot]
        self.mover.resume(state.x[slot], state.y[slot], state.u[slot], state.v[slot])

    def store(self) -> None:
        """A jump across a seam or through a link takes the corner along, and is not velocity."""
        state, mover, slot = self.state, self.mover, self.slot
        state.moved_x[slot] += mover.x - mover.shift_x - state.x[slot]
        state.moved_y[slot] += mover.y - mover.shift_y - state.y[slot]
        state.corner_x[slot] += mover.shift_x
        state.corner_y[slot] += mover.shift_y
        if state.u[slot] != mover.u or state.v[slot] != mover.v:
            state.corner_age[slot] = INFINITY  # From a new cell it may see further.
        state.x[slot], state.y[slot] = mover.x, mover.y
        state.u[slot], state.v[slot] = mover.u, mover.v
        mover.shift_x = mover.shift_y = 0.0

    def slide(self, slot: cython.int, dx: float, dy: float) -> None:
        """Moves a disc without regard to its route, along any wall in its way."""
        self.load(slot)
        self.mover.slide(dx, dy, self.state.radius[slot])
        self.store()

    def place(self, slot: cython.int) -> None:
        """Gets a disc out of the walls: by a push if it can, or else to the nearest open node."""
        state: State = self.state
        self.load(slot)
        if not state.is_placed[slot]:
            self.mover.place(state.x[slot], state.y[slot])
            state.forget_corner(slot)
        is_open: cython.bint = self.mover.table.is_open(self.mover.node)
        if is_open and self.mover.push_out(state.radius[slot]) and self.grid.anchor() >= 0:
            self.mover.slide(0, 0, state.radius[slot])  # The push may have crossed a seam.
            # Its corner may be hidden now, but all discs choosing again at once would be a hitch.
            state.is_placed[slot] = state.is_off_course[slot] = True
        else:
            node: cython.int = self.grid.nearest_open(state.x[slot], state.y[slot])
            state.is_placed[slot] = node >= 0
            if node >= 0:
                self._jump_to(node)
                if state.is_resting(slot):
                    state.drop_route(slot)
        self.store()

    def steer(self, slot: cython.int, dt: float) -> None:
        """Works out the step that a disc would take if it were alone: its desired velocity."""
        self.load(slot)
        state, mover = self.state, self.mover
        state.corner_age[slot] += dt * state.is_off_course[slot]
        if not self._update_corner():
            return
        dx, dy = state.corner_x[slot] - mover.x, state.corner_y[slot] - mover.y
        distance: float = max(segments.length(dx, dy), mover.epsilon)
        length: float = min(state.speed[slot] * dt / mover.table.costs[mover.node], distance)
        state.remaining[slot] = state.beyond_corner[slot] + distance
        state.step_length[slot] = length
        state.heading_x[slot], state.heading_y[slot] = dx / distance, dy / distance
        state.step_x[slot], state.step_y[slot] = dx / distance * length, dy / distance * length

    def travel(self, slot: cython.int, dt: float) -> None:
        """Follows the route for `dt` seconds.

        It goes in legs that end at each cell's edge, since the speed depends on the cell's cost.
        """
        self.load(slot)
        state, mover = self.state, self.mover
        for _ in range(MOST_LEGS):
            if not self._update_corner() or dt <= 0:
                return
            dx, dy = state.corner_x[slot] - mover.x, state.corner_y[slot] - mover.y
            distance: float = segments.length(dx, dy)
            speed: float = state.speed[slot] / mover.table.costs[mover.node]
            leg: float = min(distance, mover.exit_fraction(dx, dy) * distance + mover.epsilon)
            range_left: float = self._range_left()
            if range_left > 0:
                leg = min(leg, max(range_left + mover.epsilon, leg * SHORTEST_APPROACH))
            if leg >= speed * dt:
                leg, dt = speed * dt, 0.0
            else:
                dt -= leg / speed
            x, y = mover.x + dx * leg / distance, mover.y + dy * leg / distance
            mover.slide(x - mover.x, y - mover.y, state.radius[slot])
            miss: float = mover.distance_to(x + mover.shift_x, y + mover.shift_y)
            if miss > leg / 2 + mover.epsilon / 2:  # A wall is in the way.
                state.is_deflected[slot] = state.is_off_course[slot] = True
                dt = 0.0
            self.store()

    def is_in_range(self) -> cython.bint:
        """Whether the loaded agent is near enough to what it chases, and can see it."""
        if self._range_left() > 0:
            return False
        x, y = self._goal()
        return self.grid.is_in_view(self.mover.node, x, y)

    def _update_corner(self) -> cython.bint:
        """Brings the corner up to date. Returns whether the disc has some way to go to it."""
        state, slot = self.state, self.slot
        for _ in range(MOST_CORNERS):
            if state.status[slot] != MOVING:
                return False
            if self.is_in_range():
                state.rest(slot, ARRIVED, 0.0)
            elif state.corner_age[slot] >= CORNER_LIFETIME:
                self.corner_picker.choose_corner(slot)
            else:
                tolerance: float = self.mover.epsilon
                if state.corner_kind[slot] != ON_THE_WAY and state.touches_group[slot]:
                    tolerance += state.radius[slot]  # They cannot all stand on one point.
                if self.mover.distance_to(state.corner_x[slot], state.corner_y[slot]) > tolerance:
                    return True
                self._reach_corner()
        return False

    def _goal(self) -> Point:
        x, y = self.state.goal_x[self.slot], self.state.goal_y[self.slot]
        return self.grid.nearest_image(x, y, self.mover.x, self.mover.y)

    def _range_left(self) -> float:
        """How much nearer a chaser must get; infinite if the agent must stand on its goal."""
        state, slot = self.state, self.slot
        target: cython.int = state.target[slot]
        if target < 0 or state.flees[slot]:
            return INFINITY
        reach: float = state.within[slot]
        if state.kind[target] >= BODY:
            reach = max(reach, (state.radius[slot] + state.radius[target]) * CONTACT)
        if not reach:
            return INFINITY
        x, y = self._goal()
        return self.mover.distance_to(x, y) - reach

    def _reach_corner(self) -> None:
        state, slot = self.state, self.slot
        state.forget_corner(slot)
        if state.corner_kind[slot] == FINAL:
            self._finish()
        elif state.corner_kind[slot] == LINK:
            entrance: cython.int = state.corner_cursor[slot]
            cursor: cython.int = self.route.after(entrance)
            if self.grid.is_link(self.route.node_at(entrance), self.route.node_at(cursor)):
                state.cursor[slot] = cursor
                self._jump_to(self.route.node_at(cursor))

    def _finish(self) -> None:
        """At the end of its route, a disc has arrived, is blocked, or needs another route."""
        state, slot = self.state, self.slot
        if state.flees[slot] and self.route.is_cut_short:
            state.wait_for_route(slot)
        elif state.flees[slot] or self._range_left() <= 0 or self._is_at_goal():
            state.rest(slot, ARRIVED, 0.0)
        elif self.route.reaches_goal:  # The goal has moved since the route was planned.
            state.wait_for_route(slot)
        else:
            state.rest(slot, BLOCKED, state.radius[slot])

    def _is_at_goal(self) -> cython.bint:
        """Whether the route led to the present goal, or the disc is as near to that as it fits."""
        state, route, slot = self.state, self.route, self.slot
        goal_u, goal_v = state.goal_u[slot], state.goal_v[slot]
        if route.reaches_goal and route.goal_u == goal_u and route.goal_v == goal_v:
            return True
        x, y = self._goal()
        near: float = state.radius[slot] * AS_NEAR_AS_FITS + self.mover.epsilon
        return self.mover.distance_to(x, y) <= near and self.mover.line_cost(x, y, 0) < INFINITY

    def _jump_to(self, node: cython.int) -> None:
        x, y = self.state.x[self.slot], self.state.y[self.slot]
        to_x, to_y = self.grid.center_near(node, x, y)
        self.mover.jump(x, y, to_x, to_y)
        self.store()
        self.state.forget_corner(self.slot)
