"""Dijkstra maps: the distance and the next step from every cell to the nearest of some sources.

Flow fields, movement ranges, landmarks and a crowd's shared routes are all built from these.
"""

import math
from typing import Any, Self

import cython
import numpy as np
from numpy.typing import NDArray

from pathkit.buffers import NO_FLOATS, NO_INTS, Floats, Ints, view
from pathkit.grid.query_filter import QueryFilter
from pathkit.routing.config import FloodConfig, SearchConfig
from pathkit.routing.engine.scratch import Scratch
from pathkit.routing.engine.task import Task
from pathkit.routing.engine.workspace import Workspace
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.corridors import CorridorSpace
from pathkit.routing.spaces.dijkstra import DijkstraSpace
from pathkit.search.options import MOST_EXPANSIONS
from pathkit.search.tree import Tree

COURAGE = 1.6


class DijkstraMap(Task):
    """A map that is built in slices, by `advance`, and can be read at any point.

    Its time and memory grow with the cells that it has reached, not with the grid. It keeps its
    scratch space for as long as it lives. Callers hold the grid's lock to make or advance it.
    On an overlay it must be finished before the next query, which may set another filter.
    """

    def __init__(
        self, workspace: Workspace, config: SearchConfig, sources: Any, costs: Any = None
    ) -> None:
        """`sources` is a buffer of nodes. Each that is open starts at its cost, by default 0."""
        Task.__init__(self)
        self.workspace, self.sources = workspace, sources
        self.filter: QueryFilter = workspace.core.filter  # type: ignore[assignment]
        self.solver = workspace.take()
        self.scratch: Scratch = self.solver.scratch
        self.tree: Tree = self.scratch.tree
        no_parent: cython.int = self._begin(config)
        self.per_unit = 1 / self.space.per_cost
        costs = np.zeros(len(sources)).data if costs is None else costs
        self._add_sources(sources, costs, no_parent)

    def __del__(self) -> None:
        if getattr(self, "is_consistent", False):
            self.workspace.give_back(self.solver)

    def _begin(self, config: SearchConfig) -> cython.int:
        """Sets the search up. Returns the parent that a source has in the space's tree."""
        scratch: Scratch = self.scratch
        scratch.goals.set_many(())
        scratch.goals.uses_index = False
        scratch.flood_space = scratch.flood_space or CorridorSpace(scratch.tree, scratch.goals)
        self.space: GridSpace = scratch.flood_space
        scratch.begin(self.space, config, config.rule)
        return 0

    def _add_sources(self, nodes: Ints, costs: Floats, no_parent: cython.int) -> None:
        for index in range(len(nodes)):
            if self.space.table.is_open(nodes[index]):
                self.space.relax_move(no_parent, nodes[index], costs[index] * self.space.per_cost)

    def solve(self, budget: cython.longlong) -> cython.bint:
        self.is_done = self.scratch.loop.run(budget)
        return self.is_done

    def expansions(self) -> cython.longlong:
        return self.scratch.loop.expanded

    def has_reached(self, node: cython.int) -> cython.bint:
        return self.tree.record_of[node] != 0

    def distance(self, node: cython.int) -> float:
        """Infinite for a node that has not been reached."""
        return self.tree.costs[self.tree.record_of[node]] * self.per_unit

    def next_node(self, node: cython.int) -> cython.int:
        """The next node towards the sources, from one that has been reached. -1 at a source."""
        parent: cython.int = self.tree.parents[self.tree.record_of[node]]
        return self.tree.nodes[parent] if parent else -1

    def records(self) -> Any:
        """Arrays of the nodes reached, their distances, and the places of their parents or -1."""
        nodes, parents = np.empty((2, self.tree.size - 1), np.intc)
        distances = np.empty(self.tree.size - 1)
        _read_records(self.tree, self.per_unit, view(nodes), view(distances), view(parents))
        return nodes, distances, parents

    def reached(self) -> Any:
        """Arrays of the nodes reached, and of their distances."""
        return self.records()[:2]

    def flee(self, courage: float = COURAGE) -> Self:
        """A new map of the same kind, yet to be advanced, that leads away from the sources.

        This is Brogue's safety map. Each cell that has been reached is a source of the new map,
        at a cost of `courage` times how much nearer it is than the furthest.
        """
        nodes, distances = self.reached()
        costs = courage * (distances.max(initial=0) - distances)
        # Nothing is known beyond the edge of an unfinished map, so the new one stops there too.
        max_cost = math.inf if self.is_done else costs.max(initial=0)
        self.workspace.core.set_filter(self.filter)
        config = FloodConfig(self.workspace.core.movement, max_cost, is_reversed=True)
        return type(self)(self.workspace, config, view(nodes), view(costs))


class DenseDijkstraMap(DijkstraMap):
    """A map in arrays as large as the grid, which are quicker if it will cover much of it.

    Call `finish` once. Then read it through these arrays alone, which are indexed by node.

    Attributes:
        distances: Infinite where there is no way.
        next_nodes: The next node towards the sources, or -1.
    """

    def _begin(self, config: SearchConfig) -> cython.int:
        scratch: Scratch = self.scratch
        self.distances: NDArray[np.float64] = np.empty(scratch.table.lattice.size)
        self.next_nodes: NDArray[np.intc] = np.full(scratch.table.lattice.size, -1, np.intc)
        DijkstraMap._begin(self, config)
        if self.space.is_staggered or (self.space.prunes and scratch.jump_space.is_worthwhile(0)):
            return 0  # Pruning saves more than it costs to copy the records afterwards.
        # A way must beat the best one known, so this keeps out those that cost too much.
        self.too_dear = math.nextafter(self.tree.max_cost / self.space.per_cost, math.inf)
        self.distances.fill(self.too_dear)
        scratch.dense_flood_space = scratch.dense_flood_space or DijkstraSpace(scratch.goals)
        self.space = scratch.dense_flood_space
        scratch.begin(self.space, config, config.rule)
        self.space.tree.adopt_records(view(self.distances), view(self.next_nodes))
        return -1

    def finish(self) -> Self:
        """Runs the search to its end, fills the arrays, and gives the scratch space back."""
        self.advance(MOST_EXPANSIONS)
        self.is_consistent = False
        if self.space is self.scratch.flood_space:
            self.distances.fill(math.inf)
            self._copy_records(view(self.distances), view(self.next_nodes))
        else:
            self.space.tree.adopt_records(NO_FLOATS, NO_INTS)
            if self.too_dear < math.inf:
                self.distances[self.distances == self.too_dear] = math.inf
        self.workspace.give_back(self.solver)
        return self

    def _copy_records(self, distances: Floats, next_nodes: Ints) -> None:
        self.tree.nodes[0] = -1  # Record 0 is the parent of each source.
        for record in range(1, self.tree.size):
            node: cython.int = self.tree.nodes[record]
            distances[node] = self.tree.costs[record] * self.per_unit
            next_nodes[node] = self.tree.nodes[self.tree.parents[record]]

    def reached(self) -> Any:
        nodes = np.flatnonzero(self.distances < math.inf).astype(np.intc)
        return nodes, self.distances[nodes]


def _read_records(
    tree: Tree, per_unit: float, nodes: Ints, distances: Floats, parents: Ints
) -> None:
    for record in range(1, tree.size):
        nodes[record - 1] = tree.nodes[record]
        distances[record - 1] = tree.costs[record] * per_unit
        parents[record - 1] = tree.parents[record] - 1
