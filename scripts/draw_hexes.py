"""Draws maps/hexes.png, the hexagonal tileset."""

import pygame
from draw_art import GRASS, LEAF, ROAD, STONE, WATER, WOOD, flowers, oak, pine, rng, save_sheet
from pygame.draw import ellipse, line, polygon

SIDE = 32
CORNERS = [(15, 0), (16, 0), (31, 8), (31, 23), (16, 31), (15, 31), (0, 23), (0, 8)]


def ground(tile, colors):
    polygon(tile, colors[1], CORNERS)
    for _ in range(6):
        x, y = rng.randrange(4, 25), rng.randrange(8, 24)
        line(tile, rng.choice(colors[0:3:2]), (x, y), (x + 2, y))
    polygon(tile, colors[0], CORNERS, 1)


def stamp(tile, paint, *places):
    small = pygame.Surface((16, 16), pygame.SRCALPHA)
    paint(small)
    tile.blits([(small, place) for place in places])


def plain(tile):
    ground(tile, GRASS)


def meadow(tile):
    plain(tile)
    stamp(tile, lambda small: flowers(small, "#ffffff"), (8, 8))


def forest(tile):
    ground(tile, ("#4c8a42", "#5a9c4b", GRASS[1]))
    stamp(tile, pine, (8, 2), (1, 9))
    stamp(tile, oak, (14, 11))


def hills(tile):
    ground(tile, ("#8f9a4c", "#a9b45e", "#bcc66f"))
    for x, y in ((11, 7), (3, 14)):
        ellipse(tile, "#77743c", (x, y, 18, 11))
        ellipse(tile, "#cdc47c", (x + 1, y + 1, 14, 8))
        tile.fill("#a9b45e", (x, y + 7, 18, 4))


def mountain(tile):
    ground(tile, ("#6d7566", "#87907a", LEAF[2]))
    for x, top, half in ((21, 8, 8), (13, 3, 11)):
        polygon(tile, STONE[0], [(x, top), (x + half, 24), (x - half, 24)])
        polygon(tile, STONE[2], [(x, top + 1), (x + 1, 23), (x - half + 2, 23)])
        polygon(tile, "#ffffff", [(x, top), (x + 2, top + 5), (x, top + 4), (x - 3, top + 6)])


def water(tile):
    ground(tile, WATER)


def road(tile):
    ground(tile, ROAD)


def bridge(tile):
    water(tile)
    tile.fill(WOOD[3], (0, 9, SIDE, 14))
    for x in range(3, SIDE, 4):
        line(tile, WOOD[2], (x, 9), (x, 22))
    for y in (8, 22):
        tile.fill(WOOD[0], (0, y, SIDE, 2))


if __name__ == "__main__":
    save_sheet([plain, meadow, forest, hills, mountain, water, road, bridge], 8, "hexes.png", SIDE)
