"""Ctrl-C at any call of an edit or a query leaves the grid, and all that is kept with it, whole."""

import numpy as np
import pytest

import pathkit as pk
from tests.interrupts import interrupted

MOST = 6  # Uncompiled, this tries about 40 places in each call.
START, GOAL = (0, 0), (19, 3)
MAP = """
..........#.........
..........#....33...
....................
..........#.........
..........#.........
"""


class Game:
    """A grid with something of every kind on it, and with every cache in use."""

    def __init__(self, is_used=True):
        self.grid = pk.Grid.from_text(MAP)
        self.door, self.crate = self.grid.add_obstacle((10, 2)), self.grid.add_obstacle((3, 3))
        self.link = self.grid.add_link((1, 4), (18, 0), cost=30)
        self.grid.block_edge((5, 0), (6, 0))
        self.boat = self.grid.for_unit(size=2, terrain={"water": 1})
        self.field = pk.flow_field(self.grid, GOAL, ignore=self.door)
        if is_used:
            pk.prepare(self.grid, landmarks=4)
            pk.connected(self.grid, START, GOAL)
            pk.connected(self.grid, START, GOAL, ignore=self.door)

    def facts(self):
        grid = self.grid
        filters = [(), self.door, grid.obstacles]
        return (
            [grid.costs.tolist(), self.boat.costs.tolist(), self.field.distances.tolist()],
            [repr(grid.obstacles), repr(grid.links), grid.blocked_edges, grid.terrain_at((10, 0))],
            [grid.neighbors(cell) for cell in ((1, 4), (18, 0), (5, 0), (2, 2), (9, 1))],
            [round(pk.find_path(grid, START, GOAL, ignore=each).cost, 6) for each in filters],
            [pk.connected(grid, START, (17, 4), ignore=each) for each in filters],
        )


EDITS = {
    "block": lambda game: game.grid.block([(9, y) for y in range(5)]),
    "unblock": lambda game: game.grid.unblock([(10, 0), (10, 1)]),
    "set_cost": lambda game: game.grid.set_cost(np.ones((5, 20), bool), 0.5),
    "set_terrain": lambda game: game.grid.set_terrain([(10, 0), (10, 1)], "water"),
    "add_obstacle": lambda game: game.grid.add_obstacle([(x, 1) for x in range(9)]),
    "move_to": lambda game: game.door.move_to([(1, 4), (2, 2)]),
    "remove": lambda game: game.door.remove(),
    "add_link": lambda game: game.grid.add_link((2, 2), (17, 3)),
    "remove link": lambda game: game.link.remove(),
    "block_edge": lambda game: game.grid.block_edge((2, 2), (2, 3)),
    "unblock_edge": lambda game: game.grid.unblock_edge((5, 0), (6, 0)),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_happens_entirely_or_not_at_all(edit):
    edited = Game()
    edit(edited)
    before, after = Game().facts(), edited.facts()
    assert before != after
    outcomes = [game.facts() for game in interrupted(Game, edit, MOST)]
    assert all(outcome in (before, after) for outcome in outcomes)
    assert before in outcomes


QUERIES = {
    "find_path": lambda game: pk.find_path(game.grid, START, GOAL, ignore=game.grid.obstacles),
    "ida_star": lambda game: pk.find_path(game.grid, START, (4, 4), algorithm="ida_star"),
    "callback": lambda game: pk.find_path(game.grid, START, (4, 4), heuristic=lambda *_: 0),
    "find_nearest": lambda game: pk.find_nearest(game.grid, START, (10, 0), partial=True),
    "find_paths": lambda game: pk.find_paths(game.grid, [(START, GOAL)] * 3, 2, ignore=game.door),
    "would_block": lambda game: pk.would_block(game.grid, (1, 4), START, GOAL, ignore=game.crate),
    "reachable": lambda game: pk.reachable(game.grid, START, 5, ignore=game.crate).path_to((2, 2)),
    "flee": lambda game: game.field.flee().directions,
    "smooth": lambda game: pk.smooth(game.grid, [(2, 3), (3, 3), (4, 3)], 0.3, ignore=game.crate),
    "prepare": lambda game: pk.prepare(game.grid, landmarks=4),
    "for_unit": lambda game: game.grid.for_unit(size=3),
}


@pytest.mark.parametrize("is_used", [False, True])
@pytest.mark.parametrize("query", QUERIES.values(), ids=QUERIES)
def test_a_query_leaves_nothing_half_done(query, is_used):
    def make():
        game = Game(is_used)
        game.grid.unblock((10, 4))  # So that the caches have catching up to do.
        return game

    facts, answer = make().facts(), repr(query(make()))
    for game in interrupted(make, query, MOST // 2):
        assert repr(query(game)) == answer
        assert game.facts() == facts


@pytest.mark.parametrize(
    "options", [{}, {"algorithm": "theta"}, {"algorithm": "ida_star"}, {"heuristic": lambda *_: 1}]
)
def test_a_search_goes_on_to_the_same_path(options):
    def make():
        grid = pk.Grid.from_text(MAP)
        door = grid.add_obstacle((10, 2))
        search = pk.Search(grid, (7, 0), (13, 4), ignore=door, **options)
        search.step(1)
        pk.connected(grid, START, GOAL, ignore=grid.add_obstacle([]))
        return search

    expected = make()
    expected.run()
    assert expected.path.found
    for search in interrupted(make, lambda search: search.run(), MOST):
        assert set(search.frontier + search.visited) <= {
            (x, y) for x in range(20) for y in range(5)
        }
        assert search.run()
        assert (search.path, search.path.bound) == (expected.path, expected.path.bound)
