import itertools

import numpy as np
import pygame
import pytest

import pathkit as pk
from pathkit import draw
from pathkit.draw.overlays import ROUTE, START
from tests.grid.test_layouts import LAYOUTS
from tests.tiled.art import BLUE, color_at

WHITE = (255, 255, 255)


def blank(width=60, height=40, color=WHITE):
    surface = pygame.Surface((width, height))
    surface.fill(color)
    return surface


def painted(surface):
    """The (left, top, right, bottom) of all that is not white."""
    xs, ys = np.nonzero((pygame.surfarray.array3d(surface) != 255).any(axis=2))
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


@pytest.mark.parametrize(
    ("rules", "view", "expected"),
    [
        ({}, {}, (20, 0, 30, 5)),
        ({}, {"zoom": 2}, (40, 0, 60, 10)),
        ({}, {"zoom": 2, "offset": (45, -3)}, (0, 3, 15, 13)),
        ({"origin": (-1, 2)}, {}, (10, 10, 20, 15)),
        ({}, {"offset": (500, 0)}, None),
    ],
)
def test_a_wall_is_shaded_exactly_over_its_cell(rules, view, expected):
    surface = blank()
    draw.grid(surface, pk.Grid.from_text("..#\n...", tile_size=(10, 5), **rules), **view)
    assert painted(surface) == expected


def test_dearer_cells_are_more_orange_wherever_the_view_is():
    grid = pk.Grid.from_text(".39", tile_size=20)
    whole, part = blank(), blank(20, 20)
    draw.grid(whole, grid)
    draw.grid(part, grid, offset=(20, 0))
    cheap, middling, dear = (color_at(whole, x, 10) for x in (10, 30, 50))
    assert cheap == WHITE
    assert 255 > middling[2] > dear[2] < dear[1] < dear[0]
    assert color_at(part, 10, 10) == middling


def test_a_grid_of_nothing_but_walls():
    surface = blank()
    draw.grid(surface, pk.Grid.from_text("##", tile_size=10))
    assert painted(surface) == (0, 0, 20, 10)


def test_a_corner_of_a_map_too_large_for_any_surface():
    grid, surface = pk.Grid(900, 800, tile_size=1000), blank()
    grid.block((899, 799))
    draw.grid(surface, grid, offset=(898_990, 798_980))
    assert painted(surface) == (10, 20, 60, 40)


def test_a_path_runs_through_the_centres_of_its_cells():
    grid = pk.Grid.from_text(".#.\n...", tile_size=10)
    path = pk.find_path(grid, (0, 0), (2, 0))
    surface = blank(color=BLUE)
    draw.path(surface, grid, path, zoom=2)
    points = (10, 10), (30, 30), (50, 10), (30, 10)
    assert [color_at(surface, *at) for at in points] == [START, ROUTE, ROUTE, BLUE]


def test_no_line_crosses_a_jump():
    grid, surface = pk.Grid(7, 1, tile_size=20, wrap="x"), blank(140, 20)
    draw.path(surface, grid, pk.find_path(grid, (1, 0), (5, 0)))
    colors = [color_at(surface, x, 10) for x in (20, 50, 70, 90, 120)]
    assert colors == [ROUTE, WHITE, WHITE, WHITE, ROUTE]


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_walls_are_shaded_in_every_layout(layout):
    walls = np.random.default_rng(1).random((9, 7)) < 0.5
    grid = pk.Grid.from_occupancy(walls, layout=layout, tile_size=(20, 14), origin=(-1, -3))
    surface, offset = blank(150, 120), np.array([-10, -25])
    draw.grid(surface, grid, offset=offset, zoom=1.5)
    shades = set()
    for pixel in itertools.product(range(0, 150, 5), range(0, 120, 5)):
        under = {
            grid.cell_at((pixel + offset + d) / 1.5) for d in itertools.product((-2, 2), repeat=2)
        }
        if len(under) == 1:
            cell = under.pop()
            shades.add((cell in grid and not grid.walkable(cell), color_at(surface, *pixel)))
    (_, open_color), (is_wall, wall_color) = sorted(shades)
    assert (open_color, is_wall, max(wall_color) < 150) == (WHITE, True, True)


def test_paths_of_no_cells_and_of_one():
    grid, surface = pk.Grid(3, 2, tile_size=20), blank()
    draw.path(surface, grid, [])
    assert painted(surface) is None
    draw.path(surface, grid, [(2, 1)], offset=(20, 10), color=BLUE)
    assert color_at(surface, 30, 20) == BLUE


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s, g: draw.grid(s, g, zoom=0), "zoom must be positive"),
        (lambda s, g: draw.grid(s, g, offset=3), "offset must be"),
        (lambda s, g: draw.grid(g, g), "surface must be a Surface"),
        (lambda s, g: draw.grid(s, g.costs), "grid must be a Grid"),
        (lambda s, g: draw.path(s, [(0, 0)], g), "grid must be a Grid"),
        (lambda s, g: draw.path(s, g, [(0.5, 0)]), "cell_at"),
        (lambda s, g: draw.level(s, g), "level must be a Level"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(pk.PathkitError, match=message):
        call(blank(), pk.Grid(3, 2))
