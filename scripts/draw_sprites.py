"""Draws maps/sprites.png: a row of frames for each name in `pathkit.demos.sprites`."""

from functools import partial

import pygame
from draw_art import ROOF, SHADOW, STONE, WOOD, save_sheet
from pathkit.demos.sprites import FRAMES, NAMES, SIDE
from pygame.draw import ellipse, line, polygon

INK, SKIN, GOLD = "#26203a", "#f6c9a0", "#ffd35a"
BLUE, RED, GOBLIN = "#3d63d6", "#c93a3a", "#8fc24f"


def person(sheet, stride, coat, hat, skin=SKIN, weapon=None):
    tile = sheet.subsurface((8, 4, 20, 16))
    ellipse(tile, SHADOW, (3, 12, 10, 4))
    for x, lift in ((5, stride > 0), (9, stride < 0)):
        tile.fill(WOOD[0], (x, 12, 2, 3 - lift))
    tile.fill(INK, (4, 7, 8, 6))
    tile.fill(coat, (5, 8, 6, 4))
    tile.fill(GOLD, (5, 11, 6, 1))
    tile.fill(skin, (7 + 2 * stride, 9, 2, 2))
    ellipse(tile, INK, (3, 0, 10, 9))
    ellipse(tile, skin, (4, 1, 8, 7))
    tile.fill(hat, (4, 1, 8, 2))
    tile.fill(hat, (4, 3, 10, 1))
    for x in (8, 10):
        tile.set_at((x, 5), INK)
    if weapon:
        weapon(tile)


def sword(tile):
    tile.fill(INK, (13, 1, 4, 10))
    tile.fill("#ffffff", (14, 2, 2, 8))
    tile.fill(GOLD, (12, 10, 6, 1))
    tile.fill(WOOD[0], (14, 11, 2, 2))


def bow(tile):
    pygame.draw.lines(tile, WOOD[0], False, [(13, 2), (16, 5), (16, 10), (13, 13)], 2)
    line(tile, "#ffffff", (13, 3), (13, 12))


def troll(tile, stride):
    hide, light = "#5f8f86", "#86b5a5"
    ellipse(tile, SHADOW, (4, 23, 24, 8))
    for x, lift in ((9, stride > 0), (17, stride < 0)):
        tile.fill(INK, (x, 22, 6, 7 - 2 * lift))
        tile.fill(hide, (x + 1, 22, 4, 6 - 2 * lift))
    line(tile, WOOD[0], (27, 20 - stride), (28, 6), 3)
    ellipse(tile, WOOD[1], (25, 2, 7, 9))
    for box in ((6, 8, 20, 17), (2, 11 + stride, 7, 11), (23, 11 - stride, 7, 11), (11, 1, 13, 12)):
        ellipse(tile, INK, box)
        ellipse(tile, hide, pygame.Rect(box).inflate(-2, -2))
    ellipse(tile, light, (11, 14, 10, 7))
    tile.fill(WOOD[1], (9, 20, 14, 4))
    tile.fill(INK, (16, 9, 6, 1))
    for x in (16, 20):
        tile.fill(GOLD, (x, 5, 2, 1))
        tile.fill("#ffffff", (x, 8, 1, 2))


def boat(tile, stride):
    ellipse(tile, "#bfe4f8", (6 - stride, 18, 20 + 2 * stride, 5))
    polygon(tile, WOOD[0], [(7, 15), (25, 15), (21, 21), (10, 21)])
    polygon(tile, WOOD[2], [(9, 16), (23, 16), (21, 19), (11, 19)])
    line(tile, WOOD[0], (15, 2), (15, 16))
    polygon(tile, "#fff8e6", [(16, 3), (23 + stride, 13), (16, 13)])
    polygon(tile, "#e3d6b8", [(14, 6), (14, 13), (9, 13)])
    tile.fill(RED, (12, 2, 3, 2))


def imp(tile, stride):
    body = pygame.Rect(12, 11 - abs(stride), 9, 8)
    for x in (body.left + 1, body.right - 2):
        tile.fill("#ffe9c4", (x, body.top - 1, 1, 3))
    ellipse(tile, "#3a1020", body)
    ellipse(tile, "#e8504a", body.inflate(-2, -2))
    for x in (3, 5):
        tile.fill("#fff2a0", (body.left + x, body.top + 3, 1, 2))


