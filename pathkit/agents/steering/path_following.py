"""Takes one disc along its route, by straight lines to points that it can see."""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.agents.steering.corner_picking import CornerPicker
from pathkit.geometry import segments
from pathkit.geometry.collision import DiscMover

INFINITY = cython.declare(cython.double, math.inf)
PLANNING = cython.declare(cython.int, codes.PLANNING)
MOVING = cython.declare(cython.int, codes.MOVING)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)
BLOCKED = cython.declare(cython.int, codes.BLOCKED)
URGENT = cython.declare(cython.int, codes.URGENT)
BODY = cython.declare(cython.int, codes.BODY)
ON_THE_WAY = cython.declare(cython.int, codes.ON_THE_WAY)
LINK = cython.declare(cython.int, codes.LINK)
FINAL = cython.declare(cython.int, codes.FINAL)

# Aims that are reached or chosen without moving.
MOST_AIMS = cython.declare(cython.const[cython.int], 8)
MOST_LEGS = cython.declare(cython.const[cython.int], 100_000)
# In seconds, for a disc that is jostled.
AIM_LIFETIME = cython.declare(cython.const[cython.double], 0.25)
NEW_CELL_AGE = cython.declare(cython.const[cython.double], 1e9)
# As a share of a leg, so that closing in ends.
SHORTEST_APPROACH = cython.declare(cython.const[cython.double], 0.01)
CONTACT = cython.declare(cython.const[cython.double], 1.02)
# In radii: a disc wedged into a square corner is this near to every point of it.
AS_NEAR_AS_FITS = cython.declare(cython.const[cython.double], 1.5)


