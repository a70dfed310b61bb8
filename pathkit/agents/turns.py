"""Stepwise agents, which never share a cell or swap two.

Each round is priority inheritance with backtracking (Okumura et al., 2022): an agent takes the
best cell that it can, and whoever stands there must then find another, or it tries its next.
"""

import math
from collections import deque

import cython

from pathkit.agents import codes
from pathkit.agents.ground import Ground
from pathkit.agents.pilot import Pilot
from pathkit.agents.routes import Route
from pathkit.agents.state import State
from pathkit.buffers import Nodes
from pathkit.routing import flat

INFINITY = cython.declare(cython.double, math.inf)
BODY = cython.declare(cython.int, codes.BODY)
STEPPER = cython.declare(cython.int, codes.STEPPER)
LONGEST_CHAIN = cython.declare(cython.int, 200)
MOST_ROUNDS = cython.declare(cython.int, 64)  # In one tick.
# One that has waited so many rounds loses its priority, and others may push it out of the way.
PATIENCE = cython.declare(cython.int, 3)
STALL_PER_ROUND = cython.declare(cython.double, codes.STUCK_AFTER / 8)
HAIR = cython.declare(cython.double, 1e-6)


class Turns:
    """`holders` says who has each cell, and `leavers` who is still gliding out of one."""

    def __init__(self, state: State, pilot: Pilot) -> None:
        self.state = state
        self.pilot = pilot
        self.holders: dict[int, int] = {}
        self.leavers: dict[int, int] = {}
        self.is_turn_based = False
        self.round = 0

    def place(self, slot: cython.int) -> None:
        """Puts an agent on the nearest open cell that nobody holds, unless it is on one."""
        state: State = self.state
        ground: Ground = state.grounds[state.ground[slot]]
        if state.is_placed[slot] and ground.table.is_open(state.node[slot]):
            if state.from_node[slot] >= 0 and not ground.table.is_open(state.from_node[slot]):
                self._hurry(slot)
            return
        self.lift(slot)
        first = ground.nearest_open(state.x[slot], state.y[slot])
        pending, seen = deque([first] if first >= 0 else []), {first}
        while pending:
            node = pending.popleft()
            if self._is_vacant(slot, node):
                self._stand_on(slot, node)
                self._hurry(slot)
                state.is_placed[slot] = True
                state.drop_route(slot)
                return
            onward = [each for each in ground.table.successors(node) if each not in seen]
            seen.update(onward)
            pending += onward

    def _hurry(self, slot: cython.int) -> None:
        """Ends an agent's step now, and those of all that must be out of its way for that."""
        pending = [slot]
        while pending:
            slot = pending.pop()
            self._end_step(slot)
            for cell in self._cells(slot, self.state.node[slot]):
                if cell in self.leavers:
                    pending.append(self.leavers[cell])

    def lift(self, slot: cython.int) -> None:
        """Takes an agent off its cells."""
        self._stand_on(slot, -1)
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

    def glide(self, dt: cython.double) -> None:
        """Time that is left over from one step goes to the next."""
        _: cython.int
        slot: cython.int
        state: State = self.state
        steppers = self._steppers() if self.holders and not self.is_turn_based else []
        for slot in steppers:
            state.elapsed[slot] += dt
        for _ in range(MOST_ROUNDS if steppers else 0):
            ready = []
            for slot in steppers:
                if state.elapsed[slot] > state.duration[slot]:
                    spare: cython.double = state.elapsed[slot] - state.duration[slot]
                    self._end_step(slot)
                    state.elapsed[slot] = min(spare, dt)
                    ready.append(slot)
            if not ready:
                break
            self._decide(ready)
        for slot in steppers:
            if state.from_node[slot] >= 0:
                share: cython.double = min(state.elapsed[slot] / state.duration[slot], 1.0)
                if abs(share - 0.5) < HAIR:
                    share = 0.5 + HAIR  # On the very edge, it could seem to be in either cell.
                x: cython.double = state.from_x[slot] + share * (
                    state.aim_x[slot] - state.from_x[slot]
                )
                self._set_position(
                    slot, x, state.from_y[slot] + share * (state.aim_y[slot] - state.from_y[slot])
                )

    def _steppers(self) -> list[int]:
        slot: cython.int
        found = []
        for slot in range(self.state.size):
            if self.state.kind[slot] == STEPPER and self.state.is_placed[slot]:
                found.append(slot)
        return found

    def _decide(self, ready: Nodes) -> None:
        slot: cython.int
        state: State = self.state
        self.round += 1
        self.claims: dict[int, int] = {}
        self.choices: dict[int, int] = dict.fromkeys(ready, -1)
        self.fixed: set[int] = set()
        for slot in range(state.size):
            if state.kind[slot] == BODY:
                ground: Ground = state.grounds[0]
                ground.scout.place(state.x[slot], state.y[slot])
                self.fixed.add(ground.scout.node)
        queue = []
        for slot in ready:
            queue.append((-state.priority[slot], slot))
        for _, slot in sorted(queue):
            if self.choices[slot] < 0 and state.has_order(slot) and not self._is_done(slot):
                self._choose(slot, -1, INFINITY, 0)
        movers = []
        for slot in ready:
            if self.choices[slot] not in (-1, state.node[slot]):
                state.from_node[slot] = state.node[slot]
                self._stand_on(slot, -1)
                movers.append(slot)
        for slot in movers:
            self._begin_step(slot, self.choices[slot])
        for slot in ready:
            self._judge(slot, state.node[slot])
        self._keep_behind(movers)

    def _choose(
        self, slot: cython.int, pusher: cython.int, ceiling: cython.double, depth: cython.int
    ) -> cython.bint:
        """Returns whether the agent leaves its cell.

        A mate that has stopped gives up its cell only for one that is better than the `ceiling`,
        which is where the push began. So a crowd packs round its goal, and then keeps still.
        """
        state: State = self.state
        here: cython.int = state.node[slot]
        for _, _, node in self._options(slot, pusher, ceiling) if state.speed[slot] > 0 else []:
            if node == here:
                break
            if (
                node in self.claims
                or node in self.fixed
                or (pusher >= 0 and node == state.node[pusher])
            ):
                continue
            other: cython.int = self.holders.get(node, slot)
            cells = self._cells(slot, node)
            is_simple = len(cells) == 1 and other != slot and len(self._cells(other, node)) == 1
            if not (
                other in self.choices and depth < LONGEST_CHAIN
                if is_simple
                else self._is_vacant(slot, node)
            ):
                continue
            if not self.claims.keys().isdisjoint(cells) or (
                is_simple and self.choices[other] == here
            ):
                continue
            self.choices[slot] = node
            self.claims.update(dict.fromkeys(cells, slot))
            if not is_simple or self.choices[other] >= 0:
                return True
            limit: cython.double = INFINITY
            if (
                state.has_order(slot)
                and state.are_mates(slot, other)
                and state.routes[slot] is not None
            ):
                route: Route = state.routes[slot]
                limit = ceiling if ceiling < INFINITY else route.worth(state.cursor[slot], here)
            if self._choose(other, slot, limit, depth + 1):
                return True
        self.choices[slot] = here
        self.claims[here] = slot
        return False

    def _options(
        self, slot: cython.int, pusher: cython.int, ceiling: cython.double
    ) -> list[tuple[float, float, int]]:
        """The cells to try, best first. Staying is one of them, unless the agent is pushed."""
        node: cython.int
        state: State = self.state
        ground: Ground = state.grounds[state.ground[slot]]
        route: Route = state.routes[slot]
        here: cython.int = state.node[slot]
        if route is None and pusher < 0:
            return []
        own: cython.double = 0.0 if route is None else route.worth(state.cursor[slot], here)
        ahead: cython.int = -1
        if route is not None and state.cursor[slot] >= 0 and route.after(state.cursor[slot]) >= 0:
            ahead = route.node_at(route.after(state.cursor[slot]))
        options = [] if pusher >= 0 else [(INFINITY, 0.0, here)]
        for node in ground.table.successors(here):
            worth: cython.double = 0.0 if route is None else route.worth(state.cursor[slot], node)
            if pusher < 0 and not (worth < own or node == ahead):
                continue
            if worth >= ceiling and ceiling < INFINITY:
                continue
            rank: cython.double = worth + ground.step_cost(here, node) * (
                1 - HAIR * (node == ahead)
            )
            if pusher >= 0:
                rank = self._rank_when_pushed(pusher, node, rank)
            options.append((rank, (node * 31 + self.round * 17) % 13, node))
        return sorted(options)

    def _rank_when_pushed(
        self, pusher: cython.int, node: cython.int, rank: cython.double
    ) -> cython.double:
        """Best is a vacant cell, and one off the pusher's way."""
        route: Route = self.state.routes[pusher]
        is_in_the_way: cython.bint = False
        if route is not None:
            cursor: cython.int = self.state.cursor[pusher]
            is_in_the_way = route.worth(cursor, node) < route.worth(cursor, self.choices[pusher])
        return 2 * is_in_the_way + (node in self.holders) + 1 - 1 / (1 + rank)

    def _is_done(self, slot: cython.int) -> cython.bint:
        """Whether the agent is at the end of its route, or near enough to its target."""
        state: State = self.state
        route: Route = state.routes[slot]
        if route is None:
            return False
        ground: Ground = state.grounds[state.ground[slot]]
        node: cython.int = state.node[slot]
        state.cursor[slot] = route.locate(state.cursor[slot], node)
        target: cython.int = state.target[slot]
        if target >= 0 and not state.flees[slot]:
            self.pilot.take(slot)
            ground.point_at(node, state.x[slot], state.y[slot])
            ground.walker.place(ground.x, ground.y)
            goal: cython.int = ground.lattice.node_at(state.goal_u[slot], state.goal_v[slot])
            if state.within[slot] > 0 and self.pilot.is_in_range():
                return True
            if state.kind[target] >= BODY and goal in ground.table.successors(node):
                return True
        cursor: cython.int = state.cursor[slot]
        return cursor >= 0 and route.node_at(cursor) == node and route.after(cursor) < 0

    def _is_vacant(self, slot: cython.int, node: cython.int) -> cython.bint:
        for cell in self._cells(slot, node):  # noqa: SIM110
            if self.holders.get(cell, slot) != slot:
                return False
        return True

    def _cells(self, slot: cython.int, node: cython.int) -> list[int]:
        ground: Ground = self.state.grounds[self.state.ground[slot]]
        if ground.across == ground.down == 1:
            return [node]
        u, v = ground.lattice.u_of(node), ground.lattice.v_of(node)
        return [
            ground.lattice.node_at(u + i, v + j)
            for i in range(ground.across)
            for j in range(ground.down)
        ]

    def _judge(self, slot: cython.int, node: cython.int) -> None:
        """Sets the agent's status and priority after a round."""
        state: State = self.state
        route: Route = state.routes[slot]
        has_moved: cython.bint = state.from_node[slot] >= 0
        if not has_moved:
            state.elapsed[slot] = state.duration[slot] = 0
        if route is None:
            return
        ending: cython.int = (
            codes.ARRIVED if route.reaches_goal or state.flees[slot] else codes.BLOCKED
        )
        if self._is_done(slot) or (not has_moved and self._is_behind_resting_mate(slot)):
            state.status[slot] = ending if self.is_turn_based or not has_moved else codes.MOVING
            state.stalled[slot] = 0
            # Below all that are under way, and the furthest first, as they have most to gain.
            state.priority[slot] = 1 - 1 / (1 + route.worth(state.cursor[slot], node))
            state.ask(slot, codes.URGENT if state.flees[slot] and route.is_cut_short else 0)
            return
        state.status[slot] = codes.MOVING
        state.priority[slot] += 1
        state.stalled[slot] = 0 if has_moved else state.stalled[slot] + STALL_PER_ROUND
        if round(state.stalled[slot] / STALL_PER_ROUND) % (PATIENCE + 1) == PATIENCE:
            state.priority[slot] = 0
        if state.cursor[slot] < 0 or route.node_at(state.cursor[slot]) != node:
            state.ask(slot, codes.URGENT)

    def _is_behind_resting_mate(self, slot: cython.int) -> cython.bint:
        for _, _, node in self._options(slot, -1, INFINITY):
            other: cython.int = self.holders.get(node, slot)
            if other != slot and self.state.is_resting(other) and self.state.are_mates(slot, other):
                return True
        return False

    def _begin_step(self, slot: cython.int, node: cython.int) -> None:
        state: State = self.state
        ground: Ground = state.grounds[state.ground[slot]]
        before: cython.int = state.from_node[slot]
        self._stand_on(slot, node)
        self.leavers.update(dict.fromkeys(self._cells(slot, before), slot))
        state.from_x[slot], state.from_y[slot] = state.x[slot], state.y[slot]
        ground.point_at(node, state.x[slot], state.y[slot])
        state.aim_x[slot], state.aim_y[slot] = ground.x, ground.y
        state.aim_kind[slot] = codes.LINK if ground.is_link(before, node) else codes.ON_THE_WAY
        pixels: cython.double = flat.length(ground.x - state.x[slot], ground.y - state.y[slot])
        if state.aim_kind[slot] == codes.LINK:
            pixels = ground.step_pixels
        state.duration[slot] = pixels * ground.table.costs[node] / state.speed[slot]

    def _keep_behind(self, movers: Nodes) -> None:
        """Slows each one that would be in its new cell before the last holder is out of it."""
        slot: cython.int
        state: State = self.state
        has_changed: cython.bint = not self.is_turn_based
        while has_changed:
            has_changed = False
            for slot in movers:
                for cell in self._cells(slot, state.node[slot]):
                    other: cython.int = self.leavers.get(cell, slot)
                    is_new: cython.bint = other in self.choices
                    if other == slot:
                        continue
                    if is_new and state.elapsed[slot] > state.elapsed[other]:
                        state.elapsed[slot], has_changed = state.elapsed[other], True
                    least: cython.double = state.duration[other]
                    if not is_new:
                        least += 2 * (state.elapsed[slot] - state.elapsed[other])
                    if state.duration[slot] < least:
                        state.duration[slot], has_changed = least, True

    def _end_step(self, slot: cython.int) -> None:
        state: State = self.state
        ground: Ground = state.grounds[state.ground[slot]]
        if state.from_node[slot] >= 0:
            for cell in self._cells(slot, state.from_node[slot]):
                if self.leavers.get(cell) == slot:
                    del self.leavers[cell]
        state.from_node[slot] = -1
        state.elapsed[slot] = state.duration[slot] = 0
        if state.node[slot] >= 0:
            ground.point_at(state.node[slot], state.x[slot], state.y[slot])
            self._set_position(slot, ground.x, ground.y)
            state.x[slot], state.y[slot] = ground.center(state.node[slot])

    def _set_position(self, slot: cython.int, x: cython.double, y: cython.double) -> None:
        state: State = self.state
        ground: Ground = state.grounds[state.ground[slot]]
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

    def _stand_on(self, slot: cython.int, node: cython.int) -> None:
        if self.state.node[slot] >= 0:
            for cell in self._cells(slot, self.state.node[slot]):
                del self.holders[cell]
        self.state.node[slot] = node
        if node >= 0:
            self.holders.update(dict.fromkeys(self._cells(slot, node), slot))
