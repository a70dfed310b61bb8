"""The movement rules, written again with no help from pathkit, and SciPy to route on them."""

import math
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

import pathkit as pk

TOLERANCE = 1e-6


@dataclass
class World:
    costs: np.ndarray
    connectivity: int = 8
    corners: str = "avoid"
    diagonal_cost: float = math.sqrt(2)
    origin: tuple = (0, 0)

    def grid(self):
        rules = {name: value for name, value in vars(self).items() if name != "costs"}
        return pk.Grid.from_costs(self.costs, **rules)

    def cells(self):
        (left, top), (height, width) = self.origin, self.costs.shape
        return [(left + x, top + y) for y in range(height) for x in range(width)]

    def open_cells(self):
        return [cell for cell in self.cells() if self.cost(cell) < math.inf]

    def place(self, cell):
        return cell[1] - self.origin[1], cell[0] - self.origin[0]

    def cost(self, cell):
        row, column = self.place(cell)
        height, width = self.costs.shape
        return (
            float(self.costs[row, column])
            if 0 <= row < height and 0 <= column < width
            else math.inf
        )

    def steps_from(self, cell):
        """The cost of each legal step, by the cell that it leads to."""
        x, y = cell
        steps = {}
        for dx, dy in product((-1, 0, 1), repeat=2):
            target = x + dx, y + dy
            if target == cell or math.inf in (self.cost(cell), self.cost(target)):
                continue
            if not (dx and dy):
                steps[target] = self.cost(target)
            elif self.connectivity == 8:
                walls = [self.cost((x + dx, y)), self.cost((x, y + dy))].count(math.inf)
                if walls <= ["avoid", "graze", "squeeze"].index(self.corners):
                    steps[target] = self.cost(target) * self.diagonal_cost
        return steps

    def distances(self, start, unweighted=False):
        cells = self.cells()
        index = {cell: number for number, cell in enumerate(cells)}
        edges = [(c, index[a], index[b]) for a in cells for b, c in self.steps_from(a).items()]
        weights, sources, targets = zip(*edges, strict=True) if edges else ((), (), ())
        graph = csr_matrix((weights, (sources, targets)), shape=(len(cells), len(cells)))
        found = dijkstra(graph, indices=index[start], unweighted=unweighted)
        return dict(zip(cells, found.tolist(), strict=True))

    def walk(self, cells):
        """The cost of a route. An illegal step is a KeyError."""
        return math.fsum(self.steps_from(a)[b] for a, b in pairwise(cells))

    def check(self, path, start, goal, optimum):
        """Asserts all that holds of a path, whatever the algorithm."""
        if math.inf in (self.cost(start), self.cost(goal), optimum):
            blocked = "start_blocked" if self.cost(start) == math.inf else "goal_blocked"
            is_open = max(self.cost(start), self.cost(goal)) < math.inf
            assert path.status == ("unreachable" if is_open else blocked)
            assert (list(path), path.cost) == ([], math.inf)
            return
        assert (path.status, path[0], path[-1]) == ("found", start, goal)
        assert len(set(path)) == len(path)
        assert path.cost == pytest.approx(self.walk(path), rel=1e-12)
        assert path.cost >= optimum * (1 - TOLERANCE)
        assert path.bound == math.inf or path.cost <= optimum * path.bound * (1 + TOLERANCE)
