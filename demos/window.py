"""Runs a scene in a window, or off-screen where there is no display."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Protocol

import pygame

FRAME_RATE = 60
LONGEST_FRAME = 0.1
OFF_SCREEN_DRIVERS = ("dummy", "offscreen")
OFF_SCREEN_FRAMES = 100
OFF_SCREEN_FILE = Path("pathkit-demo.png")


class Scene(Protocol):
    size: tuple[int, int]

    def handle(self, event: pygame.event.Event) -> None: ...
    def update(self, dt: float) -> None: ...
    def draw(self, screen: pygame.Surface) -> None: ...


def play(make_scene: Callable[[], Scene], frames: int | None, screenshot: Path | None) -> None:
    has_display = _start_display()
    if not has_display:
        frames, screenshot = frames or OFF_SCREEN_FRAMES, screenshot or OFF_SCREEN_FILE
    try:
        screen = _run(make_scene(), frames, has_display)
        if screenshot:
            with screenshot.open("wb") as stream:
                pygame.image.save(screen, stream, "png")
            note = "" if has_display else "There is no display, so the demo played off-screen. "
            print(f"{note}Saved a screenshot to {screenshot.absolute()}")
    finally:
        pygame.quit()


def _start_display() -> bool:
    if not os.environ.get("XDG_RUNTIME_DIR"):
        # SDL tries Wayland, which prints an error unless it has somewhere to look for a display.
        os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
    try:
        pygame.display.init()
    except pygame.error:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    pygame.font.init()
    return pygame.display.get_driver() not in OFF_SCREEN_DRIVERS


def _run(scene: Scene, frames: int | None, in_real_time: bool) -> pygame.Surface:
    screen = pygame.display.set_mode(scene.size)
    pygame.display.set_caption("pathkit")
    clock = pygame.time.Clock()
    for _ in count() if frames is None else range(frames):
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (
                event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            ):
                return screen
            scene.handle(event)
        dt = clock.tick(FRAME_RATE) / 1000 if in_real_time else 1 / FRAME_RATE
        scene.update(min(dt, LONGEST_FRAME))
        scene.draw(screen)
        pygame.display.flip()
    return screen
