"""What has been set on a grid, as flat arrays indexed by node."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, zeros
from pathkit.grid.linked_lists import LinkedLists


class Layers:
    """The state that edits write, and that cell tables are derived from.

    The layers are kept apart, so that undoing one edit reveals what lay under it: a cell that is
    unblocked has the cost that it had before. The setters do not update any table; `Editor` does.

    Attributes:
        own_costs: What `set_cost` gave each cell. 0 stands for 1, and so does an empty array.
        walls: Not 0 where a cell is a wall.
        terrains: The number of each cell's terrain, or 0 for none.
        barred: A bit for each direction in which a *barrier* stops a move out of the cell. A
            barrier is a thin wall if it is barred from both sides, and otherwise a ledge.
        has_barriers: Some bit of `barred` has been set, though it may since have been cleared.
        cover: The key and the cost of each obstacle on a node.
        links, backlinks: The links from each node, and those into it.
    """

    def __init__(self, own_costs: Floats, walls: Ints) -> None:
        self.own_costs = own_costs
        self.walls = walls
        self.terrains: Ints = zeros(len(walls), np.uint8)
        self.barred: Ints = zeros(len(walls), np.uint8)
        self.has_barriers = False
        self.cover = LinkedLists(len(walls))
        self.links = LinkedLists(len(walls))
        self.backlinks = LinkedLists(len(walls))

    def set_walls(self, nodes: Ints, wall: cython.bint) -> None:
        for index in range(len(nodes)):
            self.walls[nodes[index]] = wall

    def set_own_costs(self, nodes: Ints, cost: float) -> None:
        if len(self.own_costs) == 0:
            self.own_costs = zeros(len(self.walls), np.float64)
        for index in range(len(nodes)):
            self.own_costs[nodes[index]] = cost

    def set_terrain(self, nodes: Ints, terrain: cython.int) -> None:
        for index in range(len(nodes)):
            self.terrains[nodes[index]] = terrain

    def set_cover(self, nodes: Ints, key: cython.int, cost: float, present: cython.bint) -> None:
        """Adds an obstacle to the lists of these nodes, or if not `present` removes it."""
        for index in range(len(nodes)):
            if present:
                self.cover.add(nodes[index], key, cost)
            else:
                self.cover.remove(nodes[index], key, cost)

    def set_link(self, source: int, target: int, cost: float, one_way: bool, present: bool) -> None:
        """Adds a link to the lists at both its ends, or if not `present` removes it."""
        for start, end in [(source, target)] if one_way else [(source, target), (target, source)]:
            if present:
                self.links.add(start, end, cost)
                self.backlinks.add(end, start, cost)
            else:
                self.links.remove(start, end, cost)
                self.backlinks.remove(end, start, cost)

    def set_barred(self, node: cython.int, direction: cython.int, barred: cython.bint) -> None:
        self.barred[node] = self.barred[node] & ~(1 << direction) | barred << direction
        self.has_barriers |= barred
