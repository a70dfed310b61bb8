"""Chooses the next cells of stepwise agents, so that no two share one or swap.

This is priority inheritance with backtracking (Okumura et al., 2022): an agent takes the best
cell that it can, and whoever stands there must then find another, or it tries its next.
"""

import math

import cython

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.routes import Route
from pathkit.agents.state import State
from pathkit.agents.steering.path_following import PathFollower
from pathkit.agents.stepwise.reservations import Reservations
from pathkit.buffers import IntList

INFINITY = cython.declare(cython.double, math.inf)
BODY = cython.declare(cython.int, codes.BODY)
LONGEST_CHAIN = cython.declare(cython.const[cython.int], 200)
# One that has waited so many rounds loses its priority, and others may push it out of the way.
PATIENCE = cython.declare(cython.const[cython.int], 3)
STALL_PER_ROUND = cython.declare(cython.double, codes.STUCK_AFTER / 8)
HAIR = cython.declare(cython.const[cython.double], 1e-6)


class Pibt:
    def __init__(self, state: State, pilot: PathFollower, holdings: Reservations) -> None:
        self.state = state
        self.pilot = pilot
        self.holdings = holdings
        self.round = 0

    def choose_all(self, ready: IntList) -> dict[int, int]:
        """The node that each of these agents takes, or -1 if it was not asked to choose."""
        slot: cython.int
        state: State = self.state
        self.round += 1
        self.claims: dict[int, int] = {}
        self.choices: dict[int, int] = dict.fromkeys(ready, -1)
        self.fixed: set[int] = set()
        for slot in range(state.size):
            if state.kind[slot] == BODY:
                ground: AgentGrid = state.grounds[0]
                ground.scout.place(state.x[slot], state.y[slot])
                self.fixed.add(ground.scout.node)
        queue = []
        for slot in ready:
            queue.append((-state.priority[slot], slot))
        for _, slot in sorted(queue):
            if self.choices[slot] < 0 and state.has_order(slot) and not self._is_done(slot):
                self._choose(slot, -1, INFINITY, 0)
        return self.choices

    def _choose(
        self, slot: cython.int, pusher: cython.int, ceiling: float, depth: cython.int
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
            other: cython.int = self.holdings.holders.get(node, slot)
            cells = self.holdings.cells(slot, node)
            is_simple = (
                len(cells) == 1 and other != slot and len(self.holdings.cells(other, node)) == 1
            )
            if not (
                other in self.choices and depth < LONGEST_CHAIN
                if is_simple
                else self.holdings.is_vacant(slot, node)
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
            limit: float = INFINITY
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
        self, slot: cython.int, pusher: cython.int, ceiling: float
    ) -> list[tuple[float, float, int]]:
        """The cells to try, best first. Staying is one of them, unless the agent is pushed."""
        node: cython.int
        state: State = self.state
        ground: AgentGrid = state.grounds[state.ground[slot]]
        route: Route = state.routes[slot]
        here: cython.int = state.node[slot]
        if route is None and pusher < 0:
            return []
        own: float = 0.0 if route is None else route.worth(state.cursor[slot], here)
        ahead: cython.int = -1
        if route is not None and state.cursor[slot] >= 0 and route.after(state.cursor[slot]) >= 0:
            ahead = route.node_at(route.after(state.cursor[slot]))
        options = [] if pusher >= 0 else [(INFINITY, 0.0, here)]
        for node in ground.steps.nodes_from(here):
            worth: float = 0.0 if route is None else route.worth(state.cursor[slot], node)
            if pusher < 0 and not (worth < own or node == ahead):
                continue
            if worth >= ceiling and ceiling < INFINITY:
                continue
            rank: float = worth + ground.step_cost(here, node) * (1 - HAIR * (node == ahead))
            if pusher >= 0:
                rank = self._rank_when_pushed(pusher, node, rank)
            options.append((rank, (node * 31 + self.round * 17) % 13, node))
        return sorted(options)

    def _rank_when_pushed(self, pusher: cython.int, node: cython.int, rank: float) -> float:
        """Best is a vacant cell, and one off the pusher's way."""
        route: Route = self.state.routes[pusher]
        is_in_the_way: cython.bint = False
        if route is not None:
            cursor: cython.int = self.state.cursor[pusher]
            is_in_the_way = route.worth(cursor, node) < route.worth(cursor, self.choices[pusher])
        return 2 * is_in_the_way + (node in self.holdings.holders) + 1 - 1 / (1 + rank)

    def _is_done(self, slot: cython.int) -> cython.bint:
        """Whether the agent is at the end of its route, or near enough to its target."""
        state: State = self.state
        route: Route = state.routes[slot]
        if route is None:
            return False
        ground: AgentGrid = state.grounds[state.ground[slot]]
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
            if state.kind[target] >= BODY and goal in ground.steps.nodes_from(node):
                return True
        cursor: cython.int = state.cursor[slot]
        return cursor >= 0 and route.node_at(cursor) == node and route.after(cursor) < 0

    def judge(self, slot: cython.int, is_turn_based: cython.bint) -> None:
        """Sets the agent's status and priority after a round."""
        state: State = self.state
        route: Route = state.routes[slot]
        node: cython.int = state.node[slot]
        has_moved: cython.bint = state.from_node[slot] >= 0
        if not has_moved:
            state.elapsed[slot] = state.duration[slot] = 0
        if route is None:
            return
        ending: cython.int = (
            codes.ARRIVED if route.reaches_goal or state.flees[slot] else codes.BLOCKED
        )
        if self._is_done(slot) or (not has_moved and self._is_behind_resting_mate(slot)):
            state.status[slot] = ending if is_turn_based or not has_moved else codes.MOVING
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
            other: cython.int = self.holdings.holders.get(node, slot)
            if other != slot and self.state.is_resting(other) and self.state.are_mates(slot, other):
                return True
        return False
