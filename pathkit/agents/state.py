"""A crowd's data, as arrays indexed by slot, and the state machine of an agent.

Only this module assigns an agent's status, order, request and route. Others call a transition:

| Transition       | From         | To               | When                                     |
|------------------|--------------|------------------|------------------------------------------|
| `set_order`      | any          | PLANNING         | It was idle, or starts or stops fleeing  |
| `set_route`      | PLANNING     | MOVING           | A search has finished                    |
| `wait_for_route` | MOVING       | PLANNING         | It has lost its route, or used it up     |
| `drop_route`     | any but IDLE | PLANNING         | It or its goal has jumped a long way     |
| `rest`           | any but IDLE | ARRIVED, BLOCKED | It can get no nearer                     |
| `wake`           | any but IDLE | MOVING           | It or its goal has moved, or a way opens |
| `stop`           | any          | IDLE             | The order is withdrawn                   |

An agent that is ARRIVED or BLOCKED is said to be resting. One that is MOVING always has a route,
so `wake` leaves an agent that has none PLANNING.

Planning runs beside the status, so that an agent can follow its old route while it waits for a
better one. `request_route` asks for a route, `begin_search` takes up the request, and
`end_search` closes it. A search may last many updates. `drop_route` starts a new epoch, and the
result of a search that began in an earlier one is thrown away.
"""

import math
from typing import Any

import cython
import numpy as np

from pathkit.agents import codes
from pathkit.buffers import Floats, Ints, padded, zeros

FIRST_CAPACITY = 16
LAST_EPOCH = 2**30 - 1
EPOCH_MASK = cython.declare(cython.int, LAST_EPOCH)
INFINITY = cython.declare(cython.double, math.inf)
IDLE = cython.declare(cython.int, codes.IDLE)
PLANNING = cython.declare(cython.int, codes.PLANNING)
MOVING = cython.declare(cython.int, codes.MOVING)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)
URGENT = cython.declare(cython.int, codes.URGENT)


