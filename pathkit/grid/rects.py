"""Checks rectangles of pixels, and removes the rounding error of an FRect's 32-bit floats."""

import math
from array import array
from typing import Any

import numpy as np

from pathkit import checks
from pathkit.errors import ArgumentTypeError

type Box = tuple[float, float, float, float]

# A float32 has 29 fewer bits than a double, so this times a double's ulp is half a float32's.
HALF_FLOAT32_STEP = 2.0**28


def checked_rect(name: str, rect: Any) -> Box:
    """A Rect, an FRect or four numbers as (x, y, width, height). `name` is for errors.

    A rect of 32-bit floats is shrunk by its rounding error, so that one that lies flush with a
    cell's edge does not cover the next cell.
    """
    kind = checks.pygame_class(rect)
    if kind == "Rect":
        x, y, width, height = rect[:]
        return x, y, width, height
    if kind == "FRect" and math.isfinite(sum(fields := rect[:])):
        return _without_rounding(*fields)
    if kind == "Color" or (kind and hasattr(rect, "rect")):
        raise ArgumentTypeError(
            f"{name} must be (x, y, width, height), such as sprite.rect, not {checks.show(rect)}"
        )
    x, y, width, height = checks.numbers(name, rect, ("x", "y", "width", "height"))
    if type(rect[0]) is np.float32:
        return _without_rounding(x, y, width, height)
    return x, y, width, height


def _without_rounding(x: float, y: float, width: float, height: float) -> Box:
    (x, width), (y, height) = _trimmed(x, width), _trimmed(y, height)
    return x, y, width, height


def _trimmed(start: float, length: float) -> tuple[float, float]:
    """Shrinks an interval at each end by the rounding error of a float32.

    `rect.right = 320` stores the float32 nearest to 320 - width, so start + length may exceed 320.
    """
    end = array("f", (start + length,))[0]
    low, high = (start, end) if start < end else (end, start)
    low += math.ulp(low) * HALF_FLOAT32_STEP
    high -= math.ulp(high if high > -low else low) * HALF_FLOAT32_STEP
    return (low, high - low) if low < high else (start, length)
