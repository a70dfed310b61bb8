"""Typed buffers for the compiled modules, and ways to allocate and grow them.

A buffer is a `memoryview` of a NumPy array. Compiled code indexes it as a C array. Uncompiled code
gets plain Python numbers from it, where the array itself would give slow NumPy scalars.
"""

from typing import Any

import numpy as np

type Ints = memoryview[int]
type Floats = memoryview[float]
# For arguments that a .pxd declares, as Cython finds `list[int]` at odds with any declaration.
type IntList = list[int]

LARGEST_SMALL_BUFFER = 1 << 22


def zeros(length: int, dtype: type) -> Any:
    """A zeroed buffer. The operating system maps its pages only when they are first touched."""
    return np.zeros(length, dtype).data


NO_INTS, NO_FLOATS = zeros(1, np.intc), zeros(1, np.float64)
"""Stand in for buffers that are not needed yet. Nothing may write to them."""


def busy_zeros(length: int, dtype: type) -> Any:
    """As `zeros`, for a buffer whose pages will mostly be read before they are written.

    A lazily zeroed page faults twice, on the first read and again on the first write. So a small
    buffer is filled at once, which faults each page only once.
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
    """A copy of `buffer`, padded with zeros to exactly `length`."""
    old = np.asarray(buffer)
    new = np.zeros(length, old.dtype.type)
    new[: len(old)] = old
    return new.data


def view(array: Any) -> Any:
    """The buffer of a contiguous array. It shares the array's memory."""
    return array.data
