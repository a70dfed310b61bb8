"""Plays the window by posting events, for tests, pictures and benchmarks."""

from collections.abc import Callable

import pygame

from .widgets import Place
from .window import Window


class Autoplay(Window):
    def post(self, kind: int, **details: object) -> None:
        pygame.event.post(pygame.event.Event(kind, details))

    def point(self, place: Place) -> None:
        self.post(pygame.MOUSEMOTION, pos=tuple(place), rel=(0, 0), buttons=(0, 0, 0))
        self.frame()

    def drag(self, start: Place, end: Place, button: int = pygame.BUTTON_LEFT) -> None:
        held = tuple(number == button for number in (1, 2, 3))
        way = tuple(pygame.Vector2(end) - start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=button)
        self.post(pygame.MOUSEMOTION, pos=tuple(end), rel=way, buttons=held)
        self.post(pygame.MOUSEBUTTONUP, pos=tuple(end), button=button)
        self.frame()

    def click(self, place: Place, button: int = pygame.BUTTON_LEFT) -> None:
        self.drag(place, place, button)

    def press(self, key: int, seconds: float = 0) -> None:
        self.post(pygame.KEYDOWN, key=key)
        self.wait(seconds)
        self.post(pygame.KEYUP, key=key)
        self.frame()

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Lets time pass, drawing only the first frame. Returns whether `until` came true."""
        self.frame(0)
        for _ in range(round(seconds * 60)):
            if until():
                break
            self.scene.advance(1 / 60)
        return bool(until())
