"""Draws maps/tiles.png, the outdoor tileset. The other art scripts share its colours."""

import math
import random
from functools import partial
from pathlib import Path

import pygame
from pygame.draw import circle, ellipse, line, polygon

MAPS = Path(__file__).parent.parent / "maps"
SIDE = 16
COLUMNS = 16
# Each set of colours runs from dark to light.
GRASS = ("#5f9e4a", "#6fb255", "#82c363")
LEAF = ("#23523a", "#357a45", "#4f9c4c", "#7cc25e")
WATER = ("#3f86c6", "#4f9bd9", "#8ccbf0", "#d9c98f")
ROAD = ("#bfa06a", "#d8bc84", "#e8d3a2", "#8fae5a")
MUD = ("#553c2b", "#6d4e36", "#8a6847", "#587a3d")
WOOD = ("#4f3423", "#80552f", "#a9773f", "#c99a5b")
STONE = ("#4c505e", "#7b8194", "#a5abba", "#ccd1db")
ROOF = ("#6e2b2e", "#a8433c", "#c95d48")
PLASTER = ("#cdbb98", "#efe2c4")
SHADOW = (20, 40, 30, 70)
SEED = 7
# Clockwise from the east; bit n of a patch's mask says that the patch goes on that way.
AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

rng = random.Random(SEED)


def spot():
    return rng.randrange(2, SIDE - 3), rng.randrange(2, SIDE - 3)


def grass(tile, tufts):
    tile.fill(GRASS[1])
    for _ in range(tufts):
        x, y = spot()
        color = rng.choice(GRASS[::2])
        for dx, dy in ((0, 0), (1, 1), (2, 0)):
            tile.set_at((x + dx, y + dy), color)


def flowers(tile, color):
    for x, y in ((4, 4), (11, 7), (6, 11)):
        tile.set_at((x, y + 2), LEAF[1])
        for dx, dy in AROUND[::2]:
            tile.set_at((x + dx, y + dy), color)
        tile.set_at((x, y), "#ffd35a")


def oak(tile):
    ellipse(tile, SHADOW, (2, 11, 13, 5))
    tile.fill(WOOD[1], (7, 10, 3, 5))
    for color, x, y, radius in zip(LEAF, (8, 8, 7, 6), (7, 6, 5, 4), (7, 6, 4, 2), strict=True):
        ellipse(tile, color, (x - radius, y - radius, 2 * radius, 2 * radius - 1))
    for at in ((11, 6), (5, 9), (9, 9)):
        tile.set_at(at, LEAF[2])


def pine(tile):
    ellipse(tile, SHADOW, (2, 12, 13, 4))
    tile.fill(WOOD[0], (7, 12, 2, 3))
    for top, half in ((5, 7), (2, 5), (0, 3)):
        bottom = top + half + 1
        polygon(tile, LEAF[0], [(7, top), (8, top), (8 + half, bottom), (7 - half, bottom)])
        polygon(tile, LEAF[1], [(7, top + 1), (8, bottom - 1), (9 - half, bottom - 1)])


def boulder(tile, colors):
    ellipse(tile, SHADOW, (1, 10, 15, 5))
    for color, box in zip(
        colors, ((2, 4, 12, 10), (3, 5, 10, 8), (4, 5, 7, 5), (5, 6, 3, 2)), strict=True
    ):
        ellipse(tile, color, box)


def fence(tile, left, right, up, down):
    for y in (6, 10):
        rail = pygame.Rect(0 if left else 8, y, 8 * (left + right), 2)
        tile.fill(WOOD[0], rail.move(0, 1))
        tile.fill(WOOD[2], rail)
    rails = pygame.Rect(5, 0 if up else 8, 6, 8 * (up + down))
    tile.fill(WOOD[0], rails)
    for x, color in ((6, WOOD[2]), (8, WOOD[1])):
        tile.fill(color, (x, rails.y, 2, rails.height))
    tile.fill(WOOD[0], (4, 3, 8, 11))
    tile.fill(WOOD[2], (5, 4, 6, 9))
    tile.fill(WOOD[1], (9, 4, 2, 9))
    tile.fill(WOOD[3], (5, 4, 6, 3))


def well(tile):
    ellipse(tile, STONE[0], (1, 6, 14, 10))
    ellipse(tile, STONE[2], (2, 6, 12, 8))
    ellipse(tile, WATER[0], (4, 8, 8, 4))
    for x in (2, 13):
        line(tile, WOOD[0], (x, 3), (x, 10))
    polygon(tile, ROOF[1], [(3, 0), (12, 0), (15, 4), (0, 4)])
    line(tile, ROOF[0], (0, 4), (15, 4))


def crops(tile):
    tile.fill(MUD[2])
    for y in (0, 8):
        tile.fill(MUD[1], (0, y + 5, SIDE, 3))
        for x in (4, 12):
            circle(tile, LEAF[1], (x, y + 4), 3)
            circle(tile, LEAF[3], (x, y + 3), 2)


