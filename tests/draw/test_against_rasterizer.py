"""`draw.level` gives the picture that Tiled does."""

from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from pathkit import draw
from tests.outside_data import data_files
from tests.tiled import programs
from tests.tiled.art import painted_tileset
from tests.tiled.builder import (
    ORIENTATIONS,
    box,
    group,
    label,
    layer,
    load,
    objects,
    tag,
    write_map,
)

# The forest is left out, as Tiled 1.8 cannot cut tiles out of the images of a collection.
EXAMPLES = [
    each
    for pattern in ("*.tmx", "rpg/*.tmx", "sticker-knight/map/*.tmx")
    for each in data_files(f"tiled/tiled/examples/{pattern}")
]


def share_that_differs(path, folder):
    level = load(path)
    layers = level.source.layers
    # tmxrasterizer 1.8 reads no templates, and draws plain objects as outlines.
    tree = ElementTree.parse(programs.flattened(path, folder, "tmx"))
    for each in tree.iter("objectgroup"):
        each[:] = each.findall("object[@gid]")
    tree.write(folder / "art.tmx")
    picture = programs.picture(folder / "art.tmx", folder)
    theirs, ours = pygame.Surface(picture.get_size()), pygame.Surface(picture.get_size())
    theirs.blit(picture, (0, 0))
    # Its picture grows to hold layers that are moved left or up.
    margin = np.min([(0, 0), *(each.style.offset for each in layers)], axis=0)
    draw.level(ours, level, offset=margin + level.source.geometry.tiles.bounds()[:2])
    expected, found = pygame.surfarray.array3d(theirs), pygame.surfarray.array3d(ours)
    differs = (np.abs(expected.astype(np.int16) - found) > 8).any(axis=2)
    return differs.sum() / expected.any(axis=2).sum()


@pytest.mark.parametrize("path", EXAMPLES)
def test_tileds_examples(path, tmp_path):
    # Images that are turned or stretched are sampled in another way at their edges.
    allowed = {"test_hexagonal_tile_60x60x30": 0.1, "sandbox": 0.005, "sandbox2": 0.01}
    assert share_that_differs(path, tmp_path) < allowed.get(path.stem, 0.0005)


@pytest.mark.parametrize(
    "layout", [*ORIENTATIONS, {"renderorder": "left-up"}, {"renderorder": "right-up"}], ids=label
)
def test_tall_tiles_offsets_opacity_images_and_objects(tmp_path, layout):
    rng = np.random.default_rng(2)
    flags = rng.choice([0, 4, 8, 12] if "hexsidelength" in layout else range(0, 16, 2), (24, 20))
    things = (
        box(gid=3, x=90, y=y, width=32, height=48, rotation=r) for y, r in ((90, 0), (70, 90))
    )
    path = write_map(
        tmp_path,
        layer("Ground", rng.integers(1, 4, (24, 20)) | flags << 28),
        group("G", layer("Haze", np.eye(24, 20), offsetx=5, opacity=0.8), offsety=-3, opacity=0.5),
        tag(
            "imagelayer",
            tag("image", source="art.png"),
            offsetx=60,
            offsety=40,
            tintcolor="#8080ff",
        ),
        objects("O", *things),
        tilesets=painted_tileset(tmp_path, tag("tileoffset", x=2, y=-1), height=24),
        width=20,
        height=24,
        **{"orientation": "orthogonal"} | layout,
    )
    assert share_that_differs(path, tmp_path) == 0
