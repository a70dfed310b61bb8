"""Converts between cells and pixels for each layout. Both may lie off the grid."""

import math
from abc import ABC, abstractmethod
from typing import Any

from pathkit.errors import ArgumentError
from pathkit.grid.layout import Layout

type Cell = tuple[int, int]
type Point = tuple[float, float]


class Projection(ABC):
    """The conversions for one layout and tile size.

    Every layout is treated as rows of cells of one shape, so that a scanline rasterizer can serve
    them all. On a grid that is staggered along x, the columns play the part of the rows.
    """

    corners: list[Point]
    """A cell's corners in order round it, in pixels from its centre."""
    profile: list[Point]
    """A cell's outline as (height, half width) at each corner, top first, in `in_rows` units."""

    def turned(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Swaps x and y if the columns are staggered, which gives (place in the row, row)."""
        return x, y

    def shift(self, row: Any) -> Any:
        """The fraction of a cell by which staggering moves a row along."""
        return 0

    @abstractmethod
    def in_rows(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Converts pixels to units in which a cell's centre is at (place + shift(row), row)."""

    @abstractmethod
    def center(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The pixel position of a cell's centre. x and y may be ints, or arrays of them."""

    @abstractmethod
    def cell_under(self, x: float, y: float) -> Cell: ...


class Parallelograms(Projection):
    """Orthogonal, oblique and isometric grids, which are affine maps of a square grid.

    `across` and `down` are the vectors, in pixels, of one step in x and one in y.
    """

    def __init__(self, offset: Point, across: Point, down: Point) -> None:
        self._offset, self._across, self._down = offset, across, down
        self._area = across[0] * down[1] - across[1] * down[0]
        if self._area <= 0:
            raise ArgumentError("the skew is so great that it flattens or flips the cells")
        halves = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
        self.corners = [self._stride(*half) for half in halves]
        self.profile = [(-0.5, 0.5), (0.5, 0.5)]

    def _stride(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Converts a vector from cells to pixels."""
        return x * self._across[0] + y * self._down[0], x * self._across[1] + y * self._down[1]

    def center(self, x: Any, y: Any) -> tuple[Any, Any]:
        across, down = self._stride(x + 0.5, y + 0.5)
        return self._offset[0] + across, self._offset[1] + down

    def in_rows(self, x: Any, y: Any) -> tuple[Any, Any]:
        column, row = self._steps(x, y)
        return column - 0.5, row - 0.5

    def cell_under(self, x: float, y: float) -> Cell:
        column, row = self._steps(x, y)
        return math.floor(column), math.floor(row)

    def _steps(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The inverse map: a pixel position as fractional cell coordinates."""
        x, y = x - self._offset[0], y - self._offset[1]
        (across_x, across_y), (down_x, down_y) = self._across, self._down
        if across_y == down_x == 0:  # One division keeps a pixel on an edge exact.
            return x / across_x, y / down_y
        return (x * down_y - y * down_x) / self._area, (y * across_x - x * across_y) / self._area


class Staggered(Projection):
    """Hexagons, and staggered diamonds, which are hexagons with two sides of length 0.

    The formulas are for staggered rows, and `turned` adapts them to columns.

    Attributes:
        _cap: The height in pixels of a cell's pointed top, over which rows interlock.
        _pitch: The pixels from one row to the next.
    """

    def __init__(self, layout: Layout, tile_size: Point) -> None:
        self._is_turned = layout.stagger_axis == "x"
        self._phase = layout.stagger_index == "even"
        self._offset = self.turned(*layout.offset or (0.0, 0.0))
        self._width, self._height = width, height = self.turned(*tile_size)
        side = height / 2 if layout.hex_side is None else layout.hex_side
        side *= layout.orientation == "hexagonal"
        if side > height:
            raise ArgumentError(f"hex_side must be at most the tile's {height:g}, not {side:g}")
        self._cap = (height - side) / 2
        self._pitch = height - self._cap
        right = [(0.0, -height / 2), (width / 2, -side / 2), (width / 2, side / 2)]
        right = right if layout.orientation == "hexagonal" else right[:2]
        self.corners = [self.turned(*c) for c in right + [(-x, -y) for x, y in right]]
        half_widths = {-height: 0.0, height: 0.0} | {-side: 0.5, side: 0.5}
        self.profile = sorted((down / 2 / self._pitch, half) for down, half in half_widths.items())

    def turned(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (y, x) if self._is_turned else (x, y)

    def shift(self, row: Any) -> Any:
        return ((row + self._phase) & 1) / 2

    def center(self, x: Any, y: Any) -> tuple[Any, Any]:
        column, row = self.turned(x, y)
        along = self._offset[0] + (column + self.shift(row) + 0.5) * self._width
        return self.turned(along, self._offset[1] + row * self._pitch + self._height / 2)

    def in_rows(self, x: Any, y: Any) -> tuple[Any, Any]:
        x, y = self.turned(x, y)
        down = y - self._offset[1] - self._height / 2
        return (x - self._offset[0]) / self._width - 0.5, down / self._pitch

    def cell_under(self, x: float, y: float) -> Cell:
        x, y = self.turned(x, y)
        columns, down = (x - self._offset[0]) / self._width, y - self._offset[1]
        row = math.floor(down / self._pitch)
        from_tip = abs((columns - self.shift(row)) % 1 * 2 - 1)
        if down - row * self._pitch < self._cap * from_tip:
            row -= 1
        return self.turned(math.floor(columns - self.shift(row)), row)


def projection_of(layout: Layout, tile_size: Point, origin: Cell, height: int) -> Projection:
    """The projection of a grid. The origin and the height in cells place an isometric one."""
    if layout.is_staggered:
        return Staggered(layout, tile_size)
    across, down = tile_size
    if layout.orientation == "isometric":
        offset = layout.offset or ((height + origin[1] - origin[0]) * across / 2, 0.0)
        return Parallelograms(offset, (across / 2, down / 2), (-across / 2, down / 2))
    return Parallelograms(layout.offset or (0, 0), (across, layout.skew[1]), (layout.skew[0], down))
