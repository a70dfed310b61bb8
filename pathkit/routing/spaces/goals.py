"""The goals of a search on a grid: the goal test, and an admissible distance to them."""

import math
from array import array
from collections.abc import Iterable

import cython
from cython.cimports.libc.math import sqrt

from pathkit.buffers import NO_FLOATS, Floats, Ints, grown
from pathkit.grid import distance
from pathkit.grid.core import GridCore
from pathkit.grid.distance import Destinations, Metric
from pathkit.grid.linked_lists import LinkedLists
from pathkit.grid.table import CellTable
from pathkit.routing.index import IndexHeuristic

# An index must read each goal cell, so a wider `within` does without it.
WIDEST_INDEXED_BOX = cython.declare(cython.const[cython.int], 16)
INFINITY = cython.declare(cython.double, math.inf)
MOST_DESTINATIONS = cython.declare(cython.int, distance.MOST_DESTINATIONS)
DETOUR = cython.declare(cython.const[cython.double], 1.5)
MOST_SEPARATE_GOALS = cython.declare(cython.const[cython.int], 8)


class Goals:
    """One goal and the cells within some steps of it, or many goals, or none.

    A link can make a route shorter than the distance over open ground. So the heuristic is the
    least distance by way of some `destinations`: the goals, and the entrance of each link that is
    a shortcut to them. When there are too many, one bounding box stands for the rest.

    Attributes:
        goal: The first goal's node, or -1 for none. With many, `goals` has them all, sorted.
        left, top, right, bottom: The bounding box of all goal cells, ends included.
        start: The search's start, by which distant links are told from useful ones.
        uses_index: `index_heuristic` has been given these goals.
        by_link, without_link: For each link, the distance from its entrance to the goals if the
            link is taken, and if it is not.
    """

    def __init__(self, core: GridCore) -> None:
        table: CellTable = core.table
        self.core, self.table = core, table
        self.links: LinkedLists = table.links
        self.metric = Metric(table.lattice)
        self.destinations = Destinations(self.metric)
        self.start = self.goal = self.goal_count = self.within = 0
        self.index_heuristic: IndexHeuristic = None  # type: ignore[assignment]
        self.uses_index = False
        self.by_link: Floats = NO_FLOATS
        self.without_link = self.by_link

    def set_one(self, goal: cython.int, within: cython.int) -> None:
        """Sets one goal node. Any cell within so many steps of it counts as a goal too."""
        self.goal = goal
        self.goal_count = 1
        self.within = within
        x: cython.int = goal % self.table.width
        y: cython.int = goal // self.table.width
        self.left, self.right = x - within, x + within
        self.top, self.bottom = y - within, y + within
        if self.table.lattice.wraps_x and (self.left < 0 or self.right >= self.table.width):
            self.left, self.right = 0, self.table.width
        if self.table.lattice.wraps_y and (self.top < 0 or self.bottom >= self.table.height):
            self.top, self.bottom = 0, self.table.height

    def set_many(self, goals: Iterable[int]) -> None:
        """Sets any number of goal nodes."""
        self.goals: Ints = memoryview(array("i", sorted(set(goals))))
        self.set_one(self.goals[0] if len(self.goals) else -1, 0)
        self.goal_count = len(self.goals)
        for index in range(self.goal_count):
            x: cython.int = self.goals[index] % self.table.width
            self.left, self.right = min(self.left, x), max(self.right, x)
            self.bottom = self.goals[index] // self.table.width

    def contains(self, node: cython.int) -> cython.bint:
        """The goal test. Many goals are looked up by binary search."""
        if self.within:
            steps: float = self.metric.steps_between(node, self.goal, self.table.has_diagonals)
            return steps <= self.within
        low: cython.int = 0
        high: cython.int = self.goal_count
        while high - low > 1:
            middle: cython.int = low + high >> 1
            if self.goals[middle] <= node:
                low = middle
            else:
                high = middle
        return high > 0 and self.node(low) == node

    def node(self, index: cython.int) -> cython.int:
        """The node of a goal, for an index below `goal_count`."""
        return self.goals[index] if index else self.goal

    def load_index_heuristic(self) -> None:
        """Gives the index's heuristic each goal cell, unless `within` makes them too many."""
        widest: cython.int = WIDEST_INDEXED_BOX if self.table.lattice.is_square else 0
        if 2 * self.within > widest:
            return
        self.uses_index = True
        self.index_heuristic.clear()
        for index in range(self.goal_count):
            x: cython.int = self.node(index) % self.table.width
            y: cython.int = self.node(index) // self.table.width
            for row in range(y - self.within, y + self.within + 1):
                for column in range(x - self.within, x + self.within + 1):
                    node: cython.int = self.table.lattice.node_in(column, row)
                    if self.table.is_open(node):
                        self.index_heuristic.add_goal(node)

    def set_destinations(self, per_short_axis: float, is_euclidean: cython.bint) -> None:
        """Prepares `destinations` for the heuristic. See `Destinations.begin` for the arguments."""
        self.destinations.begin(per_short_axis, is_euclidean)
        longest_step: float = 1.0
        if self.table.has_diagonals and not self.table.lattice.is_hex:
            longest_step = sqrt(2.0) if is_euclidean else 1 + per_short_axis
        for index in range(self.goal_count):
            if index and self.goal_count > MOST_SEPARATE_GOALS:
                self.destinations.widen_last(self.node(index))
            else:
                self.destinations.add(self.node(index), -self.within * longest_step)
        if self.links.count:
            self._add_link_entrances()

    def _add_link_entrances(self) -> None:
        """Adds the entrances of useful links, by Dijkstra's algorithm outward from the goals.

        If it stops early, the last destination grows to cover every entrance. Those that were left
        out are no nearer to the goals than that one, so the distance stays a lower bound.
        """
        if self.links.used >= len(self.by_link):
            self.by_link = grown(self.by_link, self.links.used + 1)
            self.without_link = grown(self.without_link, self.links.used + 1)
        for entry in range(self.links.used + 1):
            self.by_link[entry] = self.without_link[entry] = INFINITY
        newest: cython.int = 0
        # With many links, stop at those that are much further from the goals than the start is.
        furthest: float = INFINITY
        if self.links.count > MOST_DESTINATIONS:
            furthest = DETOUR * self.destinations.distance(self.start, 0)
        while self.destinations.count < MOST_DESTINATIONS:
            for entry in range(1, self.links.used + 1):
                # The newest destination cannot give a distance below its own `remaining`.
                known: float = max(self.by_link[entry], self.without_link[entry])
                if self.links.owners[entry] >= 0 and known > self.destinations.remaining[newest]:
                    steps: float = self.links.costs[entry] / self.table.cost_range.least
                    steps += self.destinations.distance(self.links.others[entry], newest)
                    self.by_link[entry] = min(self.by_link[entry], steps)
                    steps = self.destinations.distance(self.links.owners[entry], newest)
                    self.without_link[entry] = min(self.without_link[entry], steps)
            best: cython.int = self._most_useful_link()
            if not best:
                return
            newest = self.destinations.count
            self.destinations.add(self.links.owners[best], self.by_link[best])
            if self.by_link[best] > furthest:
                break
        for entry in range(1, self.links.used + 1):
            if self.links.owners[entry] >= 0:
                self.destinations.widen_last(self.links.owners[entry])

    def _most_useful_link(self) -> cython.int:
        """The nearest link to the goals that beats going without it, or 0 for none."""
        best: cython.int = 0
        for entry in range(1, self.links.used + 1):
            if self.by_link[entry] < min(self.without_link[entry], self.by_link[best]):
                best = entry
        return best


def nodes_within(table: CellTable, nodes: Ints, steps: cython.int) -> Ints:
    """The nodes within so many steps of any of these, as if there were no walls or links."""
    node: cython.int
    if steps == 0:
        return nodes
    found = set(nodes)
    rim = list(found)
    while rim and steps:
        steps -= 1
        inner, rim = rim, []
        for node in inner:
            for direction in range(8):
                other = table.lattice.neighbor(node, direction)
                if table.step_mask >> direction & 1 and other >= 0 and other not in found:
                    found.add(other)
                    rim.append(other)
    return memoryview(array("i", sorted(found)))