class PathFollower:
    """`take` an agent, call the other methods, then `put_back`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.lookout = CornerPicker(state)

    def take(self, slot: cython.int) -> None:
        state: State = self.state
        self.slot = slot
        self.ground: AgentGrid = state.grounds[state.ground[slot]]
        self.walker: DiscMover = self.ground.walker
        self.route: Route = state.routes[slot]
        self.walker.resume(state.x[slot], state.y[slot], state.u[slot], state.v[slot])

    def put_back(self) -> None:
        state: State = self.state
        walker: DiscMover = self.walker
        slot: cython.int = self.slot
        state.moved_x[slot] += walker.x - walker.shift_x - state.x[slot]
        state.moved_y[slot] += walker.y - walker.shift_y - state.y[slot]
        state.aim_x[slot] += walker.shift_x
        state.aim_y[slot] += walker.shift_y
        if state.u[slot] != walker.u or state.v[slot] != walker.v:
            state.aim_age[slot] = max(state.aim_age[slot], NEW_CELL_AGE)
        state.x[slot], state.y[slot], state.u[slot], state.v[slot] = (
            walker.x,
            walker.y,
            walker.u,
            walker.v,
        )
        walker.shift_x = walker.shift_y = 0.0

    def place(self) -> None:
        """Gets a disc out of the walls, after it was put somewhere or the grid was edited."""
        state: State = self.state
        slot: cython.int = self.slot
        if not state.is_placed[slot]:
            self.walker.place(state.x[slot], state.y[slot])
            state.reaim(slot)
        has_room: cython.bint = self.walker.table.is_open(self.walker.node)
        if has_room and self.walker.push_out(state.radius[slot]) and self.ground.anchor() >= 0:
            self.walker.slide(0, 0, state.radius[slot])  # The push may have crossed a seam.
            # Walls may have moved, but choosing every aim in the same frame would be a hitch.
            state.is_placed[slot] = state.is_disturbed[slot] = True
            return
        node: cython.int = self.ground.nearest_open(state.x[slot], state.y[slot])
        state.is_placed[slot] = node >= 0
        if node >= 0:
            self._jump_to(node)
            if state.is_resting(slot):
                state.drop_route(slot)

    def steer(self, dt: float) -> None:
        """Works out the step that the disc would take if it were alone."""
        state: State = self.state
        slot: cython.int = self.slot
        state.aim_age[slot] += dt * state.is_disturbed[slot]
        if not self._is_under_way():
            return
        gap: float = max(self.walker.gap_to(state.aim_x[slot], state.aim_y[slot]), self.walker.hair)
        state.remaining[slot] = state.beyond_aim[slot] + gap
        state.heading_x[slot] = (state.aim_x[slot] - self.walker.x) / gap
        state.heading_y[slot] = (state.aim_y[slot] - self.walker.y) / gap
        state.stride[slot] = min(
            state.speed[slot] * dt / self.walker.table.costs[self.walker.node], gap
        )

    def travel(self, dt: float) -> None:
        """Spends the time on the route, each leg at the pace of the cell that it lies in."""
        state: State = self.state
        walker: DiscMover = self.walker
        slot: cython.int = self.slot
        for _ in range(MOST_LEGS):
            if not self._is_under_way() or dt <= 0:
                return
            dx: float = state.aim_x[slot] - walker.x
            dy: float = state.aim_y[slot] - walker.y
            gap: float = segments.length(dx, dy)
            if gap == 0:
                return
            pace: float = state.speed[slot] / walker.table.costs[walker.node]
            leg: float = min(gap, walker.exit_share(dx, dy) * gap + walker.hair)
            if self.range_left() > 0:
                leg = min(leg, max(self.range_left() + walker.hair, leg * SHORTEST_APPROACH))
            if leg >= pace * dt:
                leg, dt = pace * dt, 0.0
            else:
                dt -= leg / pace
            x: float = walker.x + dx * leg / gap
            y: float = walker.y + dy * leg / gap
            walker.slide(x - walker.x, y - walker.y, state.radius[slot])
            if (
                self.walker.gap_to(x + walker.shift_x, y + walker.shift_y)
                > leg / 2 + walker.hair / 2
            ):
                state.is_deflected[slot] = state.is_disturbed[slot] = True
                dt = 0.0
            self.put_back()

    def _is_under_way(self) -> cython.bint:
        """Brings the aim up to date. False for a disc that has nowhere to go just now."""
        state: State = self.state
        slot: cython.int = self.slot
        for _ in range(MOST_AIMS):
            if state.status[slot] != MOVING:
                return False
            if self.is_in_range():
                state.rest(slot, ARRIVED, 0.0)
            elif state.aim_age[slot] >= AIM_LIFETIME:
                self.lookout.choose_aim(slot)
            else:
                tolerance: float = self.walker.hair
                if state.aim_kind[slot] != ON_THE_WAY and state.touches_mate[slot]:
                    tolerance += state.radius[slot]
                if self.walker.gap_to(state.aim_x[slot], state.aim_y[slot]) > tolerance:
                    return True
                self._reach_aim()
        return False

    def range_left(self) -> float:
        """How much nearer the agent must get to its target; infinite if it must stand on it."""
        state: State = self.state
        slot: cython.int = self.slot
        target: cython.int = state.target[slot]
        if target < 0 or state.flees[slot]:
            return INFINITY
        reach: float = state.within[slot]
        if state.kind[target] >= BODY:
            reach = max(reach, (state.radius[slot] + state.radius[target]) * CONTACT)
        self.ground.bring_near(state.goal_x[slot], state.goal_y[slot], self.walker.x, self.walker.y)
        return self.walker.gap_to(self.ground.x, self.ground.y) - reach if reach else INFINITY

    def is_in_range(self) -> cython.bint:
        if self.range_left() > 0:
            return False
        return self.ground.is_in_view(self.walker.node, self.ground.x, self.ground.y)

    def _reach_aim(self) -> None:
        state: State = self.state
        slot: cython.int = self.slot
        state.reaim(slot)
        if state.aim_kind[slot] == FINAL:
            self._finish()
        elif state.aim_kind[slot] == LINK:
            entrance: cython.int = state.aim_cursor[slot]
            cursor: cython.int = self.route.after(entrance)
            if self.ground.is_link(self.route.node_at(entrance), self.route.node_at(cursor)):
                state.cursor[slot] = cursor
                self._jump_to(self.route.node_at(cursor))

    def _finish(self) -> None:
        state: State = self.state
        slot: cython.int = self.slot
        is_current: cython.bint = (
            self.route.goal_u == state.goal_u[slot] and self.route.goal_v == state.goal_v[slot]
        )
        self.ground.bring_near(state.goal_x[slot], state.goal_y[slot], self.walker.x, self.walker.y)
        x: float = self.ground.x
        y: float = self.ground.y
        if state.flees[slot] and self.route.is_cut_short:
            state.status[slot] = PLANNING
            state.ask(slot, URGENT)
        elif (
            state.flees[slot] or self.range_left() <= 0 or (self.route.reaches_goal and is_current)
        ) or (
            self.walker.gap_to(x, y) <= state.radius[slot] * AS_NEAR_AS_FITS + self.walker.hair
            and self.walker.line_cost(x, y, 0) < INFINITY
        ):
            state.rest(slot, ARRIVED, 0.0)
        elif self.route.reaches_goal:
            state.status[slot] = PLANNING
            state.ask(slot, URGENT)
        else:
            state.rest(slot, BLOCKED, state.radius[slot])

    def _jump_to(self, node: cython.int) -> None:
        x: float = self.state.x[self.slot]
        y: float = self.state.y[self.slot]
        self.ground.point_at(node, x, y)
        self.walker.place(self.ground.x, self.ground.y)
        self.walker.shift_x, self.walker.shift_y = self.walker.x - x, self.walker.y - y
        self.put_back()
        self.state.reaim(self.slot)
