"""`from_rects`, `from_mask` and `cells_in`, against pygame's own collisions and shapely."""

import math
import random
from itertools import product

import numpy as np
import pygame
import pytest
import shapely

import pathkit as pk

needs_frect = pytest.mark.skipif(not hasattr(pygame, "FRect"), reason="only pygame-ce has FRect")


def walls(grid):
    return {(x, y) for y, x in (np.argwhere(grid.costs == math.inf) + grid.origin[::-1]).tolist()}


def cells(grid):
    x, y = grid.origin
    return list(product(range(x, x + grid.width), range(y, y + grid.height)))


def sprite(rect, **attributes):
    result = pygame.sprite.Sprite()
    result.rect = pygame.Rect(rect)
    vars(result).update(attributes)
    return result


@pytest.mark.parametrize("seed", range(20))
def test_rects_block_the_cells_that_they_collide_with(seed):
    rng = random.Random(seed)
    rects = [pygame.Rect([rng.randint(-30, n) for n in (90, 70, 30, 30)]) for _ in range(8)]
    rules = {"tile_size": (8, 5), "origin": (-2, 1), "layout": pk.Layout(offset=(3, -4))}
    forms = (
        rects,
        map(tuple, rects),
        np.array(rects, np.int8),
        pygame.sprite.Group(*map(sprite, rects)),
    )
    for form in forms:
        grid = pk.Grid.from_rects(form, (100, 61), **rules)
        assert (grid.width, grid.height) == (13, 13)
        assert walls(grid) == {
            (x, y)
            for x, y in cells(grid)
            if any(rect.colliderect(8 * x + 3, 5 * y - 4, 8, 5) for rect in rects)
        }
        assert walls(grid) == {cell for rect in rects for cell in grid.cells_in(rect)}


@needs_frect
@pytest.mark.parametrize("column", [0, 20, -8, 4096, 500_000])
def test_frects_agree_with_colliderect(column):
    rng = random.Random(column)
    rules = {"tile_size": 16, "origin": (column, 0)}
    grid = pk.Grid(6, 1, **rules)
    for _ in range(200):
        rect = pygame.FRect(16 * column + rng.uniform(0, 60), 0, rng.uniform(2, 30), 8)
        expected = [(x, 0) for x, _ in cells(grid) if rect.colliderect(16 * x, 0, 16, 16)]
        assert grid.cells_in(rect) == expected
        assert walls(pk.Grid.from_rects([rect], (96, 16), **rules)) == set(expected)


@needs_frect
@pytest.mark.parametrize("tile", [16, 10.1])
@pytest.mark.parametrize("place", [3, 20, -7, 40_000])
def test_an_frect_flush_against_a_wall_stays_out_of_it(tile, place):
    grid = pk.Grid(7, 7, tile_size=tile, origin=(place - 3, place - 3))
    near, far = place * tile, (place + 1) * tile
    for tenths, (side, edge) in product(
        range(10, 160), {"right": near, "bottom": near, "left": far, "top": far}.items()
    ):
        rect = pygame.FRect(near, near, tenths / 10, tenths / 10)
        setattr(rect, side, edge)
        for form in (rect, np.array(rect, np.float32)):
            assert grid.cells_in(form)
            assert (place, place) not in grid.cells_in(form)


def test_a_cell_of_a_fractional_size_covers_only_itself():
    grid = pk.Grid(50, 1, tile_size=10.1)
    for x in range(50):
        rect = x * 10.1, 0, 10.1, 10.1
        assert grid.cells_in(rect) == [(x, 0)]
        assert walls(pk.Grid.from_rects([rect], (50 * 10.1, 10.1), tile_size=10.1)) == {(x, 0)}


def test_a_hitbox_is_asked_about_only_if_it_matters():
    tree = sprite((0, 0, 16, 32), hitbox=pygame.Rect(2, 2, 12, 28), hit_points=3)
    group = pygame.sprite.Group(tree, sprite((16, 0, 16, 16)))
    assert str(pk.Grid.from_rects(group, (32, 32), tile_size=16)) == "##\n#."
    tree.hitbox = pygame.Rect(0, 16, 16, 16)
    with pytest.raises(pk.ArgumentError, match=r"\[sprite.hitbox for"):
        pk.Grid.from_rects(group, (32, 32), tile_size=16)


