"""The public face of a grid."""

import math
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pathkit import checks
from pathkit.grid.arrays import checked_array, checked_cost, split_costs
from pathkit.grid.directions import STEPS
from pathkit.grid.geometry import Cell, Geometry, Numbers, Point
from pathkit.grid.movement import Corners, Movement, MovementRules
from pathkit.grid.table import CellTable
from pathkit.grid.text import format_costs, parse_costs
from pathkit.grid.where import Where, nodes_in


class Rules(MovementRules, total=False):
    """The keyword options of every `Grid` constructor."""

    tile_size: float | Numbers
    origin: Numbers


MOVEMENT_RULES = MovementRules.__annotations__


def checked_rules(width: object, height: object, rules: Rules) -> tuple[Geometry, Movement]:
    checks.known_options(rules, Rules.__annotations__)
    movement = {name: value for name, value in rules.items() if name in MOVEMENT_RULES}
    placement = {name: value for name, value in rules.items() if name not in MOVEMENT_RULES}
    return Geometry.checked(width, height, **placement), Movement.checked(**movement)


class Grid:
    """A rectangle of cells, each with a cost of entry, and each open or a wall.

    Cells are (x, y). Arrays are indexed [y, x] from `origin`, and constructors copy them.

    >>> grid = Grid(4, 2)
    >>> grid.block((1, 0))
    >>> grid.set_cost([(2, 1), (3, 1)], 5)
    >>> print(grid)
    .#..
    ..55
    """

    def __init__(self, width: int, height: int, **rules: Unpack[Rules]) -> None:
        """An open grid in which every cell costs 1."""
        geometry, movement = checked_rules(width, height, rules)
        size = geometry.width * geometry.height
        self.__setstate__((geometry, movement, np.ones(size), np.zeros(size, np.bool_)))

    @classmethod
    def from_occupancy(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid with walls where `array` is truthy."""
        walls = checked_array(array) != 0
        return cls._from_arrays(np.ones(walls.shape), walls, rules)

    @classmethod
    def from_walkable(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid that is open where `array` is truthy."""
        return cls.from_occupancy(checked_array(array) == 0, **rules)

    @classmethod
    def from_costs(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid with these costs of entry. Zero, negative and infinite ones are walls."""
        return cls._from_arrays(*split_costs(array), rules)

    @classmethod
    def from_text(cls, text: str, **rules: Unpack[Rules]) -> Self:
        """A grid drawn with `.` (open), `#` (wall) and the costs 1 to 9, a line to each row."""
        return cls.from_costs(parse_costs(text), **rules)

    @classmethod
    def _from_arrays(
        cls, own_costs: NDArray[np.float64], walls: NDArray[np.bool_], rules: Rules
    ) -> Self:
        height, width = walls.shape
        grid = cls.__new__(cls)
        grid.__setstate__((*checked_rules(width, height, rules), own_costs, walls))
        return grid

    def __getstate__(self) -> tuple[Geometry, Movement, NDArray[Any], NDArray[Any]]:
        table = self._table
        with table.lock:
            return self._geometry, self._movement, np.array(table.own_costs), np.array(table.walls)

    def __setstate__(self, state: tuple[Geometry, Movement, NDArray[Any], NDArray[Any]]) -> None:
        self._geometry, self._movement, own_costs, walls = state
        self._table = CellTable(
            self._geometry,
            self._movement,
            own_costs.ravel().data,  # type: ignore[arg-type]
            walls.ravel().view(np.uint8).data,
        )
        self._router: Any = None  # The routing package keeps its scratch space here.

    @property
    def width(self) -> int:
        return self._geometry.width

    @property
    def height(self) -> int:
        return self._geometry.height

    @property
    def origin(self) -> Cell:
        """The cell at [0, 0] of the grid's arrays."""
        return self._geometry.origin

    @property
    def tile_size(self) -> Point:
        """The width and height of a cell in pixels."""
        return self._geometry.tile_size

    @property
    def connectivity(self) -> int:
        return self._movement.connectivity

    @property
    def corners(self) -> Corners:
        return self._movement.corners

    @property
    def diagonal_cost(self) -> float:
        return self._movement.diagonal_cost

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only view of each cell's cost of entry, which follows edits. A wall is inf."""
        flat = np.asarray(memoryview(self._table.costs).toreadonly())
        return flat.reshape(self.height, self.width)

    def __contains__(self, cell: Numbers) -> bool:
        """Whether a cell lies on the grid, wall or not."""
        return self._table.find_node("cell", cell) >= 0

    def walkable(self, cell: Numbers) -> bool:
        """Whether a cell is on the grid and open."""
        return self._table.is_open(self._table.find_node("cell", cell))

    def neighbors(self, cell: Numbers) -> list[Cell]:
        """The cells that one legal step leads to, clockwise from the east. A wall has none."""
        node = self._table.node_of("cell", cell)
        x, y = self._table.cell_of(node)
        moves = self._table.moves_at(node)
        return [(x + dx, y + dy) for bit, (dx, dy) in enumerate(STEPS) if moves >> bit & 1]

    def cell_at(self, pixel: Numbers) -> Cell:
        """The cell under a pixel position, whether or not it is on the grid."""
        return self._geometry.cell_at(pixel)

    def center(self, cell: Numbers) -> Point:
        """The pixel position of the middle of a cell."""
        return self._geometry.center(cell)

    def cells_in(self, pixel_rect: Numbers) -> list[Cell]:
        """The grid's cells that a rectangle of pixels covers any area of, row by row."""
        rect = checks.numbers("a rectangle", pixel_rect, ("x", "y", "width", "height"))
        rows, columns = self._geometry.overlap(*rect)
        left, top = self.origin
        xs = range(left + columns.start, left + columns.stop)
        return [(x, y) for y in range(top + rows.start, top + rows.stop) for x in xs]

    def block(self, where: Where) -> None:
        """Makes walls of a cell, a sequence of cells, or a bool mask of the grid's shape."""
        self._table.set_walls(nodes_in(where, self._table, self._geometry), True)

    def unblock(self, where: Where) -> None:
        """Opens cells. Each has the cost that it had, or was given, as a wall."""
        self._table.set_walls(nodes_in(where, self._table, self._geometry), False)

    def set_cost(self, where: Where, cost: float) -> None:
        """Sets the cost of entering cells. Walls stay walls, and a cost of inf is `block`."""
        cost = checked_cost("cost", cost)
        if cost == math.inf:
            self.block(where)
        else:
            self._table.set_own_costs(nodes_in(where, self._table, self._geometry), cost)

    def __str__(self) -> str:
        """The text that `from_text` reads, with `~` for a cost that no digit stands for."""
        return format_costs(self.costs)

    def __repr__(self) -> str:
        return f"<Grid {self.width}x{self.height}, {self.connectivity}-connected>"
