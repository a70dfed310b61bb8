"""Typed buffers for the compiled modules.

A memoryview is a C array to compiled code, and yields plain Python numbers when uncompiled.
"""

from typing import Any

import numpy as np

type Ints = memoryview[int]
type Floats = memoryview[float]
# For arguments that a .pxd declares, as Cython finds `list[int]` at odds with any declaration.
type IntList = list[int]

LARGEST_SMALL_BUFFER = 1 << 22


def zeros(length: int, dtype: type) -> Any:
    """A zeroed buffer. The system supplies its pages only as they are touched."""
    return np.zeros(length, dtype).data


NO_INTS, NO_FLOATS = zeros(1, np.intc), zeros(1, np.float64)
"""Stand in for buffers that are not needed yet. Nothing may write to them."""


def busy_zeros(length: int, dtype: type) -> Any:
    """As `zeros`, for a buffer that will be read all over before it is written.

    The system would supply each of its pages twice, so a small one is written now.
    """
    if length * np.dtype(dtype).itemsize > LARGEST_SMALL_BUFFER:
        return zeros(length, dtype)
    buffer: Any = np.empty(length, dtype)
    buffer.fill(0)
    return buffer.data


def grown(buffer: Any, length: int) -> Any:
    """A copy of `buffer`, padded with zeros to at least `length` and at least twice its size."""
    return padded(buffer, max(length, 2 * len(buffer)))


def padded(buffer: Any, length: int) -> Any:
    old = np.asarray(buffer)
    new = np.zeros(length, old.dtype.type)
    new[: len(old)] = old
    return new.data


def view(array: Any) -> Any:
    """The buffer of a contiguous array, which shares its memory."""
    return array.data