def gem(tile, stride):
    ellipse(tile, SHADOW, (12, 20, 9, 3))
    y = 9 + stride
    corners = [(13, y), (19, y), (21, y + 3), (16, y + 10), (11, y + 3)]
    polygon(tile, GOLD, corners)
    polygon(tile, "#fff6c8", [(13, y + 1), (16, y + 1), (15, y + 4), (12, y + 3)])
    polygon(tile, "#8a5a14", corners, 1)


def door(tile, stride):
    tile.fill(INK, (8, 8, 16, 16))
    for x in (9, 14, 19):
        tile.fill(WOOD[2], (x, 9, 4, 14))
    for y in (11, 19):
        tile.fill(STONE[0], (8, y, 16, 2))
    tile.fill(GOLD, (15, 15, 2, 2))


def doorway(tile, stride):
    pygame.draw.rect(tile, WOOD[1], (8, 8, 16, 16), 1)
    tile.fill((169, 119, 63, 60), (9, 9, 14, 14))


def turret(tile, box):
    box = pygame.Rect(box)
    tile.fill(INK, box)
    tile.fill(STONE[2], box.inflate(-2, -2))
    tile.fill(STONE[1], (box.right - 4, box.top + 1, 3, box.height - 2))
    for y in range(box.top + 7, box.bottom - 2, 3):
        tile.fill(STONE[1], (box.left + 2 + y % 2 * 2, y, 3, 1))
    crown = pygame.Rect(box.left - 1, box.top - 1, box.width + 2, 6)
    tile.fill(INK, crown)
    tile.fill(STONE[3], crown.inflate(-2, -2))
    for x in range(crown.left + 3, crown.right - 2, 3):
        tile.fill(INK, (x, crown.top, 1, 3))


def tower(tile, stride):
    ellipse(tile, SHADOW, (8, 20, 17, 6))
    turret(tile, (10, 12, 12, 12))
    tile.fill(INK, (15, 19, 2, 4))
    polygon(tile, "#8ff0ff", [(15, 5), (18, 9), (15, 13), (12, 9)])
    polygon(tile, INK, [(15, 5), (18, 9), (15, 13), (12, 9)], 1)


def keep(tile, stride):
    ellipse(tile, SHADOW, (1, 20, 31, 8))
    line(tile, INK, (15, 0), (15, 9))
    polygon(tile, ROOF[2], [(16, 0), (22, 2 + stride), (16, 5)])
    for box in ((9, 9, 14, 16), (2, 6, 9, 20), (21, 6, 9, 20)):
        turret(tile, box)
    ellipse(tile, INK, (12, 16, 8, 9))
    tile.fill(WOOD[1], (13, 19, 6, 6))


def cave(tile, stride):
    ellipse(tile, INK, (4, 4, 24, 21))
    ellipse(tile, STONE[1], (5, 5, 22, 19))
    ellipse(tile, STONE[2], (8, 6, 12, 7))
    ellipse(tile, "#15101e", (11, 11, 14, 13))
    for x in (17, 20):
        tile.set_at((x, 16), "#ff6a4a")


PAINTERS = {
    "hero": partial(person, coat=BLUE, hat="#d8402f"),
    "farmer": partial(person, coat="#4f9c4c", hat="#e9c765"),
    "baker": partial(person, coat="#c9799a", hat="#ffffff"),
    "monk": partial(person, coat="#80552f", hat="#6b4a8f"),
    "knight": partial(person, coat=BLUE, hat=STONE[3], weapon=sword),
    "archer": partial(person, coat=BLUE, hat=BLUE, weapon=bow),
    "orc": partial(person, coat=RED, hat=STONE[0], skin=GOBLIN, weapon=sword),
    "goblin": partial(person, coat=RED, hat=RED, skin=GOBLIN, weapon=bow),
} | {paint.__name__: paint for paint in (troll, boat, imp, gem, door, doorway, tower, keep, cave)}

if __name__ == "__main__":
    frames = [partial(PAINTERS[name], stride=stride) for name in NAMES for stride in (0, 1, 0, -1)]
    save_sheet(frames, FRAMES, "sprites.png", SIDE)
