"""Additive pattern tables for the 15-puzzle: how they are laid out, and how they are built.

The tiles are split into groups. A group's table gives the fewest moves of its own tiles that
bring them home, so the groups' values add up to an estimate that is never too high. An index
holds each tile's cell in four bits.

Turning or mirroring the board brings any goal's blank to cell 0, 1 or 5, its anchor. So three
sets of tables serve all goals.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathkit.puzzle.board import cells_beside

SIDE = 4
CELLS = SIDE * SIDE
CELL_BITS = 4
GROUPS = ((4, 5, 8, 9, 12, 13), (6, 7, 10, 11, 14, 15), (1, 2, 3))
OFFSETS = np.cumsum([0, *(CELLS ** len(group) for group in GROUPS)]).tolist()
TABLE_BYTES: int = OFFSETS.pop()
BLOCK = 1 << 17
"""How many indices the builder scans between pauses."""

_SQUARE = np.arange(CELLS).reshape(SIDE, SIDE)
SYMMETRIES: list[list[int]] = [
    np.rot90(square, turns).ravel().tolist()
    for square in (_SQUARE, _SQUARE.T)
    for turns in range(4)
]


class Layout(NamedTuple):
    """How to look a board up in two views, for `position.Patterns`."""

    images: list[int]
    slots: list[int]
    shifts: list[int]
    offsets: list[int]


def anchor_of(blank_home: int) -> int:
    return min(image[blank_home] for image in SYMMETRIES)


def groups_for(anchor: int) -> list[list[int]]:
    """Tile 0 takes the place of the one that is the blank."""
    return [[0 if tile == anchor else tile for tile in group] for group in GROUPS]


@cache
def layout(blank_home: int) -> Layout:
    """The views mirror each other in the blank's diagonal. Off the diagonals they are the same."""
    anchor = anchor_of(blank_home)
    views = [image for image in SYMMETRIES if image[blank_home] == anchor]
    places = {
        tile: (number, CELL_BITS * rank)
        for number, group in enumerate(groups_for(anchor))
        for rank, tile in enumerate(group)
    }
    result = Layout([], [], [], 2 * OFFSETS)
    for view, image in enumerate((views[0], views[-1])):
        result.images.extend(image)
        for tile in image:
            group, shift = places.get(tile, (0, 0))
            result.slots.append(view * len(GROUPS) + group)
            result.shifts.append(shift)
    return result


def fill(table: NDArray[np.uint8], anchor: int) -> Iterator[int]:
    """Fills a zeroed `table` in short steps. Each yields how many entries it has added."""
    regions = _Regions()
    for group, offset in zip(groups_for(anchor), OFFSETS, strict=True):
        yield from _fill_group(table[offset:][: CELLS ** len(group)], group, anchor, regions)


class _Regions:
    """Sets of cells, as 16 bits each."""

    def __init__(self) -> None:
        sides = [sum(1 << n for n in cells_beside(cell, SIDE, SIDE)) for cell in range(CELLS)]
        self.sides = np.array(sides, np.uint16)
        self.widened = np.zeros(1, np.uint16)
        for cell in range(CELLS):
            self.widened = np.append(self.widened, self.widened | (sides[cell] | 1 << cell))

    def flood(self, cells: NDArray[np.uint16], free: NDArray[np.uint16]) -> NDArray[np.uint16]:
        while not np.array_equal(cells, wider := self.widened.take(cells) & free):
            cells = wider
        return cells


def _fill_group(
    table: NDArray[np.uint8], group: list[int], anchor: int, regions: _Regions
) -> Iterator[int]:
    """Breadth first from the goal. With each index goes the set of cells that the blank is in.

    The blank moves past other groups' tiles for nothing, but not past this group's.
    """
    seen, level, next_level = (np.zeros(len(table), np.uint16) for _ in range(3))
    # Touched at random, so much fresh memory would stall a single step for frames.
    for first in range(0, len(table), BLOCK):
        block = slice(first, first + BLOCK)
        table[block] = seen[block] = level[block] = next_level[block] = 0
        yield 0
    level[sum(tile << CELL_BITS * rank for rank, tile in enumerate(group))] = 1 << anchor
    moves, is_growing = 0, True
    while is_growing:
        is_growing = False
        for first in range(0, len(table), BLOCK):
            block = slice(first, first + BLOCK)
            indices = first + np.flatnonzero((level[block] & ~seen[block]) != 0)
            new = indices[seen[indices] == 0]
            table[new] = moves
            if indices.size:
                is_growing = True
                cells = [indices >> CELL_BITS * rank & CELLS - 1 for rank in range(len(group))]
                taken = np.bitwise_or.reduce([_bits(each) for each in cells])
                blanks = regions.flood(level[indices] & ~seen[indices], ~taken)
                seen[indices] |= blanks
                _slide_tiles(indices, cells, blanks, regions, next_level)
            yield len(new)
        level, next_level = next_level, level
        moves += 1


def _slide_tiles(
    indices: NDArray[np.intp],
    cells: list[NDArray[np.intp]],
    blanks: NDArray[np.uint16],
    regions: _Regions,
    next_level: NDArray[np.uint16],
) -> None:
    for rank, cell in enumerate(cells):
        open_sides = regions.sides.take(cell) & blanks
        # One direction at a time, no two indices lead to the same one.
        bits = _bits(cell)
        for step in (-SIDE, -1, 1, SIDE):
            target = bits << step if step > 0 else bits >> -step
            able = np.flatnonzero((open_sides & target) != 0)
            next_level[indices.take(able) + (step << CELL_BITS * rank)] |= bits.take(able)


def _bits(cells: NDArray[Any]) -> NDArray[np.uint16]:
    return np.left_shift(np.uint16(1), cells.astype(np.uint16))
