"""Chooses a disc's corner: the furthest point of its route that it can head straight for.

This is string pulling over the next few cells only, done again as the disc moves.
"""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.geometry import segments
from pathkit.geometry.collision import DiscMover
from pathkit.geometry.shortcuts import ShortcutFinder

INFINITY = cython.declare(cython.double, math.inf)
ON_THE_WAY = cython.declare(cython.int, codes.ON_THE_WAY)
LINK = cython.declare(cython.int, codes.LINK)
FINAL = cython.declare(cython.int, codes.FINAL)

LOOK_AHEAD = cython.declare(cython.const[cython.int], 8)  # Cells.
CAREFUL_AFTER = cython.declare(cython.const[cython.double], 0.2)
"""After stalling for so many seconds, a disc stops sliding along walls and goes by cell centres."""
COST_TOLERANCE = cython.declare(cython.const[cython.double], 1.001)


class CornerPicker(ShortcutFinder):
    """Lists the candidates for a corner, and picks one. Candidate 0 is at the disc's cursor.

    Attributes:
        cursors, xs, ys: Each candidate's place on the route, and its position.
        via_costs: The cost of going to each candidate by way of those before it.
        ending: The kind of corner that the last of the `count` candidates would be.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.cursors = [0 for _ in range(LOOK_AHEAD + 2)]
        self.xs = [0.0 for _ in range(LOOK_AHEAD + 2)]
        self.ys = [0.0 for _ in range(LOOK_AHEAD + 2)]
        self.via_costs = [0.0 for _ in range(LOOK_AHEAD + 2)]

    def choose_corner(self, slot: cython.int) -> None:
        """The grid's mover must hold the disc. One that has lost its route waits for another."""
        state: State = self.state
        self.slot = slot
        self.grid: AgentGrid = state.grids[state.grid_index[slot]]
        self.mover: DiscMover = self.grid.mover
        self.route: Route = state.routes[slot]
        cursor: cython.int = self.route.locate(state.cursor[slot], self.grid.anchor())
        index: cython.int = -1
        state.corner_age[slot] = 0.0
        if cursor >= 0:
            self._look_ahead(cursor)
            index = self._furthest_in_view()
            if index < 0 and not state.is_off_course[slot]:
                return  # It is still on a line that was clear.
        state.is_off_course[slot] = index < 0
        if cursor >= 0 and index < 0:
            index = self._nearest_in_reach()
        if index >= 0:
            self._set_corner(index)
        else:
            state.wait_for_route(slot)

    def is_shortcut(self, first: cython.int, last: cython.int) -> cython.bint:
        """Whether the line to a candidate is clear, and costs no more than the route does.

        The line always starts at the disc, which stands in for candidate 0.
        """
        radius: float = max(self.state.radius[self.slot], self.mover.epsilon)
        most: float = self.via_costs[last] * COST_TOLERANCE + self.mover.epsilon
        cost: float = self.mover.line_cost(self.xs[last], self.ys[last], radius)
        return cost < INFINITY and cost <= most

    def _look_ahead(self, cursor: cython.int) -> None:
        """Lists the route's next nodes, as far as its end, a link, or a wall that is new."""
        self.count, self.ending = 0, ON_THE_WAY
        x, y = self.mover.x, self.mover.y
        before: cython.int = self.route.node_at(cursor)
        while self.ending == ON_THE_WAY and self.count <= LOOK_AHEAD:
            node: cython.int = self.route.node_at(cursor)
            if not self.grid.table.is_open(node) and self.count:
                return
            x, y = self.grid.center_near(node, x, y)
            cost: float = (self.grid.table.costs[before] + self.grid.table.costs[node]) / 2
            self._add_candidate(cursor, x, y, cost)
            before, cursor = node, self.route.after(cursor)
            if cursor < 0:
                self.ending = FINAL
                self._add_final_spot(node, x, y)
            elif self.grid.is_link(node, self.route.node_at(cursor)):
                self.ending = LINK

    def _add_candidate(self, cursor: cython.int, x: float, y: float, cost: float) -> None:
        index: cython.int = self.count
        self.cursors[index], self.xs[index], self.ys[index] = cursor, x, y
        if index <= 1:
            self.via_costs[index] = self.mover.distance_to(x, y) * cost
        else:
            leg: float = segments.length(x - self.xs[index - 1], y - self.ys[index - 1])
            self.via_costs[index] = self.via_costs[index - 1] + leg * cost
        self.count += 1

    def _add_final_spot(self, node: cython.int, x: float, y: float) -> None:
        """Adds the nearest point to the goal that a disc can slide to from the route's end."""
        state, grid, probe = self.state, self.grid, self.grid.probe
        if state.flees[self.slot] or not grid.table.is_open(node):
            return
        goal_x, goal_y = grid.nearest_image(state.goal_x[self.slot], state.goal_y[self.slot], x, y)
        cells: cython.int = max(grid.across, grid.down) + self.route.reaches_goal
        most: float = cells * grid.cell_size * (1.0 if cells > 1 else 0.5)
        fraction: float = most / max(segments.length(goal_x - x, goal_y - y), most)
        probe.place(x, y)
        dx, dy = (goal_x - x) * fraction, (goal_y - y) * fraction
        x, y = probe.slide(dx, dy, state.radius[self.slot])
        self._add_candidate(self.cursors[self.count - 1], x, y, grid.table.costs[node])

    def _furthest_in_view(self) -> cython.int:
        """A far candidate to which there is a shortcut, or -1.

        In the open that is the last one, so it is tried first. If it is hidden, only the nearer
        half is searched: long lines are costly to test, and the disc looks again in its next
        cell. Candidate 0 would be no progress, unless the route ends or takes a link there.
        """
        last: cython.int = self.count - 1
        if (last > 0 or self.ending != ON_THE_WAY) and self.is_shortcut(0, last):
            return last
        index: cython.int = self.furthest(0, 1, (last + 1) // 2)
        return index if index > 1 or (last > 1 and self.is_shortcut(0, 1)) else -1

    def _nearest_in_reach(self) -> cython.int:
        """The fallback: the next cell if the disc can slide there, or else its own; or -1."""
        state, mover, slot = self.state, self.mover, self.slot
        radius: float = state.radius[slot] if state.stall_time[slot] > CAREFUL_AFTER else 0.0
        if self.count > 1 and mover.line_cost(self.xs[1], self.ys[1], radius) < INFINITY:
            return 1
        is_off_center: cython.bint = mover.distance_to(self.xs[0], self.ys[0]) > mover.epsilon
        if is_off_center and mover.line_cost(self.xs[0], self.ys[0], 0) < INFINITY:
            return 0
        # A final spot that was found by sliding may have no straight line to it.
        return 1 if self.count == 2 and self.ending == FINAL and not is_off_center else -1

    def _set_corner(self, index: cython.int) -> None:
        """Heads for a candidate, and moves the cursor to the nearest one on the way there."""
        state, slot = self.state, self.slot
        state.corner_x[slot], state.corner_y[slot] = self.xs[index], self.ys[index]
        state.corner_kind[slot] = self.ending if index == self.count - 1 else ON_THE_WAY
        state.corner_cursor[slot] = self.cursors[index]
        least: float = INFINITY
        for each in range(index + 1):
            distance: float = self.mover.distance_to(self.xs[each], self.ys[each])
            if distance < least:
                least, state.cursor[slot] = distance, self.cursors[each]
        cost: float = self.route.remaining(self.cursors[index])
        cells: float = cost / self.mover.table.costs[self.mover.node]
        state.beyond_corner[slot] = cells * self.grid.cell_size
