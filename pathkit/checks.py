"""Argument checks for the public API. Compiled code trusts whatever has passed them."""

import math
import reprlib
import sys
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from numbers import Real
from typing import Any, TypeGuard, TypeVar

import numpy as np

from pathkit.errors import ArgumentError, ArgumentTypeError

Choice = TypeVar("Choice")

LONGEST_LISTING = 60
EXACT_AS_FLOAT = 2**53
LARGEST_FLOAT = sys.float_info.max

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def show(value: object) -> str:
    """A short repr for a message."""
    if type(value) is str and len(text := repr(value[: _brief.maxstring])) <= _brief.maxstring:
        return text  # A map's loader names each layer and tile, in case of a fault.
    try:
        return _brief.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def listing(values: Collection[object]) -> str:
    shown = ", ".join(map(show, islice(values, LONGEST_LISTING)))
    more = len(values) - LONGEST_LISTING
    return f"{shown} and {more} more" if more > 0 else shown


def same_names(name: str, items: Collection[Choice], key: Callable[[Choice], str]) -> list[Choice]:
    """The items with exactly this name, or else those with it in another letter case."""
    exact = [item for item in items if key(item) == name]
    return exact or [item for item in items if key(item).casefold() == name.casefold()]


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
    if type(value) is int and least <= value <= EXACT_AS_FLOAT:
        return value
    result = number(name, value)
    if not result.is_integer() or result < least:
        raise ArgumentError(f"{name} must be a whole number, {least} or more, not {show(value)}")
    return int(result)


def numbers(name: str, value: Any, fields: tuple[str, ...]) -> list[float]:
    """The finite numbers of a sequence that has one for each of `fields`."""
    try:
        size = -1 if isinstance(value, (str, bytes, dict)) else len(value)
        items = [value[index] for index in range(size)] if size == len(fields) else []
    except TypeError:
        items = []
    if not items:
        raise ArgumentTypeError(f"{name} must be ({', '.join(fields)}), not {show(value)}")
    for field, item in zip(fields, items, strict=True):
        is_plain = type(item) in (int, float) and -LARGEST_FLOAT <= item <= LARGEST_FLOAT
        if not is_plain and math.isinf(number(f"{field} of {name}", item)):
            raise ArgumentError(f"{name} must be finite, not {show(value)}")
    return list(map(float, items))


def is_iterable(value: object) -> TypeGuard[Iterable[Any]]:
    """A 0-D array claims to be iterable, but is not."""
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def choice(name: str, value: object, choices: Collection[Choice]) -> Choice:
    if isinstance(value, (str, int, Real)):
        for candidate in choices:
            if value == candidate:
                return candidate
    raise ArgumentError(f"{name} must be one of {listing(choices)}, not {show(value)}")


def flag(name: str, value: object) -> bool:
    if isinstance(value, (bool, np.bool_)) or (isinstance(value, int) and value in (0, 1)):
        return bool(value)
    raise ArgumentTypeError(f"{name} must be True or False, not {show(value)}")


def known_options(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise ArgumentTypeError(f"unknown option {show(name)}; use {listing(known)}")
