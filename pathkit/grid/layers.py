"""What has been set on a grid, as flat arrays indexed by node."""

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, zeros
from pathkit.grid.linked_lists import LinkedLists


class Layers:
    """Each layer is kept apart from the others, so that undoing one brings the rest back.

    `cover` holds the cost of each obstacle on a node. `links` holds the links from each node,
    and `backlinks` those into it. `barred` has a bit for each direction in which a thin wall
    or a ledge stops a step. Terrain 0 is none. An own cost is 1 where `own_costs` has a 0, and
    everywhere while it is empty.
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
        index: cython.int
        for index in range(len(nodes)):
            self.walls[nodes[index]] = wall

    def set_own_costs(self, nodes: Ints, cost: cython.double) -> None:
        index: cython.int
        if len(self.own_costs) == 0:
            self.own_costs = zeros(len(self.walls), np.float64)
        for index in range(len(nodes)):
            self.own_costs[nodes[index]] = cost

    def set_terrain(self, nodes: Ints, terrain: cython.int) -> None:
        index: cython.int
        for index in range(len(nodes)):
            self.terrains[nodes[index]] = terrain

    def set_cover(self, nodes: Ints, cost: cython.double, present: cython.bint) -> None:
        index: cython.int
        for index in range(len(nodes)):
            if present:
                self.cover.add(nodes[index], 0, cost)
            else:
                self.cover.remove(nodes[index], 0, cost)

    def set_barred(
        self, node: cython.int, direction: cython.int, barred: cython.bint
    ) -> cython.bint:
        """Returns whether that changed anything."""
        change: cython.int = (self.barred[node] ^ barred << direction) & 1 << direction
        self.barred[node] ^= change
        self.has_barriers |= barred
        return change != 0

    def cover_cost(self, node: cython.int) -> cython.double:
        """The greatest cost of any obstacle here, or 0."""
        cost: cython.double = 0.0
        entry: cython.int = self.cover.first(node)
        while entry:
            cost = max(cost, self.cover.costs[entry])
            entry = self.cover.nexts[entry]
        return cost
