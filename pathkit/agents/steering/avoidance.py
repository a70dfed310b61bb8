"""How discs treat each other: who gives way, who pushes, and when a crowd has arrived.

Nobody walks into whoever is ahead, so no pressure builds up. Of two that go the same way the
one behind waits; others step aside, keeping right. Strangers with no room to pass squeeze
through each other. Mates, who share a goal, push in until they are within the room that all of
them need, and stop on touching one that has stopped.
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

# In sums of two radii.
WARNING_GAP = cython.declare(cython.double, NEAR - 1)
TOUCH = cython.declare(cython.const[cython.double], 0.05)
TIE = cython.declare(cython.const[cython.double], 1e-9)
KEEP_RIGHT = cython.declare(cython.const[cython.double], 0.15)
# In the smaller radius: bodies at rest leave this much overlap be, or they would creep for ever.
RESTING_OVERLAP = cython.declare(cython.const[cython.double], 0.05)
SAME_WAY = cython.declare(cython.const[cython.double], 0.3)  # The cosine between two headings.
# Seconds of stalling.
SQUEEZE_PAST_AFTER = cython.declare(cython.const[cython.double], 0.3)
JUMP_QUEUE_AFTER = cython.declare(cython.const[cython.double], 1.5)
SETTLE_AFTER = cython.declare(cython.const[cython.double], 0.6)
SQUEEZE_LASTS = cython.declare(cython.const[cython.double], 0.1)
# How readily a body is pushed: one that leads a mate or rests by a stranger, and one with no speed.
RIGHT_OF_WAY = cython.declare(cython.const[cython.double], 0.1)
IMMOBILE = cython.declare(cython.const[cython.double], 1e-12)
SEPARATING_PASSES = cython.declare(cython.const[cython.int], 3)


class Avoidance:
    """`toward`, `gap` and `span`, the sum of the radii, describe the pair in hand."""

    def __init__(self, state: State, pairs: SpatialHash) -> None:
        self.state = state
        self.pairs = pairs
        self.toward_x = self.toward_y = 0.0

    def give_way(self, dt: float) -> None:
        """Bends and shortens the steps. A second pass undoes what one sidestep did to others."""
        self.dt = dt
        for turn in range(2):
            for pair in range(self.pairs.count):
                first: cython.int = self.pairs.firsts[pair]
                second: cython.int = self.pairs.seconds[pair]
                if self._is_walking(first) or self._is_walking(second):
                    self._measure(pair)
                    self._meet(first, second, turn == 0)
                    self.toward_x, self.toward_y = -self.toward_x, -self.toward_y
                    self._meet(second, first, turn == 0)

    def separate(self) -> None:
        """Works out the pushes that would end all overlaps."""
        for _ in range(SEPARATING_PASSES):
            for pair in range(self.pairs.count):
                self._measure(pair)
                if self.gap < 0:
                    self._push_apart(self.pairs.firsts[pair], self.pairs.seconds[pair])

    def _measure(self, pair: cython.int) -> None:
        state: State = self.state
        first: cython.int = self.pairs.firsts[pair]
        second: cython.int = self.pairs.seconds[pair]
        dx: float = state.x[second] + state.push_x[second] - state.x[first] - state.push_x[first]
        dy: float = state.y[second] + state.push_y[second] - state.y[first] - state.push_y[first]
        dx -= self.pairs.ground.lap_xs[self.pairs.laps[pair]]
        dy -= self.pairs.ground.lap_ys[self.pairs.laps[pair]]
        distance: float = segments.length(dx, dy)
        self.span: float = state.radius[first] + state.radius[second]
        self.gap: float = distance - self.span
        if distance == 0:  # Any direction will do, so long as pairs differ.
            dx, dy = first % 7 + second % 5 - 5.5, first % 4 + second % 9 - 5.5
            distance = segments.length(dx, dy)
        self.toward_x = dx / distance
        self.toward_y = dy / distance

    def _meet(self, slot: cython.int, other: cython.int, sidesteps: cython.bint) -> None:
        state: State = self.state
        if not self._is_walking(slot):
            return
        is_disc: cython.bint = state.kind[other] == DISC
        is_mate: cython.bint = is_disc and state.are_mates(slot, other)
        touches: cython.bint = self.gap < TOUCH * self.span
        state.touches_mate[slot] |= is_mate and touches
        facing: float = (
            state.heading_x[slot] * self.toward_x + state.heading_y[slot] * self.toward_y
        )
        if facing <= 0:
            return
        if is_mate and state.is_resting(other):
            self._join(slot, other)
            return
        if not is_disc and touches and state.target[slot] < 0 and self._is_on_final_spot(slot):
            state.rest(slot, ARRIVED, 0.0)
            return
        is_walking: cython.bint = self._is_walking(other)
        alike: float = (
            state.heading_x[slot] * state.heading_x[other]
            + state.heading_y[slot] * state.heading_y[other]
        )
        is_queue: cython.bint = is_mate or (is_walking and alike > SAME_WAY)
        if is_disc and not is_mate:
            if touches and state.stalled[slot] > (
                JUMP_QUEUE_AFTER if is_queue else SQUEEZE_PAST_AFTER
            ):
                state.squeezing[slot] = SQUEEZE_LASTS
            if state.squeezing[slot] > 0 or state.squeezing[other] > 0:
                return
        if is_mate and is_walking:
            if state.remaining[slot] < state.remaining[other] + (slot < other) * TIE * self.span:
                return
        elif is_queue:
            faced: float = (
                -state.heading_x[other] * self.toward_x - state.heading_y[other] * self.toward_y
            )
            if facing < faced or (facing == faced and slot < other):
                return
        if sidesteps and not is_queue and other != state.target[slot]:
            self._sidestep(slot)
        self._hold_back(slot, other)

    def _join(self, slot: cython.int, mate: cython.int) -> None:
        state: State = self.state
        is_near_enough: cython.bint = (
            state.flees[slot] != 0 or state.remaining[slot] <= state.pack[slot]
        )
        if self.gap < TOUCH * self.span and (is_near_enough or state.stalled[slot] > SETTLE_AFTER):
            state.rest(slot, state.status[mate], state.radius[slot])

    def _is_on_final_spot(self, slot: cython.int) -> cython.bint:
        """Whether the other body stands where this disc's way ends."""
        state: State = self.state
        x: float = state.x[slot] + self.toward_x * (self.gap + self.span)
        y: float = state.y[slot] + self.toward_y * (self.gap + self.span)
        return (
            state.aim_kind[slot] == FINAL
            and segments.length(state.aim_x[slot] - x, state.aim_y[slot] - y) < self.span
        )

    def _sidestep(self, slot: cython.int) -> None:
        state: State = self.state
        heading_x: float = state.heading_x[slot]
        heading_y: float = state.heading_y[slot]
        to_the_right: float = (heading_x * self.toward_y - heading_y * self.toward_x) * (
            self.gap + self.span
        )
        to_aim: float = segments.length(
            state.aim_x[slot] - state.x[slot], state.aim_y[slot] - state.y[slot]
        )
        if abs(to_the_right) >= self.span or (
            state.aim_kind[slot] == FINAL and to_aim < self.gap + self.span
        ):
            return
        urgency: float = min(1 - self.gap / (WARNING_GAP * self.span), 1.0)
        aside: float = (
            state.stride[slot] * urgency * (-1 if to_the_right > KEEP_RIGHT * self.span else 1)
        )
        dx: float = state.step_x[slot] - heading_y * aside
        dy: float = state.step_y[slot] + heading_x * aside
        share: float = state.stride[slot] / max(segments.length(dx, dy), state.stride[slot])
        state.step_x[slot], state.step_y[slot] = dx * share, dy * share
        state.is_deflected[slot] = True

    def _hold_back(self, slot: cython.int, other: cython.int) -> None:
        state: State = self.state
        retreat: float = (
            state.velocity_x[other] * self.toward_x + state.velocity_y[other] * self.toward_y
        )
        approach: float = state.step_x[slot] * self.toward_x + state.step_y[slot] * self.toward_y
        if state.status[other] != MOVING:
            retreat = min(retreat, 0.0)  # Or else it would shove a resting body along.
        excess: float = approach - max(self.gap + retreat * self.dt, 0.0)
        if excess > 0:
            state.step_x[slot] -= excess * self.toward_x
            state.step_y[slot] -= excess * self.toward_y
            state.is_deflected[slot] = True

    def _push_apart(self, slot: cython.int, other: cython.int) -> None:
        state: State = self.state
        if state.kind[slot] != DISC and state.kind[other] != DISC:
            return
        is_squeeze: cython.bint = state.squeezing[slot] > 0 or state.squeezing[other] > 0
        if (
            is_squeeze
            and state.kind[slot] == state.kind[other]
            and not state.are_mates(slot, other)
        ):
            self._make_room(slot, other)
            return
        is_calm: cython.bint = not (self._is_walking(slot) or self._is_walking(other))
        if is_calm and -self.gap < RESTING_OVERLAP * min(state.radius[slot], state.radius[other]):
            return
        mobility: float = self._mobility(slot, other)
        share: float = mobility / (mobility + self._mobility(other, slot))
        state.push_x[slot] += self.gap * share * self.toward_x
        state.push_y[slot] += self.gap * share * self.toward_y
        state.push_x[other] -= self.gap * (1 - share) * self.toward_x
        state.push_y[other] -= self.gap * (1 - share) * self.toward_y

    def _make_room(self, slot: cython.int, other: cython.int) -> None:
        """Eases two that squeeze past each other sideways, and lets the squeeze go on."""
        state: State = self.state
        leader: cython.int = slot if state.squeezing[slot] > 0 else other
        state.squeezing[leader] = SQUEEZE_LASTS
        side_x: float = -state.heading_y[leader]
        side_y: float = state.heading_x[leader]
        ease: float = min(-self.gap, state.stride[leader]) / (2 * SEPARATING_PASSES)
        if side_x * self.toward_x + side_y * self.toward_y < 0:
            ease = -ease
        if state.speed[slot] > 0:
            state.push_x[slot] -= side_x * ease
            state.push_y[slot] -= side_y * ease
        if state.speed[other] > 0:
            state.push_x[other] += side_x * ease
            state.push_y[other] += side_y * ease

    def _is_walking(self, slot: cython.int) -> cython.bint:
        return self.state.status[slot] == MOVING and self.state.stride[slot] > 0

    def _mobility(self, slot: cython.int, other: cython.int) -> float:
        """Big bodies are harder to push, and those with no speed hardly move at all."""
        state: State = self.state
        if state.kind[slot] != DISC:
            return 0.0
        mobility: float = (1.0 if state.speed[slot] > 0 else IMMOBILE) / state.radius[slot]
        if self._is_walking(other):
            is_mate: cython.bint = state.are_mates(other, slot)
            leads: cython.bint = state.remaining[slot] < state.remaining[other]
            if is_mate and leads if self._is_walking(slot) else not is_mate:
                mobility *= RIGHT_OF_WAY
        return mobility
