"""A sliding puzzle: its tiles, its shape and its goal."""

import random
from typing import Self

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.puzzle.tiles import BLANK, Shape, Tiles, checked_shape, read_tiles

BLANK_FIRST, BLANK_LAST = NAMED_GOALS = "blank-first", "blank-last"


class Board:
    """An immutable, hashable arrangement of tiles, with the goal that it is to reach.

    Args:
        tiles: Each number from 0 up, once; 0 is the blank. Give them in rows, or flat for a square
            board, or as text such as "1 2 3 / 4 5 0". Of another `Board`, only the tiles are used.
        goal: "blank-first" (0 1 2 ...), "blank-last" (1 2 ... 0), or tiles in any of those forms.

    Raises:
        ArgumentError: A tile is missing or repeated, the rows are uneven, the board has over
            10,000 cells, or the goal has another shape.
        ArgumentTypeError: The tiles are not numbers in one of those forms.

    >>> print(Board("1 2 3 / 4 0 5", goal="blank-last").slide(5))
    1 2 3
    4 5 _
    """

    __slots__ = ("_goal", "_tiles", "_width")

    @checks.names_unknown_options
    def __init__(self, tiles: Tiles | Board, goal: Tiles | Board = BLANK_FIRST) -> None:
        self._tiles, shape = read_tiles("the tiles", _unwrapped(tiles), None)
        self._width = shape[0]
        self._goal = _goal_tiles(_unwrapped(goal), shape)

    @classmethod
    @checks.names_unknown_options
    def shuffled(
        cls, width: int, height: int, goal: Tiles | Board = BLANK_FIRST, seed: int | None = None
    ) -> Self:
        """Makes a random solvable board. Each is equally likely, the solved one included.

        Args:
            width: The number of columns, 2 or more.
            height: The number of rows, 2 or more.
            goal: As for `Board`.
            seed: A whole number, 0 or more, that gives the same board each time.

        Returns:
            The new board.

        Raises:
            ArgumentError: The size or the seed is out of range, or the goal does not fit.

        >>> Board.shuffled(4, 4, seed=1).solvable
        True
        """
        width, height = checked_shape(width, height)
        generator = random.Random(None if seed is None else checks.whole("seed", seed, 0))
        tiles = generator.sample(range(width * height), width * height)
        board = cls(_in_rows(tuple(tiles), width), goal)
        if board.solvable:
            return board
        # Swapping tiles 1 and 2 maps unsolvable boards one-to-one to solvable ones: still uniform.
        return board._swapped(tiles.index(1), tiles.index(2))

    @property
    def tiles(self) -> tuple[int, ...]:
        """The tiles, row by row from the top left. 0 is the blank."""
        return self._tiles

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The tiles as a tuple of rows, indexed [y][x]."""
        return _in_rows(self._tiles, self._width)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._width

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self._tiles) // self._width

    @property
    def goal(self) -> Self:
        """The solved board, whose own goal is itself."""
        return self._with_tiles(self._goal)

    @property
    def blank(self) -> tuple[int, int]:
        """The blank's cell, as (x, y) from the top left."""
        y, x = divmod(self._tiles.index(BLANK), self._width)
        return x, y

    @property
    def movable(self) -> tuple[int, ...]:
        """The tiles that can slide: those above, left of, right of and below the blank."""
        cells = cells_beside(self._tiles.index(BLANK), self._width, self.height)
        return tuple(self._tiles[cell] for cell in cells)

    @property
    def solved(self) -> bool:
        """Whether the tiles are in their goal arrangement."""
        return self._tiles == self._goal

    @property
    def solvable(self) -> bool:
        """Whether slides can reach the goal, as half of all boards can. It takes no search."""
        return self._swaps_from_goal() % 2 == self._blank_steps_from_goal() % 2

    @property
    def why_unsolvable(self) -> str | None:
        """Why the goal cannot be reached, in words, or None for a solvable board."""
        if self.solvable:
            return None
        swaps, steps = self._swaps_from_goal(), self._blank_steps_from_goal()
        parities = ("even", "odd")
        return (
            "each move is one swap with the blank, and the goal is an "
            f"{parities[swaps % 2]} number of swaps away ({swaps}), but the blank is an "
            f"{parities[steps % 2]} number of steps from its place ({steps})"
        )

    def slide(self, tile: int) -> Self:
        """Slides a tile into the blank.

        Args:
            tile: The number on the tile, which must be one of `movable`.

        Returns:
            A new board. This one does not change.

        Raises:
            ArgumentError: The tile is not next to the blank.
        """
        tile = checks.choice("the tile to slide", tile, self.movable)
        return self._swapped(self._tiles.index(tile), self._tiles.index(BLANK))

    def _homes(self) -> list[int]:
        """For each cell, the cell in which its tile belongs."""
        home_of = {tile: cell for cell, tile in enumerate(self._goal)}
        return [home_of[tile] for tile in self._tiles]

    def _swaps_from_goal(self) -> int:
        """The fewest swaps of any two cells that give the goal. Its parity is the permutation's."""
        homes = self._homes()
        swaps = 0
        for cell in range(len(homes)):
            while (home := homes[cell]) != cell:
                homes[cell], homes[home] = homes[home], home
                swaps += 1
        return swaps

    def _blank_steps_from_goal(self) -> int:
        return sum(abs(a - b) for a, b in zip(self.blank, self.goal.blank, strict=True))

    def _swapped(self, cell: int, other: int) -> Self:
        tiles = list(self._tiles)
        tiles[cell], tiles[other] = tiles[other], tiles[cell]
        return self._with_tiles(tuple(tiles))

    def _with_tiles(self, tiles: tuple[int, ...]) -> Self:
        """A board of the same shape and goal. The tiles are not checked."""
        board = object.__new__(type(self))
        board._tiles, board._width, board._goal = tiles, self._width, self._goal
        return board

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._tiles, self._width, self._goal) == (other._tiles, other._width, other._goal)

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __str__(self) -> str:
        digits = len(str(len(self._tiles) - 1))
        return "\n".join(" ".join(f"{tile or '_':>{digits}}" for tile in row) for row in self.rows)

    def __repr__(self) -> str:
        names = {tiles: name for name, tiles in _named_goals(len(self._goal)).items()}
        goal = names.get(self._goal) or self.goal._as_line()
        return f"Board({self._as_line()!r}{'' if goal == BLANK_FIRST else f', goal={goal!r}'})"

    def _as_line(self) -> str:
        return " / ".join(" ".join(map(str, row)) for row in self.rows)


