"""Runs the scenes in a window, or off-screen where there is no display."""

import os
from itertools import count
from pathlib import Path
from typing import Any

import pygame

from . import widgets
from .explore import Explore
from .menu import SCENES, Menu
from .scene import Scene

SIZE = 1088, 720
LEAST_SIZE = 800, 560
FRAME_RATE = 60
LONGEST_FRAME = 0.1
OFF_SCREEN_DRIVERS = ("dummy", "offscreen")
OFF_SCREEN_FRAMES = 100
OFF_SCREEN_FILE = Path("pathkit-demo.png")


class Window:
    """Shows one scene at a time. `map_file` and the options of `load_tmx` are for `explore`."""

    scene: Scene

    def __init__(self, name: str, map_file: Path | None = None, **options: Any) -> None:
        pygame.display.set_mode(SIZE, pygame.RESIZABLE)
        widgets.font.cache_clear()  # Fonts do not outlive `pygame.quit`.
        self.map_file, self.options, self.is_open = map_file, options, True
        self.menu = Menu(self.start)
        self.menu.controls.insert(0, widgets.Button("Escape", "Quit", self.close))
        self.start(name)

    def start(self, name: str) -> None:
        if name == "menu":
            self.scene = self.menu
        else:
            is_explore = name == "explore"
            self.scene = Explore(self.map_file, **self.options) if is_explore else SCENES[name]()
            back = widgets.Button("Escape", "Menu", lambda: self.start("menu"))
            self.scene.controls.insert(0, back)
        pygame.display.set_caption(f"pathkit: {self.scene.title}")
        self._fit()

    def close(self) -> None:
        self.is_open = False

    @property
    def screen(self) -> pygame.Surface:
        screen = pygame.display.get_surface()
        assert screen is not None
        return screen

    def frame(self, dt: float = 1 / FRAME_RATE) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.close()
            else:
                self.scene.receive(self._on_canvas(event))
        if self.screen.get_size() != self._size:
            self._fit()
        self.scene.advance(dt)
        if self._canvas is None:
            self.scene.show(self.screen)
        else:
            self.scene.show(self._canvas)
            self.screen.blit(pygame.transform.smoothscale(self._canvas, self._size), (0, 0))
        pygame.display.flip()

    def _fit(self) -> None:
        """A window too small for the controls shows a larger canvas, shrunk."""
        width, height = self._size = self.screen.get_size()
        self._scale = max(1, LEAST_SIZE[0] / max(width, 100), LEAST_SIZE[1] / max(height, 100))
        size = (
            max(round(width * self._scale), LEAST_SIZE[0]),
            max(round(height * self._scale), LEAST_SIZE[1]),
        )
        self._canvas = pygame.Surface(size, depth=32) if self._scale > 1 else None
        self.scene.resize(size)

    def _on_canvas(self, event: pygame.event.Event) -> pygame.event.Event:
        points = {name: event.dict[name] for name in ("pos", "rel") if name in event.dict}
        scaled = {name: pygame.Vector2(point) * self._scale for name, point in points.items()}
        return pygame.event.Event(event.type, event.dict | scaled) if scaled else event


def play(
    name: str | None,
    map_file: Path | None,
    frames: int | None,
    screenshot: Path | None,
    **options: Any,
) -> None:
    has_display = start_display()
    if not has_display:
        frames, screenshot = frames or OFF_SCREEN_FRAMES, screenshot or OFF_SCREEN_FILE
    try:
        name = name or ("menu" if has_display and not map_file else "explore")
        window = Window(name, map_file, **options)
        clock = pygame.time.Clock()
        for _ in count() if frames is None else range(frames):
            dt = clock.tick(FRAME_RATE) / 1000 if has_display else 1 / FRAME_RATE
            window.frame(min(dt, LONGEST_FRAME))
            if not window.is_open:
                break
        if screenshot:
            with screenshot.open("wb") as stream:
                pygame.image.save(window.screen, stream, "png")
            note = "" if has_display else "There is no display, so the demo played off-screen. "
            print(f"{note}Saved a screenshot to {screenshot.absolute()}")
    finally:
        pygame.quit()


def start_display() -> bool:
    """Starts pygame's display, and returns whether there is a real screen."""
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
