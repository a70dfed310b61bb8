"""The shape of cells, and how they are arranged in pixels. The terms are Tiled's."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from pathkit import checks
from pathkit.errors import ArgumentError

type Orientation = Literal["orthogonal", "oblique", "isometric", "staggered", "hexagonal"]

LARGEST_PIXEL = 1e15
# For each option: the orientations that it applies to, and the default that others must keep.
OPTIONS = {
    "stagger_axis": (("staggered", "hexagonal"), "y"),
    "stagger_index": (("staggered", "hexagonal"), "odd"),
    "hex_side": (("hexagonal",), None),
    "skew": (("oblique",), (0, 0)),
}


@dataclass(frozen=True)
class Layout:
    """The shape and arrangement of a grid's cells, given to a constructor as `layout=`.

    `load_tmx` sets it from the map. The size of a cell is the grid's `tile_size`.

    Args:
        orientation: "orthogonal" for rectangles, "oblique" for skewed ones, "isometric" for
            diamonds in a diamond, "staggered" for diamonds in shifted rows, or "hexagonal".
        stagger_axis: "y" shifts every other row by half a cell, and "x" every other column. It is
            for staggered and hexagonal grids.
        stagger_index: Whether the "odd" or the "even" ones are shifted.
        hex_side: The length in pixels of a hexagon's two sides that run along the stagger axis.
            The default is half the tile.
        skew: For an oblique grid, the pixels that each row moves across, and that each column
            moves down.
        offset: Moves the whole grid by (x, y) pixels. The default is (0, 0), except that an
            isometric grid is moved so that its left corner is at x = 0.

    Raises:
        ArgumentError: A value is not allowed, or does not apply to the orientation.

    >>> grid = Grid(2, 2, layout=Layout("isometric"), tile_size=(64, 32))
    >>> grid.center((0, 0)), grid.center((1, 0))
    ((64.0, 16.0), (96.0, 32.0))
    """

    orientation: Orientation = "orthogonal"
    _: KW_ONLY
    stagger_axis: Literal["x", "y"] = "y"
    stagger_index: Literal["odd", "even"] = "odd"
    hex_side: float | None = None
    skew: tuple[float, float] = (0, 0)
    offset: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        checks.choice("orientation", self.orientation, get_args(Orientation.__value__))
        checks.choice("stagger_axis", self.stagger_axis, ("x", "y"))
        checks.choice("stagger_index", self.stagger_index, ("odd", "even"))
        if self.hex_side is not None:
            object.__setattr__(self, "hex_side", checks.not_negative("hex_side", self.hex_side))
        object.__setattr__(self, "skew", _checked_pixels("skew", self.skew))
        if self.offset is not None:
            object.__setattr__(self, "offset", _checked_pixels("offset", self.offset))
        for name, (orientations, unused) in OPTIONS.items():
            if self.orientation not in orientations and getattr(self, name) != unused:
                raise ArgumentError(
                    f"{name} does not apply to the orientation {self.orientation!r}"
                )

    @property
    def is_staggered(self) -> bool:
        """Whether every other row or column is shifted. That is true of hexagons too."""
        return self.orientation in ("staggered", "hexagonal")


def _checked_pixels(name: str, value: object) -> tuple[float, ...]:
    pixels = tuple(checks.numbers(name, value, ("x", "y")))
    if max(map(abs, pixels)) > LARGEST_PIXEL:
        raise ArgumentError(f"{name} must be within {LARGEST_PIXEL:g} of zero, not {pixels}")
    return pixels


ORTHOGONAL = Layout()
