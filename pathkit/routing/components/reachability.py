"""What can be reached from where, answered from regions and without a search."""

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
    """Links and one-way steps are the exits that lead from one region to another."""

    def __init__(self, table: CellTable) -> None:
        self.table = table
        self.metric = Metric(table.lattice)
        self.probe = LocalCheck(table, self.metric)
        self.regions = Components(table)
        table.watchers.append(self.regions)
        self.exits: dict[int, set[int]] = {}
        self.exits_version = -1

    def gets_to(self, start: cython.int, goal: cython.int, within: cython.int = 0) -> cython.bint:
        """Whether a way leads to the goal, or to a cell within so many steps of it."""
        if not (self.table.is_open(start) and (within or self.table.is_open(goal))):
            return False
        if (within or not self.regions.is_current()) and self.probe.finds(start, goal, within):
            return True
        if self.table.is_open(goal) and self.regions.are_joined(start, goal):
            return True
        if within == 0:
            return self.regions.region_of(goal) in self._regions_from(start)
        self._scan(start, goal % self.table.width, goal // self.table.width, True, within)
        return len(self.ties) > 0

    def region_of(self, node: cython.int) -> cython.int:
        return self.regions.region_of(node)

    def reached_among(self, start: cython.int, goals: Ints) -> list[int]:
        """Those of the goals that a way leads to from an open cell."""
        index: cython.int
        regions = self._regions_from(start)
        found = []
        for index in range(len(goals)):
            if self.table.is_open(goals[index]) and self.regions.region_of(goals[index]) in regions:
                found.append(goals[index])
        return found

    def have_way(self, starts: Ints, goals: Ints) -> list[bool]:
        """For each start, whether a way leads to any of the goals."""
        index: cython.int
        wanted = set()
        for index in range(len(goals)):
            if self.table.is_open(goals[index]):
                wanted.add(self.regions.region_of(goals[index]))
        by_region = {-1: False}
        answers = []
        for index in range(len(starts)):
            start: cython.int = starts[index]
            region = self.regions.region_of(start) if self.table.is_open(start) else -1
            if region not in by_region:
                by_region[region] = not wanted.isdisjoint(self._regions_from(start))
            answers.append(by_region[region])
        return answers

    def nearest(self, start: cython.int, column: cython.int, row: cython.int) -> list[int]:
        """The nodes that can be reached, and lie nearest in a straight line to any place.

        A start of -1 reaches every open node.
        """
        self._scan(start, column, row, False, INFINITY)
        return self.ties

    def _regions_from(self, start: cython.int) -> set[int]:
        pending = [self.regions.region_of(start)]
        found, exits = set(pending), self._exits()
        while pending:
            for region in exits.get(pending.pop(), ()):
                if region not in found:
                    found.add(region)
                    pending.append(region)
        return found

    def _exits(self) -> dict[int, set[int]]:
        entry: cython.int
        if self.exits_version != self.table.version:
            steps = [step for steps in self.regions.one_way_steps.values() for step in steps]
            for entry in range(1, self.table.links.used + 1):
                source: cython.int = self.table.links.owners[entry]
                if self.table.is_open(source) and self.table.is_open(
                    self.table.links.others[entry]
                ):
                    steps.append((source, self.table.links.others[entry]))
            self.exits = {}
            for node, other in steps:
                region = self.regions.region_of(node)
                self.exits.setdefault(region, set()).add(self.regions.region_of(other))
            self.exits_version = self.table.version
        return self.exits

    def _scan(
        self,
        start: cython.int,
        column: cython.int,
        row: cython.int,
        counts_steps: cython.bint,
        limit: cython.double,
    ) -> None:
        """Finds `ties` by branch and bound down the regions' quadtree."""
        self.regions.refresh(self.regions.top, 0, 0)
        self.wanted: set[int] | None = self._regions_from(start) if start >= 0 else None
        self.column, self.row = column, row
        self.x: float = self.metric.x_in(column, row)
        self.y: float = self.metric.y_in(column, row)
        self.counts_steps = counts_steps
        self.best = limit
        self.ties: list[int] = []
        self._descend(self.regions.top, 0, 0)

    def _descend(self, level: cython.int, left: cython.int, top: cython.int) -> None:
        turn: cython.int
        side: cython.int = CHUNK_SIDE << level
        right: cython.int = min(left + side, self.table.width) - 1
        bottom: cython.int = min(top + side, self.table.height) - 1
        if left > right or top > bottom or self._measure(left, top, right, bottom) > self.best:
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
        piece: cython.int
        column: cython.int
        row: cython.int
        pieces = set()
        for piece in range(self.regions.piece_counts[self.regions.chunk_at(left, top)]):
            if self.wanted is None or self.regions.region_of_piece(piece, left, top) in self.wanted:
                pieces.add(piece)
        for row in range(top, bottom + 1 if pieces else top):
            for column in range(left, right + 1):
                node: cython.int = row * self.table.width + column
                measure: cython.double = self._measure(column, row, column, row)
                if (
                    measure <= self.best
                    and self.table.is_open(node)
                    and self.regions.pieces[node] in pieces
                ):
                    if measure < self.best:
                        self.best, self.ties = measure, []
                    self.ties.append(node)

    def _measure(
        self, left: cython.int, top: cython.int, right: cython.int, bottom: cython.int
    ) -> cython.double:
        """At most the distance to any cell of a rectangle, and exact for one cell."""
        slack: cython.int = left != right or top != bottom
        low: cython.double = self.metric.x_in(left, top) - slack
        gap_x: cython.double = self.metric.gap_x(
            self.x, low, self.metric.x_in(right, bottom) + slack
        )
        low = self.metric.y_in(left, top)
        gap_y: cython.double = self.metric.gap_y(self.y, low, self.metric.y_in(right, bottom))
        if self.counts_steps:
            return self.metric.length(gap_x, gap_y, 1 - self.table.has_diagonals)
        return self.metric.squared(gap_x, gap_y)
