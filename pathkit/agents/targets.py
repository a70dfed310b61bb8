"""Reads a position from whatever a game gives: a point, a rect, a sprite or a function."""

from collections.abc import Callable
from typing import Any, Protocol

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Numbers, Point

FURTHEST_PIXEL = 1e18


class Sprite(Protocol):
    @property
    def rect(self) -> Any: ...


type Place = Numbers | Sprite
type Thing = Place | Callable[[], Place]
"""Something that may move, and whose position is read again on each update."""


def point_of(name: str, place: Any) -> Point:
    """A point, or the middle of a rect, of a sprite's rect or of a map's object."""
    if hasattr(place, "rect"):
        rect = place.rect
        place = rect if hasattr(rect, "center") else getattr(place, "center", rect)
    if not hasattr(place, "__len__"):
        raise ArgumentTypeError(
            f"{name} must be a point, a Rect or something with a .rect, not {checks.show(place)}"
        )
    if hasattr(place, "center") and not isinstance(place, str | bytes):
        left, top, width, height = checks.numbers(name, place, ("x", "y", "width", "height"))
        place = left + width / 2, top + height / 2
    return pixels_of(name, place)


def pixels_of(name: str, pair: object) -> Point:
    """Checks an (x, y) in pixels. It is bounded, so that distances cannot overflow."""
    x, y = checks.numbers(name, pair, ("x", "y"))
    if abs(x) > FURTHEST_PIXEL or abs(y) > FURTHEST_PIXEL:
        raise ArgumentError(f"{name} must be within {FURTHEST_PIXEL:g} of zero, not {(x, y)}")
    return x, y


def locate(thing: Any) -> Point:
    """Where a `Thing` is now. This runs the game's code, which may raise or change the crowd."""
    is_function = callable(thing) and not hasattr(thing, "rect")
    return point_of("a target", thing() if is_function else thing)
