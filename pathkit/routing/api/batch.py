"""`find_paths`: many routes at once, on all cores."""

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
from pathkit.grid.lattice import Lattice
from pathkit.routing.config import SearchConfig
from pathkit.routing.engine.batch_worker import MOST_TRIPS, BatchWorker, routine_goals
from pathkit.routing.engine.solver import Solver
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.options import Options
from pathkit.routing.paths.grid_path import GridPath
from pathkit.routing.router import router_of
from pathkit.search.options import MOST_EXPANSIONS

MOST_WORKERS = 256
# A thread claims half its fair share of the trips that are left, so that all finish together.
SHARES_PER_WORKER = 2
# Threads release the GIL after so few expansions, so that they run in parallel.
EXPANSIONS_WITH_GIL = 16


def find_paths(
    grid: Grid,
    pairs: Iterable[tuple[Numbers, Numbers]],
    workers: int | None = None,
    **options: Unpack[Options],
) -> list[GridPath]:
    """The path for each (start, goal), as `find_path` gives it with these options.

    Args:
        grid: The grid to search. Edits from other threads wait until all paths are found.
        pairs: Each is a start and a goal, as (x, y) cells.
        workers: How many threads search, outside the GIL. The default is one for each core. A
            `heuristic` that is a function needs the GIL, and so gets one.
        options: Those of `find_path`, for every pair.

    Returns:
        A path for each pair, in order. One with no route is empty and falsy.

    Raises:
        OutOfBoundsError: A start or a goal is off the grid.
        ArgumentError: An option has a value that cannot be used.
        ArgumentTypeError: An argument has the wrong type, or an option does not exist.

    >>> [path.cost for path in find_paths(Grid(5, 1), [((0, 0), (4, 0)), ((1, 0), (2, 0))])]
    [4.0, 1.0]
    """
    router = router_of(grid)
    config, filter = router.parse(options)
    starts, goals = _checked_pairs(router.core.lattice, pairs)
    count = min(_checked_workers(workers), len(goals))
    # A Python heuristic needs the GIL, and might wait for the lock that this thread holds.
    threads = max(count, 1) if COMPILED and config.function is None else 1
    with router.lock:
        workspace = router.workspace_for(filter)
        workspace.check_suits(config)
        if workspace.index is not None:
            workspace.index.repair_fully()  # Threads must not write to what others read.
        batch = Batch(workspace, starts, goals, config)
        solvers = [workspace.take(thread) for thread in range(threads)]
        batch.run(solvers)
        for solver in solvers:
            workspace.give_back(solver)
    return batch.paths


class Batch:
    """Shares the trips out among threads. A trip is the place of a pair in the list."""

    def __init__(
        self, workspace: Workspace, starts: Ints, goals: list[object], config: SearchConfig
    ) -> None:
        self.paths: list[Any] = [None] * len(goals)
        self._starts, self._goals = starts, goals
        self._routine_goals = routine_goals(workspace, starts, goals, config)
        self._config = config
        self._claimed = 0
        self._shares = 1
        self._errors: list[BaseException] = []
        self._gate = Lock()

    def run(self, solvers: list[Solver]) -> None:
        """Starts a thread for each solver but the first, which is this thread's."""
        self._shares = SHARES_PER_WORKER * len(solvers)
        busy = [Lock() for _ in solvers]
        try:
            for solver, lock in zip(solvers[1:], busy[1:], strict=True):
                # `threading` would wait for it to start, which takes as long as a dozen routes.
                start_new_thread(self._work, (solver, lock))
            self._work(solvers[0], busy[0])
        except BaseException as error:
            self._errors.append(error)
        while busy:
            try:
                with busy[-1]:  # A thread that has yet to start will find nothing to do.
                    busy.pop()
            except BaseException as error:  # Even after Ctrl-C, none may outlast the grid's lock.
                self._errors.append(error)
        if self._errors:
            raise self._errors[0]

    def _work(self, solver: Solver, busy: Lock) -> None:
        with busy:
            try:
                self._work_on(solver)
            except BaseException as error:  # The others stop too.
                self._errors.append(error)

    def _work_on(self, solver: Solver) -> None:
        worker = BatchWorker(solver, self._config, self._starts, self._routine_goals, self.paths)
        while trips := self._claim(worker.fewest_trips):
            trip = trips.start
            while trip < trips.stop and not self._errors:
                if self._routine_goals[trip] < 0:
                    self._route(solver, trip)
                    trip += 1
                else:
                    trip = worker.route(trip, trips.stop)

    def _claim(self, fewest: int) -> range:
        with self._gate:
            first, left = self._claimed, len(self.paths) - self._claimed
            if left and not self._errors:
                self._claimed += min(max(left // self._shares, fewest), left, MOST_TRIPS)
            return range(first, self._claimed)

    def _route(self, solver: Solver, trip: int) -> None:
        with self._gate:  # The component labels are shared, and are worked out on demand.
            solver.forget()
            solver.begin(self._starts[trip], self._goals[trip], self._config)
        solver.advance(MOST_EXPANSIONS, EXPANSIONS_WITH_GIL)
        self.paths[trip] = solver.result()


def _checked_pairs(lattice: Lattice, pairs: Iterable[Any]) -> tuple[Ints, list[object]]:
    if not checks.is_iterable(pairs):
        raise ArgumentTypeError(f"pairs must be a list of (start, goal), not {checks.show(pairs)}")
    starts, goals, node_of = array("i"), [], lattice.node_of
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
        return os.process_cpu_count() or 1
    count = checks.whole("workers", workers, 1)
    if count > MOST_WORKERS:
        raise ArgumentError(f"workers must be at most {MOST_WORKERS}, not {checks.show(workers)}")
    return count
