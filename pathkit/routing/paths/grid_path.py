"""`GridPath`, the path of cells that grid queries return."""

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
    """A `Path` of (x, y) cells. `numpy.asarray(path)` gives them as an array of shape (n, 2).

    The coordinates are stored in one C array, as x0, y0, x1, y1 and so on. A cell becomes a tuple
    only when it is read, so a long path is cheap to make.
    """

    __slots__ = ()
    _leaps: Sequence[int] = ()

    @property
    def waypoints(self) -> list[Cell]:
        """The start, each cell at which the path turns, and the goal.

        Both ends of a step in `jumps` count as turns. An empty path has no waypoints.

        >>> find_path(Grid.from_text("...\\n##.\\n##."), (0, 0), (2, 2)).waypoints
        [(0, 0), (2, 0), (2, 2)]
        """
        if len(self) <= 2:
            return list(self)
        turns = np.flatnonzero(self._turns())
        return [self._node(index) for index in (0, *(turns + 1).tolist(), len(self) - 1)]

    @property
    def jumps(self) -> list[tuple[Cell, Cell]]:
        """The steps that take a link or wrap round the map, each as the cells before and after.

        A sprite should not be slid along these. They have nothing to do with jump point search.

        >>> find_path(Grid(9, 1, wrap="x"), (1, 0), (8, 0)).jumps
        [((0, 0), (8, 0))]
        """
        return [(self._node(step), self._node(step + 1)) for step in self._leaps]

    def _turns(self) -> NDArray[np.bool_]:
        """Whether the path turns at each cell, leaving out the first and the last."""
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
        """The position of a cell in the path.

        Args:
            value: An (x, y) cell, as a tuple, a list or an array.
            start: The first position to look at.
            stop: The position to stop before.

        Raises:
            ValueError: The cell is not in that part of the path.
        """
        return super().index(_comparable(value), start, stop)

    def count(self, value: Any) -> int:
        """How many times the path visits a cell, given as a tuple, a list or an array."""
        return super().count(_comparable(value))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """A new array of shape (n, 2), with x in column 0."""
        if copy is False:
            raise ValueError("a path is immutable, so its array is always a copy")
        cells: Any = self._nodes[:]
        result: NDArray[Any] = NEW_ARRAY((len(cells) >> 1, 2), COORDINATE, cells)
        return result if dtype is None else result.astype(dtype)


class IrregularPath(GridPath):
    """A path whose turns cannot be told from the differences between its cells alone.

    Attributes:
        _leaps: The numbers of the steps that take a link or wrap round the map.
        _stagger: `Lattice.stagger`, by which equal steps on a staggered grid are recognised.
    """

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
    """A cell in a form that `==` can compare with a tuple, which a list or an array is not."""
    if isinstance(cell, list):
        return tuple(cell)
    return checked_cell("cell", cell) if isinstance(cell, np.ndarray) else cell


def _bends(cells: NDArray[Any]) -> NDArray[np.bool_]:
    """For each cell but the ends, whether the step out of it differs from the step into it."""
    bends: NDArray[np.bool_] = (cells[2:] - cells[1:-1] != cells[1:-1] - cells[:-2]).any(axis=1)
    return bends
