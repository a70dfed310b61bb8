"""What a grid keeps from one query to the next never shows in the results."""

import tracemalloc

import numpy as np
import pytest

import pathkit as pk


@pytest.mark.parametrize("side", [6, 90])
def test_a_new_grid_refuses_a_sealed_goal_as_an_old_one_does(side):
    """On the small one the first search runs dry, and on the large one it drags on."""
    costs = np.random.default_rng(0).integers(1, 9, (side, side))
    costs[:, -2] = 0
    for options, status in (({}, "unreachable"), ({"partial": True}, "partial")):
        old, ends = pk.Grid.from_costs(costs), ((0, 0), (side - 1, side - 1))
        assert not pk.connected(old, *ends)
        first, later = (pk.find_path(g, *ends, **options) for g in (old.copy(), old))
        assert (first, first.status, first.expanded) == (later, status, later.expanded)


def test_a_first_route_that_drags_on_counts_its_expansions_once():
    grid = pk.Grid.from_costs(np.random.default_rng(0).integers(1, 9, (50, 50)))
    first, second = (pk.find_path(grid, (0, 0), (49, 49)) for _ in range(2))
    assert (first, first.expanded) == (second, second.expanded)
    assert first.expanded > 1000


def test_a_remembered_option_does_not_pass_for_one_of_another_type():
    grid = pk.Grid(3, 3)
    pk.find_path(grid, (0, 0), (2, 2), w=1)
    with pytest.raises(pk.ArgumentTypeError, match="w must be a number"):
        pk.find_path(grid, (0, 0), (2, 2), w=True)


@pytest.mark.compiled
def test_a_search_that_reaches_every_cell_takes_at_most_48_bytes_for_each():
    costs = np.random.default_rng(0).integers(1, 10, (1000, 1100))
    tracemalloc.start()
    try:
        grid = pk.Grid.from_costs(costs)
        assert pk.find_path(grid, (0, 0), (1099, 999)).expanded > 0.99 * costs.size
        assert tracemalloc.get_traced_memory()[0] <= 48 * costs.size
    finally:
        tracemalloc.stop()
