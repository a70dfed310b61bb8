"""The maps that the benchmarks run on: a folder of Moving AI files, or generated ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from benchmarks.moving_ai import Cell, read_map, read_queries

SIDES = (64, 512)
ROOM = 16


@dataclass
class Map:
    name: str
    costs: NDArray[np.float64]
    """Infinite for a wall."""
    queries: list[tuple[Cell, Cell]]

    def warm_up(self) -> tuple[Cell, Cell]:
        """A long query that is not among the timed ones. A grid's first one labels its regions."""
        start, goal = max(self.queries, key=lambda ends: math.dist(*ends))
        return goal, start


@dataclass
class Inputs:
    folder: Path | None
    queries: int
    seed: int
    all_peers: bool
    puzzles: Path | None = None

    def random(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def uniform_maps(self) -> Iterator[Map]:
        random = self.random()
        for file in sorted(self.folder.glob("*.map")) if self.folder else ():
            queries = [(start, goal) for start, goal, _ in read_queries(file)]
            chosen = [queries[index] for index in random.permutation(len(queries))[: self.queries]]
            yield Map(file.stem, np.where(read_map(file), 1.0, np.inf), chosen)
        for side in () if self.folder else SIDES:
            for name, is_open in (
                ("scattered", random.random((side, side)) > 0.2),
                ("caves", caves(random, side)),
                ("rooms", rooms(random, side)),
            ):
                yield self.with_queries(f"{name} {side}", np.where(is_open, 1.0, np.inf))

    def mixed_maps(self) -> Iterator[Map]:
        random = self.random()
        for side in SIDES:
            terrains = np.array([1, 2, 5, np.inf])[
                np.digitize(_hills(random, side), [0.4, 0.55, 0.7])
            ]
            yield self.with_queries(f"smooth {side}", 1 + 9 * _hills(random, side))
            yield self.with_queries(f"noisy {side}", random.integers(1, 10, (side, side)) * 1.0)
            yield self.with_queries(f"terrains {side}", terrains)

    def with_queries(self, name: str, costs: NDArray[np.float64]) -> Map:
        """Random pairs of cells in the map's largest region."""
        regions, _ = ndimage.label(costs < np.inf)
        largest = np.bincount(regions.ravel())[1:].argmax() + 1
        cells = np.argwhere(regions == largest)[:, ::-1]
        pairs = self.random().choice(cells, (self.queries, 2)).tolist()
        return Map(name, costs, [(tuple(start), tuple(goal)) for start, goal in pairs])


def _hills(random: np.random.Generator, side: int) -> NDArray[np.float64]:
    """Smooth noise from 0 to 1."""
    heights = ndimage.gaussian_filter(random.random((side, side)), side**0.5 / 3, mode="wrap")
    return (heights - heights.min()) / np.ptp(heights)


def caves(random: np.random.Generator, side: int) -> NDArray[np.bool_]:
    return _hills(random, side) < 0.58


def rooms(random: np.random.Generator, side: int) -> NDArray[np.bool_]:
    is_open = np.ones((side, side), np.bool_)
    is_open[::ROOM] = is_open[:, ::ROOM] = False
    for top, left in np.ndindex(side // ROOM, side // ROOM):
        down, across = random.integers(1, ROOM, 2)
        is_open[top * ROOM + down, left * ROOM] = is_open[top * ROOM, left * ROOM + across] = True
    return is_open
