"""`prepare`: chooses landmarks, measures the way to each, and works out the jumps."""

import math
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import view
from pathkit.errors import ArgumentError
from pathkit.grid.grid import Grid
from pathkit.routing.engine import dijkstra_map
from pathkit.routing.engine.workspace import router_of
from pathkit.routing.landmarks.heuristic import FAR, MOST_LANES
from pathkit.routing.landmarks.index import Landmarks
from pathkit.routing.options import field_plan
from pathkit.routing.spaces.heuristic import COARSE_STEP

# The lanes of 4 bytes a cell that a grid of up to so many cells gets.
LANES_BY_SIZE = ((2**19, 32), (2**22, 16), (2**24, 8), (math.inf, 4))
LANES_AT_ONCE = 4  # Writing one lane takes as long as writing these.
# The fewest potentials to the cheapest step. An estimate may fall short by one at each.
COARSEST_STEP = 256
# How far from a whole number of potentials one diagonal may be, and a whole way of them.
MOST_DRIFT, MOST_TOTAL_DRIFT = 1e-4, 0.4
CACHE_LINE = 64
SAMPLES = 64
FEWEST_SAMPLES = 4  # A region with fewer is small, and goes without landmarks.
MOST_CANDIDATES = 2**15


def prepare(grid: Grid, *, landmarks: int | None = None) -> None:
    """Speeds up routes on this grid, for 4 bytes a cell and a flood per landmark.

    Paths stay optimal under any edits. Obstacles, such as doors, are left out of the
    precomputation, so they can come and go. Call it again if the walls change beyond all
    recognition. `landmarks` is a multiple of 4 up to 32; 0 undoes the preparation.
    """
    router = router_of(grid)
    lanes = next(lanes for cells, lanes in LANES_BY_SIZE if grid._lattice.size <= cells)
    if landmarks is not None:
        lanes = checks.whole("landmarks", landmarks, 0)
        if lanes % LANES_AT_ONCE or lanes > MOST_LANES:
            raise ArgumentError(
                f"landmarks must be a multiple of {LANES_AT_ONCE} up to {MOST_LANES}, "
                f"not {checks.show(landmarks)}"
            )
    with grid._editor.supposing(list(grid._editor.obstacles)):
        router.adopt_landmarks(None)
        if lanes and grid._table.cost_range.greatest > 0:
            router.adopt_landmarks(Survey(grid).landmarks(lanes))
    router.mend_landmarks()
    router.rehearse(lanes > 0)


class Region:
    """Some cells of one region, of which the best is the next landmark."""

    def __init__(self, distances: NDArray[np.float64]) -> None:
        """`distances` are from any one cell of it."""
        nodes = np.flatnonzero(distances < math.inf)
        self._nodes = nodes[:: len(nodes) // MOST_CANDIDATES + 1 | 1]
        self.radius = float(distances[nodes].max())
        self._nearest = self._share_of(distances)
        self._total = np.zeros(len(self._nodes))

    def next_landmark(self) -> int:
        """A good one is far from each of the others, and out on the rim."""
        scores = self._nearest * np.square(np.square(self._total + self._nearest))
        return int(self._nodes[scores.argmax()])

    def note_landmark(self, distances: NDArray[np.float64]) -> None:
        share = self._share_of(distances)
        self._nearest = np.minimum(self._nearest, share) if self._total.any() else share
        self._total += share

    def _share_of(self, distances: NDArray[np.float64]) -> NDArray[np.float64]:
        """One-way steps can put a cell at any distance from the next landmark."""
        return np.minimum(distances[self._nodes], 2 * self.radius) / (self.radius or 1)


class Survey:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._router = router_of(grid)
        self._regions = self._large_regions()
        self._least = grid._table.cost_range.least
        span = 2 * max(region.radius for region in self._regions) / self._least
        self._per_step = min(max(FAR / (span or 1), COARSEST_STEP), COARSE_STEP)
        self._is_exact = self._per_step == COARSE_STEP and self._are_steps_whole(span)

    def landmarks(self, lanes: int) -> Landmarks:
        grid = self._grid
        has_one_way = grid._editor.layers.has_barriers or any(link.one_way for link in grid.links)
        is_symmetric = self._least == grid._table.cost_range.greatest and not has_one_way
        potentials = _aligned(grid._lattice.size * lanes)
        by_node = potentials.reshape(-1, lanes)
        planes = np.empty((LANES_AT_ONCE, grid._lattice.size), np.intc)
        for first in range(0, lanes, LANES_AT_ONCE):
            for lane in range(0, LANES_AT_ONCE, 1 if is_symmetric else 2):
                seeds = [region.next_landmark() for region in self._regions]
                if not is_symmetric:
                    planes[lane + 1] = self._potentials(self._flood(seeds, True), -1)
                distances = self._flood(seeds, False)
                for region in self._regions:
                    region.note_landmark(distances)
                planes[lane] = self._potentials(distances, 1)
            by_node[:, first : first + LANES_AT_ONCE] = planes.T
        per_cost = self._per_step / self._least
        landmarks = Landmarks(grid._table, grid._movement, view(potentials), per_cost, is_symmetric)
        landmarks.distrust_odd_cells()
        return landmarks

    def _are_steps_whole(self, span: float) -> bool:
        """Whether each costs a whole number of potentials, so that estimates can be perfect."""
        grid = self._grid
        diagonal = grid.diagonal_cost * COARSE_STEP if grid.connectivity == 8 else 0
        steps = np.append(grid.costs[grid.costs < math.inf], [link.cost for link in grid.links])
        steps /= self._least
        drift = abs(diagonal - round(diagonal))
        is_near: bool = drift < MOST_DRIFT and drift * span < MOST_TOTAL_DRIFT
        return is_near and bool((steps == np.floor(steps)).all())

    def _potentials(self, distances: NDArray[np.float64], sign: int) -> NDArray[np.float64]:
        """Uses the distances up. Casting the result rounds toward zero."""
        is_endless = distances == math.inf
        if self._is_exact:
            distances *= self._per_step / self._least
            distances += 0.5
        else:  # One less to a step makes up for rounding.
            distances *= (self._per_step - 1) / self._least
        np.minimum(distances, FAR, out=distances)
        return distances if sign > 0 else np.where(is_endless, distances, -distances)

    def _large_regions(self) -> list[Region]:
        open_nodes = np.flatnonzero(self._grid.costs < math.inf)
        samples = open_nodes[np.linspace(0, len(open_nodes) - 1, SAMPLES).astype(int)].tolist()
        labels = [self._router.reach.region_of(node) for node in samples]
        counts = Counter(labels).most_common()
        large = [label for label, count in counts if count >= min(FEWEST_SAMPLES, counts[0][1])]
        return [
            Region(self._flood([samples[labels.index(label)]], False))
            for label in large[: SAMPLES // FEWEST_SAMPLES]
        ]

    def _flood(self, seeds: list[int], is_reversed: bool) -> NDArray[np.float64]:
        query = self._router.take_query()
        plan = field_plan(self._grid._movement, None, is_reversed)
        starts, costs = view(np.array(seeds, np.intc)), view(np.zeros(len(seeds)))
        distances: NDArray[np.float64] = dijkstra_map.flood_all(query, starts, costs, plan)[0]
        self._router.recycle(query)
        return distances


def _aligned(size: int) -> NDArray[Any]:
    """Starts on a cache line, so that a node's lanes take as few lines as they can."""
    array = np.empty(size + CACHE_LINE, np.intc)
    first = -array.ctypes.data % CACHE_LINE // array.itemsize
    return array[first : first + size]