def roof(tile, end, is_top):
    tile.fill(ROOF[2] if is_top else ROOF[1])
    for y in range(3, SIDE, 4):
        line(tile, ROOF[1] if is_top else ROOF[0], (0, y), (SIDE, y))
        for x in range(y % 8 // 2, SIDE, 4):
            tile.set_at((x, y - 1), ROOF[1] if is_top else ROOF[0])
    if is_top:
        tile.fill(ROOF[0], (0, 0, SIDE, 1))
    if end:
        tile.fill(ROOF[0], (0 if end < 0 else SIDE - 1, 0, 1, SIDE))


def facade(tile, end, has_door=False):
    tile.fill(PLASTER[1])
    tile.fill(PLASTER[0], (0, 0, SIDE, 2))
    tile.fill(STONE[1], (0, 13, SIDE, 3))
    tile.fill(STONE[0], (0, 15, SIDE, 1))
    if has_door:
        tile.fill(WOOD[0], (3, 3, 10, 13))
        tile.fill(WOOD[2], (4, 4, 8, 12))
        tile.fill(WOOD[1], (7, 4, 1, 12))
        tile.set_at((10, 10), "#ffd35a")
        return
    tile.fill(WOOD[0], (4, 4, 7, 7))
    for x, y in ((5, 5), (8, 5), (5, 8), (8, 8)):
        tile.fill(WATER[2], (x, y, 2, 2))
    if end:
        tile.fill(WOOD[1], (0 if end < 0 else SIDE - 2, 0, 2, 13))


def bridge(tile):
    tile.fill(WOOD[3])
    for x in range(3, SIDE, 4):
        line(tile, WOOD[2], (x, 0), (x, SIDE))
    for y in (0, 13):
        tile.fill(WOOD[0], (0, y, SIDE, 3))
        tile.fill(WOOD[1], (0, y, SIDE, 2))


def patch_masks():
    """The 47 ways in which a patch can meet its neighbours: a corner needs both its sides."""
    return [
        mask
        for mask in range(256)
        if all(mask >> (b - 1) & mask >> (b + 1) % 8 & 1 for b in (1, 3, 5, 7) if mask >> b & 1)
    ]


def depth_in_patch(mask, x, y):
    """How far a pixel lies inside the patch's rounded edge."""
    dx, dy = (1 if x >= SIDE / 2 else -1), (1 if y >= SIDE / 2 else -1)
    across, down, corner = (mask >> AROUND.index(s) & 1 for s in ((dx, 0), (0, dy), (dx, dy)))
    to_side, to_end = min(x, SIDE - 1 - x) + 0.5, min(y, SIDE - 1 - y) + 0.5
    if across and down:
        return SIDE if corner else math.hypot(to_side, to_end)
    if across or down:
        return to_end if across else to_side
    radius = SIDE / 2
    return radius - math.hypot(radius - to_side, radius - to_end)


def patch(tile, mask, colors, rim):
    dark, body, light, edge = colors
    for y in range(SIDE):
        for x in range(SIDE):
            depth = depth_in_patch(mask, x, y)
            if depth > 0:
                tile.set_at((x, y), edge if depth < rim else dark if depth < rim + 1 else body)
    for color in (light, dark, light):
        x, y = spot()
        if min(depth_in_patch(mask, x + dx, y) for dx in (0, 2)) > rim + 2:
            line(tile, color, (x, y), (x + rng.randrange(1, 3), y))


def tile_painters():
    """By tile id. Maps refer to these ids, so add tiles in the gaps or at the end."""
    plants = [
        *(partial(grass, tufts=n) for n in (0, 1, 2, 3)),
        *(partial(flowers, color=color) for color in ("#ffffff", "#f58fb0", "#9fb4ff")),
        *(oak, pine, partial(boulder, colors=LEAF), partial(boulder, colors=STONE), well, crops),
        bridge,
    ]
    house = [
        *(partial(roof, end=end, is_top=top) for top in (True, False) for end in (-1, 0, 1)),
        *(partial(facade, end=end) for end in (-1, 0, 1)),
        partial(facade, end=0, has_door=True),
    ]
    fences = [
        partial(fence, left=n & 1, right=n >> 1 & 1, up=n >> 2 & 1, down=n >> 3) for n in range(16)
    ]
    patches = [
        [partial(patch, mask=mask, colors=colors, rim=rim) for mask in patch_masks()]
        for colors, rim in ((WATER, 2), (ROAD, 1), (MUD, 1))
    ]
    groups = [plants, house, fences, *patches]
    return [each for group in groups for each in group + [None] * (-len(group) % COLUMNS)]


def save_sheet(painters, columns, name, side=SIDE):
    rows = math.ceil(len(painters) / columns)
    sheet = pygame.Surface((columns * side, rows * side), pygame.SRCALPHA)
    for index, paint in enumerate(painters):
        if paint:
            paint(sheet.subsurface((index % columns * side, index // columns * side, side, side)))
    pygame.image.save(sheet, MAPS / name)


if __name__ == "__main__":
    save_sheet(tile_painters(), COLUMNS, "tiles.png")
