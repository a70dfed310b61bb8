"""Importing this prints the results of seeded queries, for comparing one build with another."""

from itertools import product

import numpy as np

import pathkit as pk
from tests.routing.worlds import COSTS

OPTIONS = [{}, {"algorithm": "dfs"}, {"heuristic": "euclidean"}, {"w": 0.3}, {"w": 0.9}]
random = np.random.default_rng(0)

for make_costs, connectivity, options in product(COSTS.values(), (4, 8), OPTIONS):
    costs = make_costs(random, (15, 21)) * (random.random((15, 21)) > 0.15)
    grid = pk.Grid.from_costs(costs, connectivity=connectivity)
    for start, goal in random.integers((21, 15), size=(3, 2, 2)):
        path = pk.find_path(grid, start, goal, **options)
        print(path.status, path.cost, path.expanded, path.bound, list(path))
