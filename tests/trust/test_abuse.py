import math

import numpy as np
import pytest
from hypothesis import settings

import pathkit as pk
from tests.trust.abuse import Abuser


@pytest.mark.parametrize("seed", range(settings().max_examples // 10))
def test_any_call_returns_or_raises_a_clear_error(seed):
    abuser = Abuser(seed)
    for _ in range(1500 if pk.COMPILED else 300):
        abuser.act()
    assert abuser.returned > 100
    # Whatever happened, all that is derived from the grid still agrees with a fresh copy.
    grid, fresh = abuser.grid, abuser.grid.copy()
    assert np.array_equal(grid.costs, fresh.costs)
    for _ in range(20):
        ends = abuser.cell(), abuser.cell()
        expected = pk.find_path(fresh, *ends, algorithm="dijkstra").cost
        assert math.isclose(pk.find_path(grid, *ends).cost, expected, rel_tol=1e-6)
    assert np.isfinite(abuser.live[pk.Crowd][0].positions).all()
