"""A path of cells."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pathkit.grid.geometry import Cell
from pathkit.search.path import Path


class GridPath(Path[Cell]):
    """Holds x and y by turns in one C array; a cell becomes a tuple only when it is read."""

    __slots__ = ()

    @property
    def waypoints(self) -> list[Cell]:
        """The start, each cell at which the path turns, and the goal."""
        if len(self) <= 2:
            return list(self)
        cells = np.asarray(self)
        turns = np.flatnonzero((cells[2:] - cells[1:-1] != cells[1:-1] - cells[:-2]).any(axis=1))
        return [self._node(index) for index in (0, *(turns + 1).tolist(), len(self) - 1)]

    def _node(self, index: int) -> Cell:
        return self._nodes[2 * index], self._nodes[2 * index + 1]

    def __len__(self) -> int:
        return len(self._nodes) >> 1

    def __iter__(self) -> Iterator[Cell]:
        coordinates = iter(self._nodes)
        return zip(coordinates, coordinates, strict=False)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """A new array of shape (n, 2), with x in column 0."""
        if copy is False:
            raise ValueError("a path is immutable, so its array is always a copy")
        cells: Any = self._nodes[:]
        result: NDArray[Any] = np.ndarray((len(cells) >> 1, 2), np.intc, cells)
        return result if dtype is None else result.astype(dtype)
