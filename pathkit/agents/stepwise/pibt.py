"""PIBT, or priority inheritance with backtracking (Okumura et al., 2022).

In each round it chooses the next cells of stepwise agents, so that no two share one or swap.
Agents choose in order of priority. If another agent stands on the chosen cell, that one is
pushed: it inherits the priority, and chooses next. If it cannot leave, the first agent
backtracks and tries its next best cell.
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
PATIENCE = cython.declare(cython.const[cython.int], 3)
"""After waiting so many rounds an agent loses its priority, so that others can push it aside."""
STALL_PER_ROUND = cython.declare(cython.double, codes.STUCK_AFTER / 8)
EPSILON = cython.declare(cython.const[cython.double], 1e-6)
"""Breaks ties in favour of the route's own next cell."""


class Pibt:
    """Holds the choices of the current round.

    Attributes:
        choices: The node that each agent in the round has chosen, or -1 if it has not chosen.
        claims: The cells that are taken for the end of the round.
        body_cells: The cells under bodies, which the game moves and no agent can push.
    """

    def __init__(self, state: State, follower: PathFollower, reservations: Reservations) -> None:
        self.state = state
        self.follower = follower
        self.reservations = reservations
        self.round = 0

    def choose_all(self, ready: IntList) -> dict[int, int]:
        """Runs a round for the agents that are ready to move, and returns `choices`."""
        slot: cython.int
        state: State = self.state
        self.round += 1
        self.claims: set[int] = set()
        self.choices: dict[int, int] = dict.fromkeys(ready, -1)
        self.body_cells: set[int] = set()
        for slot in range(state.size):
            if state.kind[slot] == BODY:
                grid: AgentGrid = state.grids[0]
                grid.probe.place(state.x[slot], state.y[slot])
                self.body_cells.add(grid.probe.node)
        for _, slot in sorted([(-state.priority[slot], slot) for slot in ready]):
            if self.choices[slot] < 0 and state.has_order(slot) and not self._is_done(slot):
                self._choose(slot, -1, INFINITY, 0)
        return self.choices

    def _choose(
        self, slot: cython.int, pusher: cython.int, ceiling: float, depth: cython.int
    ) -> cython.bint:
        """Chooses a cell for an agent, which `pusher` wants gone unless that is -1.

        Returns whether the agent leaves its cell. One that is pushed by its own group yields
        only for a cell whose cost to the goal is under `ceiling`, the cost from where the chain
        of pushes began. So a group packs round its goal, and then keeps still.
        """
        state: State = self.state
        here: cython.int = state.node[slot]
        for _, _, node in self._candidates(slot, pusher, ceiling) if state.speed[slot] > 0 else []:
            if node == here:
                break
            is_swap: cython.bint = pusher >= 0 and node == state.node[pusher]
            if is_swap or node in self.claims or node in self.body_cells:
                continue
            other: cython.int = self.reservations.holders.get(node, slot)
            cells = self.reservations.cells(slot, node)
            # Only agents of one cell push each other. Any other move needs vacant cells.
            is_push: cython.bint = other != slot and len(cells) == 1
            is_push = is_push and len(self.reservations.cells(other, node)) == 1
            if is_push:
                if self.choices.get(other, here) == here or depth >= LONGEST_CHAIN:
                    continue  # The other is in mid-step, or is coming to this agent's cell.
            elif not (self.reservations.is_vacant(slot, node) and self.claims.isdisjoint(cells)):
                continue
            self.choices[slot] = node
            self.claims.update(cells)
            if not is_push or self.choices[other] >= 0:
                return True
            limit: float = INFINITY
            route: Route = state.routes[slot]
            if route is not None and state.share_goal(slot, other):
                limit = ceiling if ceiling < INFINITY else route.cost_from(state.cursor[slot], here)
            if self._choose(other, slot, limit, depth + 1):
                return True
        self.choices[slot] = here
        self.claims.add(here)
        return False

    def _candidates(
        self, slot: cython.int, pusher: cython.int, ceiling: float
    ) -> list[tuple[float, float, int]]:
        """The cells to try, best first, each as (rank, tie-breaker, node).

        An agent that is not pushed considers only cells that are progress, and then staying.
        The tie-breaker varies by round, so that agents do not repeat a deadlock for ever.
        """
        node: cython.int
        state: State = self.state
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        route: Route = state.routes[slot]
        here: cython.int = state.node[slot]
        if route is None and pusher < 0:
            return []
        own: float = 0.0 if route is None else route.cost_from(state.cursor[slot], here)
        ahead: cython.int = -1
        if route is not None and state.cursor[slot] >= 0 and route.after(state.cursor[slot]) >= 0:
            ahead = route.node_at(route.after(state.cursor[slot]))
        candidates = [] if pusher >= 0 else [(INFINITY, 0.0, here)]
        for node in grid.steps.nodes_from(here):
            cost_from: float = 0.0 if route is None else route.cost_from(state.cursor[slot], node)
            if pusher < 0 and not (cost_from < own or node == ahead):
                continue
            if cost_from >= ceiling and ceiling < INFINITY:
                continue
            rank: float = cost_from + grid.steps.cost_between(here, node) * (
                1 - EPSILON * (node == ahead)
            )
            if pusher >= 0:
                rank = self._rank_when_pushed(pusher, node, rank)
            candidates.append((rank, (node * 31 + self.round * 17) % 13, node))
        return sorted(candidates)

    def _rank_when_pushed(self, pusher: cython.int, node: cython.int, rank: float) -> float:
        """Prefers a cell off the pusher's route, then a vacant one, then the lowest `rank`."""
        route: Route = self.state.routes[pusher]
        is_in_the_way: cython.bint = False
        if route is not None:
            cursor: cython.int = self.state.cursor[pusher]
            is_in_the_way = route.cost_from(cursor, node) < route.cost_from(
                cursor, self.choices[pusher]
            )
        return 2 * is_in_the_way + (node in self.reservations.holders) + 1 - 1 / (1 + rank)

    def _is_done(self, slot: cython.int) -> cython.bint:
        """Whether the agent is at the end of its route, or near enough to its target."""
        state: State = self.state
        route: Route = state.routes[slot]
        if route is None:
            return False
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        node: cython.int = state.node[slot]
        state.cursor[slot] = route.locate(state.cursor[slot], node)
        target: cython.int = state.target[slot]
        if target >= 0 and not state.flees[slot]:
            self.follower.load(slot)
            x, y = grid.center_near(node, state.x[slot], state.y[slot])
            grid.mover.place(x, y)
            goal: cython.int = grid.lattice.node_at(state.goal_u[slot], state.goal_v[slot])
            if state.within[slot] > 0 and self.follower.is_in_range():
                return True
            if state.kind[target] >= BODY and goal in grid.steps.nodes_from(node):
                return True
        cursor: cython.int = state.cursor[slot]
        return cursor >= 0 and route.node_at(cursor) == node and route.after(cursor) < 0

    def update_status(self, slot: cython.int, is_turn_based: cython.bint) -> None:
        """Sets the agent's status and priority after a round."""
        state: State = self.state
        route: Route = state.routes[slot]
        node: cython.int = state.node[slot]
        has_moved: cython.bint = state.from_node[slot] >= 0
        if not has_moved:
            state.elapsed[slot] = state.duration[slot] = 0
        if route is None:
            return
        if self._is_done(slot) or (not has_moved and self._is_behind_resting_member(slot)):
            if is_turn_based or not has_moved:
                has_arrived: cython.bint = route.reaches_goal or state.flees[slot] != 0
                state.rest(slot, codes.ARRIVED if has_arrived else codes.BLOCKED, 0.0)
            else:  # It has yet to glide into its last cell.
                state.wake(slot)
                state.stall_time[slot] = 0
            # A priority under 1 ranks below agents on the move. The furthest has most to gain.
            state.priority[slot] = 1 - 1 / (1 + route.cost_from(state.cursor[slot], node))
            if state.flees[slot] and route.is_cut_short:
                state.request_route(slot, codes.URGENT)
            return
        state.wake(slot)
        state.priority[slot] += 1
        state.stall_time[slot] = 0 if has_moved else state.stall_time[slot] + STALL_PER_ROUND
        if round(state.stall_time[slot] / STALL_PER_ROUND) % (PATIENCE + 1) == PATIENCE:
            state.priority[slot] = 0
        if state.cursor[slot] < 0 or route.node_at(state.cursor[slot]) != node:
            state.request_route(slot, codes.URGENT)

    def _is_behind_resting_member(self, slot: cython.int) -> cython.bint:
        """Whether an agent of the same group has come to rest on a cell that this one wants."""
        state: State = self.state
        for _, _, node in self._candidates(slot, -1, INFINITY):
            other: cython.int = self.reservations.holders.get(node, slot)
            if other != slot and state.is_resting(other) and state.share_goal(slot, other):
                return True
        return False
