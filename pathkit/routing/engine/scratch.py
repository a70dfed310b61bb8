"""The memory that a search works in. It is reused, so that a short query allocates nothing."""

import math

import cython

from pathkit.grid.core import GridCore
from pathkit.grid.steps import Steps
from pathkit.grid.table import CellTable
from pathkit.routing.config import SearchConfig
from pathkit.routing.jps.bitboards import Bitboards
from pathkit.routing.jps.space import JumpSpace
from pathkit.routing.paths.reconstruct import PathBuffer
from pathkit.routing.paths.straighten import Straightener
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.dijkstra import DijkstraSpace
from pathkit.routing.spaces.goals import Goals
from pathkit.search.best_first import BestFirst
from pathkit.search.frontier import Buckets, Frontier, Heap, Queue, Stack
from pathkit.search.tree import Tree

INFINITY = cython.declare(cython.double, math.inf)
# A route is searched in rounded units, so this only prunes; its true cost decides on `max_cost`.
UNIT_SLACK = cython.declare(cython.const[cython.double], 1 + 1e-7)
FIELD_SLACK = cython.declare(cython.const[cython.double], 1 + 1e-12)
# In cheapest steps. Wider buckets make larger batches, but reopen more nodes.
BUCKET_WIDTH = cython.declare(cython.const[cython.double], 0.5)
COST_SPREAD_PER_WIDTH = cython.declare(cython.const[cython.double], 16.0)
MOST_WIDENING = cython.declare(cython.const[cython.double], 16.0)


class Scratch:
    """The search tree, the frontiers, the goals and the path buffer of one search at a time."""

    def __init__(self, core: GridCore, bitboards: Bitboards) -> None:
        self.table: CellTable = core.table
        self.tree = Tree(0)
        self.tree.release_node_map()  # The workspace lends it a map as large as the grid.
        self.goals = Goals(core)
        self.loop = BestFirst()
        self.buckets = Buckets()
        self.path = PathBuffer(Steps(core.table))
        self.straightener = Straightener(self.path)
        self.jump_space = JumpSpace(self.tree, self.goals, bitboards)
        # These are made on first need.
        self.heap: Heap | None = None
        self.flood_space: GridSpace | None = None
        self.dense_flood_space: DijkstraSpace | None = None

    def begin(self, space: GridSpace, config: SearchConfig, rule: cython.int) -> None:
        """Sets the loop up for a search of `space` towards `goals`. It has no start yet."""
        space.configure(config)
        space.tree.begin(self._frontier(space, config), config.w, rule)
        self.loop.begin(space)
        if config.max_cost < INFINITY:
            slack: float = FIELD_SLACK if config.is_field else UNIT_SLACK
            overestimate: float = space.named_overestimate
            space.tree.limit_cost(
                config.max_cost * space.per_cost * slack, 1 / overestimate if overestimate else 0.0
            )

    def _frontier(self, space: GridSpace, config: SearchConfig) -> Frontier:
        """Buckets are the quickest, but need an f that never falls."""
        if config.is_exact:
            self.buckets.set_bucket_width(config.w * space.straight * self._bucket_width(space))
            return self.buckets
        if config.algorithm == "bfs":
            return Queue()
        if config.algorithm == "dfs":
            return Stack()
        self.heap = Heap() if self.heap is None else self.heap
        return self.heap

    def _bucket_width(self, space: GridSpace) -> float:
        """In cheapest steps: a width that leaves some dozens of nodes in each bucket."""
        spread: float = self.table.cost_range.greatest / self.table.cost_range.least
        # A few dear cells do not spread the frontier out.
        spread *= 1.0 * self.table.marked_count / self.table.lattice.size
        widening: float = min(max(spread / COST_SPREAD_PER_WIDTH, 1.0), MOST_WIDENING)
        widening *= 0.25 if self.goals.uses_index else 1.0  # With good estimates, f barely varies.
        widening *= 1.0 if space.per_long_axis else 2.0  # With none, it rises by whole steps.
        return BUCKET_WIDTH * widening
