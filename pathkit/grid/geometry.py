"""Where cells lie, as coordinates and in pixels."""

import math
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from pathkit import checks
from pathkit.errors import ArgumentError

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]

MAX_CELLS = 2**27
MAX_ORIGIN = 2**30  # Every cell's coordinates then fit 32 bits.
MAX_PIXEL = 1e100
TILE_SIZES = (1e-6, 1e9)


class Numbers(Protocol):
    """A short sequence of numbers: a tuple, a list, a NumPy array, a Vector2 or a Rect."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


def checked_cell(name: str, value: object) -> Cell:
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
    """Cell (0, 0) has its top left corner at pixel (0, 0), wherever the grid's origin is."""

    width: int
    height: int
    origin: Cell
    tile_size: Point

    @classmethod
    def checked(
        cls, width: object, height: object, origin: object = (0, 0), tile_size: object = 1
    ) -> "Geometry":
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
        return cls(*checked_size(width, height), corner, (across, down))

    def cell_at(self, pixel: object) -> Cell:
        return self.cell_under(*checks.numbers("a pixel position", pixel, ("x", "y")))

    def cell_under(self, x: float, y: float) -> Cell:
        return _tile_of(x, self.tile_size[0]), _tile_of(y, self.tile_size[1])

    def center(self, cell: object) -> Point:
        x, y = checked_cell("a cell", cell)
        return (x + 0.5) * self.tile_size[0], (y + 0.5) * self.tile_size[1]

    def overlap(self, left: float, top: float, width: float, height: float) -> tuple[slice, slice]:
        """The rows and columns of the grid's arrays that a pixel rectangle covers any area of."""
        return (
            _span(top, height, self.tile_size[1], self.origin[1], self.height),
            _span(left, width, self.tile_size[0], self.origin[0], self.width),
        )


def _tile_of(pixel: float, tile: float) -> int:
    return math.floor(min(max(pixel, -MAX_PIXEL), MAX_PIXEL) / tile)


def _span(start: float, length: float, tile: float, first: int, count: int) -> slice:
    if length == 0:
        return slice(0, 0)
    low, high = sorted((start, start + length))
    begin, end = _tile_of(low, tile) - first, -_tile_of(-high, tile) - first
    return slice(min(max(begin, 0), count), min(max(end, 0), count))
