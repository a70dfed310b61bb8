"""Checks what the drawing functions are given."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pygame
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.grid import Grid

type Color = pygame.Color | str | Sequence[int]


def require(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise ArgumentTypeError(
            f"{name} must be {article} {kind.__name__}, not {checks.show(value)}"
        )


def require_fit(name: str, array: NDArray[Any], grid: Grid) -> None:
    require("grid", grid, Grid)
    if array.shape != (grid.height, grid.width):
        raise ArgumentError(f"{name} was made on a grid of another size than {grid!r}")


def checked_color(color: Any) -> tuple[int, int, int, int]:
    with suppress(TypeError, ValueError):
        red, green, blue, alpha = pygame.Color(color)
        if not _passes_for_a_color(color):
            return red, green, blue, alpha
    raise ArgumentError(
        f"color must be a name, or 3 or 4 numbers from 0 to 255, not {checks.show(color)}"
    )


def _passes_for_a_color(color: Any) -> bool:
    """`pygame.Color` makes 0xFF0000 a clear green, and channels from 0 to 1 black."""
    if isinstance(color, str):
        return False
    if isinstance(color, int) or hasattr(color, "colliderect"):
        return True
    return len(color) > 2 and max(color) <= 1 and any(channel % 1 for channel in color)
