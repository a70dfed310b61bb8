"""Everything in a crowd, as arrays indexed by slot."""

import math
from typing import Any

import cython
import numpy as np

from pathkit.agents import codes
from pathkit.buffers import Floats, Ints, grown, zeros

FIRST_CAPACITY = 16
LAST_EPOCH = 2**30 - 1
EPOCH_MASK = cython.declare(cython.int, LAST_EPOCH)
INFINITY = cython.declare(cython.double, math.inf)
STEPPER = cython.declare(cython.int, codes.STEPPER)
IDLE = cython.declare(cython.int, codes.IDLE)
PLANNING = cython.declare(cython.int, codes.PLANNING)
MOVING = cython.declare(cython.int, codes.MOVING)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)


class State:
    """Lengths are pixels, and times are seconds. (u, v) is a point of the grid's lattice."""

    def __init__(self) -> None:
        # The body. `epoch` changes whenever a route under way would no longer suit it.
        self.kind, self.status, self.epoch, self.is_placed = _ints(4)
        self.x, self.y, self.speed, self.radius = _floats(4)
        self.ground, self.u, self.v = _ints(3)
        self.velocity_x, self.velocity_y, self.moved_x, self.moved_y = _floats(4)
        # The order. `target` is a slot, or -1 for a fixed goal.
        self.flees, self.target, self.goal_u, self.goal_v = _ints(4)
        self.goal_x, self.goal_y, self.within = _floats(3)
        # At rest: where the goal was, and how far it may move without waking the agent.
        self.rest_x, self.rest_y, self.rest_slack = _floats(3)
        # The route. `pack` is the radius that the agent and its mates take up at the end.
        self.want, self.is_planning, self.planned_u, self.planned_v = _ints(4)
        self.cursor, self.route_end = _ints(2)
        self.seen_version, self.pack, self.beyond_aim, self.remaining = _floats(4)
        # A disc heads straight for its aim, unless it is disturbed from that line.
        self.aim_x, self.aim_y, self.aim_age, self.stalled, self.squeezing = _floats(5)
        self.aim_kind, self.aim_cursor = _ints(2)
        self.is_disturbed, self.is_deflected, self.touches_mate = _ints(3)
        self.heading_x, self.heading_y, self.stride = _floats(3)
        self.drift_x, self.drift_y = _floats(2)
        self.step_x, self.step_y, self.push_x, self.push_y = _floats(4)
        # A stepper glides from one node to the next, which it holds from the outset.
        self.node, self.from_node = _ints(2)
        self.from_x, self.from_y, self.elapsed, self.duration, self.priority = _floats(5)
        self.routes: list[Any] = []
        self.grounds: list[Any] = []
        self.free: list[int] = []
        self.size = 0

    def claim(self, kind: cython.int) -> cython.int:
        if not self.free:
            if self.size == len(self.x):
                for name in _array_names(self):
                    setattr(self, name, grown(getattr(self, name), 0))
            self.free.append(self.size)
            self.routes.append(None)
            self.size += 1
        slot: cython.int = self.free.pop()
        self.kind[slot] = kind
        self.status[slot] = IDLE
        self.target[slot] = self.node[slot] = self.from_node[slot] = -1
        self.is_placed[slot] = self.is_planning[slot] = False
        self.radius[slot] = self.speed[slot] = self.velocity_x[slot] = self.velocity_y[slot] = 0
        self.drift_x[slot] = self.drift_y[slot] = 0
        self.elapsed[slot] = self.duration[slot] = self.priority[slot] = 0
        self.drop_route(slot)
        return slot

    def release(self, slot: cython.int) -> None:
        self.kind[slot] = codes.EMPTY
        self.status[slot] = IDLE
        self.drop_route(slot)
        self.free.append(slot)

    def position(self, slot: cython.int) -> Any:
        return self.x[slot], self.y[slot]

    def drop_route(self, slot: cython.int) -> None:
        self.routes[slot] = None
        self.epoch[slot] = self.epoch[slot] + 1 & EPOCH_MASK
        self.want[slot] = self.is_planning[slot] = 0
        self.stalled[slot] = self.squeezing[slot] = 0
        if self.status[slot] != IDLE:
            self.status[slot] = PLANNING

    def has_order(self, slot: cython.int) -> cython.bint:
        return self.status[slot] != IDLE

    def is_resting(self, slot: cython.int) -> cython.bint:
        """At the end of its way, whether that is the goal or as near as it can get."""
        return self.status[slot] >= ARRIVED

    def are_mates(self, slot: cython.int, other: cython.int) -> cython.bint:
        """Whether two agents head for the same cell, or flee it."""
        return (
            self.goal_u[slot] == self.goal_u[other]
            and self.goal_v[slot] == self.goal_v[other]
            and self.ground[slot] == self.ground[other]
            and self.flees[slot] == self.flees[other]
            and self.status[other] != IDLE
        )

    def rest(self, slot: cython.int, status: cython.int, slack: float) -> None:
        self.status[slot] = status
        self.rest_x[slot] = self.goal_x[slot]
        self.rest_y[slot] = self.goal_y[slot]
        self.rest_slack[slot] = slack
        self.stalled[slot] = self.squeezing[slot] = 0

    def wake(self, slot: cython.int) -> None:
        self.status[slot] = PLANNING if self.routes[slot] is None else MOVING
        self.reaim(slot)

    def ask(self, slot: cython.int, want: cython.int) -> None:
        self.want[slot] = max(self.want[slot], want)

    def reaim(self, slot: cython.int) -> None:
        """The aim is forgotten, and chosen again before the next move."""
        self.aim_age[slot] = INFINITY
        self.is_disturbed[slot] = True


def _ints(count: int) -> list[Ints]:
    return [zeros(FIRST_CAPACITY, np.intc) for _ in range(count)]


def _floats(count: int) -> list[Floats]:
    return [zeros(FIRST_CAPACITY, np.float64) for _ in range(count)]


def _array_names(state: object) -> list[str]:
    return [name for name in dir(state) if hasattr(getattr(state, name), "strides")]
