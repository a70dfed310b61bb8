"""Finds the routes that agents want, a budget's worth at a time."""

import weakref
from collections.abc import Generator, Iterator

import numpy as np

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.replanning import Replanner
from pathkit.agents.planning.routes import FieldRoute, PathRoute, Route
from pathkit.agents.state import State
from pathkit.routing.dijkstra_map import DijkstraMap
from pathkit.search.options import MOST_EXPANSIONS

type Job = Iterator[None]
"""Works until the allowance is spent, and pauses."""

FEWEST_TO_SHARE = 8
# The work around a search, in expansions that take as long.
COST_OF_A_SEARCH = 1000
COST_OF_A_JUMP = 4
FLOOD_SLICE = 4096
# A flood that has reached all its agents goes on, for room to be jostled in or to flee to.
SPARE_SHARE, SPARE_TO_CHASE, SPARE_TO_FLEE = 0.25, 256, 4096
REVIEW_SHARE = 0.25


class Planner:
    """Each kind of want has its own job under way, so that none can starve the others."""

    def __init__(self, state: State, orders: Replanner) -> None:
        self._state = state
        self._orders = orders
        self._jobs: dict[int, Job] = {}
        self._last_served = dict.fromkeys((codes.URGENT, codes.FOLLOW, codes.REVIEW), -1)
        self._fields: weakref.WeakValueDictionary[object, FieldRoute] = (
            weakref.WeakValueDictionary()
        )
        self._allowance = 0

    def work(self, budget: int) -> None:
        half = (budget + 1) // 2
        left = budget - half + self._serve(codes.URGENT, half)
        left = self._serve(codes.URGENT, self._serve(codes.FOLLOW, max(left, 1)))
        self._serve(codes.REVIEW, max(min(left, int(budget * REVIEW_SHARE)), budget // 16, 1))

    def _serve(self, want: int, allowance: int) -> int:
        """Returns what is left."""
        self._allowance = allowance
        while self._allowance > 0:
            job = self._jobs.pop(want, None)
            if job is None:
                slot = self._orders.next_wanting(want, self._last_served[want])
                if slot < 0:
                    break
                self._last_served[want], job = slot, self._plan(slot)
            for _ in job:
                self._jobs[want] = job
                break
        return self._allowance

    def _plan(self, slot: int) -> Job:
        state, orders = self._state, self._orders
        ground: AgentGrid = state.grounds[state.ground[slot]]
        goal, flees = (state.goal_u[slot], state.goal_v[slot]), bool(state.flees[slot])
        start, mates = orders.anchor_of(slot), orders.mates_of(slot)
        slots, pack = [slot], orders.pack_radius(mates)
        self._allowance -= COST_OF_A_SEARCH
        search = self._find_path(ground, start, goal)
        if flees or len(mates) >= FEWEST_TO_SHARE:
            key = state.ground[slot], goal, flees
            goal_node = ground.lattice.node_at(*goal)
            reaches = goal_node >= 0 and ground.router.is_reachable(start, goal_node)
            if reaches and not flees and (field := self._field_at_hand(key, ground, start)):
                orders.hand_over(slots, orders.claim(slots), field, pack)
                return
            alike = orders.bound_alike(slot, mates, goal_node if reaches else -1)
            self._allowance -= len(mates)
            if flees or len(alike) >= FEWEST_TO_SHARE:
                slots, ends = alike, [goal_node] if reaches else self._nearest(ground, start, goal)
                search = self._flood(key, ground, slots, ends, reaches)
        epochs, route = orders.claim(slots), None
        try:
            route = yield from search
        finally:
            orders.hand_over(slots, epochs, route, pack)

    def _field_at_hand(self, key: object, ground: AgentGrid, start: int) -> FieldRoute | None:
        field = self._fields.get(key)
        is_current = field is not None and field.version == ground.table.version
        return field if field and is_current and field.enter(start) >= 0 else None

    def _nearest(self, ground: AgentGrid, start: int, goal: tuple[int, int]) -> list[int]:
        (x, y), (left, top) = ground.cell_at(*goal), ground.grid.origin
        return sorted(ground.router.nearest_reachable(start, x - left, y - top))

    def _find_path(
        self, ground: AgentGrid, start: int, goal: tuple[int, int]
    ) -> Generator[None, None, Route | None]:
        search = ground.router.begin_route(start, ground.cell_at(*goal))
        weight = COST_OF_A_JUMP if search.is_jumping else 1
        while True:
            before = search.expanded
            search.advance(max(self._allowance // weight, 1))
            self._allowance -= (search.expanded - before) * weight
            if search.path is not None:
                break
            yield
        if not search.path:
            return None
        return PathRoute(ground, goal, np.asarray(search.path).ravel().data, search.path.found)

    def _flood(
        self,
        key: tuple[int, tuple[int, int], bool],
        ground: AgentGrid,
        slots: list[int],
        ends: list[int],
        reaches: bool,
    ) -> Generator[None, None, Route | None]:
        _, goal, flees = key
        field = ground.router.begin_dijkstra_map(ends)
        route = FieldRoute(ground, goal, ends[0], reaches, field)
        unreached = [self._orders.anchor_of(slot) for slot in slots]
        while unreached and not field.is_done:
            yield from self._advance(field, FLOOD_SLICE)
            route.drop_reached(unreached)
        spare = int(field.expanded * SPARE_SHARE) + (SPARE_TO_FLEE if flees else SPARE_TO_CHASE)
        yield from self._advance(field, spare)
        if flees:
            route.is_cut_short = not field.is_done
            route.field = field = field.flee()
            self._allowance -= len(field.sources)
            yield from self._advance(field, MOST_EXPANSIONS)
        elif reaches:
            self._fields[key] = route
        return route

    def _advance(self, field: DijkstraMap, expansions: int) -> Job:
        while expansions > 0 and not field.is_done:
            if self._allowance <= 0:
                yield
            before = field.expanded
            field.advance(min(expansions, self._allowance))
            self._allowance -= field.expanded - before
            expansions -= field.expanded - before
