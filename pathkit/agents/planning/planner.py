"""Finds the routes that agents have requested, within a budget for each update.

A search that the budget cuts short goes on in the next update. A large group shares one flow
field; any other agent gets a path of its own.
"""

import weakref
from collections.abc import Generator, Iterator

import numpy as np

from pathkit.agents import codes
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.planning.replanning import Replanner
from pathkit.agents.planning.routes import FieldRoute, PathRoute, Route
from pathkit.agents.state import State
from pathkit.grid.geometry import Cell
from pathkit.routing.dijkstra_map import DijkstraMap
from pathkit.search.options import MOST_EXPANSIONS

type Job = Iterator[None]
"""A search as a generator, which yields whenever the allowance is spent."""
type Search = Generator[None, None, Route | None]
"""A job that returns its route."""
type FieldKey = tuple[int, Cell, bool]
"""The grid's index, the goal, and whether the field leads away from it."""

FEWEST_TO_SHARE = 8
COST_OF_A_SEARCH = 1000
"""Setting a search up takes about as long as this many expansions of A*."""
COST_OF_A_JUMP = 4
"""And one expansion of JPS takes about as long as this many."""
FLOOD_SLICE = 4096
SPARE_SHARE, SPARE_TO_CHASE, SPARE_TO_FLEE = 0.25, 256, 4096
"""A field that has reached all its agents grows further, as they may be pushed back or flee."""
REVIEW_SHARE = 0.25


class Planner:
    """Each level of urgency has its own job under way, so that none can starve the others."""

    def __init__(self, state: State, replanner: Replanner) -> None:
        self._state = state
        self._replanner = replanner
        self._jobs: dict[int, Job] = {}
        self._last_served = dict.fromkeys((codes.URGENT, codes.OUTDATED, codes.REVIEW), -1)
        self._fields = weakref.WeakValueDictionary[FieldKey, FieldRoute]()
        self._allowance = 0

    def work(self, budget: int) -> None:
        """Spends about `budget` expansions, on the most urgent requests first.

        Half is kept for outdated routes, or a chase would lag whenever many agents have none.
        """
        half = (budget + 1) // 2
        left = budget - half + self._serve(codes.URGENT, half)
        left = self._serve(codes.URGENT, self._serve(codes.OUTDATED, max(left, 1)))
        self._serve(codes.REVIEW, max(min(left, int(budget * REVIEW_SHARE)), budget // 16, 1))

    def _serve(self, urgency: int, allowance: int) -> int:
        """Works on the requests of one urgency. Returns what is left of the allowance."""
        self._allowance = allowance
        while self._allowance > 0:
            job = self._jobs.pop(urgency, None)
            if job is None:
                slot = self._replanner.next_request(urgency, self._last_served[urgency])
                if slot < 0:
                    break
                self._last_served[urgency], job = slot, self._plan(slot)
            for _ in job:
                self._jobs[urgency] = job
                break
        return self._allowance

    def _plan(self, slot: int) -> Job:
        """Finds a route for an agent, and for its group too if they can share a flow field."""
        state, replanner = self._state, self._replanner
        grid: AgentGrid = state.grids[state.grid_index[slot]]
        goal, flees = (state.goal_u[slot], state.goal_v[slot]), bool(state.flees[slot])
        start, group = replanner.anchor_of(slot), replanner.group_of(slot)
        slots, group_radius = [slot], replanner.radius_of(group)
        self._allowance -= COST_OF_A_SEARCH
        search = self._find_path(grid, start, goal)
        if flees or len(group) >= FEWEST_TO_SHARE:
            key = state.grid_index[slot], goal, flees
            goal_node = grid.lattice.node_at(*goal)
            reaches = goal_node >= 0 and grid.router.is_reachable(start, goal_node)
            field = self._fields.get(key) if reaches and not flees else None
            if field and field.version == grid.table.version and field.enter(start) >= 0:
                replanner.end_search(slots, replanner.begin_search(slots), field, group_radius)
                return
            sharers = replanner.able_to_share(slot, group, goal_node if reaches else -1)
            self._allowance -= len(group)
            if flees or len(sharers) >= FEWEST_TO_SHARE:
                ends = [goal_node] if reaches else sorted(grid.nearest_reachable(start, *goal))
                slots, search = sharers, self._flood(key, grid, sharers, ends, reaches)
        epochs = replanner.begin_search(slots)
        route = yield from search
        replanner.end_search(slots, epochs, route, group_radius)

    def _find_path(self, grid: AgentGrid, start: int, goal: Cell) -> Search:
        search = grid.router.begin_route(start, grid.cell_at(*goal))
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
        return PathRoute(grid, goal, np.asarray(search.path).ravel().data, search.path.found)

    def _flood(
        self, key: FieldKey, grid: AgentGrid, slots: list[int], ends: list[int], reaches: bool
    ) -> Search:
        """Grows a Dijkstra map from `ends` until it covers the agents. To flee, it is inverted."""
        _, goal, flees = key
        field = grid.router.begin_dijkstra_map(ends)
        route = FieldRoute(grid, goal, ends[0], reaches, field)
        unreached = [self._replanner.anchor_of(slot) for slot in slots]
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
