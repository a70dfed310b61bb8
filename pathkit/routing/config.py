"""What a query's options ask of the search: all that can be decided without reading any cell."""

import math
from typing import Any

from pathkit.grid.movement import Movement
from pathkit.search import reopening
from pathkit.search.options import ASTAR_W, MOST_EXPANSIONS, weighted_bound

UNINFORMED = ("dijkstra", "bfs", "dfs")
UNORDERED_RULES = {"bfs": reopening.KEEP_FIRST, "dfs": reopening.TAKE_LATEST}


class SearchConfig:
    """Made from options that `options.checked_config` has checked. It never changes.

    Attributes:
        heuristic: The name of the built-in heuristic.
        function: The caller's heuristic, or None. `heuristic` is then the admissible one that
            it is compared with, to prove a bound on the path's cost.
        overestimate: `heuristic` is at most this many times a consistent one.
        is_exact: f never falls along a path, so the first path found is optimal.
        is_routine: It is exact, with one goal and no limits, so it can run without the GIL.
        rule: What to do on finding a second way to a node: a constant of `search.reopening`.
        prunes: It may skip the moves that JPS prunes, where the grid allows.
        tries_line: It first tries the straight line to the goal, which may spare the search.
        fallback: An exact search, for when an inexact one gives up or exceeds `max_cost`.
    """

    def __init__(
        self,
        movement: Movement,
        algorithm: str = "auto",
        heuristic: Any = None,
        w: float = ASTAR_W,
        partial: bool = False,
        within: int = 0,
        max_cost: float = math.inf,
        max_expanded: int = MOST_EXPANSIONS,
    ) -> None:
        self.movement, self.algorithm = movement, algorithm
        self.partial, self.within = partial, within
        self.max_cost, self.max_expanded = max_cost, max_expanded
        self.is_any_angle, self.is_ida_star = algorithm == "theta", algorithm == "ida_star"
        self.is_field = self.is_reversed = False

        self.w = 1.0 if algorithm in UNINFORMED else w
        self.function = heuristic if callable(heuristic) else None
        self.heuristic = heuristic if isinstance(heuristic, str) else _tightest(movement, algorithm)
        self.overestimate = _overestimate(self.heuristic, movement, self.is_any_angle)
        self.uses_index = heuristic is None and not (algorithm in UNINFORMED or self.is_any_angle)

        is_by_cost = not (algorithm in UNORDERED_RULES or self.is_any_angle or self.is_ida_star)
        is_admissible = self.function is None and weighted_bound(self.w, self.overestimate) == 1
        self.is_exact = is_by_cost and is_admissible
        is_limited = max_cost < math.inf or max_expanded < MOST_EXPANSIONS
        self.is_routine = self.is_exact and not (is_limited or within)
        reopens = self.is_exact or self.is_ida_star or (is_by_cost and self.function is not None)
        rule = reopening.REOPEN if reopens else reopening.TAKE_CHEAPER
        self.rule = UNORDERED_RULES.get(algorithm, rule)

        self.must_jump = algorithm == "jps"
        self.prunes = self.must_jump or (algorithm == "auto" and self.function is None)
        self.may_jump = self.must_jump or (self.prunes and self.heuristic != "zero")
        self.tries_line = self.may_jump and self.is_exact and not (self.must_jump or within)

        # With a caller's heuristic, `max_cost` prunes by g alone, so no fallback is needed.
        may_miss = not self.is_exact and (self.function is None or self.is_any_angle)
        is_own_fallback = self.is_any_angle and heuristic is None and w == ASTAR_W
        self.fallback: SearchConfig | None = None
        if may_miss and (self.prunes or (max_cost < math.inf and not is_own_fallback)):
            self.fallback = self.exact(max_cost)

    def exact(self, max_cost: float) -> SearchConfig:
        """The best search for the same kind of path, with the same limit on expansions."""
        algorithm = "theta" if self.is_any_angle else "auto"
        return SearchConfig(
            self.movement, algorithm, max_cost=max_cost, max_expanded=self.max_expanded
        )


class FloodConfig(SearchConfig):
    """For Dijkstra's algorithm with no goal. Reversed, it finds the ways to its sources."""

    def __init__(self, movement: Movement, max_cost: float, is_reversed: bool) -> None:
        SearchConfig.__init__(self, movement, "dijkstra", max_cost=max_cost)
        self.prunes = self.is_field = True
        self.is_reversed = is_reversed


def _tightest(movement: Movement, algorithm: str) -> str:
    """The best of the built-in heuristics that never overestimates."""
    if algorithm in UNINFORMED:
        return "zero"
    if algorithm == "theta":
        return "euclidean"
    return "octile" if movement.connectivity == 8 else "manhattan"


def _overestimate(name: str, movement: Movement, is_any_angle: bool) -> float:
    """The most that the heuristic can change by in one step, over that step's cost."""
    if name == "zero":
        return 0.0
    if is_any_angle:
        return 1.0 if name == "euclidean" else math.sqrt(2)
    if movement.connectivity != 8:
        return 1.0
    across_diagonal = {"manhattan": 2.0, "euclidean": math.sqrt(2)}.get(name, 1.0)
    return max(1.0, across_diagonal / movement.diagonal_cost)
