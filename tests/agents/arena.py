"""Runs a crowd, and checks on every frame what must always hold."""

import numpy as np
from scipy.spatial import cKDTree

import pathkit as pk
from tests.routing.bodies import clearances, wall_segments
from tests.routing.oracle import World
from tests.routing.plane import Plane

TILE = 16
FRAME = 1 / 60


def text_grid(text, **rules):
    return pk.Grid.from_text(text, tile_size=TILE, **rules)


def two_rooms(width=31, height=15, door=1, wall=1):
    """A wall down the middle, with a door halfway."""
    grid = pk.Grid(width, height, tile_size=TILE)
    gap = range((height - door) // 2, (height + door) // 2)
    left = (width - wall) // 2
    grid.block([(x, y) for x in range(left, left + wall) for y in range(height) if y not in gap])
    return grid


class Arena:
    def __init__(self, grid, world=None, seed=0, **options):
        self.grid, self.crowd, self.world = grid, pk.Crowd(grid, **options), world
        self.random = np.random.default_rng(seed)
        self.trails, self.time = [], 0
        self._costs = None

    def spots(self, count, x=slice(None), y=slice(None)):
        """The centres of distinct open cells in some columns and rows."""
        chosen = np.zeros(self.grid.costs.shape, bool)
        chosen[y, x] = True
        cells = np.argwhere(chosen & (self.grid.costs < np.inf))[:, ::-1] + self.grid.origin
        return [self.grid.center(cell) for cell in self.random.permutation(cells)[:count]]

    def add(self, spots, **options):
        return [self.crowd.add(spot, **options) for spot in spots]

    def states(self):
        return {agent.state for agent in self.crowd}

    def frame(self, dt=FRAME):
        self.crowd.update(dt)
        self.time += dt
        self.trails.append(self.crowd.positions)
        self.check_walls()

    def check_walls(self):
        if self._costs is None or not np.array_equal(self._costs, self.grid.costs):
            self._costs = self.grid.costs.copy()
            world = self.world or World(
                Plane(self.grid.width, self.grid.height, self.grid.origin), self._costs
            )
            self._walls = wall_segments(world, self.grid)
        positions, radii = self.crowd.positions, self.radii()
        for point in positions.tolist()[len(self.trails) % 8 :: 8]:
            assert self.grid.walkable(self.grid.cell_at(point))
        assert (clearances(None, None, positions, self._walls) >= radii - 1e-6).all()

    def radii(self):
        return np.array([agent.radius for agent in self.crowd])

    def run(self, seconds, dt=FRAME, until=("arrived",), each_frame=None):
        """Fails unless all agents are in the given states in time."""
        deadline = self.time + seconds
        while self.time < deadline:
            if each_frame:
                each_frame()
            self.frame(dt)
            if until and self.states() <= set(until):
                return
        assert not until, [a for a in self.crowd if a.state not in until]

    def overlap(self):
        """The deepest, in radii."""
        positions, radii = self.crowd.positions, self.radii()
        a, b = cKDTree(positions).query_pairs(2 * radii.max(), output_type="ndarray").T
        depths = radii[a] + radii[b] - np.linalg.norm(positions[a] - positions[b], axis=1)
        return (depths / np.minimum(radii[a], radii[b])).max(initial=0)

    def check_at_rest(self, seconds=2):
        self.run(seconds, until=None)
        before = self.crowd.positions
        self.run(0.2, until=None)
        assert np.array_equal(self.crowd.positions, before)
        assert self.overlap() < 0.1


def open_arena(width=20, height=9, **options):
    return Arena(pk.Grid(width, height, tile_size=TILE), **options)
