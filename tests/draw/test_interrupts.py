"""Ctrl-C in the middle of drawing leaves nothing half made in a cache."""

from itertools import count

import numpy as np
import pygame
import pytest

import pathkit as pk
from pathkit import draw
from tests.interrupts import interrupted
from tests.tiled.art import painted_tileset
from tests.tiled.builder import layer, load, write_map


def picture(paint, subject):
    surface = pygame.Surface((40, 40))
    paint(surface, subject)
    return pygame.image.tobytes(surface, "RGB")


def pictures_after_interrupts(make, paint):
    cases = interrupted(make, lambda subject: picture(paint, subject), most=20)
    return {picture(paint, subject) for subject in cases}


def test_a_level(tmp_path):
    art = painted_tileset(tmp_path)
    file = write_map(tmp_path, layer("A", np.eye(2) + 1), tilesets=art, width=2, height=2)

    def paint(surface, level):
        draw.level(surface, level, zoom=1.5)

    expected = picture(paint, load(file))
    assert any(expected)
    assert pictures_after_interrupts(lambda: load(file), paint) == {expected}


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_tinted_cells(orientation):
    origins = count()

    def make():
        """Each grid lies elsewhere, so that its overlay is not in the cache yet."""
        layout = pk.Layout(orientation, offset=(next(origins), 0))
        return pk.Grid.from_text(".#\n3.", tile_size=16, layout=layout)

    def paint(surface, grid):
        x, y = grid.center((0, 0))
        draw.grid(surface, grid, offset=(x - 16, y - 8))

    expected = picture(paint, make())
    assert any(expected)
    assert pictures_after_interrupts(make, paint) == {expected}
