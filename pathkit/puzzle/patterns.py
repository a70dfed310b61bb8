"""Additive pattern databases for the 15-puzzle: the layout of the tables, and their builder.

The tiles are split 6-6-3 into disjoint groups. A group's table gives the fewest moves of its own
tiles that bring them home, so the groups' values add up to an estimate that is never too high.
An index into a table holds the cell of each of the group's tiles, in four bits. The three tables
lie end to end in one array.

Rotating or mirroring the board takes any goal's blank to cell 0, 1 or 5, which is called that
goal's anchor. So three sets of tables, one for each anchor, serve all goals.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathkit.puzzle.board import Board, cells_beside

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
    """How `position.Patterns` looks a board up in each of two views, which are symmetries of it.

    Each list has the first view's items, and then the second's.

    Attributes:
        cell_maps: For each cell, the cell that the view's symmetry takes it to.
        slots: For each tile, its group's number, plus 3 in the second view.
        shifts: For each tile, the position of its four bits in its group's index.
        offsets: For each group, where its table starts in the array.
    """

    cell_maps: list[int]
    slots: list[int]
    shifts: list[int]
    offsets: list[int]


def has_patterns(board: Board) -> bool:
    """Whether there are pattern tables for a board of this shape."""
    return board.width == board.height == SIDE


def anchor_of(blank_home: int) -> int:
    """The anchor of a goal whose blank is in the cell `blank_home`."""
    return min(image[blank_home] for image in SYMMETRIES)


def groups_for(anchor: int) -> list[list[int]]:
    """The groups, as their tiles' home cells. The anchor is the blank's, so cell 0 replaces it."""
    return [[0 if tile == anchor else tile for tile in group] for group in GROUPS]


@cache
def layout(blank_home: int) -> Layout:
    """The layout for a goal whose blank is in the cell `blank_home`.

    If that cell is on a diagonal, the two views mirror each other in it. Otherwise only one
    symmetry takes it to its anchor, and the views are the same.
    """
    anchor = anchor_of(blank_home)
    views = [image for image in SYMMETRIES if image[blank_home] == anchor]
    places = {
        tile: (number, CELL_BITS * rank)
        for number, group in enumerate(groups_for(anchor))
        for rank, tile in enumerate(group)
    }
    result = Layout([], [], [], 2 * OFFSETS)
    for view, image in enumerate((views[0], views[-1])):
        result.cell_maps.extend(image)
        for tile in image:
            group, shift = places.get(tile, (0, 0))
            result.slots.append(view * len(GROUPS) + group)
            result.shifts.append(shift)
    return result


def fill(table: NDArray[np.uint8], anchor: int) -> Iterator[int]:
    """Fills a zeroed `table` in short steps. Each yields how many entries it has added."""
    cell_sets = _CellSets()
    for group, offset in zip(groups_for(anchor), OFFSETS, strict=True):
        yield from _fill_group(table[offset:][: CELLS ** len(group)], group, anchor, cell_sets)


class _CellSets:
    """Look-up tables for sets of cells, each held as a 16-bit mask.

    Attributes:
        sides: For each cell, the set of cells next to it.
        dilated: For each set, that set together with all the cells next to it.
    """

    def __init__(self) -> None:
        sides = [sum(1 << n for n in cells_beside(cell, SIDE, SIDE)) for cell in range(CELLS)]
        self.sides = np.array(sides, np.uint16)
        self.dilated = np.zeros(1, np.uint16)
        for cell in range(CELLS):
            self.dilated = np.append(self.dilated, self.dilated | (sides[cell] | 1 << cell))

    def flood(self, cells: NDArray[np.uint16], free: NDArray[np.uint16]) -> NDArray[np.uint16]:
        """Grows each set in `cells` by flood fill, within the matching set in `free`."""
        while not np.array_equal(cells, wider := self.dilated.take(cells) & free):
            cells = wider
        return cells


def _fill_group(
    table: NDArray[np.uint8], group: list[int], anchor: int, cell_sets: _CellSets
) -> Iterator[int]:
    """Fills one group's table by breadth-first search from the goal, a level at a time.

    A state is an index and the blank's cell. The blank passes other groups' tiles at no cost, so
    each index holds a whole set of blank cells, in `seen`, `level` and `next_level`. An entry
    gets the number of the first level that reaches its index.
    """
    seen, level, next_level = (np.zeros(len(table), np.uint16) for _ in range(3))
    # Fault the pages in a block at a time. Random writes would do it all in one long step.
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
                blanks = cell_sets.flood(level[indices] & ~seen[indices], ~taken)
                seen[indices] |= blanks
                _slide_tiles(indices, cells, blanks, cell_sets, next_level)
            yield len(new)
        level, next_level = next_level, level
        moves += 1


def _slide_tiles(
    indices: NDArray[np.intp],
    cells: list[NDArray[np.intp]],
    blanks: NDArray[np.uint16],
    cell_sets: _CellSets,
    next_level: NDArray[np.uint16],
) -> None:
    """Adds to `next_level` each state reached by sliding one of the group's tiles into a blank."""
    for rank, cell in enumerate(cells):
        open_sides = cell_sets.sides.take(cell) & blanks
        # Within one direction no two indices lead to the same one, so `|=` loses no update.
        bits = _bits(cell)
        for step in (-SIDE, -1, 1, SIDE):
            target = bits << step if step > 0 else bits >> -step
            able = np.flatnonzero((open_sides & target) != 0)
            next_level[indices.take(able) + (step << CELL_BITS * rank)] |= bits.take(able)


def _bits(cells: NDArray[Any]) -> NDArray[np.uint16]:
    """Each cell as a set of that one cell."""
    return np.left_shift(np.uint16(1), cells.astype(np.uint16))
