"""A grid's size and its place in pixels, and the checks for cells and sizes."""

import math
from dataclasses import dataclass
from itertools import compress, product
from typing import Any, Protocol

import numpy as np

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.layout import ORTHOGONAL, Layout
from pathkit.grid.projection import Cell as Cell
from pathkit.grid.projection import Point as Point
from pathkit.grid.projection import Projection, projection_of

MAX_CELLS = 2**27
MAX_ORIGIN = 2**30  # Every cell's coordinates then fit 32 bits.
MAX_PIXEL = 10**100
TILE_SIZES = (1e-6, 1e9)
ROUNDING = 1e-9  # In cells. An overlap this thin is taken for a shared edge.


class Numbers(Protocol):
    """A short sequence of numbers: a tuple, a list, a NumPy array, a Vector2 or a Rect."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


def checked_cell(name: str, value: object) -> Cell:
    """`value` as a pair of ints. It need not be on any grid. `name` is for the error."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    x, y = checks.numbers(name, value, ("x", "y"))
    if not (x.is_integer() and y.is_integer()):
        raise ArgumentError(
            f"{name} must be whole numbers, not ({x!r}, {y!r}); "
            "grid.cell_at(position) gives the cell at a pixel position"
        )
    return int(x), int(y)


def checked_size(width: object, height: object) -> tuple[int, int]:
    columns, rows = checks.whole("width", width, 1), checks.whole("height", height, 1)
    if columns * rows > MAX_CELLS:
        raise ArgumentError(
            f"a grid of {checks.show(width)} x {checks.show(height)} cells is over "
            f"the limit of {MAX_CELLS:,} cells"
        )
    return columns, rows


@dataclass(frozen=True)
class Geometry:
    """The extent of a grid, and the conversions between its cells and pixels.

    Attributes:
        width, height: In cells.
        origin: The cell at [0, 0] of the grid's arrays. It chooses which cells the grid holds,
            and does not shift them in pixels.
        tile_size: The width and height of a cell in pixels.
    """

    width: int
    height: int
    origin: Cell
    tile_size: Point
    layout: Layout
    projection: Projection

    @classmethod
    def checked(
        cls,
        width: object,
        height: object,
        origin: object = (0, 0),
        tile_size: object = 1,
        layout: object = ORTHOGONAL,
    ) -> Geometry:
        """A geometry from a caller's arguments, which this checks."""
        corner = checked_cell("origin", origin)
        if max(map(abs, corner)) > MAX_ORIGIN:
            raise ArgumentError(
                f"origin must be within {MAX_ORIGIN:,} of zero, not {checks.show(origin)}"
            )
        if not hasattr(tile_size, "__len__"):
            tile_size = (checks.number("tile_size", tile_size),) * 2
        across, down = checks.numbers("tile_size", tile_size, ("width", "height"))
        least, most = TILE_SIZES
        if not (least <= across <= most and least <= down <= most):
            raise ArgumentError(
                f"tile_size must be positive, from {least:g} to {most:g}, not {(across, down)}"
            )
        if not isinstance(layout, Layout):
            raise ArgumentTypeError(
                f"layout must be a Layout, such as Layout('isometric'), not {checks.show(layout)}"
            )
        columns, rows = checked_size(width, height)
        projection = projection_of(layout, (across, down), corner, rows)
        return cls(columns, rows, corner, (across, down), layout, projection)

    def cell_under(self, x: float, y: float) -> Cell:
        """The cell at a pixel position, which may be off the grid."""
        return self.projection.cell_under(_clamped(x), _clamped(y))

    def center(self, cell: object) -> Point:
        return self.projection.center(*map(_clamped, checked_cell("a cell", cell)))

    def outline(self, cell: object) -> list[Point]:
        x, y = self.center(cell)
        return [(x + dx, y + dy) for dx, dy in self.projection.corners]

    def bounds(self) -> tuple[float, float, float, float]:
        """The least rectangle of pixels that holds every cell, as (x, y, width, height)."""
        # Where rows are staggered, the second one may stick out further than the first.
        columns, rows = (
            {first, first + min(1, count - 1), first + count - 1}
            for first, count in zip(self.origin, (self.width, self.height), strict=True)
        )
        xs, ys = zip(*(p for x in columns for y in rows for p in self.outline((x, y))), strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def overlap(self, left: float, top: float, width: float, height: float) -> tuple[slice, slice]:
        """Slices of the rows and columns of the grid's arrays under a rectangle of pixels.

        For an orthogonal layout they are exact. For any other, they include some cells near it too.
        """
        if self.layout.orientation == "orthogonal":
            x, y = self.layout.offset or (0, 0)
            rows = _span(top - y, height, self.tile_size[1], self.origin[1], self.height)
            return rows, _span(left - x, width, self.tile_size[0], self.origin[0], self.width)
        corners = [self.cell_under(x, y) for x in (left, left + width) for y in (top, top + height)]
        xs, ys = zip(*corners, strict=True)
        rows = _span(min(ys) - 1, max(ys) - min(ys) + 3, 1, self.origin[1], self.height)
        return rows, _span(min(xs) - 1, max(xs) - min(xs) + 3, 1, self.origin[0], self.width)

    def cells_in(self, left: float, top: float, width: float, height: float) -> list[Cell]:
        """The grid's cells that a rectangle of pixels covers any area of, row by row."""
        rows, columns = self.overlap(left, top, width, height)
        across = range(self.origin[0] + columns.start, self.origin[0] + columns.stop)
        down = range(self.origin[1] + rows.start, self.origin[1] + rows.stop)
        cells = [(x, y) for y in down for x in across] if width and height else []
        if self.layout.orientation == "orthogonal" or not cells:
            return cells
        xs, ys = map(_clamped, (left, left + width)), map(_clamped, (top, top + height))
        return list(compress(cells, self._overlaps_box(cells, list(product(xs, ys)))))

    def _overlaps_box(self, cells: list[Cell], box: list[Point]) -> Any:
        """Whether each cell overlaps the box with these corners, by the separating axis test."""
        corners = np.array(self.projection.corners)
        sides = corners - np.roll(corners, 1, axis=0)
        normals = np.vstack([np.eye(2), sides[sides.any(axis=1), ::-1] * (1, -1)]).T
        middles = np.column_stack(self.projection.center(*np.array(cells).T)) @ normals
        reach, span = (corners @ normals).max(axis=0) * (1 - ROUNDING), np.array(box) @ normals
        return ((middles + reach > span.min(axis=0)) & (middles - reach < span.max(axis=0))).all(1)


def _clamped(pixel: float) -> float:
    return min(max(pixel, -MAX_PIXEL), MAX_PIXEL)


def _span(start: float, length: float, tile: float, first: int, count: int) -> slice:
    """The cells that an interval of pixels covers along one axis, as a slice of the arrays.

    On that axis a cell is `tile` pixels long, and the grid has `count` cells from `first` on.
    """
    if length == 0:
        return slice(0, 0)
    low, high = (start, start + length) if length > 0 else (start + length, start)
    begin = math.floor(_clamped(low) / tile + ROUNDING) - first
    end = math.ceil(_clamped(high) / tile - ROUNDING) - first
    return slice(min(max(begin, 0), count), min(max(end, 0), count))
