"""The things in a game that agents chase, flee or keep clear of."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from types import MethodType
from typing import Any, Protocol

from pathkit import checks
from pathkit.agents import codes
from pathkit.agents.state import State
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Numbers, Point

FURTHEST_PIXEL = 1e18


class Sprite(Protocol):
    @property
    def rect(self) -> Any: ...


type Place = Numbers | Sprite
type Thing = Place | Callable[[], Place]


def point_of(name: str, place: Any) -> Point:
    """A point, or the middle of a rect, of a sprite's rect or of a map's object."""
    if hasattr(place, "rect"):
        place = (
            place.rect if hasattr(place.rect, "center") else getattr(place, "center", place.rect)
        )
    if not hasattr(place, "__len__"):
        raise ArgumentTypeError(
            f"{name} must be a point, a Rect or something with a .rect, not {checks.show(place)}"
        )
    if hasattr(place, "center") and not isinstance(place, str | bytes):
        left, top, width, height = checks.numbers(name, place, ("x", "y", "width", "height"))
        return _within_reach(name, left + width / 2, top + height / 2)
    return pixels_of(name, place)


def pixels_of(name: str, pair: object) -> Point:
    x, y = checks.numbers(name, pair, ("x", "y"))
    return _within_reach(name, x, y)


def _within_reach(name: str, x: float, y: float) -> Point:
    if abs(x) > FURTHEST_PIXEL or abs(y) > FURTHEST_PIXEL:
        raise ArgumentError(f"{name} must be within {FURTHEST_PIXEL:g} of zero, not {(x, y)}")
    return x, y


def locate(thing: Any) -> Point:
    return point_of(
        "a target", thing() if callable(thing) and not hasattr(thing, "rect") else thing
    )


@dataclass
class Watched:
    thing: object
    slot: int
    followers: int = 0


class Targets:
    """Gives each thing one slot, however many agents follow it, and reads it once an update."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._by_key: dict[Hashable, Watched] = {}
        self._by_slot: dict[int, Watched] = {}

    def watch(self, thing: object) -> int:
        """Each call is to be matched by one of `unwatch`."""
        point, key = locate(thing), _key(thing)
        if key not in self._by_key:
            watched = Watched(thing, self._state.claim(codes.MARKER))
            self._by_key[key] = self._by_slot[watched.slot] = watched
        watched = self._by_key[key]
        watched.followers += 1
        self._state.x[watched.slot], self._state.y[watched.slot] = point
        return watched.slot

    def unwatch(self, slot: int) -> None:
        watched = self._by_slot.get(slot)
        if watched is None:
            return
        watched.followers -= 1
        if not watched.followers:
            del self._by_slot[slot], self._by_key[_key(watched.thing)]
            self._state.release(slot)

    def add_body(self, thing: object, radius: float) -> None:
        slot = self.watch(thing)
        if self._state.kind[slot] == codes.BODY:
            self.unwatch(slot)
        self._state.kind[slot], self._state.radius[slot] = codes.BODY, radius
        self._state.is_placed[slot] = True

    def remove_body(self, thing: object) -> bool:
        watched = self._by_key.get(_key(thing))
        if watched is None or self._state.kind[watched.slot] != codes.BODY:
            return False
        self._state.kind[watched.slot] = codes.MARKER
        self.unwatch(watched.slot)
        return True

    def read(self) -> None:
        """Reads them all before it writes any, as one may raise, or change the crowd."""
        points = [(watched, locate(watched.thing)) for watched in list(self._by_slot.values())]
        xs, ys = self._state.x, self._state.y
        for watched, point in points:
            if watched.followers:
                xs[watched.slot], ys[watched.slot] = point


def _key(thing: object) -> Hashable:
    """A method is a new object each time that it is named, but always an equal one."""
    return thing if isinstance(thing, MethodType) else id(thing)