class State:
    """Each agent, body and target has a slot. Lengths are in pixels, and times in seconds.

    Attributes:
        kind, status, request, corner_kind: Values from `codes`. A request of 0 is none.
        grid_index: Which of `grids`, a list of `AgentGrid`, the agent plans and moves on.
        u, v: The cell under a disc's centre, as a point of the grid's lattice.
        is_placed: False until a spot outside the walls has been found for the agent.
        moved_x, moved_y: How far it has gone in this tick, leaving out links and wrapping.
        target, flees, within: The order. `target` is a slot, or -1 for a fixed goal.
        goal_x, goal_y, goal_u, goal_v: Where the goal or the target is now.
        rest_x, rest_y, rest_slack: Where the goal was when the agent came to rest, and how far
            it may move from there without waking the agent.
        has_search: A search for the agent is under way.
        planned_u, planned_v: The goal of its latest search.
        seen_version: The version of the grid against which its route was last checked.
        routes, route_end, cursor: Its `Route` or None, the node at which that ends, and its
            progress along it, which steering advances.
        group_radius: The radius that its group will fill round the goal. A group is all the
            agents that have one goal; see `share_goal`.
        corner_x, corner_y, corner_cursor: The point that it is heading straight for, which
            Detour calls a corner, and that point's place on the route.
        corner_age: How long it has been off course since it chose the corner.
        is_off_course: It may have left the line that was found clear to the corner.
        remaining, beyond_corner: Estimates of the distance to go, in all and from the corner.
        heading_x, heading_y, step_length: The move that it would make in this tick if alone.
        step_x, step_y, is_deflected: That move after avoidance, and whether it was changed.
        push_x, push_y: The move that would end its overlaps with others.
        trend_x, trend_y: A moving average of its velocity.
        stall_time: How long it has been making too little progress.
        squeeze_time: How much longer it may pass through agents of other groups.
        touches_group: It touches another agent of its group.
        node, from_node: The node that a stepwise agent has reserved, and the one that it is
            gliding from. Each is -1 for none.
        from_x, from_y, elapsed, duration: Where that glide began, and its timing.
        priority: Its priority in PIBT. The highest chooses its cell first.
    """

    def __init__(self) -> None:
        self.kind, self.grid_index, self.u, self.v, self.is_placed = _ints(5)
        self.x, self.y, self.speed, self.radius = _floats(4)
        self.velocity_x, self.velocity_y, self.moved_x, self.moved_y = _floats(4)
        # The order.
        self.status, self.target, self.flees, self.goal_u, self.goal_v = _ints(5)
        self.goal_x, self.goal_y, self.within = _floats(3)
        self.rest_x, self.rest_y, self.rest_slack = _floats(3)
        # Planning.
        self.request, self.has_search, self.epoch, self.planned_u, self.planned_v = _ints(5)
        self.cursor, self.route_end = _ints(2)
        self.seen_version, self.group_radius = _floats(2)
        # Steering, for discs.
        self.corner_x, self.corner_y, self.corner_age, self.beyond_corner = _floats(4)
        self.corner_kind, self.corner_cursor = _ints(2)
        self.is_off_course, self.is_deflected, self.touches_group = _ints(3)
        self.heading_x, self.heading_y, self.step_length, self.remaining = _floats(4)
        self.step_x, self.step_y, self.push_x, self.push_y = _floats(4)
        self.trend_x, self.trend_y, self.stall_time, self.squeeze_time = _floats(4)
        # Stepwise agents.
        self.node, self.from_node = _ints(2)
        self.from_x, self.from_y, self.elapsed, self.duration, self.priority = _floats(5)
        self.routes: list[Any] = [None] * FIRST_CAPACITY
        self.grids: list[Any] = []
        self.free: list[int] = []
        self.size = 0

    def claim(self, kind: cython.int, speed: float, radius: float) -> cython.int:
        """Returns an unused slot, which is idle and not yet placed."""
        if not self.free:
            if self.size == len(self.routes):
                self._grow()
            self.size += 1
            self.free.append(self.size - 1)
        slot: cython.int = self.free.pop()
        self.kind[slot], self.speed[slot], self.radius[slot] = kind, speed, radius
        self.reset(slot)
        return slot

    def release(self, slot: cython.int) -> None:
        self.kind[slot] = codes.EMPTY
        self.stop(slot)
        self.free.append(slot)

    def reset(self, slot: cython.int) -> None:
        """Makes an agent as good as new. It keeps its position, but must be placed again."""
        self.is_placed[slot] = False
        self.node[slot] = self.from_node[slot] = -1
        self.velocity_x[slot] = self.velocity_y[slot] = self.trend_x[slot] = self.trend_y[slot] = 0
        self.elapsed[slot] = self.duration[slot] = self.priority[slot] = 0
        self.stop(slot)

    def set_body(self, slot: cython.int, kind: cython.int, radius: float) -> None:
        """Turns a TARGET into a BODY, or back."""
        self.kind[slot], self.radius[slot], self.is_placed[slot] = kind, radius, True

    def has_order(self, slot: cython.int) -> cython.bint:
        return self.status[slot] != IDLE

    def is_resting(self, slot: cython.int) -> cython.bint:
        return self.status[slot] >= ARRIVED

    def share_goal(self, slot: cython.int, other: cython.int) -> cython.bint:
        """Whether two agents are of one group: on the same grid, both seek or flee one cell."""
        return (
            self.goal_u[slot] == self.goal_u[other]
            and self.goal_v[slot] == self.goal_v[other]
            and self.grid_index[slot] == self.grid_index[other]
            and self.flees[slot] == self.flees[other]
            and self.status[other] != IDLE
        )

    def set_order(
        self, slot: cython.int, target: cython.int, flees: cython.bint, within: float
    ) -> None:
        """Repeating an order changes nothing, so a game may give it on every frame."""
        if self.status[slot] == IDLE or flees != self.flees[slot]:
            self.status[slot] = PLANNING
            self.drop_route(slot)
        elif within != self.within[slot] or target != self.target[slot]:
            self.wake_if_resting(slot)
        self.target[slot], self.flees[slot], self.within[slot] = target, flees, within

    def stop(self, slot: cython.int) -> None:
        self.status[slot], self.target[slot] = IDLE, -1
        self.drop_route(slot)

    def drop_route(self, slot: cython.int) -> None:
        """Forgets the route, and disowns any search that is under way."""
        self.routes[slot] = None
        self.epoch[slot] = self.epoch[slot] + 1 & EPOCH_MASK
        self.request[slot] = self.has_search[slot] = 0
        self.stall_time[slot] = self.squeeze_time[slot] = 0
        if self.status[slot] != IDLE:
            self.status[slot] = PLANNING

    def request_route(self, slot: cython.int, urgency: cython.int) -> None:
        self.request[slot] = max(self.request[slot], urgency)

    def wait_for_route(self, slot: cython.int) -> None:
        self.status[slot], self.request[slot] = PLANNING, URGENT

    def begin_search(self, slot: cython.int, version: float) -> cython.int:
        """Returns the epoch to give to `end_search`."""
        self.request[slot], self.has_search[slot], self.seen_version[slot] = 0, True, version
        self.planned_u[slot], self.planned_v[slot] = self.goal_u[slot], self.goal_v[slot]
        return self.epoch[slot]

    def end_search(self, slot: cython.int, epoch: cython.int) -> cython.bint:
        """Returns whether the agent still wants the result."""
        if self.epoch[slot] == epoch:
            self.has_search[slot] = False
        return self.epoch[slot] == epoch

    def set_route(self, slot: cython.int, route: Any, cursor: cython.int, end: cython.int) -> None:
        """A resting agent stays at rest, if it is not fleeing and the route ends as before."""
        self.routes[slot], self.cursor[slot] = route, cursor
        if not self.is_resting(slot) or self.route_end[slot] != end or self.flees[slot]:
            self.wake(slot)
        self.route_end[slot] = end

    def rest(self, slot: cython.int, status: cython.int, slack: float) -> None:
        self.status[slot], self.rest_slack[slot] = status, slack
        self.rest_x[slot], self.rest_y[slot] = self.goal_x[slot], self.goal_y[slot]
        self.stall_time[slot] = self.squeeze_time[slot] = 0

    def wake(self, slot: cython.int) -> None:
        self.status[slot] = PLANNING if self.routes[slot] is None else MOVING
        self.forget_corner(slot)

    def wake_if_resting(self, slot: cython.int) -> None:
        if self.is_resting(slot):
            self.wake(slot)

    def forget_corner(self, slot: cython.int) -> None:
        """Makes a disc choose its corner again before it next moves."""
        self.corner_age[slot], self.is_off_course[slot] = INFINITY, True

    def _grow(self) -> None:
        """Doubles the arrays. `routes` gives the capacity, so an interrupt must leave it short."""
        for name in dir(self):
            if hasattr(getattr(self, name), "strides"):
                setattr(self, name, padded(getattr(self, name), 2 * self.size))
        self.routes += [None] * self.size


def _ints(count: int) -> list[Ints]:
    return [zeros(FIRST_CAPACITY, np.intc) for _ in range(count)]


def _floats(count: int) -> list[Floats]:
    return [zeros(FIRST_CAPACITY, np.float64) for _ in range(count)]
