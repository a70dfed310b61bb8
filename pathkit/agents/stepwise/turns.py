"""Moves stepwise agents from cell to cell: by turns, or gliding in real time."""

from collections import deque

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State
from pathkit.agents.steering.path_following import PathFollower
from pathkit.agents.stepwise.pibt import Pibt
from pathkit.agents.stepwise.reservations import Reservations
from pathkit.buffers import IntList
from pathkit.geometry import segments

STEPPER = cython.declare(cython.int, codes.STEPPER)
MOST_ROUNDS = cython.declare(cython.const[cython.int], 64)  # In one tick.
HAIR = cython.declare(cython.const[cython.double], 1e-6)


class Turns:
    def __init__(self, state: State, pilot: PathFollower) -> None:
        self.state = state
        self.holdings = Reservations(state)
        self.precedence = Pibt(state, pilot, self.holdings)
        self.is_turn_based = False

    def place(self, slot: cython.int) -> None:
        """Puts an agent on the nearest open cell that nobody holds, unless it is on one."""
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        if state.is_placed[slot] and ground.table.is_open(state.node[slot]):
            if state.from_node[slot] >= 0 and not ground.table.is_open(state.from_node[slot]):
                self._hurry(slot)
            return
        self.lift(slot)
        first = ground.nearest_open(state.x[slot], state.y[slot])
        pending, seen = deque([first] if first >= 0 else []), {first}
        while pending:
            node = pending.popleft()
            if self.holdings.is_vacant(slot, node):
                self.holdings.stand_on(slot, node)
                self._hurry(slot)
                state.is_placed[slot] = True
                state.drop_route(slot)
                return
            onward = [each for each in ground.steps.nodes_from(node) if each not in seen]
            seen.update(onward)
            pending += onward

    def _hurry(self, slot: cython.int) -> None:
        """Ends an agent's step now, and those of all that must be out of its way for that."""
        pending = [slot]
        while pending:
            slot = pending.pop()
            self._end_step(slot)
            for cell in self.holdings.cells(slot, self.state.node[slot]):
                if cell in self.holdings.leavers:
                    pending.append(self.holdings.leavers[cell])

    def lift(self, slot: cython.int) -> None:
        """Takes an agent off its cells."""
        self.holdings.stand_on(slot, -1)
        self._end_step(slot)
        self.state.is_placed[slot] = False

    def take_turn(self) -> None:
        slot: cython.int
        self.is_turn_based = True
        steppers = self._steppers()
        for slot in steppers:
            self._end_step(slot)
        self._decide(steppers)
        for slot in steppers:
            self._end_step(slot)

    def glide(self, dt: float) -> None:
        """Time that is left over from one step goes to the next."""
        slot: cython.int
        state: State = self.state
        steppers = self._steppers() if self.holdings.holders and not self.is_turn_based else []
        for slot in steppers:
            state.elapsed[slot] += dt
        for _ in range(MOST_ROUNDS if steppers else 0):
            ready = []
            for slot in steppers:
                if state.elapsed[slot] > state.duration[slot]:
                    spare: float = state.elapsed[slot] - state.duration[slot]
                    self._end_step(slot)
                    state.elapsed[slot] = min(spare, dt)
                    ready.append(slot)
            if not ready:
                break
            self._decide(ready)
        for slot in steppers:
            if state.from_node[slot] >= 0:
                share: float = min(state.elapsed[slot] / state.duration[slot], 1.0)
                if abs(share - 0.5) < HAIR:
                    share = 0.5 + HAIR  # On the very edge, it could seem to be in either cell.
                x: float = state.from_x[slot] + share * (state.aim_x[slot] - state.from_x[slot])
                self._set_position(
                    slot, x, state.from_y[slot] + share * (state.aim_y[slot] - state.from_y[slot])
                )

    def _steppers(self) -> list[int]:
        found = []
        for slot in range(self.state.size):
            if self.state.kind[slot] == STEPPER and self.state.is_placed[slot]:
                found.append(slot)
        return found

    def _decide(self, ready: IntList) -> None:
        slot: cython.int
        state: State = self.state
        choices = self.precedence.choose_all(ready)
        movers = []
        for slot in ready:
            if choices[slot] not in (-1, state.node[slot]):
                state.from_node[slot] = state.node[slot]
                self.holdings.stand_on(slot, -1)
                movers.append(slot)
        for slot in movers:
            self._begin_step(slot, choices[slot])
        for slot in ready:
            self.precedence.judge(slot, self.is_turn_based)
        self._keep_behind(movers)

    def _begin_step(self, slot: cython.int, node: cython.int) -> None:
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        before: cython.int = state.from_node[slot]
        self.holdings.stand_on(slot, node)
        self.holdings.leavers.update(dict.fromkeys(self.holdings.cells(slot, before), slot))
        state.from_x[slot], state.from_y[slot] = state.x[slot], state.y[slot]
        ground.point_at(node, state.x[slot], state.y[slot])
        state.aim_x[slot], state.aim_y[slot] = ground.x, ground.y
        state.aim_kind[slot] = codes.LINK if ground.is_link(before, node) else codes.ON_THE_WAY
        pixels: float = segments.length(ground.x - state.x[slot], ground.y - state.y[slot])
        if state.aim_kind[slot] == codes.LINK:
            pixels = ground.step_pixels
        state.duration[slot] = pixels * ground.table.costs[node] / state.speed[slot]

    def _keep_behind(self, movers: IntList) -> None:
        """Slows each one that would be in its new cell before the last holder is out of it."""
        slot: cython.int
        state: State = self.state
        movers_now = set(movers)
        has_changed: cython.bint = not self.is_turn_based
        while has_changed:
            has_changed = False
            for slot in movers:
                for cell in self.holdings.cells(slot, state.node[slot]):
                    other: cython.int = self.holdings.leavers.get(cell, slot)
                    is_new: cython.bint = other in movers_now
                    if other == slot:
                        continue
                    if is_new and state.elapsed[slot] > state.elapsed[other]:
                        state.elapsed[slot], has_changed = state.elapsed[other], True
                    least: float = state.duration[other]
                    if not is_new:
                        least += 2 * (state.elapsed[slot] - state.elapsed[other])
                    if state.duration[slot] < least:
                        state.duration[slot], has_changed = least, True

    def _end_step(self, slot: cython.int) -> None:
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        if state.from_node[slot] >= 0:
            for cell in self.holdings.cells(slot, state.from_node[slot]):
                if self.holdings.leavers.get(cell) == slot:
                    del self.holdings.leavers[cell]
        state.from_node[slot] = -1
        state.elapsed[slot] = state.duration[slot] = 0
        if state.node[slot] >= 0:
            ground.point_at(state.node[slot], state.x[slot], state.y[slot])
            self._set_position(slot, ground.x, ground.y)
            state.x[slot], state.y[slot] = ground.center(state.node[slot])

    def _set_position(self, slot: cython.int, x: float, y: float) -> None:
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        if state.aim_kind[slot] != codes.LINK:
            ground.bring_near(x, y, state.x[slot], state.y[slot])
            state.moved_x[slot] += ground.x - state.x[slot]
            state.moved_y[slot] += ground.y - state.y[slot]
        elif 2 * state.elapsed[slot] < state.duration[slot]:
            return
        elif state.from_node[slot] >= 0:
            x, y = state.aim_x[slot], state.aim_y[slot]
        ground.scout.place(x, y)
        state.x[slot], state.y[slot] = ground.scout.x, ground.scout.y
