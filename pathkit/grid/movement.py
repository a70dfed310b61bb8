"""The movement rules: the one place that says which moves between open cells are legal."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from pathkit.grid.directions import HEX_DIRECTIONS, STEPS

type Corners = Literal["avoid", "graze", "squeeze"]
type Wrap = Literal["x", "y", "xy"]
type Offset = tuple[int, int]
type Openness = Mapping[Offset, NDArray[np.bool_]]

CONNECTIVITIES = (4, 6, 8)
OPEN_SIDES_NEEDED: dict[Corners, int] = {"avoid": 2, "graze": 1, "squeeze": 0}
WINDOW = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
"""The cells of a 3x3 window, in the order of their bits in a window pattern."""


class MovementRules(TypedDict, total=False):
    """The keyword options that `Grid.for_unit` can change. `Grid` describes them."""

    connectivity: Literal[4, 6, 8]
    corners: Corners
    diagonal_cost: float
    wrap: Wrap | None


@dataclass(frozen=True)
class Movement:
    """The same rules, checked and with their defaults filled in."""

    connectivity: int
    corners: Corners
    diagonal_cost: float
    wrap: Wrap | None


def is_legal(
    connectivity: int, corners: Corners, is_open: Openness, source: Offset, target: Offset
) -> NDArray[np.bool_]:
    """Whether one move leads from `source` to `target`, in each of many 3x3 windows.

    The two are offsets from the window's middle. `is_open` maps each offset to an array that says,
    for each window, whether that cell is open.
    """
    (x0, y0), (x1, y1) = source, target
    ends_open = is_open[source] & is_open[target]
    span = (abs(x1 - x0), abs(y1 - y0))
    if span in ((0, 1), (1, 0)):
        return ends_open
    if span == (1, 1) and connectivity == 8:
        open_sides = is_open[x0, y1].astype(int) + is_open[x1, y0]
        has_room: NDArray[np.bool_] = open_sides >= OPEN_SIDES_NEEDED[corners]
        return ends_open & has_room
    return np.zeros_like(ends_open)


def step_mask(connectivity: int) -> int:
    """The directions that are steps under this connectivity, as a move byte."""
    directions = {4: range(0, 8, 2), 6: HEX_DIRECTIONS, 8: range(8)}[connectivity]
    return sum(1 << direction for direction in directions)


@cache
def moves_by_window(connectivity: int, corners: Corners) -> NDArray[np.uint8]:
    """The move byte of the middle cell, for each pattern of open cells in a 3x3 window.

    On a 4-connected grid the diagonal bits are kept too, since JPS needs them to find forced
    neighbours. Only the bits of `step_mask` are steps.
    """
    if connectivity == 4:
        return moves_by_window(8, "avoid")
    if connectivity == 6:
        return moves_by_window(8, "squeeze") & np.uint8(step_mask(6))
    patterns = np.arange(1 << len(WINDOW))
    is_open = {offset: (patterns >> bit) & 1 == 1 for bit, offset in enumerate(WINDOW)}
    legal = [is_legal(connectivity, corners, is_open, (0, 0), step) for step in STEPS]
    return np.packbits(legal, axis=0, bitorder="little").ravel()
