"""Argument checks for the public API. Compiled code trusts whatever has passed them.

Most take the `name` to use in the error message and the caller's value. They return the value in a
standard form, or raise `ArgumentTypeError` or `ArgumentError`.
"""

import math
import reprlib
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache, wraps
from itertools import islice
from numbers import Real
from typing import Any, TypeGuard, cast

import numpy as np
from numpy.typing import NDArray

from pathkit.errors import ArgumentError, ArgumentTypeError

LONGEST_LISTING = 60
EXACT_AS_FLOAT = 2**53
LARGEST_FLOAT = sys.float_info.max
PLAIN_NUMBERS = (int, float)
# These look like sequences or arrays, but hold packed bits or colours, indexed [x, y].
PYGAME_IMAGES = ("Mask", "Surface", "PixelArray", "BufferProxy")

_brief = reprlib.Repr(maxstring=80, maxother=80)


def show(value: object) -> str:
    """A repr that is short enough for an error message."""
    if type(value) is str and len(text := repr(value[: _brief.maxstring])) <= _brief.maxstring:
        return text  # A fast path: loading a map formats many names, in case of an error.
    try:
        return _brief.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def listing(values: Collection[object]) -> str:
    """The values' short reprs, separated by commas. A long collection is cut short."""
    shown = ", ".join(map(show, islice(values, LONGEST_LISTING)))
    more = len(values) - LONGEST_LISTING
    return f"{shown} and {more} more" if more > 0 else shown


def same_names[Choice](
    name: str, items: Collection[Choice], key: Callable[[Choice], str]
) -> list[Choice]:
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
    except TypeError:  # NumPy's timedelta is registered as an integer, but may not convert.
        raise ArgumentTypeError(f"{name} must be a number, not {show(value)}") from None
    if math.isnan(result):
        raise ArgumentError(f"{name} must be a number, not NaN")
    return result


def not_negative(name: str, value: object) -> float:
    """`value` as a float that is 0 or more. It may be infinite."""
    result = number(name, value)
    if result < 0:
        raise ArgumentError(f"{name} must be 0 or more, not {show(value)}")
    return result


def whole(name: str, value: object, least: int) -> int:
    """`value` as an int that is `least` or more. A float such as 3.0 is accepted."""
    if type(value) is int and least <= value <= EXACT_AS_FLOAT:
        return value
    result = number(name, value)
    if not result.is_integer() or result < least:
        raise ArgumentError(f"{name} must be a whole number, {least} or more, not {show(value)}")
    return int(result)


def numbers(name: str, value: Any, fields: tuple[str, ...]) -> list[float]:
    """A sequence as finite floats, one for each of `fields`, such as ("x", "y").

    A NumPy record whose fields have those names in reverse order is read by name.
    """
    kind: Any = type(value)
    try:
        size = len(value) if kind is tuple or _is_positional(kind) else -1
        items = [value[index] for index in range(size)] if size == len(fields) else []
    except TypeError, LookupError:
        items = []
    if kind is np.void and value.dtype.names == fields[::-1]:
        items.reverse()
    if not items:
        raise ArgumentTypeError(f"{name} must be ({', '.join(fields)}), not {show(value)}")
    for index, item in enumerate(items):
        is_plain = type(item) in PLAIN_NUMBERS and -LARGEST_FLOAT <= item <= LARGEST_FLOAT
        if not is_plain and math.isinf(number(f"{fields[index]} of {name}", item)):
            raise ArgumentError(f"{name} must be finite, not {show(value)}")
        items[index] = float(item)
    return items


@lru_cache(maxsize=256)
def _is_positional(kind: Any) -> bool:
    """Whether indexing this type with 0, 1, ... can give coordinates."""
    return not issubclass(kind, (str, bytes, Mapping)) and _pygame_base(kind) not in PYGAME_IMAGES


def pygame_class(value: object) -> str:
    """The name of the pygame class that `value` is an instance of, or "". It imports nothing."""
    kind: Any = type(value)
    return _pygame_base(kind)


@lru_cache(maxsize=256)
def _pygame_base(kind: Any) -> str:
    names = (each.__name__ for each in kind.__mro__ if each.__module__.split(".")[0] == "pygame")
    return next(names, "")


