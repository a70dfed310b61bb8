"""What has been set on a grid, and the world that each kind of unit finds there."""

import math
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from tests.routing.oracle import World
from tests.routing.plane import plus


@dataclass
class Model:
    base: World
    """Its costs are the cells' own."""
    walls: set
    terrains: dict = field(default_factory=dict)
    obstacles: dict = field(default_factory=dict)
    """(cells, cost), by handle."""
    links: dict = field(default_factory=dict)
    """A list of (a, b, cost), by handle."""

    def cover(self, cell, ignore=()):
        stacked = self.obstacles.items()
        return max(
            (cost for h, (cells, cost) in stacked if cell in cells and h not in ignore), default=0
        )

    def ground_cost(self, cell, ignore, terrain, elsewhere):
        own = math.inf if cell in self.walls else self.base.cost(cell)
        return max(terrain.get(self.terrains.get(cell), elsewhere or own), self.cover(cell, ignore))

    def body(self, size):
        across, down = self.base.plane.sides[:2]
        return [plus(plus((0, 0), across, i), down, j) for i, j in product(range(size), repeat=2)]

    def world(self, ignore=(), size=1, terrain=None, elsewhere=None, **rules):
        plane, body = self.base.plane, self.body(size)
        ground = {c: self.ground_cost(c, ignore, terrain or {}, elsewhere) for c in plane.cells()}
        costs, barred = [], set()
        for cell in plane.cells():
            parts = {offset: plane.moved(cell, offset) for offset in body}
            costs.append(max(ground.get(part, math.inf) for part in parts.values()))
            for (offset, part), side in product(parts.items(), plane.sides):
                if self.base.is_stopped(part, side):
                    barred.add((cell, side))
                    if plus(offset, side) in body and self.base.is_walled(part, side):
                        costs[-1] = math.inf
        links = [link for each in self.links.values() for link in each]
        costs = np.reshape(costs, self.base.costs.shape)
        return replace(self.base, costs=costs, barred=barred, links=links, **rules)
