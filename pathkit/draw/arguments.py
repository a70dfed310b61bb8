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
    """Raises `ArgumentTypeError` unless `value` is an instance of `kind`."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise ArgumentTypeError(
            f"{name} must be {article} {kind.__name__}, not {checks.show(value)}"
        )


def require_fit(name: str, array: NDArray[Any], grid: Grid) -> None:
    """Raises unless `grid` is a Grid, and `array` has one item for each of its cells."""
    require("grid", grid, Grid)
    if array.shape != (grid.height, grid.width):
        raise ArgumentError(f"{name} was made on a grid of another size than {grid!r}")


def checked_color(color: Any) -> tuple[int, int, int, int]:
    """A colour as (red, green, blue, alpha), each from 0 to 255."""
    with suppress(TypeError, ValueError):
        red, green, blue, alpha = pygame.Color(color)
        if not _is_misread(color):
            return red, green, blue, alpha
    raise ArgumentError(
        f"color must be a name, or 3 or 4 numbers from 0 to 255, not {checks.show(color)}"
    )


def _is_misread(color: Any) -> bool:
    """Whether `pygame.Color` accepts it, but not as the caller is likely to mean it.

    It reads 0xFF0000 as a transparent green, channels from 0 to 1 as black, and a Rect as RGBA.
    """
    if isinstance(color, str):
        return False
    if isinstance(color, int) or hasattr(color, "colliderect"):
        return True
    return len(color) > 2 and max(color) <= 1 and any(channel % 1 for channel in color)
