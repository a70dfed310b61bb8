"""A pygame or NumPy object is read as what it means, or refused with the remedy."""

from types import MappingProxyType

import numpy as np
import pygame
import pytest

import pathkit as pk
from pathkit import draw, puzzle

MAKERS = [
    pk.Grid.from_occupancy,
    pk.Grid.from_walkable,
    pk.Grid.from_costs,
    lambda rows: pk.Grid.from_tiles(rows, walls=1),
]
TAKE_WHERE = [
    pk.Grid.block,
    pk.Grid.add_obstacle,
    pk.flow_field,
    lambda grid, where: pk.find_nearest(grid, (0, 0), where),
    lambda grid, where: pk.would_block(grid, where, (0, 0), (1, 1)),
]
TAKE_A_SEQUENCE = [
    pk.smooth,
    lambda grid, cells: pk.Crowd(grid).add((0, 0), radius=0).patrol(cells),
    lambda grid, cells: draw.path(surface(), grid, cells),
]
TWO_SET = np.array([[0, 1, 0], [0, 0, 1], [0, 0, 0]], bool)
MASKED = np.ma.masked_equal([[0, 1], [1, 2]], 2)


def surface():
    return pygame.Surface((3, 2), depth=32)


def sprite():
    result = pygame.sprite.Sprite()
    result.rect = pygame.Rect(0, 0, 2, 2)
    return result


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    ("source", "remedy"),
    [
        (pygame.Mask((4, 4)), "from_mask"),
        (np.asarray(pygame.Mask((4, 4))), "from_mask"),
        (type("Walls", (pygame.Mask,), {})((4, 4)), "from_mask"),
        (surface(), "surfarray"),
        (pygame.PixelArray(surface()), "surfarray"),
        (surface().get_view("2"), "surfarray"),
        (pygame.surfarray.pixels2d(surface()), r"\.T"),
        (pygame.surfarray.pixels_red(surface()), r"\.T"),
        (pygame.surfarray.pixels3d(surface())[:, ::-1, 0], r"\.T"),
        ([pygame.Rect(1, 1, 2, 2)] * 2, "from_rects"),
        ([pygame.Vector2(1, 2)] * 2, "grid.block"),
        ([pygame.Color("red")] * 2, "not a row"),
        (pygame.sprite.Group(sprite()), "from_rects"),
        (MASKED, "filled"),
        (list(MASKED), "filled"),
        (np.zeros((2, 2), [("solid", bool)]), r"array\['solid'\]"),
        (np.ma.zeros((2, 2), [("solid", bool), ("dark", bool)]), r"array\['solid'\]"),
    ],
)
def test_what_only_passes_for_an_array(make, source, remedy):
    with pytest.raises(pk.PathkitError, match=remedy):
        make(source)


def test_a_turned_surface_is_read_by_rows():
    image = surface()
    image.set_at((2, 0), "red")
    assert str(pk.Grid.from_occupancy(pygame.surfarray.pixels_red(image).T)) == "..#\n..."


@pytest.mark.parametrize("call", TAKE_WHERE)
@pytest.mark.parametrize(
    ("where", "remedy"),
    [
        (np.nonzero(TWO_SET), "column_stack"),
        (np.nonzero(np.eye(3)), "column_stack"),
        (np.nonzero(np.zeros((3, 3))), "column_stack"),
        (MASKED, "filled"),
        (np.ma.array(TWO_SET, mask=TWO_SET), "filled"),
        (pygame.surfarray.pixels_red(surface()), r"\.T"),
        (pygame.PixelArray(surface()), "surfarray"),
        (pygame.Mask((3, 3)), "from_mask"),
        ({(1, 1): False}, r"list\(mapping\)"),
        (pygame.Rect(0, 0, 1, 1), "cells_in"),
        ([pygame.Rect(0, 0, 1, 1)], "cells_in"),
        (sprite(), "cells_in"),
        (pygame.sprite.Group(sprite(), sprite()), "cells_in"),
        (pygame.Vector3(1, 1, 0), r"\(x, y\)"),
        ({1, 2}, r"\(x, y\)"),
    ],
)
def test_what_only_passes_for_cells(call, where, remedy):
    grid = pk.Grid(3, 3)
    with pytest.raises(pk.PathkitError, match=remedy):
        call(grid, where)
    assert str(grid) == "...\n...\n..."


