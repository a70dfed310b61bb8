"""Draws maps/dungeon.png, the indoor tileset."""

from functools import partial

from draw_art import COLUMNS, SIDE, WOOD, patch, patch_masks, save_sheet, spot
from pygame.draw import ellipse, line

FLOOR = ("#3d3a50", "#4d4a63", "#585570")
BRICK = ("#3a3048", "#76648a", "#8f7ca3")
ROCK = ("#1b1726", "#9c8cb0")
OOZE = ("#2f6a58", "#3d8a68", "#7ad19a", "#34454e")
CARPET = ("#c9983f", "#7a2c40", "#8c3850", "#4a2233")
# The first id of each kind of tile.
FLOORS, CRACKED, BONES, BARREL, PILLAR, FACE, TORCH, BANNER, PORTALS = 0, 2, 3, 4, 5, 6, 7, 8, 9
TOPS, OOZES, CARPETS = 16, 32, 80


def floor(tile, is_split=False, is_cracked=False):
    tile.fill(FLOOR[0])
    for x, width in ((0, 7), (8, 7)) if is_split else ((0, 15),):
        tile.fill(FLOOR[1], (x, 0, width, 15))
        tile.fill(FLOOR[2], (x, 0, width, 1))
    tile.set_at(spot(), FLOOR[2])
    if is_cracked:
        line(tile, FLOOR[0], (3, 4), (7, 8))
        line(tile, FLOOR[0], (7, 8), (12, 9))


def bones(tile):
    line(tile, "#b9b2c0", (8, 13), (13, 10))
    ellipse(tile, "#d5cfd8", (3, 4, 7, 6))
    tile.fill("#d5cfd8", (5, 9, 3, 2))
    for x in (5, 7):
        tile.fill(ROCK[0], (x, 6, 1, 2))


def barrel(tile):
    ellipse(tile, WOOD[0], (2, 1, 12, 15))
    ellipse(tile, WOOD[1], (3, 3, 10, 12))
    tile.fill(WOOD[0], (3, 10, 10, 1))
    ellipse(tile, WOOD[3], (4, 2, 8, 5))


def pillar(tile):
    tile.fill(ROCK[0], (1, 0, 14, 16))
    tile.fill(BRICK[1], (3, 4, 10, 9))
    for x in (4, 7, 10):
        tile.fill(BRICK[2], (x, 5, 1, 8))
    for y in (1, 12):
        tile.fill(ROCK[1], (2, y, 12, 3))


def face(tile):
    tile.fill(BRICK[0])
    for row, y in enumerate((3, 7, 11)):
        for x in range(row % 2 * 4, SIDE + 8, 8):
            left, width = max(x - 8, 0), min(x - 1, 7)
            tile.fill(BRICK[1], (left, y, max(width, 0), 3))
            tile.fill(BRICK[2], (left, y, max(width, 0), 1))
    tile.fill(ROCK[1], (0, 0, SIDE, 2))
    tile.fill(ROCK[0], (0, 15, SIDE, 1))


def torch(tile):
    face(tile)
    tile.fill(WOOD[0], (7, 8, 2, 6))
    ellipse(tile, "#f0712c", (5, 2, 6, 8))
    ellipse(tile, "#ffe27a", (6, 5, 4, 4))


def banner(tile):
    face(tile)
    tile.fill("#a8333f", (4, 2, 8, 10))
    for box in ((4, 12, 2, 2), (10, 12, 2, 2)):
        tile.fill("#a8333f", box)
    tile.fill("#ffd35a", (7, 5, 2, 4))


def portal(tile, colors):
    for inset, color in zip((0, 1, 3, 4, 6), (ROCK[0], *colors, *colors), strict=True):
        ellipse(tile, color, (inset, inset, SIDE - 2 * inset, SIDE - 2 * inset))


def wall_top(tile, open_sides):
    """Bits 0 to 3 of `open_sides` put a rim on the east, south, west and north."""
    tile.fill(ROCK[0])
    for bit, box in enumerate(((14, 0, 2, 16), (0, 14, 16, 2), (0, 0, 2, 16), (0, 0, 16, 2))):
        if open_sides >> bit & 1:
            tile.fill(ROCK[1], box)


if __name__ == "__main__":
    things = [
        *(floor, partial(floor, is_split=True), partial(floor, is_cracked=True)),
        *(bones, barrel, pillar, face, torch, banner),
        partial(portal, colors=("#8ff0ff", "#2a7fd0")),
        partial(portal, colors=("#ffc27a", "#d0562a")),
    ]
    painters = things + [None] * (TOPS - len(things))
    painters += [partial(wall_top, open_sides=sides) for sides in range(16)]
    for colors in (OOZE, CARPET):
        painters += [partial(patch, mask=mask, colors=colors, rim=1) for mask in patch_masks()]
        painters.append(None)
    save_sheet(painters, COLUMNS, "dungeon.png")
