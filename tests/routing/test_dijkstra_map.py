"""Floods that fill arrays as large as the grid."""

import math

import numpy as np
import pytest

import pathkit as pk
from tests.routing import checks
from tests.routing.oracle import World
from tests.routing.plane import Plane
from tests.routing.worlds import sample


@pytest.mark.parametrize("dearest", [1, 9])
@pytest.mark.parametrize("share", [None, 0.9])
def test_areas_as_large_as_the_grid(dearest, share):
    random = np.random.default_rng(0)
    costs = random.uniform(1, dearest, (100, 110))
    costs[random.random(costs.shape) < 0.05] = math.inf
    world = World(Plane(110, 100, (-3, 5)), costs)
    start = sample(world.open_cells(), 0, 1)[0]
    distances = np.array(list(world.distances(start).values()))
    limit = share and np.quantile(distances[distances < math.inf], share) * (1 + 1e-7)
    grid = world.grid()
    checks.area(world, grid, start, limit)
    area = pk.reachable(grid, start, limit)
    assert np.diff([area.cost_to(cell) for cell in area]).min(initial=0) >= 0
    assert (-99, 0) not in area


def test_a_field_over_mixed_costs_includes_cells_at_exactly_its_limit():
    field = pk.flow_field(pk.Grid.from_text("1213\n2131\n1312", connectivity=4), (0, 0), 3)
    assert field.distances[0].tolist() == [0, 1, 3, math.inf]
    assert field.next_cell((3, 0)) is None


def test_a_field_breaks_ties_the_same_way_whatever_was_asked_before():
    costs = np.random.default_rng(0).choice([1, 1e5, 1e5], (30, 30))
    grid = pk.Grid.from_costs(costs, connectivity=4)
    before = pk.flow_field(grid, (3, 3)).directions
    pk.find_path(grid, (29, 0), (0, 29))
    assert (pk.flow_field(grid, (3, 3)).directions == before).all()
