"""Maps large and open enough for sweeps to be remembered, against plain Dijkstra."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pathkit as pk
from tests.routing.worlds import SEEDS

SIZE = (170, 110) if pk.COMPILED else (44, 30)


@settings(max_examples=settings().max_examples // 10)
@given(SEEDS, st.sampled_from([4, 8]), st.sampled_from(["avoid", "graze", "squeeze"]))
def test_what_was_remembered_never_shows(seed, connectivity, corners):
    random, grid = (
        np.random.default_rng(seed),
        pk.Grid(*SIZE, connectivity=connectivity, corners=corners),
    )
    pairs = random.integers(SIZE, size=(30 if pk.COMPILED else 6, 2, 2))

    def box():
        return grid.cells_in((*random.integers(SIZE), *random.integers(1, SIZE[1] // 4, 2)))

    for _ in range(25):
        grid.block(box())
    for edit in [grid.block, grid.unblock, lambda cells: grid.set_cost(cells, 3)] * 2:
        fresh = grid.copy()
        paths = pk.find_paths(grid, pairs, 1, within=seed % 3)
        assert paths == pk.find_paths(fresh, pairs[::-1], 1, within=seed % 3)[::-1]
        best = pk.find_paths(fresh, pairs, 1, algorithm="dijkstra", within=seed % 3)
        assert [path.cost for path in paths] == pytest.approx([path.cost for path in best])
        edit(box())


@settings(max_examples=settings().max_examples // 10)
@given(SEEDS, st.sampled_from([4, 8]), st.sampled_from(["avoid", "graze", "squeeze"]))
def test_what_was_prepared_stays_exact_under_edits(seed, connectivity, corners):
    random = np.random.default_rng(seed)
    grid = pk.Grid(*SIZE, connectivity=connectivity, corners=corners)
    pairs = random.integers(SIZE, size=(30 if pk.COMPILED else 4, 2, 2))

    def box():
        return grid.cells_in((*random.integers(SIZE), *random.integers(1, SIZE[1] // 4, 2)))

    for _ in range(25):
        grid.block(box())
    door = grid.add_obstacle(box())
    pk.prepare(grid, landmarks=8)
    for edit in [
        grid.block,
        door.move_to,
        grid.unblock,
        lambda cells: grid.set_cost(cells, 2.7),
    ] * 2:
        best = [path.cost for path in pk.find_paths(grid.copy(), pairs, 1, algorithm="dijkstra")]
        assert [pk.find_path(grid, *pair).cost for pair in pairs] == pytest.approx(best, rel=1e-7)
        edit(box())
