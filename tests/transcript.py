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

for layout, stepwise in product(("orthogonal", "hexagonal"), (False, True)):
    walls = random.random((12, 16)) < 0.06
    grid = pk.Grid.from_occupancy(walls, tile_size=20, layout=pk.Layout(layout))
    grid.add_link((1, 1), (14, 10))
    crowd = pk.Crowd(grid, budget=3000)
    for number, spot in enumerate(random.random((11, 2)) * 170):
        agent = crowd.add(spot, radius=12 if number == 0 else 5, stepwise=stepwise)
        agent.go_to((250, 150) if number > 1 else spot[::-1])
    for _ in range(40):
        crowd.update(0.05)
        print(crowd.positions.tolist(), [agent.state for agent in crowd])
    print(pk.flow_field(grid, (8, 6)).flee().distances.tolist())
    print(pk.smooth(grid, pk.find_path(grid, (0, 5), (15, 3), algorithm="theta"), 3))
