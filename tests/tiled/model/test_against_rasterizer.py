"""Cells lie where Tiled draws them."""

import numpy as np
import pygame
import pytest
import shapely

from tests.tiled import programs
from tests.tiled.builder import (
    ORIENTATIONS,
    box,
    chunked,
    label,
    layer,
    load,
    objects,
    tag,
    tileset,
    write_map,
)

ALIGNMENTS = [None, "center", "topright", "bottom", "left", "topleft"]
SIZE = {"width": 9, "height": 12}


def image_tileset(folder, image, *children, **attributes):
    pygame.image.save(image, folder / "a.png")
    width, height = image.get_size()
    source = tag("image", source="a.png", width=width, height=height)
    return tileset(
        source, *children, tilewidth=width, tileheight=height, tilecount=1, columns=1, **attributes
    )


def painted(path, folder):
    return pygame.surfarray.array_alpha(programs.picture(path, folder)) > 127


@pytest.mark.parametrize("layout", ORIENTATIONS, ids=label)
@pytest.mark.parametrize("tile_size", [(32, 20), (31, 19)], ids=str)
def test_centres_are_where_tiled_draws_tiles(tmp_path, layout, tile_size):
    """Each tile's image is one dot, in the middle of a tile of even size."""
    dot = pygame.Surface((tile_size[0] & ~1, tile_size[1] & ~1), pygame.SRCALPHA)
    dot.fill("white", pygame.Rect(dot.get_rect().center, (0, 0)).inflate(2, 2))
    gids = np.random.default_rng(0).integers(0, 2, (12, 9))
    sizes = dict(zip(("tilewidth", "tileheight"), tile_size, strict=True)) | SIZE
    path = write_map(
        tmp_path, layer("Walls", gids), tilesets=image_tileset(tmp_path, dot), **sizes, **layout
    )
    grid, dots = load(path).grid, {}
    for pixel in np.argwhere(painted(path, tmp_path)) + 0.5:
        dots.setdefault(grid.cell_at(pixel), []).append(pixel)
    assert dots.keys() == {(x, y) for y, x in np.argwhere(gids)}
    # Tiled rounds the places of odd tiles, but the error never adds up.
    slack = 1.5 if tile_size[0] % 2 and not grid.layout.is_staggered else 0
    for cell, pixels in dots.items():
        assert grid.center(cell) == pytest.approx(np.mean(pixels, axis=0), abs=slack)


@pytest.mark.parametrize("layout", ORIENTATIONS, ids=label)
def test_tile_objects_block_where_tiled_draws_them(tmp_path, layout):
    rng, image = np.random.default_rng(5), pygame.Surface((20, 30))
    for alignment in rng.permutation(ALIGNMENTS)[:3]:
        things = [box(gid=1, x=60, y=70, width=None, height=None)]
        for flips in (0, 4, 8):
            x, y, width, height = rng.integers([30, 30, 15, 15], [150, 150, 50, 50])
            rotation = rng.uniform(0, 360)
            things.append(
                box(gid=1 | flips << 28, x=x, y=y, width=width, height=height, rotation=rotation)
            )
        tiles = image_tileset(
            tmp_path, image, tag("tileoffset", x=5, y=-7), objectalignment=alignment
        )
        path = write_map(
            tmp_path,
            objects("Walls", *things),
            tilesets=tiles,
            tilewidth=32,
            tileheight=20,
            **SIZE,
            **layout,
        )
        assert_blocks_what_is_painted(load(path).grid, painted(path, tmp_path))


def assert_blocks_what_is_painted(grid, pixels):
    """To within the pixel or so that Tiled rounds to."""
    points = shapely.multipoints(np.argwhere(pixels) + 0.5)
    shapely.prepare(points)
    outlines = [shapely.Polygon(grid.outline((x, y))) for y, x in np.ndindex(grid.costs.shape)]
    blocked = np.isinf(grid.costs).ravel()
    assert blocked.sum() > 3
    assert blocked[shapely.intersects(points, shapely.buffer(outlines, -1))].all()
    assert shapely.dwithin(points, outlines, 2)[blocked].all()


@pytest.mark.parametrize("layout", [ORIENTATIONS[0], ORIENTATIONS[-1]], ids=label)
def test_collision_shapes_flip_and_turn_with_the_image(tmp_path, layout):
    """The image is painted just where its collision shape is."""
    image = pygame.Surface((40, 28), pygame.SRCALPHA)
    image.fill("white", (2, 1, 25, 7))
    shape = tag("tile", objects(None, box(x=2, y=1, width=25, height=7)), id=0)
    gids = np.zeros((20, 20), np.uint32)
    gids[4::4, 2:18:4] = 1 | np.arange(16).reshape(4, 4) << 28
    tiles = image_tileset(tmp_path, image, shape)
    path = write_map(tmp_path, layer("G", gids), tilesets=tiles, width=20, height=20, **layout)
    assert_blocks_what_is_painted(load(path).grid, painted(path, tmp_path))


def test_an_infinite_isometric_map_keeps_objects_on_their_tiles(tmp_path):
    """Tiled counts an object's coordinates in tile heights from the top of tile (0, 0)."""
    content = chunked("G", {(-6, 4): "111 111"}), objects("Walls", box(x=-80, y=64))
    level = load(write_map(tmp_path, *content, orientation="isometric", tilewidth=32, infinite=1))
    assert (str(level.grid), level.objects[0].cell) == (".#.\n...", (-5, 4))
    assert level.grid.center((0, 0)) == (32, 8)