def test_a_mask_of_numbers_on_a_grid_two_cells_wide():
    with pytest.raises(pk.PathkitError, match=r"astype\(bool\)"):
        pk.Grid(2, 3).block(np.array([[0, 1], [0, 0], [0, 1]]))


@pytest.mark.parametrize(
    "where",
    [
        *(np.array([[127, 1]], kind) for kind in (np.int8, np.uint8, np.float16, ">u8", object)),
        np.array([[127, 1]]).view(np.matrix),
        np.ma.array([[127, 1]]),
        np.array([(127, 1)], [("x", int), ("y", int)]),
        np.array([(1, 127)], [("y", int), ("x", int)]),
        (np.int8(127), np.uint8(1)),
        pygame.Vector2(127, 1),
        [np.array([127, 1]), pygame.Vector2(127, 1)],
        {(127, 1)},
        {(127, 1): "tower"}.keys(),
    ],
)
def test_forms_of_one_cell(where):
    grid = pk.Grid(np.uint8(250), np.uint8(3), origin=np.array([-100, 0], np.int8))
    grid.block(where)
    assert np.argwhere(grid.costs > 1).tolist() == [[1, 227]]


@pytest.mark.parametrize("call", TAKE_A_SEQUENCE)
@pytest.mark.parametrize(
    ("cells", "remedy"),
    [
        (np.nonzero(TWO_SET), "column_stack"),
        ({(0, 0), (1, 1)}, "in order"),
        ({(0, 0): 1, (1, 1): 2}, "mapping"),
    ],
)
def test_what_only_passes_for_a_sequence(call, cells, remedy):
    with pytest.raises(pk.PathkitError, match=remedy):
        call(pk.Grid(3, 3), cells)


@pytest.mark.parametrize(
    "point",
    [{1, 2}, MappingProxyType({0: 1, 1: 2}), MappingProxyType({"x": 1, "y": 2}), MASKED[1]],
)
def test_what_only_passes_for_a_point(point):
    grid = pk.Grid(3, 3)
    for call in (grid.cell_at, grid.walkable, pk.Crowd(grid).add):
        with pytest.raises(pk.ArgumentTypeError):
            call(point)


def test_a_rect_is_no_offset_and_a_color_is_no_rect():
    grid = pk.Grid(9, 9, tile_size=16)
    agent = pk.Crowd(grid).add((40, 40))
    for offset in (pygame.Rect(1, 1, 2, 2), sprite()):
        with pytest.raises(pk.PathkitError, match=r"offset must be \(x, y\)"):
            agent.move(offset)
    for rect in (pygame.Color("red"), sprite()):
        with pytest.raises(pk.PathkitError, match=r"sprite\.rect"):
            grid.cells_in(rect)


@pytest.mark.parametrize("form", [tuple, list, np.array, pygame.Vector2])
def test_a_path_finds_a_cell_in_any_form(form):
    path = pk.find_path(pk.Grid(3, 2), (0, 0), (2, 0))
    assert (form((1, 0)) in path, form((1, 1)) in path) == (True, False)
    assert (path.index(form((1, 0))), path.count(form((1, 0)))) == (1, 1)


@pytest.mark.parametrize("color", [0xFF0000, np.array([1, 0.5, 0]), pygame.Rect(1, 2, 3, 4)])
def test_what_only_passes_for_a_color(color):
    with pytest.raises(pk.PathkitError, match="0 to 255"):
        draw.cells(surface(), pk.Grid(3, 2), [(0, 0)], color=color)


def test_boards():
    tiles = np.array([[1, 0], [2, 3]], np.uint8)
    assert puzzle.Board(tiles.view(np.matrix)).tiles == (1, 0, 2, 3)
    for other in (pygame.Rect(1, 0, 2, 3), pygame.Color(1, 0, 2, 3), np.ma.masked_equal(tiles, 0)):
        with pytest.raises(pk.PathkitError):
            puzzle.Board(other)


def test_a_pair_is_in_order():
    grid, ends = pk.Grid(3, 1), (np.array([2, 0]), np.array([1, 0]))
    assert pk.find_paths(grid, [ends]) == [[(2, 0), (1, 0)]]
    with pytest.raises(pk.PathkitError, match="in order"):
        pk.find_paths(grid, [{(2, 0), (1, 0)}])
