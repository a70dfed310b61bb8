"""Rectangles of pixels, read as pygame's collisions read them."""

import math
from array import array
from typing import Any

import numpy as np

from pathkit import checks
from pathkit.errors import ArgumentTypeError

type Box = tuple[float, float, float, float]

# Times a float's own step, this is half the step of a float32, which has 29 bits fewer.
HALF_FLOAT32_STEP = 2.0**28


def checked_rect(name: str, rect: Any) -> Box:
    """(x, y, width, height), without what an FRect covers only by rounding."""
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
    """`rect.right = 320` stores the float32 nearest to 320 - width, which may be too large."""
    end = array("f", (start + length,))[0]
    low, high = (start, end) if start < end else (end, start)
    low += math.ulp(low) * HALF_FLOAT32_STEP
    high -= math.ulp(high if high > -low else low) * HALF_FLOAT32_STEP
    return (low, high - low) if low < high else (start, length)
