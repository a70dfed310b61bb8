"""Works out from the layers what each cell costs a kind of unit. A cell table stores that."""

import math
from array import array
from collections.abc import Sequence

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, zeros
from pathkit.grid.directions import STEPS
from pathkit.grid.lattice import Lattice
from pathkit.grid.layers import Layers
from pathkit.grid.linked_lists import LinkedLists
from pathkit.grid.movement import Offset

INFINITY = cython.declare(cython.double, math.inf)


class CostSource:
    """Costs for a unit of one cell: the greatest of the cell's own cost and its obstacles'.

    Attributes:
        cell_count, us, vs: The unit's footprint: how many cells it covers, and their offsets
            from its own cell in the lattice's coordinates.
        barred: The thin walls and ledges that stop the unit, in the form of `Layers.barred`.
        cover: The obstacles on each node.
        ignored, added: From a query's filter: the keys of obstacles that do not count, and
            further obstacles that do.
    """

    def __init__(self, layers: Layers, offsets: Sequence[Offset] = ((0, 0),)) -> None:
        self.layers = layers
        self.cover: LinkedLists = layers.cover
        self.added = LinkedLists(len(layers.walls))
        self.ignored: frozenset[int] = frozenset()
        self.barred: Ints = layers.barred
        self.us: Ints = memoryview(array("i", [u for u, _ in offsets]))
        self.vs: Ints = memoryview(array("i", [v for _, v in offsets]))
        self.cell_count = len(offsets)
        self.wall_factors = [1.0, INFINITY]  # A look-up spares an unpredictable branch.

    def fill(self, costs: Floats, first: cython.int, end: cython.int) -> None:
        """Brings `costs` and `barred` up to date for the nodes from `first` up to `end`."""
        self.fill_own(costs, first, end)
        if self.cover.count or self.added.count:
            for node in range(first, end):
                costs[node] = max(costs[node], self._obstacle_cost(node))

    def fill_own(self, costs: Floats, first: cython.int, end: cython.int) -> None:
        """As `fill`, leaving out obstacles."""
        node: cython.Py_ssize_t
        if len(self.layers.own_costs) == 0:
            for node in range(first, end):
                costs[node] = self.wall_factors[self.layers.walls[node] != 0]
            return
        for node in range(first, end):
            own: float = self.layers.own_costs[node]
            costs[node] = (own or 1.0) * self.wall_factors[self.layers.walls[node] != 0]

    def is_even(self) -> cython.bint:
        """A quick test that all open cells cost the same. False proves nothing."""
        return len(self.layers.own_costs) == 0 and self.cover.count == self.added.count == 0

    def is_see_through(self, node: cython.int, terrains: Ints) -> cython.bint:
        """Whether sight passes a wall: `terrains` flags its terrain, and no obstacle blocks it."""
        return terrains[self.layers.terrains[node]] != 0 and self._obstacle_cost(node) < INFINITY

    def hide_obstacles(self) -> None:
        """Leaves out every obstacle, even those that come later."""
        self.cover = LinkedLists(len(self.layers.walls))

    def _obstacle_cost(self, node: cython.int) -> float:
        """The greatest cost of any obstacle that counts here, or 0."""
        entry: cython.int = self.added.first(node) if self.added.count else 0
        cost: float = self.added.costs[entry] if entry else 0.0
        entry = self.cover.first(node)
        while entry:
            if not (self.ignored and self.cover.others[entry] in self.ignored):
                cost = max(cost, self.cover.costs[entry])
            entry = self.cover.nexts[entry]
        return cost


class TerrainCosts(CostSource):
    """Costs for a unit that has its own cost for some terrains.

    `cost_by_terrain` is indexed by terrain number. An entry other than 0 replaces the cell's own
    cost, even if the cell is a wall.
    """

    def __init__(self, layers: Layers, cost_by_terrain: Floats) -> None:
        CostSource.__init__(self, layers)
        self.cost_by_terrain = cost_by_terrain

    def fill_own(self, costs: Floats, first: cython.int, end: cython.int) -> None:
        CostSource.fill_own(self, costs, first, end)
        for node in range(first, end):
            costs[node] = self.cost_by_terrain[self.layers.terrains[node]] or costs[node]

    def is_even(self) -> cython.bint:
        return False


class FootprintCosts(CostSource):
    """Costs for a unit of many cells, derived from the `ground` costs of single cells.

    A position costs as much as the dearest cell under the unit. A move is barred if a thin wall or
    a ledge bars it for any of those cells.

    Attributes:
        span: The greatest offset in the footprint, along either axis.
        inner_sides: For each cell of the footprint, a bit for each direction that leads to
            another of its cells.
    """

    def __init__(
        self, ground: CostSource, ground_costs: Floats, lattice: Lattice, offsets: Sequence[Offset]
    ) -> None:
        CostSource.__init__(self, ground.layers, offsets)
        self.ground = ground
        self.ground_costs = ground_costs
        self.lattice = lattice
        self.barred = zeros(lattice.size, np.uint8)
        self.span = int(np.abs(offsets).max())
        body, sides = set(offsets), array("i", [0] * len(offsets))
        for index, (u, v) in enumerate(offsets):
            for direction, (du, dv) in enumerate(STEPS):
                sides[index] |= ((u + du, v + dv) in body) << direction
        self.inner_sides: Ints = memoryview(sides)

    def fill(self, costs: Floats, first: cython.int, end: cython.int) -> None:
        for node in range(first, end):
            costs[node] = self._footprint_cost(node)

    def is_even(self) -> cython.bint:
        return self.ground.is_even()

    def _footprint_cost(self, node: cython.int) -> float:
        """The cost of the unit's standing at a node. It also updates `barred` there."""
        u: cython.int = self.lattice.u_of(node)
        v: cython.int = self.lattice.v_of(node)
        cost: float = 0.0
        barred: cython.int = 0
        room: cython.int = min(u, v, self.lattice.width - 1 - u, self.lattice.height - 1 - v)
        is_inside: cython.bint = self.lattice.is_square and room >= self.span
        for index in range(self.cell_count):
            under: cython.int = node + self.vs[index] * self.lattice.width + self.us[index]
            if not is_inside:
                under = self.lattice.node_at(u + self.us[index], v + self.vs[index])
            if under < 0:
                cost = INFINITY
                continue
            cost = max(cost, self.ground_costs[under])
            if self.layers.has_barriers and self.layers.barred[under]:
                barred |= self.layers.barred[under]
                if self._is_walled_within(under, self.inner_sides[index]):
                    cost = INFINITY
        if self.layers.has_barriers:
            self.barred[node] = barred
        return cost

    def _is_walled_within(self, node: cython.int, sides: cython.int) -> cython.bint:
        """Whether a thin wall lies on any of these sides. A unit may straddle a one-way ledge."""
        for direction in range(8):
            if (sides & self.layers.barred[node]) >> direction & 1:
                other: cython.int = self.lattice.neighbor(node, direction)
                if other >= 0 and self.layers.barred[other] >> (direction ^ 4) & 1:
                    return True
        return False

    def is_see_through(self, node: cython.int, terrains: Ints) -> cython.bint:
        """Whether the footprint covers some wall, and sight passes every wall that it covers."""
        u: cython.int = self.lattice.u_of(node)
        v: cython.int = self.lattice.v_of(node)
        has_wall: cython.bint = False
        for index in range(self.cell_count):
            under: cython.int = self.lattice.node_at(u + self.us[index], v + self.vs[index])
            if under < 0:
                return False
            if self.ground_costs[under] == INFINITY:
                if not self.ground.is_see_through(under, terrains):
                    return False
                has_wall = True
        return has_wall
