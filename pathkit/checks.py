"""Argument checks for the public API. Compiled code trusts whatever has passed them."""

import math
import reprlib
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Real
from typing import Any, TypeVar

from pathkit.errors import ArgumentError, ArgumentTypeError

Choice = TypeVar("Choice")

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def show(value: object) -> str:
    """A short repr for a message."""
    try:
        return _brief.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def listing(values: Iterable[object]) -> str:
    return ", ".join(map(show, values))


def number(name: str, value: object) -> float:
    """`value` as a float, which may be infinite but not NaN."""
    if isinstance(value, bool) or not isinstance(value, (float, int, Real)):
        raise ArgumentTypeError(f"{name} must be a number, not {show(value)}")
    try:
        result = float(value)
    except OverflowError:
        raise ArgumentError(f"{name} is too large: {show(value)}") from None
    if math.isnan(result):
        raise ArgumentError(f"{name} must be a number, not NaN")
    return result


def not_negative(name: str, value: object) -> float:
    result = number(name, value)
    if result < 0:
        raise ArgumentError(f"{name} must be 0 or more, not {show(value)}")
    return result


def whole(name: str, value: object, least: int) -> int:
    result = number(name, value)
    if not result.is_integer() or result < least:
        raise ArgumentError(f"{name} must be a whole number, {least} or more, not {show(value)}")
    return int(result)


def numbers(name: str, value: Any, fields: tuple[str, ...]) -> list[float]:
    """The finite numbers of a sequence that has one for each of `fields`."""
    is_sequence = hasattr(value, "__getitem__") and not isinstance(value, (str, bytes, Mapping, Set))
    try:
        fits = is_sequence and len(value) == len(fields)
    except TypeError:
        fits = False
    if not fits:
        raise ArgumentTypeError(f"{name} must be ({', '.join(fields)}), not {show(value)}")
    result = [number(f"{field} of {name}", item) for field, item in zip(fields, value, strict=True)]
    if not all(map(math.isfinite, result)):
        raise ArgumentError(f"{name} must be finite, not {show(value)}")
    return result


def choice(name: str, value: object, choices: Collection[Choice]) -> Choice:
    if isinstance(value, (str, int, Real)):
        for candidate in choices:
            if value == candidate:
                return candidate
    raise ArgumentError(f"{name} must be one of {listing(choices)}, not {show(value)}")


def known_options(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise ArgumentTypeError(f"unknown option {show(name)}; use {listing(known)}")
