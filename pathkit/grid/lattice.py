"""The topology of a grid: which cell lies next to which, leaving walls aside."""

import cython

from pathkit.buffers import Ints
from pathkit.checks import show
from pathkit.errors import ArgumentError, OutOfBoundsError
from pathkit.grid.directions import STEPS
from pathkit.grid.geometry import Cell, Geometry, checked_cell

# With fewer cells along an axis, wrapping would only join cells that are neighbours already.
SHORTEST_WRAP = 3


class Lattice:
    """Converts between the names of a cell, and finds its neighbours, for every layout.

    A cell has four names:

    - (x, y), which callers use;
    - (column, row), which is that less the grid's origin;
    - its node, row * width + column;
    - (u, v), in which each direction is the same step from every cell.

    On a square lattice, (u, v) is (column, row). Staggered diamonds are a square lattice turned by
    45 degrees. Hexagons use axial coordinates, in which two of the diagonals are not steps.

    Among the converters, `u_of` and the like take a node, those ending in `_in` a column and row,
    and those in `_at` (u, v). A *seam* is where a map that wraps joins its opposite side.

    Attributes:
        is_square: The layout is not staggered or hexagonal.
        is_plain: It is square, and does not wrap.
        is_turned: Columns are staggered, and not rows. The formulas are written for rows, and
            speak of the position *along* a row and *across* the rows; this swaps the two.
        phase: 1 if row 0 of the arrays is a shifted one, or else 0.
        stagger: None if it is square. Otherwise, the axis (0 for x, 1 for y) whose coordinate
            decides whether a cell is shifted, and the parity at which it is.
        du, dv: The step in (u, v) for each direction.
        dx, dy: The step in columns and rows, by 8 * `shift` + direction.
    """

    def __init__(self, geometry: Geometry, wrap: str | None) -> None:
        layout = geometry.layout
        self.width, self.height = geometry.width, geometry.height
        self.size = self.width * self.height
        self.origin_x, self.origin_y = geometry.origin
        self.is_square = not layout.is_staggered
        self.is_hex = layout.orientation == "hexagonal"
        self.is_turned = layout.stagger_axis == "x"
        self.phase = geometry.origin[not self.is_turned] + (layout.stagger_index == "even") & 1
        parity = int(layout.stagger_index == "odd")
        self.stagger = None if self.is_square else (1 - self.is_turned, parity)
        self.wraps_x = _wraps(geometry, "x", wrap)
        self.wraps_y = _wraps(geometry, "y", wrap)
        self.is_plain = self.is_square and not (self.wraps_x or self.wraps_y)
        self.du = [du for du, _ in STEPS]
        self.dv = [dv for _, dv in STEPS]
        dx, dy = [], []
        for place in (self.phase, 1 - self.phase):
            u, v = self.u_in(place, place), self.v_in(place, place)
            for du, dv in STEPS:
                dx.append(self.column_at(u + du, v + dv) - place)
                dy.append(self.row_at(u + du, v + dv) - place)
        self.dx, self.dy = dx, dy

    def find_node(self, name: str, cell: object) -> cython.int:
        """The node of a caller's cell, or -1 if it is off the grid. `name` is for errors."""
        if type(cell) is tuple and len(cell) == 2:
            x, y = cell
            if type(x) is not int or type(y) is not int:
                x, y = checked_cell(name, cell)
        else:
            x, y = checked_cell(name, cell)
        try:
            column: cython.longlong = x
            row: cython.longlong = y
        except OverflowError:
            return -1
        if not self.origin_x <= column < self.origin_x + self.width:
            return -1
        if not self.origin_y <= row < self.origin_y + self.height:
            return -1
        return (row - self.origin_y) * self.width + column - self.origin_x

    def node_of(self, name: str, cell: object) -> cython.int:
        """As `find_node`, but a cell off the grid raises `OutOfBoundsError`."""
        node: cython.int = self.find_node(name, cell)
        if node < 0:
            raise OutOfBoundsError(
                f"{name} {show(cell)} is off the grid, whose cells run from {self.cell_of(0)} "
                f"to {self.cell_of(self.size - 1)}; cells are (x, y), not pixels"
            )
        return node

    def cell_of(self, node: cython.int) -> Cell:
        return node % self.width + self.origin_x, node // self.width + self.origin_y

    def shift(self, column: cython.int, row: cython.int) -> cython.int:
        """1 for a cell that staggering moves by half a cell, or else 0."""
        return 0 if self.is_square else (column if self.is_turned else row) + self.phase & 1

    def u_of(self, node: cython.int) -> cython.int:
        return self.u_in(node % self.width, node // self.width)

    def v_of(self, node: cython.int) -> cython.int:
        return self.v_in(node % self.width, node // self.width)

    def column_at(self, u: cython.int, v: cython.int) -> cython.int:
        return self._across(u, v) if self.is_turned else self._along(u, v)

    def row_at(self, u: cython.int, v: cython.int) -> cython.int:
        return self._along(u, v) if self.is_turned else self._across(u, v)

    def node_at(self, u: cython.int, v: cython.int) -> cython.int:
        return self.node_in(self.column_at(u, v), self.row_at(u, v))

    def node_in(self, column: cython.int, row: cython.int) -> cython.int:
        """The node at a column and row. Off the grid, it wraps if the grid does, or is -1."""
        if not 0 <= column < self.width:
            if not self.wraps_x:
                return -1
            column = (column % self.width + self.width) % self.width
        if not 0 <= row < self.height:
            if not self.wraps_y:
                return -1
            row = (row % self.height + self.height) % self.height
        return row * self.width + column

    def step(self, column: cython.int, row: cython.int, direction: cython.int) -> cython.int:
        """The node of a cell's neighbour in a direction, or -1 if that is off the grid."""
        direction += self.shift(column, row) << 3
        return self.node_in(column + self.dx[direction], row + self.dy[direction])

    def neighbor(self, node: cython.int, direction: cython.int) -> cython.int:
        """As `step`, from a node."""
        return self.step(node % self.width, node // self.width, direction)

    def direction_to(self, node: cython.int, other: cython.int) -> cython.int:
        """The direction in which `other` is the neighbour of `node`, or -1 if there is none."""
        for direction in range(8):
            if self.neighbor(node, direction) == other:
                return direction
        return -1

    def crosses_seam(
        self, node: cython.int, other: cython.int, direction: cython.int
    ) -> cython.bint:
        """Whether the step from `node` to its neighbour `other` wraps round the map."""
        du: cython.int = self.u_of(other) - self.u_of(node)
        return du != self.du[direction] or self.v_of(other) - self.v_of(node) != self.dv[direction]

    def steps_between(self, next_nodes: Ints, steps: Ints) -> None:
        """Fills `steps` with a pair (dx, dy) for each node, which leads to its next node.

        A step across a seam is given as one cell. A node whose next is -1 is skipped.
        """
        for node in range(self.size):
            other: cython.int = next_nodes[node]
            if other < 0:
                continue
            column: cython.int = node % self.width
            row: cython.int = node // self.width
            direction: cython.int = -1 if self.is_plain else self.direction_to(node, other)
            if direction < 0:
                steps[2 * node] = other % self.width - column
                steps[2 * node + 1] = other // self.width - row
            else:
                direction += self.shift(column, row) << 3
                steps[2 * node] = self.dx[direction]
                steps[2 * node + 1] = self.dy[direction]

    def is_regular(self, column: cython.int, row: cython.int) -> cython.bint:
        """Whether each step from a cell just adds `CellTable.offsets[direction]` to the node."""
        return (
            self.is_square
            and (not self.wraps_x or 0 < column < self.width - 1)
            and (not self.wraps_y or 0 < row < self.height - 1)
        )

    def u_in(self, column: cython.int, row: cython.int) -> cython.int:
        if self.is_square:
            return column
        along: cython.int = row if self.is_turned else column
        across: cython.int = (column if self.is_turned else row) + self.phase
        return along - (across >> 1) if self.is_hex else along + (across + 1 >> 1)

    def v_in(self, column: cython.int, row: cython.int) -> cython.int:
        across: cython.int = column if self.is_turned else row
        if self.is_square or self.is_hex:
            return across
        return across + self.phase - self.u_in(column, row)

    def _along(self, u: cython.int, v: cython.int) -> cython.int:
        if self.is_square:
            return u
        return u + (v + self.phase >> 1) if self.is_hex else u - v >> 1

    def _across(self, u: cython.int, v: cython.int) -> cython.int:
        return v if self.is_square or self.is_hex else u + v - self.phase


def _wraps(geometry: Geometry, axis: str, wrap: str | None) -> bool:
    """Whether the grid wraps along an axis. Raises if a staggered grid's sides would not mesh."""
    if axis not in (wrap or ""):
        return False
    layout, cells = geometry.layout, geometry.width if axis == "x" else geometry.height
    if not layout.is_staggered:
        return cells >= SHORTEST_WRAP
    multiple = 2 if axis == layout.stagger_axis else 1
    if cells % multiple or cells < multiple * SHORTEST_WRAP:
        raise ArgumentError(
            f"to wrap in {axis}, this {layout.orientation} grid needs "
            f"{'an even number of cells, ' * (multiple - 1)}at least {multiple * SHORTEST_WRAP} "
            f"that way; it has {cells}"
        )
    return True
