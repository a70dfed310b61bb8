"""Plays a program as a user might, then closes its window: `python headless.py game.py`."""

import runpy
import sys

import pygame

FRAMES = 40
KEYS = (pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_UP, pygame.K_SPACE)


class HeldKeys:
    def __getitem__(self, key):
        return key == pygame.K_RIGHT


class Player:
    """Acts each time that the program shows a frame."""

    def __init__(self):
        self.frames = 0
        self.pictures = set()

    def show(self, *_):
        self.frames += 1
        assert self.frames <= FRAMES + 2, "the program ignores QUIT"
        screen = pygame.display.get_surface()
        self.pictures.add(hash(pygame.image.tobytes(screen, "RGB")))
        if self.frames == FRAMES:
            post(pygame.QUIT)
        elif self.frames % 5 == 0:
            turn = self.frames // 5
            spot = (screen.get_width() * turn // 8, screen.get_height() // 2)
            post(pygame.MOUSEBUTTONDOWN, pos=spot, button=1 if turn % 2 else 3)
            post(pygame.KEYDOWN, key=KEYS[turn % len(KEYS)])

    def play(self, program):
        pygame.display.flip = pygame.display.update = self.show
        pygame.key.get_pressed = HeldKeys
        try:
            runpy.run_path(program, run_name="__main__")
        except SystemExit as end:
            if end.code:
                raise
        if self.frames or pygame.display.get_surface():
            assert self.frames >= FRAMES, "the program ended before QUIT"
            assert len(self.pictures) > 1, "nothing moved"


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))


if __name__ == "__main__":
    Player().play(sys.argv[1])
