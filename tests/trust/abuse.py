"""Calls the public API at random, with arguments from fair to absurd, on live objects.

Every call must return, or raise a `PathkitError`, or pass on what a callback raised.
"""

import inspect
import math
import random
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pygame

import pathkit as pk
from pathkit import graph, puzzle


class CallbackError(Exception):
    pass


def raises(*_):
    raise CallbackError


def read_only(array):
    array.flags.writeable = False
    return array


ABSURD = [
    *(None, True, -1, 0, 1, 2, 3, 0.5, -0.0, 1e-320, 2**31, -(2**31) - 1, 2**63, 10**400, 1e308),
    *(math.nan, math.inf, -math.inf, 1j, np.float32("nan"), np.int8(-128), np.uint64(2**64 - 1)),
    *(
        "",
        "auto",
        "\0",
        "é" * 3,
        b"12",
        object(),
        int,
        raises,
        Ellipsis,
        range(2),
        {},
        {0: 1, 1: 1},
    ),
    *(
        {"a": 1, "b": 2},
        {1, 2},
        (),
        [],
        [[]],
        [None, None],
        (1,),
        (1, 2, 3),
        (0, 0, 2, 2),
        ((0, 0),),
    ),
    *((-1, 0), (2**31, 0), (0, -(2**63)), (10**400, 1), (1e300, -1e300), (math.nan, 0), (0.5, 1)),
    *([(0, 0), (1,)], [(0, 0), "ab"], [[1, 2], [3]], [[[1]]], [(0, 0), (99, 99)], [(True, False)]),
    *(np.zeros(0), np.zeros((0, 2)), np.zeros((2, 2, 2)), np.array(3), np.array(["a", "b"])),
    *(
        np.ones((7, 9), bool),
        np.ones((9, 7), bool).T,
        np.ones((14, 18))[::2, ::-2],
        np.eye(2, dtype=">i8"),
    ),
    *(read_only(np.eye(3)), np.full((2, 2), np.nan), np.array([[None, 1]]), np.array([[2**62, 1]])),
    *(np.array([[1e308, -1e308]]), np.ones((2, 2), complex), np.zeros((2, 2), "M8[s]")),
    *(np.ma.masked_equal([[0, 1], [1, 2]], 2), np.eye(2).view(np.matrix), np.nonzero(np.eye(2))),
    *(np.zeros(2, [("x", int), ("y", int)]), np.zeros((2, 2), [("solid", bool)])),
    *(pygame.Mask((4, 4)), pygame.Surface((2, 2)), pygame.PixelArray(pygame.Surface((2, 2)))),
    *(pygame.Rect(9, 9, -5, 3), pygame.Vector2(1, 2), pygame.Vector3(1, 2, 3), pygame.Color("red")),
    *(pygame.sprite.Sprite(), pygame.sprite.Group(pygame.sprite.Sprite())),
]
# Limits may be absurdly small, but not absent: some searches are endless by design.
EXPANSIONS = [0, 1, 50, 2000, -1, math.nan, "many", 2.5]
GRAPHS = [
    {0: {1: 1, 2: 4}, 1: {2: 0, 0: 0}, 2: {}},
    [[(1, 2.0)], [(2, 1), (0, 1)], []],
    lambda node: [(node + 1, 1), (node + 2, 3)] if type(node) is int else [],
    {0: [(1, -1)], 1: [(2, math.nan)]},
    {0: [([], 1)]},
]
FUNCTIONS = [
    *(pk.find_path, pk.find_path, pk.Search, pk.find_paths, pk.find_nearest, pk.flow_field),
    *(
        pk.reachable,
        pk.connected,
        pk.would_block,
        pk.line_of_sight,
        pk.smooth,
        pk.prepare,
        pk.Crowd,
    ),
    *(
        pk.Grid,
        pk.Grid.from_costs,
        pk.Grid.from_occupancy,
        pk.Grid.from_walkable,
        pk.Grid.from_text,
        pk.Grid.from_tiles,
        pk.Grid.from_rects,
        pk.Grid.from_mask,
    ),
    *(pk.Layout, pk.bundled_map, pk.load_tmx, puzzle.Board, puzzle.Board.shuffled, puzzle.solve),
    *(puzzle.Search, puzzle.estimate),
    *(each for each in map(vars(graph).get, graph.__all__) if inspect.isfunction(each)),
]
KINDS = (pk.Grid, pk.Obstacle, pk.Link, pk.Search, pk.FlowField, pk.Area, pk.Crowd, pk.Agent)
KINDS += (pk.GridPath, puzzle.Board, puzzle.Search)
SEARCH_OPTIONS = ["algorithm", "heuristic", "w", "partial", "within", "ignore", "max_cost"]
RULES = ["connectivity", "corners", "diagonal_cost", "wrap", "tile_size", "origin", "layout"]


