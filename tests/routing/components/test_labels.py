"""Connected components stay exact under edits."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import pathkit as pk
from tests.routing import checks
from tests.routing.worlds import SEEDS, odd_worlds, planes, sample, worlds

SMALL_WORLDS = odd_worlds(shapes=st.tuples(st.integers(1, 10), st.integers(1, 13)))


CHUNKS = st.tuples(st.integers(14, 36), st.integers(14, 40))


@given(odd_worlds(["uniform"], CHUNKS) | worlds(["uniform"], planes(CHUNKS)), SEEDS)
def test_components_across_chunks_and_edits(world, seed):
    grid, cells = world.grid(), world.cells()
    start = sample(cells, seed, 1)[0]
    for turn in range(2):
        distances = world.distances(start)
        assert [pk.connected(grid, start, cell) for cell in cells] == [
            distances[cell] < math.inf for cell in cells
        ]
        for cell in sample(cells, seed + turn + 1, len(cells) // 6):
            (grid.block if world.is_open(cell) else grid.unblock)(cell)
            world.costs[world.plane.place(cell)] = math.inf if world.is_open(cell) else 1
            pk.connected(grid, cells[0], cell)


@given(SMALL_WORLDS, SEEDS)
def test_would_block(world, seed):
    cells = sample(world.cells(), seed, 9)
    walled = replace(world, costs=world.costs.copy())
    for cell in cells[:5]:
        walled.costs[world.plane.place(cell)] = math.inf
    checks.blocking(world, walled, world.grid(), cells[:5], cells[5:7], cells[7:])


@given(SEEDS, st.sampled_from([0.25, 0.4, 0.55]))
def test_components_after_each_single_edit(seed, share_of_walls):
    random = np.random.default_rng(seed)
    is_open = random.random((20, 35)) > share_of_walls
    grid = pk.Grid.from_walkable(is_open)
    for cell, *others in random.integers((35, 20), size=(60, 9, 2)).tolist():
        (grid.block if is_open[cell[1], cell[0]] else grid.unblock)(cell)
        is_open[cell[1], cell[0]] ^= True
        labels, _ = ndimage.label(is_open)
        for a, b in pairwise([cell, *others]):
            assert pk.connected(grid, a, b) == (0 < labels[a[1], a[0]] == labels[b[1], b[0]])
