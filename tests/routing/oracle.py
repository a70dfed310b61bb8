"""The movement rules, written again with no help from pathkit, and SciPy to route on them."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

import pathkit as pk
from tests.routing.plane import Plane, plus

TOLERANCE = 1e-6
SIDES_NEEDED = {"avoid": 2, "graze": 1, "squeeze": 0}


@dataclass
class World:
    """`barred` holds (cell, side) for each step that is stopped, and `links` (a, b, cost)."""

    plane: Plane
    costs: np.ndarray
    connectivity: int = 8
    corners: str = "avoid"
    diagonal_cost: float = math.sqrt(2)
    barred: set = field(default_factory=set)
    links: list = field(default_factory=list)

    def rules(self):
        return {name: getattr(self, name) for name in ("connectivity", "corners", "diagonal_cost")}

    def grid(self, **rules):
        grid = pk.Grid.from_costs(self.costs, **self.plane.rules(), **self.rules(), **rules)
        for cell, side in self.barred:
            grid.block_edge(cell, self.plane.moved(cell, side), one_way=True)
        for a, b, cost in self.links:
            grid.add_link(a, b, cost, one_way=True)
        return grid

    def cells(self):
        return self.plane.cells()

    def open_cells(self):
        return list(filter(self.is_open, self.cells()))

    def cost(self, cell):
        return math.inf if cell is None else float(self.costs[self.plane.place(cell)])

    def is_open(self, cell):
        return self.cost(cell) < math.inf

    def is_stopped(self, cell, side):
        return (cell, side) in self.barred

    def is_walled(self, cell, side):
        back = self.plane.moved(cell, side), plus((0, 0), side, -1)
        return self.is_stopped(cell, side) and self.is_stopped(*back)

    def passes(self, cell, step, is_open, is_stopped, corners):
        if not is_open(self.plane.moved(cell, step)):
            return False
        if step in self.plane.sides:
            return not is_stopped(cell, step)
        pair = next(pair for pair in self.plane.corners if plus(*pair) == step)
        beside = []
        for first, second in (pair, pair[::-1]):
            via = self.plane.moved(cell, first)
            if via is None or not (is_stopped(cell, first) or is_stopped(via, second)):
                beside.append(is_open(via))
        return bool(beside) and sum(beside) >= SIDES_NEEDED[corners]

    def steps_from(self, cell, diagonal_cost=None):
        """The cost of each legal step, by the cell that it leads to."""
        lengths = dict.fromkeys(self.plane.sides, 1)
        for pair in self.plane.corners if self.connectivity == 8 else ():
            lengths[plus(*pair)] = diagonal_cost or self.diagonal_cost
        found = [(b, cost) for a, b, cost in self.links if a == cell and self.is_open(b)]
        for step, length in lengths.items():
            if self.passes(cell, step, self.is_open, self.is_stopped, self.corners):
                target = self.plane.moved(cell, step)
                found.append((target, self.cost(target) * length))
        return dict(sorted(found, reverse=True)) if self.is_open(cell) else {}

    def graph(self):
        cells = self.cells()
        index = {cell: number for number, cell in enumerate(cells)}
        edges = [(c, index[a], index[b]) for a in cells for b, c in self.steps_from(a).items()]
        weights, sources, targets = zip(*edges, strict=True) if edges else ((), (), ())
        return csr_matrix((weights, (sources, targets)), shape=(len(cells), len(cells)))

    def distances(self, *starts, backward=False, unweighted=False):
        cells, graph = self.cells(), self.graph()
        indices = [cells.index(start) for start in starts if self.is_open(start)]
        if not indices:
            return dict.fromkeys(cells, math.inf)
        graph = graph.T if backward else graph
        found = dijkstra(graph, indices=indices, unweighted=unweighted, min_only=True)
        return dict(zip(cells, found.tolist(), strict=True))

    def around(self, cell, count):
        return self.plane.around(cell, count, self.connectivity == 8)

    def walk(self, cells):
        """The cost of a route. An illegal step is a KeyError."""
        return math.fsum(self.steps_from(a)[b] for a, b in pairwise(cells))

    def is_clear(self, cell, way, nudge, is_open, is_stopped, corners):
        spots = [spot for spot, _ in self.plane.crossings(way, nudge)]
        return all(
            self.passes(self.plane.moved(cell, a), plus(b, a, -1), is_open, is_stopped, corners)
            for a, b in pairwise(spots)
        )

    def sees(self, a, b, see_through=()):
        def lets_light(cell):
            return cell in (a, b) or cell in see_through or self.is_open(cell)

        rules = lets_light, self.is_walled, self.corners
        sides_wanted = all if self.corners == "avoid" else any
        return any(
            sides_wanted(self.is_clear(a, way, nudge, *rules) for nudge in (1, -1))
            for way in self.plane.shortest_ways(a, b)
        )

    def line_cost(self, a, b, on_entry=True):
        """Of walking straight, without crossing a seam; infinite if that is not legal."""
        way, costs = plus(self.plane.spot(b), self.plane.spot(a), -1), []
        corners = "avoid" if self.connectivity == 4 else self.corners
        for nudge in (1, -1):
            if not self.is_clear(a, way, nudge, self.is_open, self.is_stopped, corners):
                return math.inf
            spots, shares = zip(*self.plane.crossings(way, nudge), strict=True)
            rates = [self.cost(self.plane.moved(a, spot)) for spot in spots]
            costs.append(np.dot([rates[-1 if on_entry else 0], *rates[1:]], shares))
        return max(costs) * math.hypot(*self.plane.vector(way))

    def walk_at_any_angle(self, cells):
        return math.fsum(
            min(self.line_cost(a, b), self.steps_from(a, math.sqrt(2)).get(b, math.inf))
            for a, b in pairwise(cells)
        )

    def check(self, path, start, goal, optimum):
        """Asserts all that holds of a path, whatever the algorithm."""
        if optimum == math.inf:
            blocked = "goal_blocked" if self.is_open(start) else "start_blocked"
            assert path.status == (
                "unreachable" if self.is_open(start) and self.is_open(goal) else blocked
            )
            assert (list(path), path.cost) == ([], math.inf)
        else:
            assert path.status == "found"
            self.check_route(path, start, {goal}, optimum)

    def check_route(self, path, start, ends, optimum):
        assert path[0] == start
        assert path[-1] in ends
        assert len(set(path)) == len(path)
        assert path.cost == pytest.approx(self.walk(path), rel=1e-12)
        assert path.cost >= optimum * (1 - TOLERANCE)
        assert path.bound == math.inf or path.cost <= optimum * path.bound * (1 + TOLERANCE)
