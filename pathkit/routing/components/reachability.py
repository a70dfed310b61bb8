"""Says what can be reached from where, from the connected components and with no search."""

import math

import cython

from pathkit.buffers import Ints
from pathkit.grid.distance import Metric
from pathkit.grid.table import CellTable
from pathkit.routing.components.labels import CHUNK_BITS, Components
from pathkit.routing.components.local_check import LocalCheck

INFINITY = cython.declare(cython.double, math.inf)
CHUNK_SIDE = cython.declare(cython.int, 1 << CHUNK_BITS)


class Reachability:
    """Questions of reachability on one cell table.

    Links and one-way moves are *exits*, which lead from one component to another. They form a
    small directed graph, which is traversed to find the components that a start can reach.

    The nearest reachable cell is found by a *scan*: branch and bound down the components' quadtree.

    Attributes:
        exits: For each component, those that its exits lead to.
        wanted: The components that a scan accepts, or None for all.
        column, row, x, y: The place that a scan measures from, and the same in the metric's terms.
        counts_steps: A scan measures in steps, and not by squared straight-line distance.
        best, ties: The least distance that a scan has found, and the nodes at that distance.
    """

    def __init__(self, table: CellTable) -> None:
        self.table = table
        self.metric = Metric(table.lattice)
        self.local_check = LocalCheck(table, self.metric)
        self.components = Components(table)
        table.watchers.append(self.components)
        self.exits: dict[int, set[int]] = {}
        self.exits_version = -1

    def is_reachable(
        self, start: cython.int, goal: cython.int, within: cython.int = 0
    ) -> cython.bint:
        """Whether a path leads to the goal, or to a cell within so many steps of it."""
        if not (self.table.is_open(start) and (within or self.table.is_open(goal))):
            return False
        tries_locally: cython.bint = within > 0 or not self.components.is_current()
        if tries_locally and self.local_check.finds_path(start, goal, within):
            return True
        if self.table.is_open(goal) and self.components.are_joined(start, goal):
            return True
        if within == 0:
            return self.components.component_of(goal) in self._components_from(start)
        self._begin_scan(start, True, within)
        self._scan(goal % self.table.width, goal // self.table.width)
        return len(self.ties) > 0

    def component_of(self, node: cython.int) -> cython.int:
        """A label for an open node's component, which holds until the next edit."""
        return self.components.component_of(node)

    def reachable_among(self, start: cython.int, goals: Ints) -> list[int]:
        """The goals that can be reached from `start`, which must be open."""
        components = self._components_from(start)
        return [goals[each] for each in range(len(goals)) if self._label(goals[each]) in components]

    def can_reach_any(self, starts: Ints, goals: Ints) -> list[bool]:
        """For each start, whether it can reach any of the goals."""
        wanted = {self._label(goals[index]) for index in range(len(goals))}
        by_component = {-1: False}
        answers = []
        for index in range(len(starts)):
            component = self._label(starts[index])
            if component not in by_component:
                by_component[component] = bool(wanted & self._components_from(starts[index]))
            answers.append(by_component[component])
        return answers

    def nearest(self, start: cython.int, column: cython.int, row: cython.int) -> list[int]:
        """The reachable nodes that tie for nearest, in a straight line, to a column and row.

        That place may be off the grid. A start of -1 counts every open node as reachable.
        """
        self._begin_scan(start, False, INFINITY)
        self._scan(column, row)
        return self.ties

    def nearest_to_any(self, start: cython.int, goals: Ints) -> list[int]:
        """As `nearest`, for the nearest of many goals, none of which can be reached."""
        goal: cython.int
        all_goals = set(goals)
        self._begin_scan(start, False, INFINITY)
        for goal in all_goals:
            for direction in range(8):  # A goal that other goals surround is never the nearest.
                if self.table.lattice.neighbor(goal, direction) not in all_goals:
                    self._scan(goal % self.table.width, goal // self.table.width)
                    break
        return self.ties

    def _label(self, node: cython.int) -> cython.int:
        """As `component_of`, but -1 for a wall."""
        return self.components.component_of(node) if self.table.is_open(node) else -1

    def _components_from(self, start: cython.int) -> set[int]:
        """The components that can be reached from an open node, its own included."""
        pending = [self.components.component_of(start)]
        found, exits = set(pending), self._exits()
        while pending:
            for component in exits.get(pending.pop(), ()):
                if component not in found:
                    found.add(component)
                    pending.append(component)
        return found

    def _exits(self) -> dict[int, set[int]]:
        """The graph of exits, rebuilt if there has been an edit. The labels must be current."""
        if self.exits_version != self.components.changes:
            steps = [step for steps in self.components.one_way_steps.values() for step in steps]
            for entry in range(1, self.table.links.used + 1):
                source: cython.int = self.table.links.owners[entry]
                target: cython.int = self.table.links.others[entry]
                if self.table.is_open(source) and self.table.is_open(target):
                    steps.append((source, target))
            self.exits = {}
            for node, other in steps:
                component = self.components.component_of(node)
                self.exits.setdefault(component, set()).add(self.components.component_of(other))
            self.exits_version = self.components.changes
        return self.exits

    def _begin_scan(self, start: cython.int, counts_steps: cython.bint, limit: float) -> None:
        """Prepares to look for nodes that `start` can reach, at a distance of at most `limit`."""
        self.components.refresh(self.components.top_level, 0, 0)
        self.wanted: set[int] | None = self._components_from(start) if start >= 0 else None
        self.counts_steps = counts_steps
        self.best = limit
        self.ties: list[int] = []

    def _scan(self, column: cython.int, row: cython.int) -> None:
        """Updates `best` and `ties` with the wanted nodes that are nearest to a place."""
        self.column, self.row = column, row
        self.x: float = self.metric.x_in(column, row)
        self.y: float = self.metric.y_in(column, row)
        self._descend(self.components.top_level, 0, 0)

    def _descend(self, level: cython.int, left: cython.int, top: cython.int) -> None:
        """Scans a block, nearest quarter first, unless all of it is further than `best`."""
        side: cython.int = CHUNK_SIDE << level
        right: cython.int = min(left + side, self.table.width) - 1
        bottom: cython.int = min(top + side, self.table.height) - 1
        if left > right or top > bottom or self._distance_to(left, top, right, bottom) > self.best:
            return
        if level == 0:
            self._scan_chunk(left, top, right, bottom)
            return
        half: cython.int = side >> 1
        closest: cython.int = (self.column >= left + half) + 2 * (self.row >= top + half)
        for turn in range(4):
            quarter: cython.int = closest ^ turn
            self._descend(level - 1, left + half * (quarter & 1), top + half * (quarter >> 1))

    def _scan_chunk(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> None:
        chunk: cython.int = self.components.chunk_at(left, top)
        pieces = set()
        for piece in range(self.components.piece_counts[chunk]):
            component: cython.int = self.components.component_of_piece(piece, chunk)
            if self.wanted is None or component in self.wanted:
                pieces.add(piece)
        for row in range(top, bottom + 1 if pieces else top):
            for column in range(left, right + 1):
                node: cython.int = row * self.table.width + column
                distance: float = self._distance_to(column, row, column, row)
                is_near: cython.bint = distance <= self.best
                if is_near and self.table.is_open(node) and self.components.pieces[node] in pieces:
                    if distance < self.best:
                        self.best, self.ties = distance, []
                    self.ties.append(node)

    def _distance_to(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> float:
        """A lower bound on the distance to any cell of a rectangle. For one cell it is exact."""
        slack: cython.int = left != right or top != bottom
        low: float = self.metric.x_in(left, top) - slack
        gap_x: float = self.metric.gap_x(self.x, low, self.metric.x_in(right, bottom) + slack)
        low = self.metric.y_in(left, top)
        gap_y: float = self.metric.gap_y(self.y, low, self.metric.y_in(right, bottom))
        if self.counts_steps:
            return self.metric.length(gap_x, gap_y, 1 - self.table.has_diagonals)
        return self.metric.squared(gap_x, gap_y)
