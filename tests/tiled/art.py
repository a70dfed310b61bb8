"""A tileset of plain colours, for tests that look at pixels."""

import pygame

from tests.tiled.builder import TILE, tag, tileset

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


def painted_tileset(folder, *children, height=TILE, trans=None):
    """Gid 1 is red, 2 is green, and 3 is blue on its left half and red on its right."""
    sheet = pygame.Surface((3 * TILE, height))
    sheet.fill(RED)
    sheet.fill(GREEN, (TILE, 0, TILE, height))
    sheet.fill(BLUE, (2 * TILE, 0, TILE // 2, height))
    pygame.image.save(sheet, folder / "art.png")
    image = tag("image", source="art.png", width=3 * TILE, height=height, trans=trans)
    return tileset(image, *children, tileheight=height, tilecount=3, columns=3)


def color_at(surface, x, y):
    return tuple(surface.get_at((int(x), int(y))))[:3]
