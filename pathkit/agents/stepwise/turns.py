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

STEPWISE = cython.declare(cython.int, codes.STEPWISE)
MOST_ROUNDS = cython.declare(cython.const[cython.int], 64)  # In one tick.
EPSILON = cython.declare(cython.const[cython.double], 1e-6)


class Turns:
    """Carries out the moves that PIBT chooses.

    In real time, each agent joins a round as soon as it has finished its last step. So agents
    of different speeds need not wait for each other.
    """

    def __init__(self, state: State, follower: PathFollower) -> None:
        self.state = state
        self.reservations = Reservations(state)
        self.pibt = Pibt(state, follower, self.reservations)
        self.is_turn_based = False

    def place(self, slot: cython.int) -> None:
        """Puts an agent on the nearest open cell that nobody holds, unless it is on one."""
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        if state.is_placed[slot] and grid.table.is_open(state.node[slot]):
            if state.from_node[slot] >= 0 and not grid.table.is_open(state.from_node[slot]):
                self._snap(slot)
            return
        self.lift(slot)
        first = grid.nearest_open(state.x[slot], state.y[slot])
        pending, seen = deque([first] if first >= 0 else []), {first}
        while pending:
            node = pending.popleft()
            if self.reservations.is_vacant(slot, node):
                self.reservations.reserve(slot, node)
                self._snap(slot)
                state.is_placed[slot] = True
                state.drop_route(slot)
                return
            onward = [each for each in grid.steps.nodes_from(node) if each not in seen]
            seen.update(onward)
            pending += onward

    def _snap(self, slot: cython.int) -> None:
        """Ends an agent's step at once, and so too the steps of any still leaving its cells."""
        pending = [slot]
        while pending:
            slot = pending.pop()
            self._end_step(slot)
            for cell in self.reservations.cells(slot, self.state.node[slot]):
                if cell in self.reservations.leavers:
                    pending.append(self.reservations.leavers[cell])

    def lift(self, slot: cython.int) -> None:
        """Takes an agent off the map, and frees its cells."""
        self.reservations.reserve(slot, -1)
        self._end_step(slot)
        self.state.is_placed[slot] = False

    def take_turn(self) -> None:
        """Runs one round for all, whose moves take no time. `glide` does nothing afterwards."""
        slot: cython.int
        self.is_turn_based = True
        agents = self._placed_agents()
        for slot in agents:
            self._end_step(slot)
        self._run_round(agents)
        for slot in agents:
            self._end_step(slot)

    def glide(self, dt: float) -> None:
        """Moves agents on by `dt` seconds. Time left over from one step goes to the next."""
        slot: cython.int
        state: State = self.state
        if self.is_turn_based or not self.reservations.holders:
            return
        agents = self._placed_agents()
        for slot in agents:
            state.elapsed[slot] += dt
        for _ in range(MOST_ROUNDS):
            ready = []
            for slot in agents:
                if state.elapsed[slot] > state.duration[slot]:
                    spare: float = state.elapsed[slot] - state.duration[slot]
                    self._end_step(slot)
                    state.elapsed[slot] = min(spare, dt)
                    ready.append(slot)
            if not ready:
                break
            self._run_round(ready)
        for slot in agents:
            if state.from_node[slot] >= 0:
                done: float = min(state.elapsed[slot] / state.duration[slot], 1.0)
                if abs(done - 0.5) < EPSILON:
                    done = 0.5 + EPSILON  # On the very edge, it could seem to be in either cell.
                x: float = state.from_x[slot] + done * (state.corner_x[slot] - state.from_x[slot])
                y: float = state.from_y[slot] + done * (state.corner_y[slot] - state.from_y[slot])
                self._set_position(slot, x, y)

    def _placed_agents(self) -> list[int]:
        kinds, is_placed = self.state.kind, self.state.is_placed
        return [i for i in range(self.state.size) if kinds[i] == STEPWISE and is_placed[i]]

    def _run_round(self, ready: IntList) -> None:
        """Every mover gives up its cells before any takes new ones, as moves may form a cycle."""
        slot: cython.int
        state: State = self.state
        choices = self.pibt.choose_all(ready)
        movers = []
        for slot in ready:
            if choices[slot] not in (-1, state.node[slot]):
                state.from_node[slot] = state.node[slot]
                self.reservations.reserve(slot, -1)
                movers.append(slot)
        for slot in movers:
            self._begin_step(slot, choices[slot])
        for slot in ready:
            self.pibt.update_status(slot, self.is_turn_based)
        self._keep_behind(movers)

    def _begin_step(self, slot: cython.int, node: cython.int) -> None:
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        before: cython.int = state.from_node[slot]
        self.reservations.reserve(slot, node)
        for cell in self.reservations.cells(slot, before):
            self.reservations.leavers[cell] = slot
        state.from_x[slot], state.from_y[slot] = state.x[slot], state.y[slot]
        x, y = grid.center_near(node, state.x[slot], state.y[slot])
        is_link: cython.bint = grid.is_link(before, node)
        state.corner_x[slot], state.corner_y[slot] = x, y
        state.corner_kind[slot] = codes.LINK if is_link else codes.ON_THE_WAY
        way = grid.cell_size if is_link else segments.length(x - state.x[slot], y - state.y[slot])
        state.duration[slot] = way * grid.table.costs[node] / state.speed[slot]

    def _keep_behind(self, movers: IntList) -> None:
        """Slows each mover that would be in its new cell before the last holder is out of it.

        An agent changes cells halfway through a step. Slowing one may slow those behind it, so
        this repeats until nothing changes.
        """
        slot: cython.int
        state: State = self.state
        movers_now = set(movers)
        has_changed: cython.bint = not self.is_turn_based
        while has_changed:
            has_changed = False
            for slot in movers:
                for cell in self.reservations.cells(slot, state.node[slot]):
                    other: cython.int = self.reservations.leavers.get(cell, slot)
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
        """Puts an agent on the centre of the node that it has reserved, if it has one."""
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        if state.from_node[slot] >= 0:
            for cell in self.reservations.cells(slot, state.from_node[slot]):
                if self.reservations.leavers.get(cell) == slot:
                    del self.reservations.leavers[cell]
        state.from_node[slot] = -1
        state.elapsed[slot] = state.duration[slot] = 0
        if state.node[slot] >= 0:
            x, y = grid.center_near(state.node[slot], state.x[slot], state.y[slot])
            self._set_position(slot, x, y)
            state.x[slot], state.y[slot] = grid.center(state.node[slot])

    def _set_position(self, slot: cython.int, x: float, y: float) -> None:
        """An agent that takes a link waits at the entrance, and jumps halfway through the step."""
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        if state.corner_kind[slot] != codes.LINK:
            near_x, near_y = grid.nearest_image(x, y, state.x[slot], state.y[slot])
            state.moved_x[slot] += near_x - state.x[slot]
            state.moved_y[slot] += near_y - state.y[slot]
        elif 2 * state.elapsed[slot] < state.duration[slot]:
            return
        elif state.from_node[slot] >= 0:
            x, y = state.corner_x[slot], state.corner_y[slot]
        state.x[slot], state.y[slot] = grid.probe.place(x, y)  # This wraps it onto the map.
