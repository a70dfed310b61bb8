"""Chooses landmarks, and floods the map from each to fill the table of potentials."""

import math
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.buffers import view
from pathkit.grid.core import GridCore
from pathkit.routing.dijkstra_map import DenseDijkstraMap
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.landmarks.heuristic import FAR
from pathkit.routing.landmarks.index import Landmarks
from pathkit.routing.options import flood_config
from pathkit.routing.spaces.heuristic import COARSE_STEP

COLUMNS_AT_ONCE = 4  # Writing one column of the table takes as long as writing so many.
# The cheapest step is worth at least this in potential. An estimate may lose 1 of it at each step.
COARSEST_STEP = 256
# How far from a whole number a diagonal's potential may be: for one step, and summed over a route.
MOST_DRIFT, MOST_TOTAL_DRIFT = 1e-4, 0.4
CACHE_LINE = 64
SAMPLES = 64  # Open cells, spread over the map, by which its large components are found.
FEWEST_SAMPLES = 4  # A component that holds fewer is small, and goes without landmarks.
MOST_CANDIDATES = 2**15


class Candidates:
    """A sample of the cells of one connected component, from which its landmarks are chosen."""

    def __init__(self, distances: NDArray[np.float64]) -> None:
        """`distances` are from any one cell of it."""
        nodes = np.flatnonzero(distances < math.inf)
        self._nodes = nodes[:: len(nodes) // MOST_CANDIDATES + 1 | 1]
        self.radius = float(distances[nodes].max())
        self._nearest = self._share_of(distances)
        self._total = np.zeros(len(self._nodes))

    def next_landmark(self) -> int:
        """The candidate that is far from the nearest landmark, and from all of them in sum."""
        scores = self._nearest * np.square(np.square(self._total + self._nearest))
        return int(self._nodes[scores.argmax()])

    def note_landmark(self, distances: NDArray[np.float64]) -> None:
        share = self._share_of(distances)
        self._nearest = np.minimum(self._nearest, share) if self._total.any() else share
        self._total += share

    def _share_of(self, distances: NDArray[np.float64]) -> NDArray[np.float64]:
        """Distances over the radius. They are capped, as one-way steps can make them infinite."""
        return np.minimum(distances[self._nodes], 2 * self.radius) / (self.radius or 1)


class LandmarkBuilder:
    """Each large component has its own landmarks, and one flood serves a landmark in each."""

    def __init__(self, core: GridCore) -> None:
        """`core` must have an open cell."""
        self._core, self._workspace = core, Workspace(core)
        self._costs = np.asarray(core.table.costs)
        self._components = self._large_components()
        self._least = core.table.cost_range.least
        span = 2 * max(each.radius for each in self._components) / self._least
        self._per_step = min(max(FAR / (span or 1), COARSEST_STEP), COARSE_STEP)
        self._is_exact = self._per_step == COARSE_STEP and self._are_steps_whole(span)

    def build(self, columns: int) -> Landmarks:
        """Unless steps are symmetric, a landmark takes two columns: from it, and to it."""
        core, editor = self._core, self._core.editor
        has_one_way = editor.layers.has_barriers or any(x.one_way for x in editor.links.values())
        is_symmetric = self._least == core.table.cost_range.greatest and not has_one_way
        potentials = _aligned(core.lattice.size * columns)
        by_node = potentials.reshape(-1, columns)
        pending = np.empty((COLUMNS_AT_ONCE, core.lattice.size), np.intc)
        for first in range(0, columns, COLUMNS_AT_ONCE):
            for column in range(0, COLUMNS_AT_ONCE, 1 if is_symmetric else 2):
                sources = [each.next_landmark() for each in self._components]
                if not is_symmetric:
                    pending[column + 1] = self._potentials(self._flood(sources, True), -1)
                distances = self._flood(sources, False)
                for each in self._components:
                    each.note_landmark(distances)
                pending[column] = self._potentials(distances, 1)
            by_node[:, first : first + COLUMNS_AT_ONCE] = pending.T
        return Landmarks(core, view(potentials), self._per_step / self._least, is_symmetric)

    def _are_steps_whole(self, span: float) -> bool:
        """Whether each step is a whole number in potential, so that estimates can be perfect."""
        movement, links = self._core.movement, self._core.editor.links.values()
        diagonal = movement.diagonal_cost * COARSE_STEP if movement.connectivity == 8 else 0
        steps = np.append(self._costs[self._costs < math.inf], [link.cost for link in links])
        steps /= self._least
        drift = abs(diagonal - round(diagonal))
        is_near: bool = drift < MOST_DRIFT and drift * span < MOST_TOTAL_DRIFT
        return is_near and bool((steps == np.floor(steps)).all())

    def _potentials(self, distances: NDArray[np.float64], sign: int) -> NDArray[np.float64]:
        """Overwrites the distances. Storing the result as ints will round it toward zero."""
        is_endless = distances == math.inf
        if self._is_exact:
            distances *= self._per_step / self._least
            distances += 0.5
        else:  # Counting one less to a step keeps the bounds true in spite of rounding.
            distances *= (self._per_step - 1) / self._least
        np.minimum(distances, FAR, out=distances)
        return distances if sign > 0 else np.where(is_endless, distances, -distances)

    def _large_components(self) -> list[Candidates]:
        open_nodes = np.flatnonzero(self._costs < math.inf)
        samples = open_nodes[np.linspace(0, len(open_nodes) - 1, SAMPLES).astype(int)].tolist()
        labels = [self._workspace.reachability.component_of(node) for node in samples]
        counts = Counter(labels).most_common()
        large = [label for label, count in counts if count >= min(FEWEST_SAMPLES, counts[0][1])]
        return [
            Candidates(self._flood([samples[labels.index(label)]], False))
            for label in large[: SAMPLES // FEWEST_SAMPLES]
        ]

    def _flood(self, sources: list[int], is_reversed: bool) -> NDArray[np.float64]:
        config = flood_config(self._core.movement, None, is_reversed)
        nodes = view(np.array(sources, np.intc))
        return DenseDijkstraMap(self._workspace, config, nodes).finish().distances


def _aligned(size: int) -> NDArray[Any]:
    """Starts on a cache line, so that a node's row takes as few lines as it can."""
    array = np.empty(size + CACHE_LINE, np.intc)
    first = -array.ctypes.data % CACHE_LINE // array.itemsize
    return array[first : first + size]
