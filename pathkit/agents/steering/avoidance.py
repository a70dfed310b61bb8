"""Local avoidance between discs, and the separation of those that overlap.

It works by rules on each pair of neighbours, and not by velocity obstacles:

- A disc drops the part of its step that would run into another, so no pressure builds up.
- Of two that go the same way, the one behind waits. Others step aside, keeping right.
- Discs of different groups that have stalled against each other squeeze through each other.
- A group, which shares a goal, presses in until it is within the room that it needs. Each member
  then stops on touching one that has stopped.
"""

import cython

from pathkit.agents import codes
from pathkit.agents.state import State
from pathkit.agents.steering.spatial_hash import NEAR, SpatialHash
from pathkit.geometry import segments

DISC = cython.declare(cython.int, codes.DISC)
MOVING = cython.declare(cython.int, codes.MOVING)
ARRIVED = cython.declare(cython.int, codes.ARRIVED)
FINAL = cython.declare(cython.int, codes.FINAL)

# These four are fractions of the sum of two radii.
WARNING_GAP = cython.declare(cython.double, NEAR - 1)
TOUCH = cython.declare(cython.const[cython.double], 0.05)
TIE = cython.declare(cython.const[cython.double], 1e-9)
KEEP_RIGHT = cython.declare(cython.const[cython.double], 0.15)
RESTING_OVERLAP = cython.declare(cython.const[cython.double], 0.05)
"""Still bodies may overlap by this much of the smaller radius, or they would creep for ever."""
SAME_WAY = cython.declare(cython.const[cython.double], 0.3)  # The cosine between two headings.
# Seconds of stalling.
SQUEEZE_PAST_AFTER = cython.declare(cython.const[cython.double], 0.3)
JUMP_QUEUE_AFTER = cython.declare(cython.const[cython.double], 1.5)
SETTLE_AFTER = cython.declare(cython.const[cython.double], 0.6)
SQUEEZE_LASTS = cython.declare(cython.const[cython.double], 0.1)  # Seconds after the last contact.
RIGHT_OF_WAY = cython.declare(cython.const[cython.double], 0.1)
"""Scales the mobility of a disc that leads one of its group, or stands in another group's way."""
IMMOBILE = cython.declare(cython.const[cython.double], 1e-12)
"""The mobility of a disc with no speed. It is not zero, so that two such discs still part."""
SEPARATING_PASSES = cython.declare(cython.const[cython.int], 3)


