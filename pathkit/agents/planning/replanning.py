"""Decides which agents need a new route, and gives them the routes that the planner finds."""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.buffers import IntList
from pathkit.geometry import segments

STEPWISE = cython.declare(cython.int, codes.STEPWISE)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)
BLOCKED = cython.declare(cython.int, codes.BLOCKED)
REVIEW = cython.declare(cython.int, codes.REVIEW)
OUTDATED = cython.declare(cython.int, codes.OUTDATED)
URGENT = cython.declare(cython.int, codes.URGENT)
FINAL = cython.declare(cython.int, codes.FINAL)
SMALL_CHANGE = cython.declare(cython.const[cython.double], 4.0)
"""If a new goal is within so many cells of the old, the agent keeps moving while it replans."""
PACKING = 0.7
"""The fraction of the floor that a group at rest covers."""


class Replanner:
    """The part of planning that loops over agents, and so is compiled. `Planner` searches."""

    def __init__(self, state: State) -> None:
        self.state = state

    def set_goal(self, slot: cython.int, x: float, y: float) -> None:
        """Sets the goal of an agent that has just been given an order."""
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        change: float = segments.length(x - state.goal_x[slot], y - state.goal_y[slot])
        if change > SMALL_CHANGE * grid.cell_size:
            state.drop_route(slot)
        if change or state.routes[slot] is None:
            self._move_goal(slot, x, y)

    def review(self) -> None:
        """Moves each goal to where its target is now, and requests the routes that are needed."""
        state: State = self.state
        for slot in range(state.size):
            if not state.has_order(slot):
                continue
            target: cython.int = state.target[slot]
            if target >= 0 and (
                state.x[target] != state.goal_x[slot] or state.y[target] != state.goal_y[slot]
            ):
                self._move_goal(slot, state.x[target], state.y[target])
            if state.is_placed[slot]:
                self._review_route(slot)

    def _move_goal(self, slot: cython.int, x: float, y: float) -> None:
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        state.goal_x[slot], state.goal_y[slot] = x, y
        state.goal_u[slot], state.goal_v[slot] = grid.lattice_point(x, y)
        if state.flees[slot]:
            return
        if state.is_resting(slot):
            moved: float = segments.length(x - state.rest_x[slot], y - state.rest_y[slot])
            if moved > state.rest_slack[slot]:
                state.wake(slot)
        elif state.corner_kind[slot] == FINAL:
            state.forget_corner(slot)

    def _review_route(self, slot: cython.int) -> None:
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        route: Route = state.routes[slot]
        if route is None:
            state.request_route(slot, 0 if state.has_search[slot] else URGENT)
            return
        if state.status[slot] == ARRIVED and not state.flees[slot] and state.kind[slot] != STEPWISE:
            return  # `_move_goal` wakes it when it needs a route again.
        goal_u, goal_v = state.goal_u[slot], state.goal_v[slot]
        if goal_u != state.planned_u[slot] or goal_v != state.planned_v[slot]:
            state.request_route(slot, OUTDATED)
        if state.seen_version[slot] != grid.version:
            state.seen_version[slot] = grid.version
            state.request_route(slot, REVIEW if route.reaches_goal else OUTDATED)
            if state.cursor[slot] >= 0 and route.is_broken(state.cursor[slot]):
                state.request_route(slot, URGENT)

    def next_request(self, urgency: cython.int, after: cython.int) -> cython.int:
        """The next agent, round-robin, that has such a request and no search under way; or -1."""
        state: State = self.state
        for turn in range(after + 1, after + 1 + state.size):
            slot: cython.int = turn - state.size if turn >= state.size else turn
            is_waiting: cython.bint = state.request[slot] == urgency and not state.has_search[slot]
            if is_waiting and state.is_placed[slot]:
                return slot
        return -1

    def group_of(self, slot: cython.int) -> list[int]:
        """The agents that share an agent's goal, itself among them."""
        group = []
        for other in range(self.state.size):
            if self.state.share_goal(slot, other) and self.state.is_placed[other]:
                group.append(other)
        return group

    def anchor_of(self, slot: cython.int) -> cython.int:
        """The node from which an agent's route should start."""
        state: State = self.state
        if state.kind[slot] == STEPWISE:
            return state.node[slot]
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        grid.mover.resume(state.x[slot], state.y[slot], state.u[slot], state.v[slot])
        anchor: cython.int = grid.anchor()
        return anchor if anchor >= 0 else grid.nearest_open(state.x[slot], state.y[slot])

    def able_to_share(self, slot: cython.int, group: IntList, goal: cython.int) -> list[int]:
        """The members of a group that can use one flow field, and have no search under way.

        They are those in the same connected component as `slot`, and those that can reach the
        node `goal`, unless that is -1.
        """
        member: cython.int
        grid: AgentGrid = self.state.grids[self.state.grid_index[slot]]
        can_share = {grid.router.component_of(self.anchor_of(slot)): True}
        sharers = []
        for member in group:
            anchor: cython.int = self.anchor_of(member)
            component = grid.router.component_of(anchor)
            if component not in can_share:
                can_share[component] = goal >= 0 and grid.router.is_reachable(anchor, goal)
            if can_share[component] and not self.state.has_search[member]:
                sharers.append(member)
        return sharers

    def radius_of(self, group: IntList) -> float:
        """The radius of the circle that a group fills when it is at rest."""
        member: cython.int
        squares: float = 0.0
        for member in group:
            squares += self.state.radius[member] * self.state.radius[member]
        return math.sqrt(squares / PACKING)

    def begin_search(self, slots: IntList) -> list[int]:
        """Notes that a search is under way for agents of one group. Returns their epochs."""
        first: cython.int = slots[0]
        grid: AgentGrid = self.state.grids[self.state.grid_index[first]]
        return [self.state.begin_search(slot, grid.version) for slot in slots]

    def end_search(
        self, slots: IntList, epochs: IntList, route: Route | None, group_radius: float
    ) -> None:
        """Gives the route to those that still want it. If there is none, they ask again."""
        state: State = self.state
        for index in range(len(slots)):
            slot: cython.int = slots[index]
            if not state.end_search(slot, epochs[index]):
                continue
            if route is None or not state.is_placed[slot]:
                state.request_route(slot, URGENT)
                continue
            state.group_radius[slot] = group_radius
            state.set_route(slot, route, route.enter(self.anchor_of(slot)), route.end)
            if state.status[slot] == BLOCKED and route.reaches_goal:
                state.wake(slot)

    def wake_chasers(self, target: cython.int) -> None:
        """For when a chaser has left a target, as those that stopped behind it may get nearer."""
        for slot in range(self.state.size):
            if self.state.target[slot] == target:
                self.state.wake_if_resting(slot)
