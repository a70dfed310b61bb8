"""Many routes at once, on all cores."""

import os
from _thread import start_new_thread
from array import array
from collections.abc import Iterable
from threading import Lock
from typing import Any, Unpack

from pathkit import checks
from pathkit.buffers import Ints
from pathkit.compiled import COMPILED
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Numbers
from pathkit.grid.grid import Grid
from pathkit.routing.engine.batch_worker import MOST_TRIPS, Worker
from pathkit.routing.engine.solver import Query
from pathkit.routing.engine.view import View, check_fit
from pathkit.routing.engine.workspace import Router, router_of
from pathkit.routing.options import Options, Plan
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.options import MOST_EXPANSIONS

MOST_WORKERS = 256
# A thread takes so small a share of what is left at a time, that all finish together.
SHARES_PER_WORKER = 2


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
    plan = router.plan_for(tuple(settings), tuple(settings.values()))
    starts, goals = _checked_pairs(grid, pairs)
    count = min(_checked_workers(workers), len(goals))
    with view.held():
        check_fit(grid, plan)
        router.mend_landmarks()  # Threads must not write to what others read.
        batch = Batch(router, starts, goals, plan)
        # A Python heuristic needs the GIL, and might wait for the lock that this thread holds.
        if count > 1 and COMPILED and plan.function is None:
            batch.run(router.worker_queries(count))
        else:
            query = router.take_query()
            batch.run([query])
            router.recycle(query)
    return batch.paths


class Batch:
    def __init__(self, router: Router, starts: Ints, goals: list[object], plan: Plan) -> None:
        self.paths: list[Any] = [None] * len(goals)
        self._starts, self._goals = starts, goals
        self._routine_goals = router.routine_goals(starts, goals, plan)
        self._plan = plan
        self._claimed = 0
        self._shares = 1
        self._errors: list[BaseException] = []
        self._gate = Lock()

    def run(self, queries: list[Query]) -> None:
        """With a thread for each query, of which this is the first."""
        self._shares = SHARES_PER_WORKER * len(queries)
        busy = [Lock() for _ in queries]
        try:
            for query, lock in zip(queries[1:], busy[1:], strict=True):
                # `threading` would wait for it to start, which takes as long as a dozen routes.
                start_new_thread(self._work, (query, lock))
        except BaseException as error:
            self._errors.append(error)
        self._work(queries[0], busy[0])
        while busy:
            try:
                with busy[-1]:  # A thread that has yet to start will find nothing to do.
                    busy.pop()
            except BaseException as error:  # Even after Ctrl-C, none may outlast the grid's lock.
                self._errors.append(error)
        if self._errors:
            raise self._errors[0]

    def _work(self, query: Query, busy: Lock) -> None:
        with busy:
            try:
                self._work_on(query)
            except BaseException as error:  # The others stop too.
                self._errors.append(error)

    def _work_on(self, query: Query) -> None:
        worker = Worker(query, self._plan, self._starts, self._routine_goals, self.paths)
        while trips := self._claim(worker.fewest_trips):
            trip = trips.start
            while trip < trips.stop and not self._errors:
                if self._routine_goals[trip] < 0:
                    self._route(query, trip)
                    trip += 1
                else:
                    trip = worker.route(trip, trips.stop)

    def _claim(self, fewest: int) -> range:
        with self._gate:
            first, left = self._claimed, len(self.paths) - self._claimed
            if left and not self._errors:
                self._claimed += min(max(left // self._shares, fewest), left, MOST_TRIPS)
            return range(first, self._claimed)

    def _route(self, query: Query, trip: int) -> None:
        with self._gate:  # The regions are shared, and are worked out on demand.
            query.expanded = 0
            query.head_for(self._starts[trip], self._goals[trip], self._plan)
        query.advance(MOST_EXPANSIONS)
        self.paths[trip] = query.path


def _checked_pairs(grid: Grid, pairs: Iterable[Any]) -> tuple[Ints, list[object]]:
    if not checks.is_iterable(pairs):
        raise ArgumentTypeError(f"pairs must be a list of (start, goal), not {checks.show(pairs)}")
    starts, goals, node_of = array("i"), [], grid._lattice.node_of
    for pair in pairs.tolist() if hasattr(pairs, "tolist") else pairs:
        try:
            start, goal = pair
        except TypeError, ValueError:
            raise ArgumentTypeError(
                f"a pair must be (start, goal), not {checks.show(pair)}"
            ) from None
        if type(pair) is not tuple:
            checks.points("a pair", pair, ordered=True)
        starts.append(node_of("start", start))
        goals.append(goal)
    return memoryview(starts), goals


def _checked_workers(workers: object) -> int:
    if workers is None:
        return os.cpu_count() or 1
    count = checks.whole("workers", workers, 1)
    if count > MOST_WORKERS:
        raise ArgumentError(f"workers must be at most {MOST_WORKERS}, not {checks.show(workers)}")
    return count
