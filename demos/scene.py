"""What every scene has: a stage, and under it a bar with a status line and the controls."""

from abc import ABC, abstractmethod

import pygame

from . import widgets

MARGIN = 12
STATUS_HEIGHT = 40


class Scene(ABC):
    title = ""
    summary = ""

    def __init__(self, *controls: widgets.Control) -> None:
        self.controls = list(controls)
        self.stage = pygame.Rect(0, 0, 1, 1)
        self.pointer = pygame.Vector2(-1, -1)
        self.time = 0.0

    @abstractmethod
    def arrange(self) -> None:
        """Fits the scene to `stage`, at the start and whenever the window changes size."""

    @abstractmethod
    def handle(self, event: pygame.event.Event) -> None:
        """Takes the events that no control wants."""

    @abstractmethod
    def update(self, dt: float) -> None: ...

    @abstractmethod
    def draw(self, surface: pygame.Surface) -> None: ...

    @abstractmethod
    def status(self) -> str: ...

    def resize(self, size: tuple[int, int]) -> None:
        box = pygame.Rect(MARGIN, 0, size[0] - 2 * MARGIN, 0)
        box.y = size[1] - widgets.flow(self.controls, box) - MARGIN
        widgets.flow(self.controls, box)
        self.stage = pygame.Rect(0, 0, size[0], max(box.y - STATUS_HEIGHT, 1))
        self.arrange()

    def receive(self, event: pygame.event.Event) -> None:
        if hasattr(event, "pos"):
            self.pointer = pygame.Vector2(event.pos)
        if any(control.handle(event) for control in self.controls):
            return
        if event.type != pygame.MOUSEBUTTONDOWN or self.stage.collidepoint(event.pos):
            self.handle(event)

    def advance(self, dt: float) -> None:
        self.time += dt
        self.update(dt)

    def show(self, screen: pygame.Surface) -> None:
        screen.fill(widgets.BACKDROP, self.stage)
        screen.fill(widgets.PANEL, (0, self.stage.bottom, *screen.get_size()))
        self.draw(screen.subsurface(self.stage))
        y = self.stage.bottom + STATUS_HEIGHT / 2 + 1
        left = widgets.write(screen, self.title, 28, widgets.GOLD, midleft=(MARGIN, y)).right + 16
        status, room = self.status(), self.stage.width - left - MARGIN
        size = next((n for n in range(22, 13, -1) if widgets.width_of(status, n) <= room), 13)
        widgets.write(screen, status, size, midleft=(left, y))
        for control in self.controls:
            control.draw(screen, self.pointer)
