"""Finds the routes that agents want, a budget's worth at a time."""

import weakref
from collections.abc import Generator, Iterator

import numpy as np

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.replanning import Replanner
from pathkit.agents.planning.routes import FieldRoute, PathRoute, Route
from pathkit.agents.state import State
from pathkit.buffers import view
from pathkit.routing.api.flow_field import COURAGE, flight_costs
from pathkit.routing.api.search import Search
from pathkit.routing.engine import dijkstra_map
from pathkit.routing.engine.solver import Query
from pathkit.routing.options import field_plan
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
            goal_node = ground.grid._lattice.node_at(*goal)
            reaches = goal_node >= 0 and ground.router.reach.gets_to(start, goal_node)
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
        is_current = field is not None and field.version == ground.grid._table.version
        return field if field and is_current and field.enter(start) >= 0 else None

    def _nearest(self, ground: AgentGrid, start: int, goal: tuple[int, int]) -> list[int]:
        (x, y), (left, top) = ground.cell_at(*goal), ground.grid.origin
        return sorted(ground.router.reach.nearest(start, x - left, y - top))

    def _find_path(
        self, ground: AgentGrid, start: int, goal: tuple[int, int]
    ) -> Generator[None, None, Route | None]:
        grid = ground.grid
        search = Search(grid, grid._lattice.cell_of(start), ground.cell_at(*goal), partial=True)
        weight = COST_OF_A_JUMP if search._query.is_jumping() else 1
        while True:
            before = search.expanded
            search.step(max(self._allowance // weight, 1))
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
        query = ground.router.take_query()
        plan = field_plan(ground.grid._movement, None, is_reversed=True)
        dijkstra_map.flood(query, view(np.array(ends, np.intc)), view(np.zeros(len(ends))), plan)
        field = FieldRoute(ground, goal, ends[0], reaches, query)
        weakref.finalize(field, ground.router.recycle, query)
        unreached = [self._orders.anchor_of(slot) for slot in slots]
        while unreached and query.path is None:
            yield from self._advance(query, FLOOD_SLICE)
            field.drop_reached(unreached)
        spare = int(query.expanded * SPARE_SHARE) + (SPARE_TO_FLEE if flees else SPARE_TO_CHASE)
        yield from self._advance(query, spare)
        if flees:
            field.is_cut_short = query.path is None
            yield from self._turn_to_flight(ground, query)
        elif reaches:
            self._fields[key] = field
        return field

    def _turn_to_flight(self, ground: AgentGrid, query: Query) -> Job:
        nodes, distances, _ = dijkstra_map.by_record(query)
        costs = flight_costs(distances, COURAGE)
        self._allowance -= len(nodes)
        plan = field_plan(ground.grid._movement, costs.max(initial=0), is_reversed=True)
        dijkstra_map.flood(query, nodes, view(costs), plan)
        yield from self._advance(query, MOST_EXPANSIONS)

    def _advance(self, query: Query, expansions: int) -> Job:
        while expansions > 0 and query.path is None:
            if self._allowance <= 0:
                yield
            before = query.expanded
            query.advance(min(expansions, self._allowance))
            self._allowance -= query.expanded - before
            expansions -= query.expanded - before
