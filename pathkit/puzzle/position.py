"""A mutable board for the search loops, with a subclass for each heuristic.

Cells are numbered row by row. Here a tile is named by its home, the cell in which it belongs, so
every goal looks like 0 1 2 ...
"""

from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import cython

from pathkit.buffers import Ints
from pathkit.puzzle import patterns
from pathkit.puzzle.board import Board, cells_beside
from pathkit.puzzle.tiles import BLANK
from pathkit.search.options import blame_signature, checked_estimate

SIDES = cython.declare(cython.const[cython.int], 4)
X = cython.declare(cython.const[cython.int], 0)
Y = cython.declare(cython.const[cython.int], 1)
NO_CELL = cython.declare(cython.const[cython.int], -1)
# Places in a row or column are bits of one integer. Tiles that belong beyond this are ignored.
MOST_PLACES = 62
VIEWS = cython.declare(cython.const[cython.int], 2)
GROUPS = cython.declare(cython.const[cython.int], 3)
PATTERN_CELLS = cython.declare(cython.const[cython.int], 16)


@lru_cache(maxsize=8)
def _geometry(width: int, height: int) -> tuple[Ints, Ints]:
    """Two flat arrays: each cell's (x, y), and its neighbours, padded to four with NO_CELL."""
    cells = range(width * height)
    beside = [cells_beside(cell, width, height) for cell in cells]
    return (
        _ints([place for cell in cells for place in (cell % width, cell // width)]),
        _ints([cell for some in beside for cell in some + [NO_CELL] * (SIDES - len(some))]),
    )


def _ints(values: list[int]) -> Ints:
    return memoryview(array("i", values))


class Position:
    """A board that changes in place, with the zero heuristic. Subclasses override the estimates.

    A search calls `estimate` once, and then updates the value move by move with `estimate_after`.

    Attributes:
        tiles: The tile in each cell.
        blank: The cell that the blank is in.
        blank_tile: The blank's name as a tile, which is its home cell.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.width = board.width
        self.height = board.height
        self.cells = self.width * self.height
        self.tiles: Ints = _ints(board._homes())
        self.blank = board.tiles.index(BLANK)
        self.blank_tile = self.tiles[self.blank]
        self.coordinates, self.neighbors = _geometry(self.width, self.height)

    def refresh(self) -> None:
        """Recomputes what a subclass derives from `tiles` and `blank`, once they are replaced."""

    def slide(self, cell: cython.int) -> None:
        """Slides the tile in `cell`, which is next to the blank."""
        self.tiles[self.blank] = self.tiles[cell]
        self.tiles[cell] = self.blank_tile
        self.blank = cell

    def is_solved(self) -> cython.bint:
        cell: cython.int = 0
        while cell < self.cells and self.tiles[cell] == cell:
            cell += 1
        return cell == self.cells

    def value(self) -> float:
        """`estimate`, for uncompiled callers, which cannot see compiled methods."""
        return self.estimate()

    def estimate(self) -> float:
        """The heuristic's value for this board, computed from scratch."""
        return 0.0

    def estimate_after(self, cell: cython.int, estimate: float) -> float:
        """The value after `slide(cell)`, given the present one. The board does not change."""
        return 0.0


class Misplaced(Position):
    """Counts the tiles that are not in their home cells, apart from the blank."""

    def estimate(self) -> float:
        count: cython.int = 0
        for cell in range(self.cells):
            count += cell != self.blank and self.tiles[cell] != cell
        return count

    def estimate_after(self, cell: cython.int, estimate: float) -> float:
        return estimate + (self.tiles[cell] == cell) - (self.tiles[cell] == self.blank)


class Manhattan(Position):
    """Sums the tiles' distances from home: their moves if they could pass through each other."""

    def __init__(self, board: Board) -> None:
        Position.__init__(self, board)
        self.change_if_closer = [1.0, -1.0]  # A table avoids an unpredictable branch.

    def estimate(self) -> float:
        total: cython.int = 0
        for cell in range(self.cells):
            total += self._distance(cell, self.tiles[cell])
        return total - self._distance(self.blank, self.blank_tile)

    def estimate_after(self, cell: cython.int, estimate: float) -> float:
        axis: cython.Py_ssize_t = self._axis_of_slide(cell)
        here: cython.int = self.coordinates[2 * cell + axis]
        step: cython.int = self.coordinates[2 * self.blank + axis] - here
        is_closer: cython.int = (self.coordinates[2 * self.tiles[cell] + axis] - here) * step > 0
        return estimate + self.change_if_closer[is_closer]

    def _axis_of_slide(self, cell: cython.int) -> cython.int:
        return (cell != self.blank - 1) & (cell != self.blank + 1)  # X is 0 and Y is 1.

    def _distance(self, cell: cython.int, other: cython.int) -> cython.int:
        across: cython.int = self.coordinates[2 * cell + X] - self.coordinates[2 * other + X]
        down: cython.int = self.coordinates[2 * cell + Y] - self.coordinates[2 * other + Y]
        return abs(across) + abs(down)


class LinearConflict(Manhattan):
    """Manhattan distance, plus two moves for each tile that must step aside for others.

    Tiles that are in their home row (or column) but in the wrong order cannot pass each other
    there. `place_bits` has a bit for each tile's home x and one for its home y; the blank's are 0.
    """

    def __init__(self, board: Board) -> None:
        Manhattan.__init__(self, board)
        bits = [
            1 << place if place < MOST_PLACES else 0
            for place in _geometry(self.width, self.height)[0]
        ]
        bits[2 * self.blank_tile + X] = bits[2 * self.blank_tile + Y] = 0
        self.place_bits: Ints = memoryview(array("q", bits))

    def estimate(self) -> float:
        removals: cython.int = 0
        for line in range(self.width):
            removals += self._removals(X, line, NO_CELL, 0)
        for line in range(self.height):
            removals += self._removals(Y, line, NO_CELL, 0)
        return Manhattan.estimate(self) + 2 * removals

    def estimate_after(self, cell: cython.int, estimate: float) -> float:
        """Only the tile's home row or column can change, and only as it enters or leaves that."""
        tile: cython.int = self.tiles[cell]
        axis: cython.int = self._axis_of_slide(cell)
        home: cython.int = self.coordinates[2 * tile + axis]
        estimate = Manhattan.estimate_after(self, cell, estimate)
        changed: cython.int = self.blank
        if home == self.coordinates[2 * cell + axis]:
            changed = cell
            tile = self.blank_tile
        elif home != self.coordinates[2 * self.blank + axis]:
            return estimate
        before: cython.int = self._removals(axis, home, NO_CELL, 0)
        return estimate + 2 * (self._removals(axis, home, changed, tile) - before)

    def _removals(
        self, axis: cython.int, line: cython.int, cell: cython.int, tile: cython.int
    ) -> cython.int:
        """The fewest tiles to take out of a line so that the rest of its own are in order.

        The line is the cells whose coordinate on `axis` is `line`, and it is read as if `cell`
        held `tile`. The tiles that stay are a longest increasing subsequence, found by patience
        sorting. `tops` has a bit for the top of each pile, and each tile that goes on an existing
        pile means one removal.
        """
        here: cython.int = line * self.width if axis == Y else line
        stride: cython.int = 1 if axis == Y else self.width
        tops: cython.longlong = 0
        removals: cython.int = 0
        for _ in range(self.width if axis == Y else self.height):
            held: cython.int = tile if here == cell else self.tiles[here]
            belongs: cython.longlong = self.coordinates[2 * held + axis] == line
            bit: cython.longlong = self.place_bits[2 * held + 1 - axis] & -belongs
            higher: cython.longlong = tops & -bit
            tops = (tops ^ (higher & -higher)) | bit
            removals += higher != 0
            here += stride
        return removals


class Patterns(Position):
    """Sums the pattern tables for each of two views of the board, and takes the greater sum.

    A slot is one group of tiles in one view. For each slot, `indices` holds the place in `table`
    that stands for where its tiles are, and `values` holds the entry there. `patterns.Layout`
    describes the other arrays.
    """

    def __init__(self, board: Board, table: Ints) -> None:
        Position.__init__(self, board)
        layout = patterns.layout(self.blank_tile)
        self.table = table
        self.cell_maps = layout.cell_maps
        self.slots = layout.slots
        self.shifts = layout.shifts
        self.offsets = layout.offsets
        self.indices = [0 for _ in layout.offsets]
        self.values = [0 for _ in layout.offsets]
        self.refresh()

    def refresh(self) -> None:
        for slot in range(VIEWS * GROUPS):
            self.indices[slot] = self.offsets[slot]
        for view in range(VIEWS):
            first: cython.int = view * PATTERN_CELLS
            for cell in range(PATTERN_CELLS):
                if cell != self.blank:
                    tile: cython.int = first + self.tiles[cell]
                    self.indices[self.slots[tile]] += (
                        self.cell_maps[first + cell] << self.shifts[tile]
                    )
        for slot in range(VIEWS * GROUPS):
            self.values[slot] = self.table[self.indices[slot]]

    def slide(self, cell: cython.int) -> None:
        for view in range(VIEWS):
            slot: cython.int = self.slots[view * PATTERN_CELLS + self.tiles[cell]]
            self.indices[slot] = self._index_after(view, cell)
            self.values[slot] = self.table[self.indices[slot]]
        Position.slide(self, cell)

    def estimate(self) -> float:
        return max(self._sum(0), self._sum(1))

    def estimate_after(self, cell: cython.int, estimate: float) -> float:
        greatest: cython.int = 0
        for view in range(VIEWS):
            slot: cython.int = self.slots[view * PATTERN_CELLS + self.tiles[cell]]
            change: cython.int = self.table[self._index_after(view, cell)] - self.values[slot]
            greatest = max(greatest, self._sum(view) + change)
        return greatest

    def _index_after(self, view: cython.int, cell: cython.int) -> cython.int:
        """The index that the slot of the tile in `cell` would have after that tile slid."""
        first: cython.int = view * PATTERN_CELLS
        tile: cython.int = first + self.tiles[cell]
        leaves: cython.int = self.cell_maps[first + cell] << self.shifts[tile]
        enters: cython.int = self.cell_maps[first + self.blank] << self.shifts[tile]
        return self.indices[self.slots[tile]] - leaves + enters

    def _sum(self, view: cython.int) -> cython.int:
        first: cython.int = view * GROUPS
        return self.values[first] + self.values[first + 1] + self.values[first + 2]


class Callback(Position):
    """A heuristic that is the caller's function of a `Board`."""

    def __init__(self, board: Board, function: Callable[[Board], Any]) -> None:
        Position.__init__(self, board)
        self.function = function

    def estimate(self) -> float:
        return self.estimate_after(self.blank, 0.0)  # Sliding the blank itself changes nothing.

    def estimate_after(self, cell: cython.int, estimate: float) -> float:
        with cython.gil:
            estimate = self._ask(cell)
        return estimate

    def _ask(self, cell: cython.int) -> float:
        """Calls the function on the board as it would be after `slide(cell)`."""
        goal = self.board._goal
        tiles = [goal[self.tiles[place]] for place in range(self.cells)]
        tiles[self.blank], tiles[cell] = tiles[cell], tiles[self.blank]
        board = self.board._with_tiles(tuple(tiles))
        try:
            value = self.function(board)
        except TypeError:
            blame_signature("the heuristic", self.function, "a board")
            raise
        return checked_estimate(value, board)
