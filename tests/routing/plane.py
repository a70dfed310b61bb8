"""Cells as points of the plane, written again with no help from pathkit."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product

import pathkit as pk

# A spot counts half cells along staggered rows. For each kind: the steps through a cell's
# sides, the first two being the axes of a big unit, and a spot's size in step lengths.
SIDES = {
    "orthogonal": [(1, 0), (0, 1), (-1, 0), (0, -1)],
    "staggered": [(1, 1), (-1, 1), (-1, -1), (1, -1)],
    "hexagonal": [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)],
}
SCALES = {"orthogonal": (1, 1), "staggered": (0.5**0.5,) * 2, "hexagonal": (0.5, 0.75**0.5)}


def plus(a, b, times=1):
    return a[0] + b[0] * times, a[1] + b[1] * times


@dataclass(frozen=True)
class Plane:
    width: int
    height: int
    origin: tuple = (0, 0)
    kind: str = "orthogonal"
    axis: str = "y"
    index: str = "odd"
    wrap: str | None = None

    def rules(self):
        layout = pk.Layout(self.kind, stagger_axis=self.axis, stagger_index=self.index)
        return {"origin": self.origin, "layout": layout, "wrap": self.wrap}

    @property
    def sides(self):
        return SIDES[self.kind]

    @property
    def corners(self):
        """The two sides that each diagonal step lies between."""
        ring = [] if self.kind == "hexagonal" else self.sides
        return list(zip(ring, ring[1:] + ring[:1], strict=True))

    def cells(self):
        return [plus(self.origin, (x, y)) for y in range(self.height) for x in range(self.width)]

    def place(self, cell):
        return plus(cell, self.origin, -1)[::-1]

    def spot(self, cell):
        if self.kind == "orthogonal":
            return cell
        along, across = cell if self.axis == "y" else cell[::-1]
        return 2 * along + (across % 2 == (self.index == "odd")), across

    def cell(self, spot, wraps=True):
        """None off the grid."""
        if self.kind != "orthogonal":
            spot = (spot[0] // 2, spot[1])[:: 1 if self.axis == "y" else -1]
        (x, y), wrap = plus(spot, self.origin, -1), (wraps and self.wrap) or ""
        x, y = x % self.width if "x" in wrap else x, y % self.height if "y" in wrap else y
        return plus(self.origin, (x, y)) if 0 <= x < self.width and 0 <= y < self.height else None

    def moved(self, cell, step):
        return self.cell(plus(self.spot(cell), step))

    def vector(self, step):
        return step[0] * SCALES[self.kind][0], step[1] * SCALES[self.kind][1]

    def shortest_ways(self, a, b):
        """The offsets from one spot to the other that are shortest, over all seams."""
        laps = [(-2, -1, 0, 1, 2) if axis in (self.wrap or "") else (0,) for axis in "xy"]
        images = [plus(b, (i * self.width, j * self.height)) for i, j in product(*laps)]
        ways = [plus(self.spot(image), self.spot(a), -1) for image in images]
        least = min(math.hypot(*self.vector(way)) for way in ways)
        return [way for way in ways if math.hypot(*self.vector(way)) < least + 1e-9]

    def distance(self, a, b):
        return math.hypot(*self.vector(self.shortest_ways(a, b)[0]))

    def around(self, cell, count, diagonals):
        steps = self.sides + [plus(*pair) for pair in self.corners if diagonals]
        spots = {self.spot(cell)}
        for _ in range(count):
            spots |= {plus(spot, step) for spot in spots for step in steps}
        return set(map(self.cell, spots)) - {None}

    def crossings(self, way, nudge):
        """The offsets of the cells that a line crosses, each with its share of the line."""
        return _crossings(Plane(0, 0, kind=self.kind), way, nudge * (self.kind == "hexagonal"))


@cache
def _crossings(plane, way, nudge):
    dx, dy = plane.vector(way)
    x, y = -dy * nudge * 1e-9, dx * nudge * 1e-9
    found = []
    for spot in product(*(range(min(n, 0) - 2, max(n, 0) + 3) for n in way)):
        if plane.kind != "orthogonal" and sum(spot) % 2:
            continue
        (cx, cy), enters, leaves = plane.vector(spot), 0, 1
        for nx, ny in map(plane.vector, plane.sides):
            room, rate = 0.5 - (x - cx) * nx - (y - cy) * ny, dx * nx + dy * ny
            if abs(rate) > 1e-12:
                bound = room / rate
                enters, leaves = (
                    (enters, min(leaves, bound)) if rate > 0 else (max(enters, bound), leaves)
                )
            elif room < 0:
                leaves = -1
        if leaves - enters > 1e-13:
            found.append((enters, spot, leaves - enters))
    return [(spot, share) for _, spot, share in sorted(found)]