def cells_beside(cell: int, width: int, height: int) -> list[int]:
    """The cells above, left of, right of and below a cell, where the board has them."""
    y, x = divmod(cell, width)
    sides = (-width, y > 0), (-1, x > 0), (1, x < width - 1), (width, y < height - 1)
    return [cell + offset for offset, exists in sides if exists]


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise ArgumentTypeError(
            f"board must be a Board, not {checks.show(board)}; use puzzle.Board(tiles)"
        )
    return board


def _unwrapped(tiles: Tiles | Board) -> Tiles:
    return tiles.rows if isinstance(tiles, Board) else tiles


def _in_rows(tiles: tuple[int, ...], width: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tiles[first : first + width] for first in range(0, len(tiles), width))


def _named_goals(cells: int) -> dict[str, tuple[int, ...]]:
    return {BLANK_FIRST: tuple(range(cells)), BLANK_LAST: (*range(1, cells), BLANK)}


def _goal_tiles(goal: Tiles, shape: Shape) -> tuple[int, ...]:
    width, height = shape
    if isinstance(goal, str) and not any(map(str.isdecimal, goal)):
        name = "-".join(goal.lower().replace("_", " ").split())
        return _named_goals(width * height)[checks.choice("a named goal", name, NAMED_GOALS)]
    tiles, goal_shape = read_tiles("the goal", goal, shape)
    if goal_shape != shape or len(tiles) != width * height:
        raise ArgumentError(
            f"the goal must have the board's shape: {height} rows of {width} tiles, "
            f"not {checks.show(goal)}"
        )
    return tiles
