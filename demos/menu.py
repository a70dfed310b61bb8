"""The menu: a card for each scene, with a picture that the scene itself draws."""

from collections.abc import Callable

import pygame

from . import widgets
from .chase import Chase
from .explore import Explore
from .graph import Graph
from .lab import Lab
from .puzzle import Puzzle
from .scene import Scene
from .tactics import Tactics
from .towers import Towers

SCENES: dict[str, type[Scene]] = {
    scene.title.lower(): scene for scene in (Explore, Lab, Chase, Towers, Tactics, Puzzle, Graph)
}
COLUMNS, ROWS = 4, 2
GAP = 16
PICTURED_SIZE = 1088, 720
PICTURED_STEPS = 12


class Menu(Scene):
    title = "Demos"

    def __init__(self, start: Callable[[str], None]) -> None:
        super().__init__(
            widgets.Control("Click a scene, press its number, or use arrows and Enter")
        )
        self.start = start
        self.chosen = 0
        self.pictures: list[pygame.Surface] = []
        self.thumbnails: dict[int, pygame.Surface] = {}

    def arrange(self) -> None:
        width = min(self.stage.width - GAP, self.stage.height * 1.9) / COLUMNS
        height = min(width * 0.6 + 92, (self.stage.height - 70) / ROWS)
        self.cards = []
        for index in range(len(SCENES)):
            row, column = divmod(index, COLUMNS)
            in_row = min(COLUMNS, len(SCENES) - row * COLUMNS)
            x = self.stage.centerx + (column - in_row / 2) * width
            y = (self.stage.height - ROWS * height) * 0.85 + row * height
            self.cards.append(pygame.Rect(x, y, width, height).inflate(-GAP, -GAP))
        self.thumbnails.clear()

    def handle(self, event: pygame.event.Event) -> None:
        names = list(SCENES)
        if hasattr(event, "pos"):
            for index, card in enumerate(self.cards):
                if card.collidepoint(event.pos):
                    self.chosen = index
                    if widgets.is_click(event):
                        self.start(names[index])
        elif event.type == pygame.KEYDOWN:
            moves = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
            moves |= {pygame.K_UP: -COLUMNS, pygame.K_DOWN: COLUMNS}
            self.chosen = (self.chosen + moves.get(event.key, 0)) % len(names)
            if event.key == pygame.K_RETURN:
                self.start(names[self.chosen])
            elif 0 <= event.key - pygame.K_1 < len(names):
                self.start(names[event.key - pygame.K_1])

    def update(self, dt: float) -> None:
        if len(self.pictures) < len(SCENES):  # One a frame, so that the window opens at once.
            scene = list(SCENES.values())[len(self.pictures)]()
            scene.resize(PICTURED_SIZE)
            for _ in range(PICTURED_STEPS):
                scene.advance(0.2)
            picture = pygame.Surface(scene.stage.size, depth=32)
            picture.fill(widgets.BACKDROP)
            scene.draw(picture)
            self.pictures.append(picture)

    def status(self) -> str:
        return "Each scene is one file in pathkit/demos, and uses only the public API."

    def draw(self, surface: pygame.Surface) -> None:
        y = self.cards[0].top / 2
        name = widgets.write(surface, "pathkit", 64, widgets.GOLD, midleft=(self.cards[0].x, y))
        motto = "Fast grid pathfinding for pygame"
        widgets.write(surface, motto, 26, widgets.DIM, midleft=(name.right + 20, y + 6))
        for index, (card, scene) in enumerate(zip(self.cards, SCENES.values(), strict=True)):
            widgets.panel(surface, card, rim=widgets.GOLD if index == self.chosen else "")
            frame = pygame.Rect(card.x + 8, card.y + 8, card.width - 16, (card.width - 16) * 0.59)
            if index < len(self.pictures):
                if index not in self.thumbnails:
                    picture = pygame.transform.smoothscale(self.pictures[index], frame.size)
                    self.thumbnails[index] = picture
                surface.blit(self.thumbnails[index], frame)
            words = frame.move(2, frame.height + 10)
            number = widgets.write(
                surface, f"{index + 1}  ", 26, widgets.GOLD, topleft=words.topleft
            )
            widgets.write(surface, scene.title, 26, topleft=number.topright)
            widgets.paragraph(surface, scene.summary, words.move(0, 26), min(20, card.width // 11))