def test_one_rect_or_none():
    for one in (pygame.Rect(1, 0, 1, 1), sprite((1, 0, 1, 1))):
        assert str(pk.Grid.from_rects(one, pygame.Vector2(2, 1))) == ".#"
    assert str(pk.Grid.from_rects(pygame.sprite.Group(), (2, 1))) == ".."


@pytest.mark.parametrize(
    ("rects", "size", "rules", "words"),
    [
        ([(320, 64, 16, 16)], (25, 20), {"tile_size": 16}, "in pixels"),
        ([(0, 0, 1)], (9, 9), {}, "each wall must be"),
        ([(0, 0, math.nan, 1)], (9, 9), {}, "NaN"),
        ([pygame.sprite.Sprite()], (9, 9), {}, "each wall must be"),
        ([pygame.Color("red")], (9, 9), {}, "each wall must be"),
        ({"door": (0, 0, 1, 1)}, (9, 9), {}, "a list of rects"),
        (pygame.Mask((4, 4)), (9, 9), {}, "from_mask"),
        ([], (0, 9), {}, "positive"),
        ([], 9, {}, r"\(width, height\)"),
        ([], (10**5, 10**5), {}, "over the limit"),
        ([], (9, 9), {"connectivity": 6}, "cells_in"),
    ],
)
def test_bad_rects(rects, size, rules, words):
    with pytest.raises(pk.PathkitError, match=words):
        pk.Grid.from_rects(rects, size, **rules)


def speckled(size, count):
    rng, mask = random.Random(count), pygame.Mask(size)
    pixels = [(rng.randrange(size[0]), rng.randrange(size[1])) for _ in range(count)]
    for pixel in pixels:
        mask.set_at(pixel)
    return mask, pixels


@pytest.mark.parametrize("size", [(4, 4), (1, 9), (64, 16), (65, 33), (200, 50)])
@pytest.mark.parametrize("tile", [(1, 1), (16, 16), (7, 3), (300, 300)])
def test_a_mask_blocks_the_cells_that_it_overlaps(size, tile):
    mask, _ = speckled(size, math.isqrt(size[0] * size[1]))
    grid, cell = pk.Grid.from_mask(mask, tile_size=tile), pygame.Mask(tile, fill=True)
    assert (grid.width, grid.height) == (-(-size[0] // tile[0]), -(-size[1] // tile[1]))
    assert walls(grid) == {
        (x, y) for x, y in cells(grid) if mask.overlap(cell, (x * tile[0], y * tile[1]))
    }


@pytest.mark.parametrize("tile", [2.5, 0.5, 0.75])
def test_a_mask_under_cells_that_split_its_pixels(tile):
    mask, pixels = speckled((21, 13), 15)
    ink = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in pixels])
    grid = pk.Grid.from_mask(mask, tile_size=tile)
    assert walls(grid) == {
        cell for cell in cells(grid) if ink.intersection(shapely.Polygon(grid.outline(cell))).area
    }


def test_a_mask_starts_at_the_origin_and_is_copied():
    mask = pygame.Mask((3, 1))
    mask.invert()
    mask.set_at((0, 0), 0)
    grid = pk.Grid.from_mask(mask, origin=(-5, 2))
    mask.clear()
    assert walls(grid) == {(-4, 2), (-3, 2)}


@pytest.mark.parametrize(
    ("mask", "words"),
    [
        (pygame.mask.from_surface(pygame.Surface((70, 4))), "from_threshold"),
        (pygame.Mask((0, 4)), "positive"),
        (pygame.Surface((4, 4)), "from_surface"),
        (np.eye(4, dtype=bool), "from_occupancy"),
    ],
)
def test_bad_masks(mask, words):
    with pytest.raises(pk.PathkitError, match=words):
        pk.Grid.from_mask(mask)
