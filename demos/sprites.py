"""The figures in maps/sprites.png: a row of frames for each, facing right."""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

import pathkit as pk

NAMES = (
    *("hero", "farmer", "baker", "monk", "knight", "archer", "orc", "goblin"),
    *("troll", "boat", "imp", "gem", "door", "doorway", "tower", "keep", "cave"),
)
SIDE = 32
FRAMES = 4
FRAMES_PER_SECOND = 8


@cache
def _sheet() -> pygame.Surface:
    return pygame.image.load(pk.bundled_map("village").with_name("sprites.png"))


@lru_cache(maxsize=256)
def _frame(name: str, frame: int, flips: bool, scale: float) -> tuple[pygame.Surface, int, int]:
    side = max(round(SIDE * scale), 1)
    image = _sheet().subsurface((frame * SIDE, NAMES.index(name) * SIDE, SIDE, SIDE))
    image = pygame.transform.scale(pygame.transform.flip(image, flips, False), (side, side))
    box = image.get_bounding_rect()  # Cropping the margins makes many blits faster.
    return image.subsurface(box).convert_alpha(), box.x - side // 2, box.y - side // 2


def put(
    surface: pygame.Surface,
    name: str,
    center: tuple[float, float] | pygame.Vector2,
    scale: float,
    time: float = 0,
    faces_left: bool = False,
) -> None:
    image, dx, dy = _frame(name, int(time * FRAMES_PER_SECOND) % FRAMES, faces_left, scale)
    surface.blit(image, (round(center[0]) + dx, round(center[1]) + dy))


def put_many(
    surface: pygame.Surface, name: str, centers: NDArray[np.float64], scale: float, time: float
) -> None:
    """Draws many figures in one call, with their animations out of phase."""
    for turn in range(FRAMES):
        image, dx, dy = _frame(name, int(time * FRAMES_PER_SECOND + turn) % FRAMES, False, scale)
        surface.blits(
            [(image, at) for at in np.add(centers[turn::FRAMES], (dx, dy)).tolist()], False
        )
