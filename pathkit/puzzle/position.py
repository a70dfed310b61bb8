"""A board that changes in place, with a subclass for each heuristic.

Here a tile is named by the cell in which it belongs, so every goal looks like 0 1 2 ...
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
# A line's places are bits of one integer. Tiles that belong further along count no conflicts.
MOST_PLACES = 62
VIEWS = cython.declare(cython.const[cython.int], 2)
GROUPS = cython.declare(cython.const[cython.int], 3)
PATTERN_CELLS = cython.declare(cython.const[cython.int], 16)


@lru_cache(maxsize=8)
def _geometry(width: int, height: int) -> tuple[Ints, Ints]:
    """By cell: its x and y, and the cells beside it, padded to four with NO_CELL."""
    cells = range(width * height)
    beside = [cells_beside(cell, width, height) for cell in cells]
    return (
        _ints([place for cell in cells for place in (cell % width, cell // width)]),
        _ints([cell for some in beside for cell in some + [NO_CELL] * (SIDES - len(some))]),
    )


def _ints(values: list[int]) -> Ints:
    return memoryview(array("i", values))


class Position:
    """The base class estimates 0. A search works `estimate` out once, and then updates it."""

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
        """To be called after `tiles` and `blank` have been overwritten."""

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
        """`estimate`, for plain Python."""
        return self.estimate()

    def estimate(self) -> cython.double:
        return 0.0

    def estimate_after(self, cell: cython.int, estimate: cython.double) -> cython.double:
        """What the present `estimate` would become after `slide(cell)`."""
        return 0.0


class Misplaced(Position):
    """How many tiles are not in their places. The blank is no tile."""

    def estimate(self) -> cython.double:
        cell: cython.int
        count: cython.int = 0
        for cell in range(self.cells):
            count += cell != self.blank and self.tiles[cell] != cell
        return count

    def estimate_after(self, cell: cython.int, estimate: cython.double) -> cython.double:
        return estimate + (self.tiles[cell] == cell) - (self.tiles[cell] == self.blank)


class Manhattan(Position):
    """The moves that the tiles would need if they could pass through each other."""

    def __init__(self, board: Board) -> None:
        Position.__init__(self, board)
        self.change_if_closer = [1.0, -1.0]  # A look-up, since a branch could not be predicted.

    def estimate(self) -> cython.double:
        cell: cython.int
        total: cython.int = 0
        for cell in range(self.cells):
            total += self._distance(cell, self.tiles[cell])
        return total - self._distance(self.blank, self.blank_tile)

    def estimate_after(self, cell: cython.int, estimate: cython.double) -> cython.double:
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
    """Adds two moves for each tile that must leave its own row or column to let others by."""

    def __init__(self, board: Board) -> None:
        Manhattan.__init__(self, board)
        bits = [
            1 << place if place < MOST_PLACES else 0
            for place in _geometry(self.width, self.height)[0]
        ]
        bits[2 * self.blank_tile + X] = bits[2 * self.blank_tile + Y] = 0
        self.place_bits: Ints = memoryview(array("q", bits))

    def estimate(self) -> cython.double:
        line: cython.int
        evictions: cython.int = 0
        for line in range(self.width):
            evictions += self._evictions(X, line, NO_CELL, 0)
        for line in range(self.height):
            evictions += self._evictions(Y, line, NO_CELL, 0)
        return Manhattan.estimate(self) + 2 * evictions

    def estimate_after(self, cell: cython.int, estimate: cython.double) -> cython.double:
        """Only the tile's own line can change, and only as the tile enters or leaves it."""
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
        before: cython.int = self._evictions(axis, home, NO_CELL, 0)
        return estimate + 2 * (self._evictions(axis, home, changed, tile) - before)

    def _evictions(
        self, axis: cython.int, line: cython.int, cell: cython.int, tile: cython.int
    ) -> cython.int:
        """The fewest tiles to take out of a line to leave its own in order, were `tile` in `cell`.

        The line is the cells whose coordinate on `axis` is `line`. This is patience sorting,
        with the top of each pile as a bit: a tile that starts no pile is an eviction.
        """
        here: cython.int = line * self.width if axis == Y else line
        stride: cython.int = 1 if axis == Y else self.width
        tops: cython.longlong = 0
        evictions: cython.int = 0
        for _ in range(self.width if axis == Y else self.height):
            held: cython.int = tile if here == cell else self.tiles[here]
            belongs: cython.longlong = self.coordinates[2 * held + axis] == line
            bit: cython.longlong = self.place_bits[2 * held + 1 - axis] & -belongs
            higher: cython.longlong = tops & -bit
            tops = (tops ^ (higher & -higher)) | bit
            evictions += higher != 0
            here += stride
        return evictions