class Abuser:
    def __init__(self, seed):
        self.random = random.Random(seed)
        layout = pk.Layout(
            self.random.choice(["orthogonal", "orthogonal", "hexagonal", "staggered"])
        )
        self.grid = pk.Grid(
            9, 8, tile_size=16, layout=layout, wrap=self.random.choice([None, "xy"])
        )
        crowd = pk.Crowd(self.grid)
        self.live = {kind: [] for kind in KINDS}
        for each in (self.grid, crowd, crowd.add((8, 8)), self.grid.add_obstacle((4, 4))):
            self.keep(each)
        self.keep(puzzle.Board.shuffled(3, 2, seed=seed))
        self.depth = self.returned = 0

    def keep(self, result):
        for kind, kept in self.live.items():
            # Others would draw the calls away from the first grid and its crowd.
            is_foreign = kind in (pk.Grid, pk.Crowd) and kept and self.random.random() < 0.8
            if isinstance(result, kind) and not is_foreign:
                kept[1:] = [*kept[1:][-4:], result] if kept else []
                kept[:1] = kept[:1] or [result]

    def some(self, kind):
        return self.random.choice(self.live[kind][:1] * 2 + self.live[kind] or [None])

    def cell(self):
        return self.random.randrange(9), self.random.randrange(8)

    def cells(self):
        return self.random.choice(
            [self.cell(), [self.cell() for _ in range(self.random.randrange(9))]]
        )

    def point(self):
        return self.random.uniform(-20, 160), self.random.uniform(-20, 140)

    def meddle(self, *_):
        """A callback that calls back in."""
        if self.depth < 3 and self.random.random() < 0.3:
            self.act()
        return 0

    def fair(self, name, is_grid_call):
        pick, uniform = self.random.choice, self.random.uniform

        def target():
            return pick([self.point(), self.some(pk.Agent), lambda: self.meddle() or self.point()])

        makers = {
            "grid": lambda: self.some(pk.Grid),
            "a b cell": self.cell,
            "start goal": self.cell if is_grid_call else lambda: pick([0, 1, 2]),
            "where starts goals": self.cells,
            "pairs": lambda: [(self.cell(), self.cell()) for _ in range(4)],
            "position point pixel offset": self.point,
            "points": lambda: [self.point(), self.point()],
            "target body": target,
            "agent": lambda: self.some(pk.Agent),
            "path": lambda: self.some(pk.GridPath),
            "ignore": lambda: self.some(pk.Obstacle),
            "board": lambda: self.some(puzzle.Board),
            "graph": lambda: pick(GRAPHS),
            "algorithm": lambda: pick(
                ["astar", "jps", "dijkstra", "bfs", "dfs", "ida_star", "theta"]
            ),
            "heuristic": lambda: pick([None, "manhattan", "zero", self.meddle, raises]),
            "is_goal": lambda: pick([None, self.meddle]),
            "w": lambda: pick([0, 0.3, 1]),
            "cost max_cost courage": lambda: pick([0.5, 2, 9, 1e-90, 1e90]),
            "within size n workers tile": lambda: pick([1, 2, 3]),
            "width height": lambda: pick([2, 3, 9]),
            "dt ms": lambda: pick([0, 0.02, 0.5]),
            "speed": lambda: uniform(0, 500),
            "radius": lambda: pick([0, 3, 8, 14]),
            "partial one_way stepwise": lambda: pick([False, True]),
            "name through": lambda: pick(["water", "village"]),
            "terrain": lambda: {"water": pick([1, math.inf])},
            "source": lambda: pk.bundled_map("village"),
            "rows": lambda: pick([["X.~", "..X"], [[0, 1], [2, 0]], np.eye(3)]),
            "rects": lambda: [(*self.point(), 20, 9), pygame.Rect(self.point(), (9, 20))],
            "mask": lambda: pygame.Mask((70, 9)),
            "tiles": lambda: self.random.sample(range(4), 4),
        }
        return next((make() for names, make in makers.items() if name in names.split()), None)

    def value(self, name, is_grid_call):
        if name == "max_expanded":
            return self.random.choice(EXPANSIONS)
        if self.random.random() < 0.15:
            return self.random.choice(ABSURD)
        return self.fair(name, is_grid_call)

    def call(self, function):
        module, arguments = getattr(function, "__module__", "") or "", {}
        is_grid_call = "graph" not in module and "puzzle" not in module
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                names = self.random.sample(
                    RULES if name == "rules" else SEARCH_OPTIONS, self.random.randrange(3)
                )
                arguments |= {each: self.value(each, is_grid_call) for each in names}
            elif parameter.kind is parameter.VAR_POSITIONAL:
                continue
            elif (
                parameter.default is parameter.empty
                or name in ("max_expanded", "goal")
                or self.random.random() < 0.4
            ):
                arguments[name] = self.value(name, is_grid_call)
        try:
            result = function(**arguments)
            return list(islice(result, 20)) if isinstance(result, Iterator) else result
        except pk.PathkitError, CallbackError:
            raise
        except Exception as error:
            shown = {name: pk.checks.show(value) for name, value in arguments.items()}
            error.add_note(f"from {function} with {shown}")
            raise

    def use(self, owner):
        name = self.random.choice(
            [n for n in dir(owner) if n[0] != "_" and n not in ("index", "count")]
        )
        if name in ("position", "speed", "budget") and self.random.random() < 0.5:
            return setattr(owner, name, self.value(name, True))
        attribute = getattr(owner, name)
        repr(owner)
        return self.call(attribute) if inspect.ismethod(attribute) and name != "data" else None

    def act(self):
        self.depth += 1
        try:
            owner = self.some(
                self.random.choice(KINDS + (pk.Grid, pk.Crowd, pk.Crowd, pk.Agent) * 2)
            )
            if owner is None or self.random.random() < 0.3:
                self.keep(self.call(self.random.choice(FUNCTIONS)))
            else:
                self.keep(self.use(owner))
            self.returned += 1
        except pk.PathkitError, CallbackError:
            pass
        finally:
            self.depth -= 1
