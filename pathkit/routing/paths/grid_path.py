"""A path of cells."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pathkit.grid.geometry import Cell, checked_cell
from pathkit.search.path import Path

# Looking these up in NumPy takes as long as making the array.
NEW_ARRAY, COORDINATE = np.ndarray, np.dtype(np.intc)


class GridPath(Path[Cell]):
    """Holds x and y by turns in one C array; a cell becomes a tuple only when it is read."""

    __slots__ = ()
    _leaps: Sequence[int] = ()

    @property
    def waypoints(self) -> list[Cell]:
        """The start, each cell at which the path turns, and the goal."""
        if len(self) <= 2:
            return list(self)
        turns = np.flatnonzero(self._turns())
        return [self._node(index) for index in (0, *(turns + 1).tolist(), len(self) - 1)]

    @property
    def jumps(self) -> list[tuple[Cell, Cell]]:
        """The steps that take a link or wrap round the map, each as the cells before and after."""
        return [(self._node(step), self._node(step + 1)) for step in self._leaps]

    def _turns(self) -> NDArray[np.bool_]:
        """For each cell but the ends."""
        return _bends(np.asarray(self))

    def _node(self, index: int) -> Cell:
        return self._nodes[2 * index], self._nodes[2 * index + 1]

    def __len__(self) -> int:
        return len(self._nodes) >> 1

    def __iter__(self) -> Iterator[Cell]:
        coordinates = iter(self._nodes)
        return zip(coordinates, coordinates, strict=False)

    def __contains__(self, cell: object) -> bool:
        cells: Any = iter(self)  # An iterator is searched in C.
        return _comparable(cell) in cells

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        return super().index(_comparable(value), start, stop)

    def count(self, value: Any) -> int:
        return super().count(_comparable(value))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """A new array of shape (n, 2), with x in column 0."""
        if copy is False:
            raise ValueError("a path is immutable, so its array is always a copy")
        cells: Any = self._nodes[:]
        result: NDArray[Any] = NEW_ARRAY((len(cells) >> 1, 2), COORDINATE, cells)
        return result if dtype is None else result.astype(dtype)


class IrregularPath(GridPath):
    """A path that leaps, or whose cells are staggered, so that its cells do not show its turns."""

    __slots__ = ("_leaps", "_stagger")
    _stagger: tuple[int, int] | None

    def _turns(self) -> NDArray[np.bool_]:
        cells = np.asarray(self, np.int64)
        if self._stagger is not None:
            axis, parity = self._stagger
            cells[:, 1 - axis] = 2 * cells[:, 1 - axis] + (cells[:, axis] % 2 == parity)
        is_leap = np.isin(np.arange(len(self) - 1), self._leaps)
        return _bends(cells) | is_leap[1:] | is_leap[:-1]


def _comparable(cell: object) -> object:
    """A list never equals a tuple, and an array answers for each axis apart."""
    if isinstance(cell, list):
        return tuple(cell)
    return checked_cell("cell", cell) if isinstance(cell, np.ndarray) else cell


def _bends(cells: NDArray[Any]) -> NDArray[np.bool_]:
    bends: NDArray[np.bool_] = (cells[2:] - cells[1:-1] != cells[1:-1] - cells[:-2]).any(axis=1)
    return bends