class Patterns(Position):
    """The greater of two sums over the pattern tables: one for each view of the board.

    A slot is one group of tiles in one view. `indices` holds where its tiles are, and `values`
    what its table says of that. `images`, `slots` and `shifts` go by view, then by cell or tile.
    """

    def __init__(self, board: Board, table: Ints) -> None:
        Position.__init__(self, board)
        layout = patterns.layout(self.blank_tile)
        self.table = table
        self.images = layout.images
        self.slots = layout.slots
        self.shifts = layout.shifts
        self.offsets = layout.offsets
        self.indices = [0 for _ in layout.offsets]
        self.values = [0 for _ in layout.offsets]
        self.refresh()

    def refresh(self) -> None:
        slot: cython.int
        view: cython.int
        cell: cython.int
        for slot in range(VIEWS * GROUPS):
            self.indices[slot] = self.offsets[slot]
        for view in range(VIEWS):
            first: cython.int = view * PATTERN_CELLS
            for cell in range(PATTERN_CELLS):
                if cell != self.blank:
                    tile: cython.int = first + self.tiles[cell]
                    self.indices[self.slots[tile]] += self.images[first + cell] << self.shifts[tile]
        for slot in range(VIEWS * GROUPS):
            self.values[slot] = self.table[self.indices[slot]]

    def slide(self, cell: cython.int) -> None:
        view: cython.int
        for view in range(VIEWS):
            slot: cython.int = self.slots[view * PATTERN_CELLS + self.tiles[cell]]
            self.indices[slot] = self._index_after(view, cell)
            self.values[slot] = self.table[self.indices[slot]]
        Position.slide(self, cell)

    def estimate(self) -> cython.double:
        return max(self._sum(0), self._sum(1))

    def estimate_after(self, cell: cython.int, estimate: cython.double) -> cython.double:
        view: cython.int
        greatest: cython.int = 0
        for view in range(VIEWS):
            slot: cython.int = self.slots[view * PATTERN_CELLS + self.tiles[cell]]
            change: cython.int = self.table[self._index_after(view, cell)] - self.values[slot]
            greatest = max(greatest, self._sum(view) + change)
        return greatest

    def _index_after(self, view: cython.int, cell: cython.int) -> cython.int:
        first: cython.int = view * PATTERN_CELLS
        tile: cython.int = first + self.tiles[cell]
        leaves: cython.int = self.images[first + cell] << self.shifts[tile]
        enters: cython.int = self.images[first + self.blank] << self.shifts[tile]
        return self.indices[self.slots[tile]] - leaves + enters

    def _sum(self, view: cython.int) -> cython.int:
        first: cython.int = view * GROUPS
        return self.values[first] + self.values[first + 1] + self.values[first + 2]


class Callback(Position):
    """The caller's function of a `Board`."""

    def __init__(self, board: Board, function: Callable[[Board], Any]) -> None:
        Position.__init__(self, board)
        self.function = function

    def estimate(self) -> cython.double:
        return self.estimate_after(self.blank, 0.0)  # Sliding the blank itself changes nothing.

    def estimate_after(self, cell: cython.int, estimate: cython.double) -> cython.double:
        with cython.gil:
            estimate = self._ask(cell)
        return estimate

    def _ask(self, cell: cython.int) -> cython.double:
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
