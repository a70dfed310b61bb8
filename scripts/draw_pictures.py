"""Plays the demos off-screen to make docs/images. It needs Pillow."""

import os
from pathlib import Path

import pygame
from pathkit.demos.autoplay import Autoplay
from pathkit.demos.window import start_display
from PIL import Image

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FILM_FRAME_MS = 80
# The keys that the hero holds in the animation, and for how many of its frames.
FILM_SCRIPT = [
    *((pygame.K_RIGHT, 6), (pygame.K_SPACE, 1), (None, 16), (pygame.K_LEFT, 6)),
    *((pygame.K_DOWN, 14), (pygame.K_RIGHT, 22), (pygame.K_DOWN, 3), (None, 8)),
]


def picture_of(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def in_palette(picture, colors):
    return picture.quantize(colors, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def menu(game):
    game.wait(1)


def explore(game):
    game.wait(1.6)


def lab(game):
    game.wait(4)
    game.point(game.scene.panes[0].view.center((9, 10)))


def chase(game):
    for key in (pygame.K_h, pygame.K_f):
        game.press(key)
    game.wait(6)


def towers(game):
    view = game.scene.view
    for cell in ((11, 2), (8, 7), (16, 7)):
        game.click(view.center(cell))
    game.press(pygame.K_SPACE)
    game.wait(4.5)
    game.point(view.center((12, 10)))


def tactics(game):
    game.point(game.scene.view.center((6, 3)))


def puzzle(game):
    game.press(pygame.K_SPACE)
    game.wait(1.5)
    game.press(pygame.K_h)
    game.wait(1)


def graph(game):
    game.wait(4)


def film():
    """The hero lets the horde in by the gate, and runs for it."""
    game, frames = Autoplay("chase"), []
    game.wait(1.5)
    for key, count in FILM_SCRIPT:
        game.post(pygame.KEYDOWN, key=key)
        for _ in range(count):
            game.frame(FILM_FRAME_MS / 1000)
            frames.append(picture_of(game.screen.subsurface(game.scene.stage)).reduce(2))
        game.post(pygame.KEYUP, key=key)
    palette = in_palette(frames[len(frames) // 3], 64)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        IMAGES / "chase.gif", save_all=True, append_images=rest, duration=FILM_FRAME_MS, loop=0
    )


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    start_display()
    for stage in (menu, explore, lab, chase, towers, tactics, puzzle, graph):
        game = Autoplay(stage.__name__)
        stage(game)
        game.frame()
        in_palette(picture_of(game.screen), 256).save(
            IMAGES / f"{stage.__name__}.png", optimize=True
        )
    film()
