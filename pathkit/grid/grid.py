"""`Grid`, the public class. It checks arguments, and leaves the work to the other modules."""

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
from pathkit.grid.directions import HEX_DIRECTIONS
from pathkit.grid.editor import Editor
from pathkit.grid.geometry import Cell, Numbers, Point
from pathkit.grid.handles import Link, Obstacle, cover_of, passage_of
from pathkit.grid.layout import Layout
from pathkit.grid.movement import Corners, Movement, MovementRules, Wrap
from pathkit.grid.rects import checked_rect
from pathkit.grid.rules import Rules, checked_movement, checked_rules
from pathkit.grid.steps import Steps
from pathkit.grid.text import format_costs, parse_costs
from pathkit.grid.units import ONE_CELL, Unit
from pathkit.grid.where import Where, nodes_in
lazy from pathkit.grid.csv_layers import read_layers
lazy from pathkit.grid.legend import Costs, Walls, checked_costs, costs_and_walls, usual_walls
lazy from pathkit.grid.pixel_walls import walls_of_mask, walls_of_rects
lazy from pathkit.grid.tile_rows import Rows, read_rows


class Grid:
    """A rectangle of cells, each with a cost of entry, and each open or a wall.

    A step costs its length in cells times the cost of the cell that it enters. Cells are (x, y).
    Arrays are indexed [y, x] from `origin`, and constructors copy them.

    Every constructor takes these rules, as keywords.

    Keyword Args:
        connectivity: 8 (the default) allows diagonal steps, and 4 does not. 6 is hexagons.
        corners: How many of the two cells beside a diagonal step must be open: both for "avoid"
            (the default), one for "graze", and neither for "squeeze".
        diagonal_cost: The length of a diagonal step, from 1 to 2. The default is sqrt(2).
        wrap: "x", "y" or "xy" joins the map's opposite sides.
        tile_size: A cell's size in pixels: a number, or (width, height). The default is 1.
        origin: The cell at [0, 0] of the arrays. The default is (0, 0).
        layout: A `Layout`, for cells that are oblique, isometric, staggered or hexagonal.

    >>> grid = Grid(4, 2)
    >>> grid.block((1, 0))
    >>> grid.set_cost([(2, 1), (3, 1)], 5)
    >>> print(grid)
    .#..
    ..55
    """

    def __init__(self, width: int, height: int, **rules: Unpack[Rules]) -> None:
        """An open grid in which every cell costs 1.

        Args:
            width: The number of columns of cells.
            height: The number of rows of cells.
            rules: See `Grid`.

        Raises:
            ArgumentError: A side is under 1, there are over 2**27 cells, or a rule's value is
                not allowed.
            ArgumentTypeError: A rule does not exist.
        """
        geometry, movement = checked_rules(width, height, rules)
        size = geometry.width * geometry.height
        editor = Editor(geometry, ALL_COST_ONE, np.zeros(size, np.bool_))
        self.__setstate__((editor, movement, None))

    @classmethod
    def from_occupancy(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid with walls where `array` is truthy. The other cells cost 1.

        Args:
            array: Numbers or bools, indexed [y, x].
            rules: See `Grid`.

        Raises:
            ArgumentError: The array is empty, ragged or not 2-D, or holds NaN.
            ArgumentTypeError: It holds something other than numbers or bools.

        >>> print(Grid.from_occupancy([[0, 1, 0], [0, 0, 1]]))
        .#.
        ..#
        """
        return grid_from_arrays(cls, ALL_COST_ONE, checked_array(array) != 0, rules)

    @classmethod
    def from_walkable(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid that is open, at a cost of 1, where `array` is truthy. The other cells are walls.

        Args:
            array: Numbers or bools, indexed [y, x].
            rules: See `Grid`.

        Raises:
            ArgumentError: The array is empty, ragged or not 2-D, or holds NaN.
            ArgumentTypeError: It holds something other than numbers or bools.

        >>> print(Grid.from_walkable([[True, False, True]]))
        .#.
        """
        return grid_from_arrays(cls, ALL_COST_ONE, checked_array(array) == 0, rules)

    @classmethod
    def from_costs(cls, array: ArrayLike, **rules: Unpack[Rules]) -> Self:
        """A grid with these costs of entry. Zero, negative and infinite ones are walls.

        Args:
            array: Numbers, indexed [y, x].
            rules: See `Grid`.

        Raises:
            ArgumentError: The array is empty, ragged or not 2-D, or holds NaN or an open cell's
                cost outside 1e-100 to 1e100.
            ArgumentTypeError: It holds bools, or something other than numbers.

        >>> print(Grid.from_costs([[1, 0, 3]]))
        .#3
        """
        return grid_from_arrays(cls, *split_costs(array), rules)

    @classmethod
    def from_text(cls, text: str, **rules: Unpack[Rules]) -> Self:
        """A grid drawn with `.` (open), `#` (wall) and the costs 1 to 9.

        Args:
            text: A line for each row. Blank lines, and spaces round a line, are ignored.
            rules: See `Grid`.

        Raises:
            ArgumentError: There are no rows, they are ragged, or they hold another character.

        >>> Grid.from_text(".#\\n3.").costs.tolist()
        [[1.0, inf], [3.0, 1.0]]
        """
        return cls.from_costs(parse_costs(text), **rules)

    @classmethod
    def from_tiles(
        cls, rows: Rows, *, walls: Walls = None, costs: Costs | None = None, **rules: Unpack[Rules]
    ) -> Self:
        """A grid from a game's own rows of tiles.

        Args:
            rows: A string with a line to each row, a list of strings, lists of anything, or an
                array by [y, x]. In a string, each character is a cell, spaces included.
            walls: The tiles that block, or a function of a tile. The default is "#" or "X".
            costs: The cost of entry, by tile. Tiles that are in neither option cost 1.
            rules: See `Grid`.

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
            costs: The cost of entry, by tile. These tiles are left out of the default walls.
            rules: See `Grid`.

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
            rules: See `Grid`. Give `tile_size`, in pixels. The layout must be orthogonal.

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
            rules: See `Grid`. Give `tile_size`, in pixels. The layout must be orthogonal.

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
        """Sets up a new or unpickled grid. `unit` is None unless it came from `for_unit`."""
        editor, movement, unit = self._editor, self._movement, self._unit = state
        self._core = GridCore(editor, movement, unit or ONE_CELL)
        self._geometry, self._table = editor.geometry, self._core.table
        self._lattice = self._core.lattice
        self._attachment: Any = None  # See `core.attachment_of`.

    def copy(self) -> Self:
        """A separate grid with the same rules, walls, costs, terrain, obstacles and links.

        Edits to one do not affect the other. The copy has its own handles, in its `obstacles` and
        `links`.
        """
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
        """This grid as one kind of unit sees it: a large one, a boat, a flier.

        Make it once for each kind of unit and keep it, since it has tables as large as the map.

        Args:
            size: The unit covers size x size cells, up to 64. Its own cell is the top left one.
            terrain: Costs by the names given to `set_terrain`. They replace the cells' own costs,
                and open walls. inf blocks.
            elsewhere: The cost that replaces that of every other cell, walls included. inf keeps
                a boat on the water.
            rules: Any of `connectivity`, `corners`, `diagonal_cost` and `wrap`.

        Returns:
            A grid for queries. It follows this grid's edits, and cannot be edited itself.

        Raises:
            ArgumentError: The size, a cost or a rule is out of range.

        >>> grid = Grid.from_text(".##.")
        >>> grid.set_terrain((1, 0), "water")
        >>> print(grid.for_unit(terrain={"water": 2}))
        .2#.
        """
        movement = checked_movement({**vars(self._movement), **rules}, self.layout)
        unit = (self._unit or ONE_CELL).with_options(size, terrain, elsewhere)
        return grid_from_editor(type(self), self._editor, movement, unit)

    @property
    def width(self) -> int:
        """The number of columns of cells."""
        return self._geometry.width

    @property
    def height(self) -> int:
        """The number of rows of cells."""
        return self._geometry.height

    @property
    def origin(self) -> Cell:
        """The (x, y) cell at [0, 0] of the grid's arrays."""
        return self._geometry.origin

    @property
    def tile_size(self) -> Point:
        """The width and height of a cell in pixels."""
        return self._geometry.tile_size

    @property
    def layout(self) -> Layout:
        """The shape of the cells, and how they are arranged in pixels."""
        return self._geometry.layout

    @property
    def wrap(self) -> Wrap | None:
        """The axes along which the map's opposite sides are joined: "x", "y", "xy" or None."""
        return self._movement.wrap

    @property
    def obstacles(self) -> list[Obstacle]:
        """A new list of the obstacles that have been added and not removed."""
        return [Obstacle(self._editor, key) for key in list(self._editor.obstacles)]

    @property
    def links(self) -> list[Link]:
        """A new list of the links that have been added and not removed."""
        return [Link(self._editor, *entry) for entry in list(self._editor.links.items())]

    @property
    def blocked_edges(self) -> list[tuple[Cell, Cell]]:
        """Each step that `block_edge` has stopped, as the cells (from, to).

        A ledge stops one step, and a thin wall one each way.
        """
        lattice, barred = self._lattice, np.asarray(self._editor.layers.barred)
        nodes = np.flatnonzero(barred).tolist()
        ends = [(a, lattice.neighbor(a, d)) for a in nodes for d in range(8) if barred[a] >> d & 1]
        return [(lattice.cell_of(a), lattice.cell_of(b)) for a, b in ends if b >= 0]

    @property
    def connectivity(self) -> int:
        """How many neighbours a cell has: 4, 8, or 6 among hexagons."""
        return self._movement.connectivity

    @property
    def corners(self) -> Corners:
        """The rule for a diagonal step past a wall.

        "avoid" needs both cells beside the step to be open, "graze" one, and "squeeze" neither.
        """
        return self._movement.corners

    @property
    def diagonal_cost(self) -> float:
        """The length of a diagonal step, where a straight one is 1."""
        return self._movement.diagonal_cost

    @property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's cost of entry, by [y, x], with obstacles included. A wall is inf.

        It is a read-only view, which follows edits. Copy it to keep a snapshot.
        """
        flat = np.asarray(memoryview(self._table.costs).toreadonly())
        return flat.reshape(self.height, self.width)

    def __contains__(self, cell: Numbers) -> bool:
        """Whether a cell lies on the grid, wall or not."""
        return self._lattice.find_node("cell", cell) >= 0

    def walkable(self, cell: Numbers) -> bool:
        """Whether a cell is on the grid, and is not blocked by a wall or an obstacle.

        Args:
            cell: (x, y), in cells. It may be off the grid.

        Raises:
            ArgumentError: The coordinates are not whole numbers.
        """
        with self._editor.lock:
            return self._table.is_open(self._lattice.find_node("cell", cell))

    def neighbors(self, cell: Numbers) -> list[Cell]:
        """The cells that one legal step leads to.

        Args:
            cell: (x, y), in cells.

        Returns:
            The adjacent cells, and then the far ends of links. A wall has none.

        Raises:
            OutOfBoundsError: The cell is off the grid.

        >>> Grid.from_text(".#\\n..").neighbors((0, 0))
        [(0, 1)]
        """
        with self._editor.lock:
            nodes = Steps(self._table).nodes_from(self._lattice.node_of("cell", cell))
        return list(map(self._lattice.cell_of, dict.fromkeys(nodes)))

    def terrain_at(self, cell: Numbers) -> str | None:
        """The terrain that `set_terrain` gave a cell.

        Args:
            cell: (x, y), in cells.

        Returns:
            Its name in lower case, or None if it has none.

        Raises:
            OutOfBoundsError: The cell is off the grid.
        """
        number = self._editor.layers.terrains[self._lattice.node_of("cell", cell)]
        return [None, *self._editor.terrains][number]

    def cell_at(self, pixel: Numbers) -> Cell:
        """The cell under a pixel position.

        Args:
            pixel: (x, y), in pixels.

        Returns:
            An (x, y) cell, which may be off the grid. `cell in grid` tells.

        >>> Grid(4, 4, tile_size=32).cell_at((70, 10))
        (2, 0)
        """
        return self._geometry.cell_under(*checks.numbers("a pixel position", pixel, ("x", "y")))

    def center(self, cell: Numbers) -> Point:
        """The middle of a cell.

        Args:
            cell: (x, y), in cells. It may be off the grid.

        Returns:
            (x, y), in pixels.

        >>> Grid(4, 4, tile_size=32).center((2, 0))
        (80.0, 16.0)
        """
        return self._geometry.center(cell)

    def outline(self, cell: Numbers) -> list[Point]:
        """The corners of a cell, as `pygame.draw.polygon` takes them.

        Args:
            cell: (x, y), in cells. It may be off the grid.

        Returns:
            Four points in pixels, or six for a hexagon, in order round the cell.

        >>> Grid(4, 4, tile_size=32).outline((0, 0))
        [(0.0, 0.0), (32.0, 0.0), (32.0, 32.0), (0.0, 32.0)]
        """
        return self._geometry.outline(cell)

    def cells_in(self, pixel_rect: Numbers) -> list[Cell]:
        """The cells that a rectangle covers any area of. Touching an edge does not count.

        Args:
            pixel_rect: A Rect, an FRect or (x, y, width, height), in pixels.

        Returns:
            (x, y) cells, row by row. Those off the grid are left out.

        >>> Grid(4, 4, tile_size=32).cells_in((30, 0, 34, 32))
        [(0, 0), (1, 0)]
        """
        return self._geometry.cells_in(*checked_rect("a rectangle", pixel_rect))

    def block(self, where: Where) -> None:
        """Makes cells into walls. They keep their costs, for when they are unblocked.

        Args:
            where: An (x, y) cell, a sequence of cells, or a bool mask indexed [y, x].

        Raises:
            OutOfBoundsError: A cell is off the grid. Nothing is changed.
            ArgumentError: The mask is not of the grid's shape, or this is a `for_unit` grid.
        """
        self._edits().set_walls(self._nodes(where), True)

    def unblock(self, where: Where) -> None:
        """Opens walls. Each has the cost that it was last given, or 1. Obstacles stay.

        Args:
            where: An (x, y) cell, a sequence of cells, or a bool mask indexed [y, x].

        Raises:
            OutOfBoundsError: A cell is off the grid. Nothing is changed.
            ArgumentError: The mask is not of the grid's shape, or this is a `for_unit` grid.
        """
        self._edits().set_walls(self._nodes(where), False)

    def set_cost(self, where: Where, cost: float) -> None:
        """Sets the cost of entering cells. A wall stays a wall, and has the cost once unblocked.

        Args:
            where: An (x, y) cell, a sequence of cells, or a bool mask indexed [y, x].
            cost: A positive number, where plain ground is 1. inf is the same as `block`.

        Raises:
            OutOfBoundsError: A cell is off the grid. Nothing is changed.
            ArgumentError: The cost is not positive, or this is a `for_unit` grid.
        """
        cost = checked_cost("cost", cost)
        if cost == math.inf:
            self.block(where)
        else:
            self._edits().set_own_costs(self._nodes(where), cost)

    def set_terrain(self, where: Where, name: str | None) -> None:
        """Names the terrain of cells, for `for_unit` and `line_of_sight`. It changes no cost here.

        Args:
            where: An (x, y) cell, a sequence of cells, or a bool mask indexed [y, x].
            name: Such as "water", in any letter case. None clears the terrain.

        Raises:
            OutOfBoundsError: A cell is off the grid. Nothing is changed.
            ArgumentError: The grid already has 255 other names, or is a `for_unit` grid.
        """
        self._edits().set_terrain(self._nodes(where), name)

    def add_obstacle(self, where: Where, cost: float = math.inf) -> Obstacle:
        """Adds an obstacle: something that blocks cells or makes them dearer until it is removed.

        A cell costs the greatest of its own cost and those of the obstacles on it.

        Args:
            where: An (x, y) cell, a sequence of cells, or a bool mask indexed [y, x].
            cost: A positive cost of entry. The default, inf, blocks the cells.

        Returns:
            A handle with which to move or remove it, or to `ignore=` it in a query.

        Raises:
            OutOfBoundsError: A cell is off the grid. Nothing is changed.
            ArgumentError: The cost is not positive, or this is a `for_unit` grid.

        >>> grid = Grid.from_text(".7..")
        >>> smoke = grid.add_obstacle([(1, 0), (2, 0)], cost=3)
        >>> print(grid)
        .73.
        """
        editor = self._edits()
        cover, key = cover_of(where, checked_cost("cost", cost), editor), editor.new_key()
        editor.set_obstacle(key, cover)
        return Obstacle(editor, key)

    def add_link(self, a: Numbers, b: Numbers, cost: float = 1, one_way: bool = False) -> Link:
        """Joins two cells by one step, as a portal or a stair does. Both must be open to use it.

        Args:
            a: The (x, y) cell that it leads from.
            b: The (x, y) cell that it leads to.
            cost: The whole cost of the step, which may be 0. The cell's own is not added.
            one_way: If true, it does not lead back from `b` to `a`.

        Returns:
            A handle with which to remove it.

        Raises:
            OutOfBoundsError: A cell is off the grid.
            ArgumentError: The cells are the same, the cost is negative or infinite, or this is a
                `for_unit` grid.

        >>> grid = Grid.from_text(".#.")
        >>> portal = grid.add_link((0, 0), (2, 0), cost=5)
        >>> find_path(grid, (0, 0), (2, 0))
        <Path found, cost 5: [(0, 0), (2, 0)]>
        """
        editor = self._edits()
        passage, key = passage_of(a, b, cost, one_way, editor), editor.new_key()
        editor.set_link(key, passage)
        return Link(editor, key, passage)

    def block_edge(self, a: Numbers, b: Numbers, one_way: bool = False) -> None:
        """Puts a thin wall on the side that two cells share. Both cells stay open.

        Args:
            a: An (x, y) cell.
            b: A cell that shares a side with it.
            one_way: Makes a ledge, which stops only the step from `a` to `b`, and not sight.

        Raises:
            OutOfBoundsError: A cell is off the grid.
            ArgumentError: The cells share no side, or this is a `for_unit` grid.

        >>> grid = Grid(2, 1)
        >>> grid.block_edge((0, 0), (1, 0), one_way=True)
        >>> grid.neighbors((0, 0)), grid.neighbors((1, 0))
        ([], [(0, 0)])
        """
        self._edits().set_barred(*self._edge(a, b), True, checks.flag("one_way", one_way))

    def unblock_edge(self, a: Numbers, b: Numbers) -> None:
        """Removes any thin wall or ledge between two cells, in both directions.

        Args:
            a: An (x, y) cell.
            b: A cell that shares a side with it.

        Raises:
            OutOfBoundsError: A cell is off the grid.
            ArgumentError: The cells share no side, or this is a `for_unit` grid.
        """
        self._edits().set_barred(*self._edge(a, b), False, False)

    def _edits(self) -> Editor:
        """The editor, for a grid that may be edited."""
        if self._unit is not None:
            raise ArgumentError("a for_unit grid follows the grid that it came from; edit that one")
        return self._editor

    def _nodes(self, where: Where) -> Ints:
        return nodes_in(where, self._lattice)

    def _edge(self, a: Numbers, b: Numbers) -> tuple[int, int, int]:
        """The nodes of two cells that share a side, and the direction from the first."""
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
    """A grid that takes ownership of two arrays by [y, x], which the caller has checked."""
    height, width = walls.shape
    geometry, movement = checked_rules(width, height, rules)
    return grid_from_editor(cls, Editor(geometry, own_costs, walls), movement, None)


def grid_from_editor[G: Grid](
    cls: type[G], editor: Editor, movement: Movement, unit: Unit | None
) -> G:
    """A grid on an editor's map. One with a `unit` follows the map's edits, but is read-only."""
    grid = cls.__new__(cls)
    grid.__setstate__((editor, movement, unit))
    return grid
