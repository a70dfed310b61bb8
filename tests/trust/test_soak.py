"""A long run of edits and queries. `--examples 10000` makes it a million."""

import gc
import tracemalloc

import numpy as np
import pytest
from hypothesis import settings

import pathkit as pk
from pathkit.agents.state import LAST_EPOCH
from pathkit.routing.router import router_of
from pathkit.search import ida_space as walks

CALLS_PER_ROUND = 20


def play(grid, crowd, random, rounds):
    field, body = pk.flow_field(grid, (0, 0)), grid.add_obstacle([])
    for a, b, c in random.integers(24, size=(rounds, 3, 2)).tolist():
        body.move_to(a)
        (grid.block if sum(c) % 4 == 0 else grid.unblock)(c)
        grid.set_cost(c, 1 + (sum(b) % 16 == 0))
        link = grid.add_link(a, ((a[0] + 9) % 24, a[1]))
        for options in ({}, {"algorithm": "astar"}, {"partial": True}, {"within": 1, "w": 0.4}):
            pk.find_path(grid, a, b, ignore=body, **options)
        pk.Search(grid, b, c).step(3)
        pk.reachable(grid, b, 3)
        pk.would_block(grid, c, a, b)
        pk.line_of_sight(grid, b, c)
        pk.find_path(grid.for_unit(size=2), b, c)
        field.next_cell(b)
        link.remove()
        crowd.add(b, 5, 0.3).chase(lambda: (12, 12))
        crowd.update(0.05)
        if len(crowd) > 10:
            crowd.remove(next(iter(crowd)))
    body.remove()
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


@pytest.mark.compiled
def test_memory_stays_flat():
    grid, random = pk.Grid(24, 24), np.random.default_rng(0)
    pk.prepare(grid)
    crowd = pk.Crowd(grid)
    tracemalloc.start()
    try:
        before = play(grid, crowd, random, 500)
        after = play(grid, crowd, random, settings().max_examples * 100 // CALLS_PER_ROUND)
    finally:
        tracemalloc.stop()
    assert after - before < 200_000


@pytest.mark.uncompiled
def test_the_32_bit_counters_wrap():
    """All the other counters have 64 bits."""
    grid = pk.Grid.from_text("..#.\n....")
    for turn in range(6):
        assert pk.find_path(grid, (0, 0), (3, 0), algorithm="ida_star").cost == 3 + 2**0.5
        walk = router_of(grid).workspace.idle[0][-1].strategies.ida_star.ida_space
        if turn == 0:
            walk.this_pass = walks.LAST_FIRST_PASS - 1
    assert walk.this_pass < 100

    crowd = pk.Crowd(grid)
    agent = crowd.add((0.5, 0.5), 1, 0.2)
    crowd._state.epoch[0] = LAST_EPOCH
    agent.go_to((3.5, 0.5))
    crowd.update(9)
    assert (agent.state, crowd._state.epoch[0]) == ("arrived", 0)
