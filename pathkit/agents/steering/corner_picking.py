"""Chooses the point on its route that a disc heads straight for."""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.geometry import segments
from pathkit.geometry.collision import DiscMover

INFINITY = cython.declare(cython.double, math.inf)
PLANNING = cython.declare(cython.int, codes.PLANNING)
URGENT = cython.declare(cython.int, codes.URGENT)
ON_THE_WAY = cython.declare(cython.int, codes.ON_THE_WAY)
LINK = cython.declare(cython.int, codes.LINK)
FINAL = cython.declare(cython.int, codes.FINAL)

LOOK_AHEAD = cython.declare(cython.const[cython.int], 8)  # Cells.
# After stalling so long, a disc stops sliding round corners and goes by cells' centres.
CAREFUL_AFTER = cython.declare(cython.const[cython.double], 0.2)
NO_DEARER = cython.declare(cython.const[cython.double], 1.001)


class CornerPicker:
    def __init__(self, state: State) -> None:
        self.state = state
        # The candidates for the aim, with the cost of going to each by way of the others.
        self.cursors = [0 for _ in range(LOOK_AHEAD + 2)]
        self.xs = [0.0 for _ in range(LOOK_AHEAD + 2)]
        self.ys = [0.0 for _ in range(LOOK_AHEAD + 2)]
        self.via_costs = [0.0 for _ in range(LOOK_AHEAD + 2)]

    def choose_aim(self, slot: cython.int) -> None:
        """For the disc that its ground's walker holds. If lost, it asks for a route."""
        state: State = self.state
        self.slot = slot
        self.ground: AgentGrid = state.grounds[state.ground[slot]]
        self.walker: DiscMover = self.ground.walker
        self.route: Route = state.routes[slot]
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
            cost: float = (self.ground.table.costs[before] + self.ground.table.costs[node]) / 2
            self._add_candidate(cursor, self.ground.x, self.ground.y, cost)
            before, cursor = node, self.route.after(cursor)
            if cursor < 0:
                self.ending = FINAL
                self._add_final_spot()
            elif self.ground.is_link(node, self.route.node_at(cursor)):
                self.ending = LINK

    def _add_candidate(self, cursor: cython.int, x: float, y: float, cost: float) -> None:
        index: cython.int = self.count
        self.cursors[index], self.xs[index], self.ys[index] = cursor, x, y
        if index <= 1:
            self.via_costs[index] = self.walker.gap_to(x, y) * cost
        else:
            leg: float = segments.length(x - self.xs[index - 1], y - self.ys[index - 1])
            self.via_costs[index] = self.via_costs[index - 1] + leg * cost
        self.count += 1

    def _add_final_spot(self) -> None:
        """As near to the goal as a disc can slide from the route's last cell."""
        state: State = self.state
        scout: DiscMover = self.ground.scout
        last: cython.int = self.count - 1
        node: cython.int = self.route.node_at(self.cursors[last])
        if state.flees[self.slot] or not self.ground.table.is_open(node):
            return
        self.ground.bring_near(
            state.goal_x[self.slot], state.goal_y[self.slot], self.xs[last], self.ys[last]
        )
        dx: float = self.ground.x - self.xs[last]
        dy: float = self.ground.y - self.ys[last]
        cells: cython.int = max(self.ground.across, self.ground.down) + self.route.reaches_goal
        most: float = cells * self.ground.step_pixels * (1.0 if cells > 1 else 0.5)
        share: float = most / max(segments.length(dx, dy), most)
        scout.place(self.xs[last], self.ys[last])
        scout.slide(dx * share, dy * share, state.radius[self.slot])
        x: float = scout.x - scout.shift_x
        self._add_candidate(
            self.cursors[last], x, scout.y - scout.shift_y, self.ground.table.costs[node]
        )

    def _furthest_in_view(self) -> cython.int:
        """A candidate that a clear line leads to, for no more than the route costs, or -1."""
        radius: float = max(self.state.radius[self.slot], self.walker.hair)
        index: cython.int = self.count - 1
        while index > 0 or (index == 0 and self.count == 1 and self.ending != ON_THE_WAY):
            cost: float = self.walker.line_cost(self.xs[index], self.ys[index], radius)
            if cost < INFINITY and cost <= self.via_costs[index] * NO_DEARER + self.walker.hair:
                return index
            index = index >> 1 if index > 3 else index - 1
        return -1

    def _nearest_in_reach(self) -> cython.int:
        """The next cell, if the disc can slide its way there; or else this one's centre."""
        is_careful: cython.bint = self.state.stalled[self.slot] > CAREFUL_AFTER
        radius: float = self.state.radius[self.slot] * is_careful
        if self.count > 1 and self.walker.line_cost(self.xs[1], self.ys[1], radius) < INFINITY:
            return 1
        is_off_center: cython.bint = self.walker.gap_to(self.xs[0], self.ys[0]) > self.walker.hair
        if is_off_center and self.walker.line_cost(self.xs[0], self.ys[0], 0) < INFINITY:
            return 0
        # A final spot that was reached by sliding may have no straight way to it.
        return 1 if self.count == 2 and self.ending == FINAL and not is_off_center else -1

    def _aim_at(self, index: cython.int) -> None:
        state: State = self.state
        slot: cython.int = self.slot
        state.aim_x[slot], state.aim_y[slot] = self.xs[index], self.ys[index]
        state.aim_kind[slot] = self.ending if index == self.count - 1 else ON_THE_WAY
        state.aim_cursor[slot] = self.cursors[index]
        nearest: cython.int = 0
        for each in range(1, index + 1):
            if self.walker.gap_to(self.xs[each], self.ys[each]) < self.walker.gap_to(
                self.xs[nearest], self.ys[nearest]
            ):
                nearest = each
        state.cursor[slot] = self.cursors[nearest]
        cost: float = self.route.remaining(self.cursors[index])
        state.beyond_aim[slot] = (
            cost / self.walker.table.costs[self.walker.node] * self.ground.step_pixels
        )
