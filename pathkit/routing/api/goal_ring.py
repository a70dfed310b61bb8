"""The cells within some steps of many goals."""

from array import array

import cython

from pathkit.buffers import Ints
from pathkit.grid.grid import Grid
from pathkit.grid.table import CellTable
from pathkit.grid.where import Where, nodes_in
from pathkit.routing.options import checked_within


def nodes_around(grid: Grid, goals: Where, within: object) -> Ints:
    """Steps are counted as if there were no walls and no links."""
    steps, nodes = checked_within(within), nodes_in(goals, grid._lattice)
    return memoryview(array("i", _spread(grid._table, nodes, steps))) if steps else nodes


def _spread(table: CellTable, nodes: Ints, steps: cython.int) -> list[int]:
    node: cython.int
    direction: cython.int
    found = set(nodes)
    rim = list(found)
    while rim and steps:
        steps -= 1
        inner, rim = rim, []
        for node in inner:
            for direction in range(8):
                other = table.lattice.neighbor(node, direction)
                if table.step_mask >> direction & 1 and other >= 0 and other not in found:
                    found.add(other)
                    rim.append(other)
    return sorted(found)
