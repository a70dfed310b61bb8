"""Takes one disc along its route, by straight lines to points that it can see."""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.ground import Ground
from pathkit.agents.routes import Route
from pathkit.agents.state import State
from pathkit.agents.walker import Walker
from pathkit.routing import flat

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

LOOK_AHEAD = cython.declare(cython.int, 8)  # Cells.
MOST_LEGS = cython.declare(cython.int, 100_000)
AIM_LIFETIME = cython.declare(cython.double, 0.25)  # Seconds, for a disc that is jostled.
NEW_CELL_AGE = cython.declare(cython.double, 1e9)
# After stalling so long, a disc stops sliding round corners and goes by cells' centres.
CAREFUL_AFTER = cython.declare(cython.double, 0.2)
NO_DEARER = cython.declare(cython.double, 1.001)
SHORTEST_APPROACH = cython.declare(cython.double, 0.01)  # Of a leg, so that closing in ends.
CONTACT = cython.declare(cython.double, 1.02)
# In radii: a disc wedged into a square corner is this near to every point of it.
AS_NEAR_AS_FITS = cython.declare(cython.double, 1.5)


class Pilot:
    """`take` an agent, call the other methods, then `put_back`."""

    def __init__(self, state: State) -> None:
        self.state = state
        # The candidates for the aim, with the cost of going to each by way of the others.
        self.cursors = [0 for _ in range(LOOK_AHEAD + 2)]
        self.xs = [0.0 for _ in range(LOOK_AHEAD + 2)]
        self.ys = [0.0 for _ in range(LOOK_AHEAD + 2)]
        self.via_costs = [0.0 for _ in range(LOOK_AHEAD + 2)]

    def take(self, slot: cython.int) -> None:
        state: State = self.state
        self.slot = slot
        self.ground: Ground = state.grounds[state.ground[slot]]
        self.walker: Walker = self.ground.walker
        self.route: Route = state.routes[slot]
        self.walker.resume(state.x[slot], state.y[slot], state.u[slot], state.v[slot])

    def put_back(self) -> None:
        state: State = self.state
        walker: Walker = self.walker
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

    def steer(self, dt: cython.double) -> None:
        """Works out the step that the disc would take if it were alone."""
        state: State = self.state
        slot: cython.int = self.slot
        state.aim_age[slot] += dt * state.is_disturbed[slot]
        if not self._is_under_way():
            return
        gap: cython.double = max(
            self._gap_to(state.aim_x[slot], state.aim_y[slot]), self.walker.hair
        )
        state.remaining[slot] = state.beyond_aim[slot] + gap
        state.heading_x[slot] = (state.aim_x[slot] - self.walker.x) / gap
        state.heading_y[slot] = (state.aim_y[slot] - self.walker.y) / gap
        state.stride[slot] = min(
            state.speed[slot] * dt / self.walker.table.costs[self.walker.node], gap
        )

    def travel(self, dt: cython.double) -> None:
        """Spends the time on the route, each leg at the pace of the cell that it lies in."""
        _: cython.int
        state: State = self.state
        walker: Walker = self.walker
        slot: cython.int = self.slot
        for _ in range(MOST_LEGS):
            if not self._is_under_way() or dt <= 0:
                return
            dx: cython.double = state.aim_x[slot] - walker.x
            dy: cython.double = state.aim_y[slot] - walker.y
            gap: cython.double = flat.length(dx, dy)
            if gap == 0:
                return
            pace: cython.double = state.speed[slot] / walker.table.costs[walker.node]
            leg: cython.double = min(gap, walker.exit_share(dx, dy) * gap + walker.hair)
            if self.range_left() > 0:
                leg = min(leg, max(self.range_left() + walker.hair, leg * SHORTEST_APPROACH))
            if leg >= pace * dt:
                leg, dt = pace * dt, 0.0
            else:
                dt -= leg / pace
            x: cython.double = walker.x + dx * leg / gap
            y: cython.double = walker.y + dy * leg / gap
            walker.slide(x - walker.x, y - walker.y, state.radius[slot])
            if self._gap_to(x + walker.shift_x, y + walker.shift_y) > leg / 2 + walker.hair / 2:
                state.is_deflected[slot] = state.is_disturbed[slot] = True
                dt = 0.0
            self.put_back()

    def _is_under_way(self) -> cython.bint:
        """Brings the aim up to date. False for a disc that has nowhere to go just now."""
        _: cython.int
        state: State = self.state
        slot: cython.int = self.slot
        for _ in range(LOOK_AHEAD):
            if state.status[slot] != MOVING:
                return False
            if self.is_in_range():
                state.rest(slot, ARRIVED, 0.0)
            elif state.aim_age[slot] >= AIM_LIFETIME:
                self._choose_aim()
            else:
                tolerance: cython.double = self.walker.hair
                if state.aim_kind[slot] != ON_THE_WAY and state.touches_mate[slot]:
                    tolerance += state.radius[slot]
                if self._gap_to(state.aim_x[slot], state.aim_y[slot]) > tolerance:
                    return True
                self._reach_aim()
        return False

    def range_left(self) -> cython.double:
        """How much nearer the agent must get to its target; infinite if it must stand on it."""
        state: State = self.state
        slot: cython.int = self.slot
        target: cython.int = state.target[slot]
        if target < 0 or state.flees[slot]:
            return INFINITY
        reach: cython.double = state.within[slot]
        if state.kind[target] >= BODY:
            reach = max(reach, (state.radius[slot] + state.radius[target]) * CONTACT)
        self.ground.bring_near(state.goal_x[slot], state.goal_y[slot], self.walker.x, self.walker.y)
        return self._gap_to(self.ground.x, self.ground.y) - reach if reach else INFINITY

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
        x: cython.double = self.ground.x
        y: cython.double = self.ground.y
        if state.flees[slot] and self.route.is_cut_short:
            state.status[slot] = PLANNING
            state.ask(slot, URGENT)
        elif (
            state.flees[slot] or self.range_left() <= 0 or (self.route.reaches_goal and is_current)
        ) or (
            self._gap_to(x, y) <= state.radius[slot] * AS_NEAR_AS_FITS + self.walker.hair
            and self.walker.line_cost(x, y, 0) < INFINITY
        ):
            state.rest(slot, ARRIVED, 0.0)
        elif self.route.reaches_goal:
            state.status[slot] = PLANNING
            state.ask(slot, URGENT)
        else:
            state.rest(slot, BLOCKED, state.radius[slot])

    def _jump_to(self, node: cython.int) -> None:
        x: cython.double = self.state.x[self.slot]
        y: cython.double = self.state.y[self.slot]
        self.ground.point_at(node, x, y)
        self.walker.place(self.ground.x, self.ground.y)
        self.walker.shift_x, self.walker.shift_y = self.walker.x - x, self.walker.y - y
        self.put_back()
        self.state.reaim(self.slot)

    def _choose_aim(self) -> None:
        state: State = self.state
        slot: cython.int = self.slot
        cursor: cython.int = self.route.locate(state.cursor[slot], self.ground.anchor())
        index: cython.int = -1
        state.aim_age[slot] = 0.0
        if cursor >= 0:
            self._look_ahead(cursor)
            index = self._furthest_in_view()
            if index < 0 and not state.is_disturbed[slot]:
                return  # It is still on a line that was clear.
        state.is_disturbed[slot] = index < 0
        if cursor >= 0 and index < 0:
            index = self._nearest_in_reach()
        if index >= 0:
            self._aim_at(index)
        else:
            state.status[slot] = PLANNING
            state.ask(slot, URGENT)

    def _look_ahead(self, cursor: cython.int) -> None:
        self.count = 0
        self.ending = ON_THE_WAY
        self.ground.x, self.ground.y = self.walker.x, self.walker.y
        before: cython.int = self.route.node_at(cursor)
        while self.ending == ON_THE_WAY and self.count <= LOOK_AHEAD:
            node: cython.int = self.route.node_at(cursor)
            if not self.ground.table.is_open(node) and self.count:
                return
            self.ground.point_at(node, self.ground.x, self.ground.y)
            cost: cython.double = (
                self.ground.table.costs[before] + self.ground.table.costs[node]
            ) / 2
            self._add_candidate(cursor, self.ground.x, self.ground.y, cost)
            before, cursor = node, self.route.after(cursor)
            if cursor < 0:
                self.ending = FINAL
                self._add_final_spot()
            elif self.ground.is_link(node, self.route.node_at(cursor)):
                self.ending = LINK

    def _add_candidate(
        self, cursor: cython.int, x: cython.double, y: cython.double, cost: cython.double
    ) -> None:
        index: cython.int = self.count
        self.cursors[index], self.xs[index], self.ys[index] = cursor, x, y
        if index <= 1:
            self.via_costs[index] = self._gap_to(x, y) * cost
        else:
            leg: cython.double = flat.length(x - self.xs[index - 1], y - self.ys[index - 1])
            self.via_costs[index] = self.via_costs[index - 1] + leg * cost
        self.count += 1

    def _add_final_spot(self) -> None:
        """As near to the goal as a disc can slide from the route's last cell."""
        state: State = self.state
        scout: Walker = self.ground.scout
        last: cython.int = self.count - 1
        node: cython.int = self.route.node_at(self.cursors[last])
        if state.flees[self.slot] or not self.ground.table.is_open(node):
            return
        self.ground.bring_near(
            state.goal_x[self.slot], state.goal_y[self.slot], self.xs[last], self.ys[last]
        )
        dx: cython.double = self.ground.x - self.xs[last]
        dy: cython.double = self.ground.y - self.ys[last]
        cells: cython.int = max(self.ground.across, self.ground.down) + self.route.reaches_goal
        most: cython.double = cells * self.ground.step_pixels * (1.0 if cells > 1 else 0.5)
        share: cython.double = most / max(flat.length(dx, dy), most)
        scout.place(self.xs[last], self.ys[last])
        scout.slide(dx * share, dy * share, state.radius[self.slot])
        x: cython.double = scout.x - scout.shift_x
        self._add_candidate(
            self.cursors[last], x, scout.y - scout.shift_y, self.ground.table.costs[node]
        )

    def _furthest_in_view(self) -> cython.int:
        """A candidate that a clear line leads to, for no more than the route costs, or -1."""
        radius: cython.double = max(self.state.radius[self.slot], self.walker.hair)
        index: cython.int = self.count - 1
        while index > 0 or (index == 0 and self.count == 1 and self.ending != ON_THE_WAY):
            cost: cython.double = self.walker.line_cost(self.xs[index], self.ys[index], radius)
            if cost < INFINITY and cost <= self.via_costs[index] * NO_DEARER + self.walker.hair:
                return index
            index = index >> 1 if index > 3 else index - 1
        return -1

    def _nearest_in_reach(self) -> cython.int:
        """The next cell, if the disc can slide its way there; or else this one's centre."""
        is_careful: cython.bint = self.state.stalled[self.slot] > CAREFUL_AFTER
        radius: cython.double = self.state.radius[self.slot] * is_careful
        if self.count > 1 and self.walker.line_cost(self.xs[1], self.ys[1], radius) < INFINITY:
            return 1
        is_off_center: cython.bint = self._gap_to(self.xs[0], self.ys[0]) > self.walker.hair
        if is_off_center and self.walker.line_cost(self.xs[0], self.ys[0], 0) < INFINITY:
            return 0
        # A final spot that was reached by sliding may have no straight way to it.
        return 1 if self.count == 2 and self.ending == FINAL and not is_off_center else -1

    def _aim_at(self, index: cython.int) -> None:
        each: cython.int
        state: State = self.state
        slot: cython.int = self.slot
        state.aim_x[slot], state.aim_y[slot] = self.xs[index], self.ys[index]
        state.aim_kind[slot] = self.ending if index == self.count - 1 else ON_THE_WAY
        state.aim_cursor[slot] = self.cursors[index]
        nearest: cython.int = 0
        for each in range(1, index + 1):
            if self._gap_to(self.xs[each], self.ys[each]) < self._gap_to(
                self.xs[nearest], self.ys[nearest]
            ):
                nearest = each
        state.cursor[slot] = self.cursors[nearest]
        cost: cython.double = self.route.remaining(self.cursors[index])
        state.beyond_aim[slot] = (
            cost / self.walker.table.costs[self.walker.node] * self.ground.step_pixels
        )

    def _gap_to(self, x: cython.double, y: cython.double) -> cython.double:
        return flat.length(x - self.walker.x, y - self.walker.y)
