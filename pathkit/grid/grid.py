"""The public face of a grid."""

import math
from collections.abc import Iterable, Mapping
from copy import deepcopy
from os import PathLike
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pathkit import checks
from pathkit.buffers import Ints
from pathkit.errors import ArgumentError
from pathkit.grid.arrays import ALL_COST_ONE, checked_array, checked_cost, split_costs
from pathkit.grid.core import GridCore
from pathkit.grid.csv_layers import read_layers
from pathkit.grid.directions import HEX_DIRECTIONS
from pathkit.grid.editor import Editor
from pathkit.grid.geometry import Cell, Numbers, Point
from pathkit.grid.handles import Link, Obstacle, cover_of, passage_of
from pathkit.grid.layout import Layout
from pathkit.grid.legend import Costs, Walls, checked_costs, costs_and_walls, usual_walls
from pathkit.grid.movement import Corners, Movement, MovementRules, Wrap
from pathkit.grid.pixel_walls import walls_of_mask, walls_of_rects
from pathkit.grid.rects import checked_rect
from pathkit.grid.rules import Rules, checked_movement, checked_rules
from pathkit.grid.steps import Steps
from pathkit.grid.text import format_costs, parse_costs
from pathkit.grid.tile_rows import Rows, read_rows
from pathkit.grid.units import ONE_CELL, Unit
from pathkit.grid.where import Where, nodes_in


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
        editor = Editor(geometry, ALL_COST_ONE, np.zeros(size, np.bool_))
        self.__setstate__((editor, movement, None))

    @classmethod
    def from_occupancy(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid with walls where `array` is truthy."""
        return grid_from_arrays(cls, ALL_COST_ONE, checked_array(array) != 0, rules)

    @classmethod
    def from_walkable(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid that is open where `array` is truthy."""
        return grid_from_arrays(cls, ALL_COST_ONE, checked_array(array) == 0, rules)

    @classmethod
    def from_costs(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid with these costs of entry. Zero, negative and infinite ones are walls."""
        return grid_from_arrays(cls, *split_costs(array), rules)

    @classmethod
    def from_text(cls, text: str, **rules: Unpack[Rules]) -> Self:
        """A grid drawn with `.` (open), `#` (wall) and the costs 1 to 9, a line to each row."""
        return cls.from_costs(parse_costs(text), **rules)

    @classmethod
    def from_tiles(
        cls, rows: Rows, *, walls: Walls = None, costs: Costs | None = None, **rules: Unpack[Rules]
    ) -> Self:
        """A grid from a game's own rows of tiles. Other tiles than these are open and cost 1.

        Args:
            rows: A string with a line to each row, a list of strings, lists of anything, or an
                array by [y, x]. In a string, each character is a cell, spaces included.
            walls: The tiles that block, or a function of a tile. The default is "#" or "X".
            costs: The cost of entering each of some tiles.

        Raises:
            ArgumentError: The rows are ragged, the default walls are in doubt, or `walls` or
                `costs` cannot match the tiles, as 1 cannot match "1".

        >>> print(Grid.from_tiles(["XXXX", "P ~X"], walls="X", costs={"~": 5}))
        ####
        ..5#
        """
        tile_map, prices = read_rows(rows), checked_costs(costs)
        walls = usual_walls(tile_map, prices) if walls is None else walls
        return grid_from_arrays(cls, *costs_and_walls(tile_map, walls, prices), rules)

    @classmethod
    def from_csv(
        cls,
        *files: str | PathLike[str],
        walls: Walls = None,
        costs: Costs | None = None,
        **rules: Unpack[Rules],
    ) -> Self:
        """A grid from layers that Tiled exported as CSV: -1 is open, and any tile is a wall.

        Args:
            files: Layers of one size. A cell is a wall if it is one in any of them.
            walls: Only these tiles block, or those for which this function is true. A tile is
                its id as an int, however it is flipped, or its name if the file has that.
            costs: The cost of entering each of some tiles, which then do not block by default.

        Raises:
            MapError: A file is missing or damaged, the sizes differ, or `walls` is not given
                and a layer has few or no -1, as a floor or a map of 0 and 1 has.
            ArgumentError: `walls` or `costs` cannot match the tiles.

        >>> with open("Blocks.csv", "w") as file:
        ...     print("-1,0,-1", "-1,-1,395", sep="\\n", file=file)
        >>> print(Grid.from_csv("Blocks.csv", tile_size=64))
        .#.
        ..#
        """
        return grid_from_arrays(cls, *read_layers(files, walls, checked_costs(costs)), rules)

    @classmethod
    def from_rects(cls, rects: Iterable[Any], size: Numbers, **rules: Unpack[Rules]) -> Self:
        """A grid with a wall in each cell that some rectangle covers any area of.

        Args:
            rects: Rects, FRects, (x, y, width, height), sprites or a Group, in pixels.
            size: The map's (width, height) in pixels, which is rounded up to whole cells.
            rules: `tile_size` is a cell's pixels. The layout must be orthogonal.

        Raises:
            ArgumentError: Most rects lie beyond `size`, or the sprites have a hitbox that blocks
                other cells than their `rect`.

        >>> print(Grid.from_rects([(16, 0, 20, 16)], (64, 32), tile_size=16))
        .##.
        ....
        """
        return grid_from_arrays(cls, ALL_COST_ONE, walls_of_rects(rects, size, rules), rules)

    @classmethod
    def from_mask(cls, mask: Any, **rules: Unpack[Rules]) -> Self:
        """A grid with a wall in each cell that holds a set pixel of a pygame Mask.

        Args:
            mask: Its top left pixel is the grid's, and its size is rounded up to whole cells.
            rules: `tile_size` is a cell's pixels. The layout must be orthogonal.

        Raises:
            ArgumentTypeError: It is not a Mask.
            ArgumentError: Every pixel is set, as for an image with no transparency.

        >>> import pygame
        >>> mask = pygame.Mask((64, 32))
        >>> mask.set_at((20, 5))
        >>> print(Grid.from_mask(mask, tile_size=16))
        .#..
        ....
        """
        return grid_from_arrays(cls, ALL_COST_ONE, walls_of_mask(mask, rules), rules)

    def __getstate__(self) -> tuple[Editor, Movement, Unit | None]:
        return self._editor, self._movement, self._unit

    def __setstate__(self, state: tuple[Editor, Movement, Unit | None]) -> None:
        """`unit` is None for the grid that takes the edits."""
        editor, movement, unit = self._editor, self._movement, self._unit = state
        self._core = GridCore(editor, movement, unit or ONE_CELL)
        self._geometry, self._table = editor.geometry, self._core.table
        self._lattice = self._core.lattice
        self._attachment: Any = None  # See `core.attachment_of`.

    def copy(self) -> Self:
        """A separate grid with the same walls, costs, obstacles and links."""
        return deepcopy(self)

    __copy__ = copy

    def for_unit(
        self,
        size: int | None = None,
        *,
        terrain: Mapping[str, float] | None = None,
        elsewhere: float | None = None,
        **rules: Unpack[MovementRules],
    ) -> Self:
        """This grid as one kind of unit sees it. It follows this grid's edits, and takes none.

        Args:
            size: The unit stands on size x size cells, of which its own is the top left.
            terrain: The costs that replace cells' own, walls included, by terrain name.
            elsewhere: The cost that replaces all other cells' own; inf keeps a boat afloat.
            rules: Movement rules that differ from this grid's.
        """
        movement = checked_movement({**vars(self._movement), **rules}, self.layout)
        unit = (self._unit or ONE_CELL).with_options(size, terrain, elsewhere)
        return grid_from_editor(type(self), self._editor, movement, unit)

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
    def layout(self) -> Layout:
        return self._geometry.layout

    @property
    def wrap(self) -> Wrap | None:
        return self._movement.wrap

    @property
    def obstacles(self) -> list[Obstacle]:
        return [Obstacle(self._editor, key) for key in list(self._editor.obstacles)]

    @property
    def links(self) -> list[Link]:
        return [Link(self._editor, *entry) for entry in list(self._editor.links.items())]

    @property
    def blocked_edges(self) -> list[tuple[Cell, Cell]]:
        """Each step (a, b) that `block_edge` has stopped. A thin wall stops one each way."""
        lattice, barred = self._lattice, np.asarray(self._editor.layers.barred)
        nodes = np.flatnonzero(barred).tolist()
        ends = [(a, lattice.neighbor(a, d)) for a in nodes for d in range(8) if barred[a] >> d & 1]
        return [(lattice.cell_of(a), lattice.cell_of(b)) for a, b in ends if b >= 0]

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
        return self._lattice.find_node("cell", cell) >= 0

    def walkable(self, cell: Numbers) -> bool:
        """Whether a cell is on the grid and open."""
        with self._editor.lock:
            return self._table.is_open(self._lattice.find_node("cell", cell))

    def neighbors(self, cell: Numbers) -> list[Cell]:
        """The cells that one legal step leads to, links last. A wall has none."""
        with self._editor.lock:
            nodes = Steps(self._table).nodes_from(self._lattice.node_of("cell", cell))
        return list(map(self._lattice.cell_of, dict.fromkeys(nodes)))

    def terrain_at(self, cell: Numbers) -> str | None:
        """The name of a cell's terrain, in lower case."""
        number = self._editor.layers.terrains[self._lattice.node_of("cell", cell)]
        return [None, *self._editor.terrains][number]

    def cell_at(self, pixel: Numbers) -> Cell:
        """The cell under a pixel position, whether or not it is on the grid."""
        return self._geometry.cell_under(*checks.numbers("a pixel position", pixel, ("x", "y")))

    def center(self, cell: Numbers) -> Point:
        """The pixel position of the middle of a cell."""
        return self._geometry.center(cell)

    def outline(self, cell: Numbers) -> list[Point]:
        """The pixel positions of a cell's corners, in order round it."""
        return self._geometry.outline(cell)

    def cells_in(self, pixel_rect: Numbers) -> list[Cell]:
        """The grid's cells that a rectangle of pixels covers any area of, row by row."""
        return self._geometry.cells_in(*checked_rect("a rectangle", pixel_rect))

    def block(self, where: Where) -> None:
        """Makes walls of a cell, a sequence of cells, or a bool mask of the grid's shape."""
        self._edits().set_walls(self._nodes(where), True)

    def unblock(self, where: Where) -> None:
        """Opens cells. Each has the cost that it had, or was given, as a wall."""
        self._edits().set_walls(self._nodes(where), False)

    def set_cost(self, where: Where, cost: float) -> None:
        """Sets the cost of entering cells. Walls stay walls, and a cost of inf is `block`."""
        cost = checked_cost("cost", cost)
        if cost == math.inf:
            self.block(where)
        else:
            self._edits().set_own_costs(self._nodes(where), cost)

    def set_terrain(self, where: Where, name: str | None) -> None:
        """Names the cells' terrain, for `for_unit` and `line_of_sight`. None clears it."""
        self._edits().set_terrain(self._nodes(where), name)

    def add_obstacle(self, where: Where, cost: float = math.inf) -> Obstacle:
        """Stands something on cells. The greatest of a cell's costs applies."""
        editor = self._edits()
        cover, key = cover_of(where, checked_cost("cost", cost), editor), editor.new_key()
        editor.set_obstacle(key, cover)
        return Obstacle(editor, key)

    def add_link(self, a: Numbers, b: Numbers, cost: float = 1, one_way: bool = False) -> Link:
        """Joins two cells by one step, which costs `cost` in all. Both must be open to use it."""
        editor = self._edits()
        passage, key = passage_of(a, b, cost, one_way, editor), editor.new_key()
        editor.set_link(key, passage)
        return Link(editor, key, passage)

    def block_edge(self, a: Numbers, b: Numbers, one_way: bool = False) -> None:
        """Puts a thin wall between two cells. `one_way` makes a ledge: it stops only a to b."""
        self._edits().set_barred(*self._edge(a, b), True, checks.flag("one_way", one_way))

    def unblock_edge(self, a: Numbers, b: Numbers) -> None:
        """Removes any thin wall or ledge between two cells."""
        self._edits().set_barred(*self._edge(a, b), False, False)

    def _edits(self) -> Editor:
        if self._unit is not None:
            raise ArgumentError("a for_unit grid follows the grid that it came from; edit that one")
        return self._editor

    def _nodes(self, where: Where) -> Ints:
        return nodes_in(where, self._lattice)

    def _edge(self, a: Numbers, b: Numbers) -> tuple[int, int, int]:
        node, other = self._lattice.node_of("a", a), self._lattice.node_of("b", b)
        direction = self._lattice.direction_to(node, other)
        if direction not in (HEX_DIRECTIONS if self._lattice.is_hex else (0, 2, 4, 6)):
            raise ArgumentError(
                f"an edge lies between cells that share a side, which {checks.show(a)} "
                f"and {checks.show(b)} do not"
            )
        return node, other, direction

    def __str__(self) -> str:
        """The text that `from_text` reads, with `~` for a cost that no digit stands for."""
        return format_costs(self.costs)

    def __repr__(self) -> str:
        return f"<Grid {self.width}x{self.height}, {self.connectivity}-connected>"


def grid_from_arrays[G: Grid](
    cls: type[G], own_costs: NDArray[np.float64], walls: NDArray[np.bool_], rules: Rules
) -> G:
    """A grid that takes over two arrays by [y, x], which the caller has checked."""
    height, width = walls.shape
    geometry, movement = checked_rules(width, height, rules)
    return grid_from_editor(cls, Editor(geometry, own_costs, walls), movement, None)


def grid_from_editor[G: Grid](
    cls: type[G], editor: Editor, movement: Movement, unit: Unit | None
) -> G:
    """A grid on an editor's map. One with a `unit` follows the map's edits, and takes none."""
    grid = cls.__new__(cls)
    grid.__setstate__((editor, movement, unit))
    return grid
