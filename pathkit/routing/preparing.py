"""`prepare`: chooses landmarks, and measures the way to each."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import view
from pathkit.errors import ArgumentError
from pathkit.grid.grid import Grid
from pathkit.routing import harvest
from pathkit.routing.landmarks import Landmarks
from pathkit.routing.plan import field_plan
from pathkit.routing.router import router_of
from pathkit.routing.target import MOST_LANES
from pathkit.search.options import MOST_EXPANSIONS

# The lanes of 8 bytes a cell that a grid of up to so many cells gets.
LANES_BY_SIZE = ((2**21, 16), (2**24, 8), (math.inf, 4))
FAR = 2.0**50
"""The potential of walls, and of all that lies further: below it, sums of units are exact."""

CACHE_LINE = 64
SAMPLES = 64
FEWEST_SAMPLES = 4  # A region with fewer is small, and goes without landmarks.


def prepare(grid: Grid, *, landmarks: int | None = None) -> None:
    """Speeds up long, hard routes on this grid, for 8 bytes a cell and a flood per landmark.

    Paths stay optimal under any edits. Obstacles, such as doors, are left out of the
    precomputation, so they can come and go. Call it again if the walls change beyond all
    recognition. `landmarks` is a multiple of 4 up to 32; 0 undoes the preparation.
    """
    router = router_of(grid)
    lanes = next(lanes for cells, lanes in LANES_BY_SIZE if grid._lattice.size <= cells)
    if landmarks is not None:
        lanes = checks.whole("landmarks", landmarks, 0)
        if lanes % 4 or lanes > MOST_LANES:
            raise ArgumentError(
                f"landmarks must be a multiple of 4 up to {MOST_LANES}, "
                f"not {checks.show(landmarks)}"
            )
    with grid._editor.supposing(list(grid._editor.obstacles)):
        router.adopt_landmarks(None)
        if lanes and grid._table.cost_range.greatest > 0:
            router.adopt_landmarks(Survey(grid).landmarks(lanes))
    router.mend_landmarks()


class Survey:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._router = router_of(grid)
        # Rounded like a search's steps, so that a perfect estimate makes exact ties.
        forward, backward = (
            replace(field_plan(grid._movement, None, way), is_field=False) for way in (False, True)
        )
        self._plans = forward, backward
        self._per_cost = 0.0

    def landmarks(self, lanes: int) -> Landmarks:
        grid = self._grid
        costs = grid._table.cost_range
        has_one_way = grid._editor.layers.has_barriers or any(link.one_way for link in grid.links)
        is_symmetric = costs.least == costs.greatest and not has_one_way
        potentials = _aligned(grid._lattice.size * lanes)
        by_node, units = potentials.reshape(-1, lanes), np.empty(grid._lattice.size)
        regions = self._large_regions()
        nearest = [distances for _, distances in regions]
        total = [np.zeros_like(distances) for distances in nearest]
        for lane in range(0, lanes, 1 if is_symmetric else 2):
            # A good landmark is far from each of the others, and out on the rim.
            scores = (near * (sum_ + near) ** 4 for near, sum_ in zip(nearest, total, strict=True))
            seeds = [
                nodes[score.argmax()] for (nodes, _), score in zip(regions, scores, strict=True)
            ]
            if not is_symmetric:
                self._flood(seeds, True, units)
                by_node[:, lane + 1] = np.negative(units, out=units, where=units < FAR)
            by_node[:, lane] = self._flood(seeds, False, units)
            for index, (nodes, _) in enumerate(regions):
                distances = units[nodes].astype(np.float32) / np.float32(FAR)
                nearest[index] = np.minimum(nearest[index], distances) if lane else distances
                total[index] += distances
        landmarks = Landmarks(
            grid._table, view(potentials), self._per_cost, is_symmetric, self._plans
        )
        landmarks.distrust_odd_cells()
        return landmarks

    def _large_regions(self) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        """The nodes of each, and their distances from one of them."""
        open_nodes = np.flatnonzero(self._grid.costs < math.inf)
        samples = open_nodes[np.linspace(0, len(open_nodes) - 1, SAMPLES).astype(int)].tolist()
        labels = [self._router.reach.region_of(node) for node in samples]
        counts = Counter(labels).most_common()
        regions: list[tuple[NDArray[Any], NDArray[Any]]] = []
        for label, count in counts:
            if count >= FEWEST_SAMPLES or not regions:
                distances = self._flood(
                    [samples[labels.index(label)]], False, np.empty(self._grid._lattice.size)
                )
                nodes = np.flatnonzero(distances < FAR)
                regions.append((nodes, (distances[nodes] / FAR).astype(np.float32)))
        return regions

    def _flood(self, seeds: list[int], is_reversed: bool, units: NDArray[Any]) -> NDArray[Any]:
        query = self._router.take_query()
        query.flood(
            view(np.array(seeds, np.intc)), view(np.zeros(len(seeds))), self._plans[is_reversed]
        )
        query.advance(MOST_EXPANSIONS)
        self._per_cost = harvest.units_by_node(query, view(units), FAR)
        self._router.recycle(query)
        return units


def _aligned(size: int) -> NDArray[np.float64]:
    """Starts on a cache line, so that a node's lanes take as few lines as they can."""
    array = np.empty(size + CACHE_LINE)
    first = -array.ctypes.data % CACHE_LINE // array.itemsize
    return array[first : first + size]
