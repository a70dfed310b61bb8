"""Many routes at once, on all cores."""

import os
from collections.abc import Iterable
from threading import Lock
from typing import Any, Unpack

from pathkit import checks
from pathkit.compiled import COMPILED
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.routing.asking import View, check_fit
from pathkit.routing.grid_path import GridPath
from pathkit.routing.plan import Options, Plan, make_plan
from pathkit.routing.query import Query
from pathkit.routing.router import router_of
from pathkit.search.options import MOST_EXPANSIONS

MOST_WORKERS = 256


def find_paths(
    grid: Grid,
    pairs: Iterable[tuple[Numbers, Numbers]],
    workers: int | None = None,
    **options: Unpack[Options],
) -> list[GridPath]:
    """The path for each (start, goal), as `find_path` gives it with these options.

    The searches run on `workers` threads, by default one for each core, outside the GIL.
    """
    checks.known_options(options, Options.__annotations__)
    router = router_of(grid)
    settings: dict[str, Any] = dict(options)
    view = View(grid, settings.pop("ignore", ()))
    plan = make_plan(grid._movement, **settings)
    batch = Batch(_checked_pairs(grid, pairs), plan)
    count = min(_checked_workers(workers), len(batch.trips))
    with view.held():
        check_fit(grid, plan)
        router.mend_landmarks()  # Threads must not write to what others read.
        # A Python heuristic needs the GIL, and might wait for the lock that this thread holds.
        if count > 1 and COMPILED and plan.function is None:
            batch.share(router.worker_queries(count))
        else:
            query = router.take_query()
            batch.work(query)
            router.recycle(query)
    return batch.paths


class Batch:
    def __init__(self, trips: list[tuple[int, object]], plan: Plan) -> None:
        self.trips = trips
        self.paths: list[Any] = [None] * len(trips)
        self._plan = plan
        self._waiting = list(range(len(trips)))[::-1]
        self._gate = Lock()

    def share(self, queries: list[Query]) -> None:
        from concurrent.futures import ThreadPoolExecutor  # Slow to import, and seldom needed.

        with ThreadPoolExecutor(len(queries) - 1) as pool:
            helpers = [pool.submit(self.work, query) for query in queries[1:]]
            self.work(queries[0])
        for helper in helpers:
            helper.result()

    def work(self, query: Query) -> None:
        try:
            while (index := self._begin_next(query)) is not None:
                query.advance(MOST_EXPANSIONS)
                self.paths[index] = query.path
        finally:
            self._waiting.clear()  # After an error or Ctrl-C, the others stop too.

    def _begin_next(self, query: Query) -> int | None:
        with self._gate:  # The regions are shared, and are worked out on demand.
            if not self._waiting:
                return None
            index = self._waiting.pop()
            query.expanded = 0
            query.head_for(*self.trips[index], self._plan)
        return index


def _checked_pairs(grid: Grid, pairs: Iterable[Any]) -> list[tuple[int, object]]:
    if not checks.is_iterable(pairs):
        raise ArgumentTypeError(f"pairs must be a list of (start, goal), not {checks.show(pairs)}")
    trips = []
    for pair in pairs.tolist() if hasattr(pairs, "tolist") else pairs:
        try:
            start, goal = pair
        except (TypeError, ValueError):
            raise ArgumentTypeError(
                f"a pair must be (start, goal), not {checks.show(pair)}"
            ) from None
        trips.append((grid._lattice.node_of("start", start), goal))
    return trips


def _checked_workers(workers: object) -> int:
    if workers is None:
        return os.cpu_count() or 1
    count = checks.whole("workers", workers, 1)
    if count > MOST_WORKERS:
        raise ArgumentError(f"workers must be at most {MOST_WORKERS}, not {checks.show(workers)}")
    return count
