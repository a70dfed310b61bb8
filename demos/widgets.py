"""Text, tables and controls, in plain pygame."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import pygame

Place = tuple[float, float] | pygame.Vector2

BACKDROP, PANEL, RAISED, HOVERED = "#1b1824", "#282436", "#3c3652", "#524a70"
TEXT, DIM, GOLD, GREEN, RED, BLUE = "#fff4d6", "#aaa2be", "#ffd640", "#5fd38d", "#ff6b62", "#6aaeff"
FADED = "#756d8c"
CONTROL_HEIGHT = 28
PADDING = 9
OVERSAMPLING = 3


@cache
def font(size: int) -> pygame.font.Font:
    """An oversized font to scale down, as the built-in one is spaced unevenly when small."""
    return pygame.font.Font(None, size * OVERSAMPLING)


def width_of(words: str, size: int = 20) -> int:
    return font(size).size(words)[0] // OVERSAMPLING


@lru_cache(maxsize=512)
def _rendered(words: str, size: int, color: str) -> pygame.Surface:
    large = font(size).render(words, True, color)
    width, height = (side // OVERSAMPLING for side in large.get_size())
    return (
        pygame.transform.smoothscale(large, (width, height))
        if width
        else large.subsurface(0, 0, 0, height)
    )


def write(
    surface: pygame.Surface, words: str, size: int = 22, color: str = TEXT, **anchor: Place
) -> pygame.Rect:
    """Draws a line of text, placed as a Rect would be: `center=(x, y)`, say."""
    image = _rendered(words, size, color)
    box = image.get_rect(**{side: (round(x), round(y)) for side, (x, y) in anchor.items()})
    surface.blit(image, box)
    return box


def paragraph(
    surface: pygame.Surface, words: str, box: pygame.Rect, size: int = 20, color: str = DIM
) -> None:
    lines = [""]
    for word in words.split():
        if lines[-1] and width_of(lines[-1] + word, size) > box.width:
            lines.append("")
        lines[-1] += f"{word} "
    for number, line in enumerate(lines):
        write(surface, line, size, color, topleft=(box.x, box.y + number * size * 0.9))


def panel(surface: pygame.Surface, box: pygame.Rect, color: str = PANEL, rim: str = "") -> None:
    pygame.draw.rect(surface, color, box, border_radius=8)
    if rim:
        pygame.draw.rect(surface, rim, box, 2, border_radius=8)


def disc(surface: pygame.Surface, color: str, center: Place, radius: int) -> None:
    surface.blit(_smooth_disc(color, radius), (center[0] - radius, center[1] - radius))


@lru_cache(maxsize=64)
def _smooth_disc(color: str, radius: int) -> pygame.Surface:
    large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill(color + "00")
    pygame.draw.circle(large, color, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def table(
    surface: pygame.Surface,
    box: pygame.Rect,
    heads: Sequence[str],
    rows: Sequence[tuple[Sequence[str], str]],
) -> None:
    """Draws rows of (cells, colour). All columns but the first are aligned right."""
    height = min(box.height / (len(rows) + 1), 48)
    size = max(min(22, round(height), box.width // 17), 8)
    for number, (cells, color) in enumerate([(heads, DIM), *rows]):
        y = box.y + (number + 0.5) * height
        if number % 2:
            panel(surface, pygame.Rect(box.x, y - height / 2, box.width, height), BACKDROP)
        write(surface, cells[0], size, color, midleft=(box.x + PADDING, y))
        for column, cell in enumerate(cells[1:], 2):
            x = box.x + box.width * column / len(heads) - PADDING
            write(surface, cell, size, color, midright=(x, y))


def meter(surface: pygame.Surface, center: Place, width: float, share: float, color: str) -> None:
    box = pygame.Rect(center[0] - width / 2, center[1] - 2, width, 4)
    pygame.draw.rect(surface, BACKDROP, box.inflate(2, 2))
    pygame.draw.rect(surface, color, (*box.topleft, max(share, 0) * box.width, box.height))


def banner(surface: pygame.Surface, headline: str, detail: str, color: str) -> None:
    box = pygame.Rect(0, 0, 440, 116)
    box.center = surface.get_rect().center
    panel(surface, box, rim=color)
    write(surface, headline, 52, color, center=(box.centerx, box.y + 42))
    write(surface, detail, center=(box.centerx, box.y + 86))


def tip(surface: pygame.Surface, words: str, above: Place, color: str = TEXT) -> None:
    box = pygame.Rect(0, 0, width_of(words) + 2 * PADDING, 26)
    box.midbottom = round(above[0]), round(above[1])
    box.clamp_ip(surface.get_rect())
    panel(surface, box, BACKDROP, color)
    write(surface, words, 20, center=box.center)


def is_click(event: pygame.event.Event, button: int = pygame.BUTTON_LEFT) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == button


class Control:
    """A label in the bar, and the base class of the interactive controls."""

    def __init__(self, label: str) -> None:
        self.label, self.is_enabled = label, True
        self.rect = pygame.Rect(0, 0, 0, 0)

    @property
    def accent(self) -> str:
        return GOLD if self.is_enabled else FADED

    @property
    def ink(self) -> str:
        return TEXT if self.is_enabled else FADED

    def width(self) -> int:
        return width_of(self.label) + PADDING

    def handle(self, event: pygame.event.Event) -> bool:
        """Returns whether the event was meant for this control."""
        return False

    def draw(self, surface: pygame.Surface, pointer: Place) -> None:
        write(surface, self.label, 20, DIM, center=self.rect.center)


class Button(Control):
    """Acts on a click, or on the key that it shows, if it has one."""

    def __init__(self, key: str, label: str, action: Callable[[], object]) -> None:
        super().__init__(label)
        self.key, self.action = key, action
        self.code = key and getattr(pygame, f"K_{key.lower() if len(key) == 1 else key.upper()}")

    def captions(self) -> tuple[str, list[str]]:
        """Its present text, and every text that it can show, from which its width is fixed."""
        return self.label, [self.label]

    def width(self) -> int:
        widest = max(map(width_of, self.captions()[1]))
        return width_of(self._key_name()) + widest + 2 * PADDING

    def handle(self, event: pygame.event.Event) -> bool:
        is_pressed = event.type == pygame.KEYDOWN and event.key == self.code
        if is_pressed or (is_click(event) and self.rect.collidepoint(event.pos)):
            self.action()
            return True
        return False

    def draw(self, surface: pygame.Surface, pointer: Place) -> None:
        panel(surface, self.rect, HOVERED if self.rect.collidepoint(pointer) else RAISED)
        key = write(
            surface, self._key_name(), 20, self.accent, midleft=self.rect.move(PADDING, 0).midleft
        )
        write(surface, self.captions()[0], 20, self.ink, midleft=(key.right, self.rect.centery))

    def _key_name(self) -> str:
        return (self.key.replace("Escape", "Esc") or ">") + "  "


class Choice[Value](Button):
    """Cycles through some values. `label` has a `{}` for the name of the present one."""

    def __init__(
        self,
        key: str,
        label: str,
        values: dict[str, Value],
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(key, label, self._advance)
        self.values, self.on_change = values, on_change
        self.name = next(iter(values))

    @property
    def value(self) -> Value:
        return self.values[self.name]

    def captions(self) -> tuple[str, list[str]]:
        return self.label.format(self.name), [self.label.format(name) for name in self.values]

    def _advance(self) -> None:
        names = list(self.values)
        self.name = names[(names.index(self.name) + 1) % len(names)]
        self.on_change()


def switch(key: str, label: str) -> Choice[bool]:
    return Choice(key, label + ": {}", {"off": False, "on": True})


class Slider(Control):
    """A value from 0 to 1 in twentieths, between two named ends."""

    STEPS = 20
    TRACK = 160

    def __init__(self, label: str, ends: tuple[str, str], on_change: Callable[[], object]) -> None:
        super().__init__(label)
        self.ends, self.on_change = ends, on_change
        self.value, self.is_held = 0.5, False

    def width(self) -> int:
        return self.TRACK + 205

    def track(self) -> pygame.Rect:
        return pygame.Rect(self.rect.x + 132, self.rect.centery - 2, self.TRACK, 4)

    def handle(self, event: pygame.event.Event) -> bool:
        if is_click(event):
            self.is_held = self.track().inflate(20, CONTROL_HEIGHT).collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.is_held = False
        if not (self.is_held and hasattr(event, "pos")):
            return False
        share = min(max((event.pos[0] - self.track().x) / self.TRACK, 0), 1)
        before, self.value = self.value, round(share * self.STEPS) / self.STEPS
        if self.value != before:
            self.on_change()
        return True

    def draw(self, surface: pygame.Surface, pointer: Place) -> None:
        panel(surface, self.rect, RAISED)
        track = self.track()
        caption = f"{self.label} = {self.value:.2f}"
        write(surface, caption, 20, self.ink, midleft=self.rect.move(PADDING, 0).midleft)
        write(surface, self.ends[0], 18, DIM, midright=track.move(-12, 0).midleft)
        write(surface, self.ends[1], 18, DIM, midleft=track.move(12, 0).midright)
        panel(surface, track, BACKDROP)
        knob = track.x + self.value * track.width, track.centery
        pygame.draw.circle(surface, self.accent, knob, 7)


def flow(controls: Sequence[Control], box: pygame.Rect) -> int:
    """Lays controls out in rows from the top left of a box. Returns the height that they take."""
    x, y, gap = box.x, box.y, 6
    for control in controls:
        width = control.width()
        if x > box.x and x + width > box.right:
            x, y = box.x, y + CONTROL_HEIGHT + gap
        control.rect = pygame.Rect(x, y, width, CONTROL_HEIGHT)
        x += width + gap
    return y + CONTROL_HEIGHT - box.y