class Avoidance:
    """Works through the spatial hash's pairs. The attributes describe the current contact.

    Attributes:
        normal_x, normal_y: The unit vector from the disc being considered to the other body.
        span: The sum of their radii.
        gap: The distance between their edges, which is negative if they overlap.
    """

    def __init__(self, state: State, neighbors: SpatialHash) -> None:
        self.state = state
        self.neighbors = neighbors
        self.normal_x = self.normal_y = 0.0

    def adjust_steps(self, dt: float) -> None:
        """Bends and shortens the steps. A second sweep only brakes, as a sidestep may collide."""
        self.dt = dt
        for sweep in range(2):
            for pair in range(self.neighbors.count):
                first, second = self.neighbors.firsts[pair], self.neighbors.seconds[pair]
                if self._is_walking(first) or self._is_walking(second):
                    self._measure(pair)
                    self._avoid(first, second, sweep == 0)
                    self.normal_x, self.normal_y = -self.normal_x, -self.normal_y
                    self._avoid(second, first, sweep == 0)

    def separate(self) -> None:
        """Works out the pushes that would end all overlaps."""
        for _ in range(SEPARATING_PASSES):
            for pair in range(self.neighbors.count):
                self._measure(pair)
                if self.gap < 0:
                    self._push_apart(self.neighbors.firsts[pair], self.neighbors.seconds[pair])

    def _measure(self, pair: cython.int) -> None:
        """Makes a pair the current contact, as it will be after the pushes so far."""
        state: State = self.state
        first, second = self.neighbors.firsts[pair], self.neighbors.seconds[pair]
        dx: float = state.x[second] + state.push_x[second] - state.x[first] - state.push_x[first]
        dy: float = state.y[second] + state.push_y[second] - state.y[first] - state.push_y[first]
        dx -= self.neighbors.grid.wrap_xs[self.neighbors.wraps[pair]]
        dy -= self.neighbors.grid.wrap_ys[self.neighbors.wraps[pair]]
        distance: float = segments.length(dx, dy)
        self.span: float = state.radius[first] + state.radius[second]
        self.gap: float = distance - self.span
        if distance == 0:  # Any direction will do, so long as pairs differ.
            dx, dy = first % 7 + second % 5 - 5.5, first % 4 + second % 9 - 5.5
            distance = segments.length(dx, dy)
        self.normal_x = dx / distance
        self.normal_y = dy / distance

    def _along_normal(self, x: float, y: float) -> float:
        return x * self.normal_x + y * self.normal_y

    def _avoid(self, slot: cython.int, other: cython.int, sidesteps: cython.bint) -> None:
        """Changes one disc's step on account of another body, or brings the disc to rest."""
        state: State = self.state
        if not self._is_walking(slot):
            return
        is_disc: cython.bint = state.kind[other] == DISC
        same_group: cython.bint = is_disc and state.share_goal(slot, other)
        touches: cython.bint = self.gap < TOUCH * self.span
        state.touches_group[slot] |= same_group and touches
        facing: float = self._along_normal(state.heading_x[slot], state.heading_y[slot])
        if facing <= 0:
            return
        if same_group and state.is_resting(other):
            self._settle_beside(slot, other)
            return
        if not is_disc and touches and state.target[slot] < 0 and self._is_on_final_spot(slot):
            state.rest(slot, ARRIVED, 0.0)
            return
        is_walking: cython.bint = self._is_walking(other)
        alignment: float = state.heading_x[slot] * state.heading_x[other]
        alignment += state.heading_y[slot] * state.heading_y[other]
        is_queue: cython.bint = same_group or (is_walking and alignment > SAME_WAY)
        if is_disc and not same_group:
            patience: float = JUMP_QUEUE_AFTER if is_queue else SQUEEZE_PAST_AFTER
            if touches and state.stall_time[slot] > patience:
                state.squeeze_time[slot] = SQUEEZE_LASTS
            if state.squeeze_time[slot] > 0 or state.squeeze_time[other] > 0:
                return
        if same_group and is_walking:  # The one that is nearer to the goal goes first.
            if state.remaining[slot] < state.remaining[other] + (slot < other) * TIE * self.span:
                return
        elif is_queue:  # The one that faces the other more squarely is behind.
            faced: float = -self._along_normal(state.heading_x[other], state.heading_y[other])
            if facing < faced or (facing == faced and slot < other):
                return
        if sidesteps and not is_queue and other != state.target[slot]:
            self._sidestep(slot)
        self._brake(slot, other)

    def _settle_beside(self, slot: cython.int, other: cython.int) -> None:
        """Stops on touching a resting member of the group, if near, stalled or fleeing."""
        state: State = self.state
        is_near: cython.bint = state.remaining[slot] <= state.group_radius[slot]
        has_waited: cython.bint = state.stall_time[slot] > SETTLE_AFTER
        if self.gap < TOUCH * self.span and (is_near or has_waited or state.flees[slot]):
            state.rest(slot, state.status[other], state.radius[slot])

    def _is_on_final_spot(self, slot: cython.int) -> cython.bint:
        """Whether the other body stands where this disc's route ends."""
        state: State = self.state
        x: float = state.x[slot] + self.normal_x * (self.gap + self.span)
        y: float = state.y[slot] + self.normal_y * (self.gap + self.span)
        distance: float = segments.length(state.corner_x[slot] - x, state.corner_y[slot] - y)
        return state.corner_kind[slot] == FINAL and distance < self.span

    def _sidestep(self, slot: cython.int) -> None:
        """Turns the step aside, more sharply as the gap closes, and without lengthening it."""
        state: State = self.state
        heading_x, heading_y = state.heading_x[slot], state.heading_y[slot]
        distance: float = self.gap + self.span
        to_the_right: float = (heading_x * self.normal_y - heading_y * self.normal_x) * distance
        dx, dy = state.corner_x[slot] - state.x[slot], state.corner_y[slot] - state.y[slot]
        is_final: cython.bint = state.corner_kind[slot] == FINAL
        if abs(to_the_right) >= self.span or (is_final and segments.length(dx, dy) < distance):
            return
        urgency: float = min(1 - self.gap / (WARNING_GAP * self.span), 1.0)
        length: float = state.step_length[slot]
        aside: float = length * urgency * (-1 if to_the_right > KEEP_RIGHT * self.span else 1)
        dx, dy = state.step_x[slot] - heading_y * aside, state.step_y[slot] + heading_x * aside
        fraction: float = length / max(segments.length(dx, dy), length)
        state.step_x[slot], state.step_y[slot] = dx * fraction, dy * fraction
        state.is_deflected[slot] = True

    def _brake(self, slot: cython.int, other: cython.int) -> None:
        """Drops the part of the step that would close more than the gap, as the other moves."""
        state: State = self.state
        retreat: float = self._along_normal(state.velocity_x[other], state.velocity_y[other])
        approach: float = self._along_normal(state.step_x[slot], state.step_y[slot])
        if state.status[other] != MOVING:
            retreat = min(retreat, 0.0)  # Or else it would shove a resting body along.
        excess: float = approach - max(self.gap + retreat * self.dt, 0.0)
        if excess > 0:
            state.step_x[slot] -= excess * self.normal_x
            state.step_y[slot] -= excess * self.normal_y
            state.is_deflected[slot] = True

    def _push_apart(self, slot: cython.int, other: cython.int) -> None:
        """Divides an overlap between two bodies, in proportion to their mobility."""
        state: State = self.state
        if state.kind[slot] != DISC and state.kind[other] != DISC:
            return
        is_squeeze: cython.bint = state.squeeze_time[slot] > 0 or state.squeeze_time[other] > 0
        are_discs: cython.bint = state.kind[slot] == state.kind[other]
        if is_squeeze and are_discs and not state.share_goal(slot, other):
            self._make_room(slot, other)
            return
        are_still: cython.bint = not (self._is_walking(slot) or self._is_walking(other))
        if are_still and -self.gap < RESTING_OVERLAP * min(state.radius[slot], state.radius[other]):
            return
        mobility: float = self._mobility(slot, other)
        fraction: float = mobility / (mobility + self._mobility(other, slot))
        state.push_x[slot] += self.gap * fraction * self.normal_x
        state.push_y[slot] += self.gap * fraction * self.normal_y
        state.push_x[other] -= self.gap * (1 - fraction) * self.normal_x
        state.push_y[other] -= self.gap * (1 - fraction) * self.normal_y

    def _make_room(self, slot: cython.int, other: cython.int) -> None:
        """Pushes two discs that are squeezing past each other sideways, and prolongs that."""
        state: State = self.state
        leader: cython.int = slot if state.squeeze_time[slot] > 0 else other
        state.squeeze_time[leader] = SQUEEZE_LASTS
        side_x, side_y = -state.heading_y[leader], state.heading_x[leader]
        ease: float = min(-self.gap, state.step_length[leader]) / (2 * SEPARATING_PASSES)
        if self._along_normal(side_x, side_y) < 0:
            ease = -ease
        if state.speed[slot] > 0:
            state.push_x[slot] -= side_x * ease
            state.push_y[slot] -= side_y * ease
        if state.speed[other] > 0:
            state.push_x[other] += side_x * ease
            state.push_y[other] += side_y * ease

    def _is_walking(self, slot: cython.int) -> cython.bint:
        return self.state.status[slot] == MOVING and self.state.step_length[slot] > 0

    def _mobility(self, slot: cython.int, other: cython.int) -> float:
        """How readily a body yields to a push, like an inverse mass. Big ones yield less."""
        state: State = self.state
        if state.kind[slot] != DISC:
            return 0.0
        mobility: float = (1.0 if state.speed[slot] > 0 else IMMOBILE) / state.radius[slot]
        if self._is_walking(other):
            same_group: cython.bint = state.share_goal(other, slot)
            leads: cython.bint = state.remaining[slot] < state.remaining[other]
            if same_group and leads if self._is_walking(slot) else not same_group:
                mobility *= RIGHT_OF_WAY
        return mobility
