"""Keeps goals and routes in step: who needs a route, and who gets the one that was found."""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.buffers import IntList
from pathkit.geometry import segments

STEPPER = cython.declare(cython.int, codes.STEPPER)
PLANNING = cython.declare(cython.int, codes.PLANNING)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)
BLOCKED = cython.declare(cython.int, codes.BLOCKED)
REVIEW = cython.declare(cython.int, codes.REVIEW)
FOLLOW = cython.declare(cython.int, codes.FOLLOW)
URGENT = cython.declare(cython.int, codes.URGENT)
FINAL = cython.declare(cython.int, codes.FINAL)
# An agent goes on along its old route while it waits for one to a goal within so many cells.
SMALL_CHANGE = cython.declare(cython.const[cython.double], 4.0)
PACKING = 0.7  # The share of the ground that a settled crowd covers.


class Replanner:
    def __init__(self, state: State) -> None:
        self.state = state

    def give(
        self,
        slot: cython.int,
        x: float,
        y: float,
        target: cython.int,
        flees: cython.bint,
        within: float,
    ) -> None:
        """The same order again changes nothing, so a game may give it every frame."""
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        change: float = segments.length(x - state.goal_x[slot], y - state.goal_y[slot])
        if (
            not state.has_order(slot)
            or flees != state.flees[slot]
            or change > SMALL_CHANGE * ground.step_pixels
        ):
            state.status[slot] = PLANNING
            state.drop_route(slot)
        elif state.is_resting(slot) and (
            within != state.within[slot] or target != state.target[slot]
        ):
            state.wake(slot)
        state.target[slot], state.flees[slot], state.within[slot] = target, flees, within
        if change or state.routes[slot] is None:
            self._move_goal(slot, x, y)

    def review(self) -> None:
        """Follows the targets, and notes who needs a new route."""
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
        ground: AgentGrid = state.grounds[state.ground[slot]]
        state.goal_x[slot], state.goal_y[slot] = x, y
        ground.scout.place(x - ground.middle_x, y - ground.middle_y)
        state.goal_u[slot], state.goal_v[slot] = ground.scout.u, ground.scout.v
        if state.flees[slot]:
            return
        if state.is_resting(slot):
            if (
                segments.length(x - state.rest_x[slot], y - state.rest_y[slot])
                > state.rest_slack[slot]
            ):
                state.wake(slot)
        elif state.aim_kind[slot] == FINAL:
            state.reaim(slot)

    def _review_route(self, slot: cython.int) -> None:
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        route: Route = state.routes[slot]
        if route is None:
            state.ask(slot, 0 if state.is_planning[slot] else URGENT)
            return
        if state.status[slot] == ARRIVED and not state.flees[slot] and state.kind[slot] != STEPPER:
            return
        if (
            state.goal_u[slot] != state.planned_u[slot]
            or state.goal_v[slot] != state.planned_v[slot]
        ):
            state.ask(slot, FOLLOW)
        if state.seen_version[slot] != ground.version:
            state.seen_version[slot] = ground.version
            state.ask(slot, REVIEW if route.reaches_goal else FOLLOW)
            if state.cursor[slot] >= 0 and route.is_broken(state.cursor[slot]):
                state.ask(slot, URGENT)

    def next_wanting(self, want: cython.int, after: cython.int) -> cython.int:
        """The next agent in turn with this want that no search is serving, or -1."""
        state: State = self.state
        for turn in range(after + 1, after + 1 + state.size):
            slot: cython.int = turn - state.size if turn >= state.size else turn
            if state.want[slot] == want and not state.is_planning[slot] and state.is_placed[slot]:
                return slot
        return -1

    def mates_of(self, slot: cython.int) -> list[int]:
        """Itself included."""
        mates = []
        for other in range(self.state.size):
            if self.state.are_mates(slot, other) and self.state.is_placed[other]:
                mates.append(other)
        return mates

    def anchor_of(self, slot: cython.int) -> cython.int:
        state: State = self.state
        if state.kind[slot] == STEPPER:
            return state.node[slot]
        ground: AgentGrid = state.grounds[state.ground[slot]]
        ground.walker.resume(state.x[slot], state.y[slot], state.u[slot], state.v[slot])
        anchor: cython.int = ground.anchor()
        return anchor if anchor >= 0 else ground.nearest_open(state.x[slot], state.y[slot])

    def bound_alike(self, slot: cython.int, mates: IntList, goal: cython.int) -> list[int]:
        """The mates, not yet served, that can reach the goal; with none, those of one region."""
        mate: cython.int
        ground: AgentGrid = self.state.grounds[self.state.ground[slot]]
        by_region = {ground.router.component_of(self.anchor_of(slot)): True}
        alike = []
        for mate in mates:
            anchor: cython.int = self.anchor_of(mate)
            region = ground.router.component_of(anchor)
            if region not in by_region:
                by_region[region] = goal >= 0 and ground.router.is_reachable(anchor, goal)
            if by_region[region] and not self.state.is_planning[mate]:
                alike.append(mate)
        return alike

    def pack_radius(self, mates: IntList) -> float:
        mate: cython.int
        squares: float = 0.0
        for mate in mates:
            squares += self.state.radius[mate] * self.state.radius[mate]
        return math.sqrt(squares / PACKING)

    def claim(self, slots: IntList) -> list[int]:
        """Notes that a search is under way for these agents. Returns their epochs."""
        slot: cython.int
        state: State = self.state
        epochs = []
        for slot in slots:
            ground: AgentGrid = state.grounds[state.ground[slot]]
            state.want[slot], state.is_planning[slot] = 0, True
            state.planned_u[slot], state.planned_v[slot] = state.goal_u[slot], state.goal_v[slot]
            state.seen_version[slot] = ground.version
            epochs.append(state.epoch[slot])
        return epochs

    def hand_over(self, slots: IntList, epochs: IntList, route: Route | None, pack: float) -> None:
        """With no route, the agents ask again."""
        state: State = self.state
        for index in range(len(slots)):
            slot: cython.int = slots[index]
            if state.epoch[slot] != epochs[index]:
                continue
            state.is_planning[slot] = False
            if route is None or not state.is_placed[slot]:
                state.ask(slot, URGENT)
                continue
            state.routes[slot], state.pack[slot] = route, pack
            state.cursor[slot] = route.enter(self.anchor_of(slot))
            ends_elsewhere: cython.bint = (
                state.route_end[slot] != route.end or state.flees[slot] != 0
            )
            is_freed: cython.bint = state.status[slot] == BLOCKED and route.reaches_goal
            if not state.is_resting(slot) or ends_elsewhere or is_freed:
                state.wake(slot)
            state.route_end[slot] = route.end

    def stir(self, target: cython.int) -> None:
        """A chaser has left, so those that stopped behind it may get nearer."""
        for slot in range(self.state.size):
            if self.state.target[slot] == target and self.state.is_resting(slot):
                self.state.wake(slot)
