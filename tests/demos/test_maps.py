"""The bundled maps, as pathkit and Tiled read them."""

import pytest

import pathkit as pk
from tests.draw.test_against_rasterizer import share_that_differs


@pytest.mark.parametrize("name", ["village", "dungeon", "meadow", "highlands"])
def test_tiled_opens_it_and_every_place_can_be_reached(name, tmp_path):
    level = pk.load_tmx(pk.bundled_map(name))
    for door in level.doors.values():
        door.open()
    first, *rest = (each.cell for each in level.objects if each.shape == "point")
    assert all(pk.connected(level.grid, first, cell) for cell in rest)
    assert share_that_differs(pk.bundled_map(name), tmp_path) == 0