def plain_array(name: str, array: NDArray[Any]) -> NDArray[Any]:
    """An array of any subclass as an `ndarray`.

    Arrays that would then be misread are refused: those with named fields or masked cells, a
    pygame Mask's packed bits, and a Surface's pixels that have not been transposed to [y, x].
    """
    if array.dtype.names:
        raise ArgumentTypeError(
            f"{name} has the fields {listing(array.dtype.names)}; "
            f"pass one, as in array[{array.dtype.names[0]!r}]"
        )
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        raise ArgumentError(f"{name} has masked cells; say what they are with array.filled()")
    owner: Any = array.base
    while isinstance(owner, (np.ndarray, memoryview)):
        owner = owner.obj if isinstance(owner, memoryview) else owner.base
    kind = pygame_class(owner)
    if kind == "Mask":
        raise ArgumentTypeError(f"{name} holds a Mask's packed bits; Grid.from_mask reads a Mask")
    # A surface stores its pixels row by row, so the strides show whether this is its transpose.
    if kind in PYGAME_IMAGES and array.ndim == 2 and abs(array.strides[0]) < abs(array.strides[1]):
        raise ArgumentError(f"{name} is a surface's, indexed [x, y]; pass its .T, which is [y, x]")
    return np.asarray(array)


def not_an_image(name: str, value: object) -> None:
    """Refuses a pygame Mask, Surface or pixel buffer."""
    if (kind := pygame_class(value)) in PYGAME_IMAGES:
        raise ArgumentTypeError(
            f"{name} cannot be a pygame {kind}; Grid.from_mask reads a Mask, and "
            "pygame.surfarray.array_red(surface).T is an array of a surface's pixels"
        )


def points(name: str, value: Any, *, ordered: bool = False) -> Iterable[Any]:
    """`value` as an iterable of cells or points. Its items are not checked.

    It refuses what iteration would misread: an image, a mapping, the (ys, xs) of `np.nonzero`,
    and a set if the points must be `ordered`.
    """
    if type(value) is list:
        return value
    not_an_image(name, value)
    if not is_iterable(value):
        raise ArgumentTypeError(f"{name} must be a sequence of (x, y), not {show(value)}")
    if isinstance(value, np.ndarray) and not value.dtype.names:
        return plain_array(name, value)
    if isinstance(value, Mapping):
        raise ArgumentTypeError(
            f"{name} cannot be a mapping, whose values would be lost; list(mapping) is its keys"
        )
    if ordered and isinstance(value, (set, frozenset)):
        raise ArgumentTypeError(f"{name} must be in order, as a list is and a set is not")
    if isinstance(value, tuple) and len(value) == 2 and all(map(_is_vector, value)):
        raise ArgumentTypeError(
            f"{name} is a tuple of two arrays, such as np.nonzero's (ys, xs); pass "
            "np.column_stack((xs, ys)), or a list if each array is an (x, y)"
        )
    return value


def _is_vector(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind != "b"


def is_iterable(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether `value` can be iterated. A 0-D array has `__iter__`, but cannot."""
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def choice[Choice](name: str, value: object, choices: Collection[Choice]) -> Choice:
    """The one of `choices` that equals `value`."""
    if isinstance(value, (str, int, Real)):
        for candidate in choices:
            if value == candidate:
                return candidate
    raise ArgumentError(f"{name} must be one of {listing(choices)}, not {show(value)}")


def flag(name: str, value: object) -> bool:
    """`value` as a bool. Only bools, 0 and 1 are accepted."""
    if isinstance(value, (bool, np.bool_)) or (isinstance(value, int) and value in (0, 1)):
        return bool(value)
    raise ArgumentTypeError(f"{name} must be True or False, not {show(value)}")


def known_options(given: Iterable[str], known: Collection[str]) -> None:
    """Raises for the first keyword in `given` that is not in `known`, and lists those."""
    for name in given:
        if name not in known:
            raise ArgumentTypeError(f"unknown option {show(name)}; use {listing(known)}")


def names_unknown_options[Function: Callable[..., Any]](function: Function) -> Function:
    """Makes an unknown keyword raise `ArgumentTypeError`, in place of Python's own `TypeError`."""
    code = function.__code__
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    known = [name for name in parameters if name not in ("self", "cls")]

    @wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        known_options(options, known)
        return function(*arguments, **options)

    return cast(Function, checked)
