"""The options that every kind of search takes."""

import math

from pathkit import checks
from pathkit.errors import ArgumentError

ASTAR_W = 0.5
MOST_EXPANSIONS = 2**62


def checked_w(value: object) -> float:
    w = checks.number("w", value)
    if not 0 <= w <= 1:
        advice = f"; for f = g + W*h, pass w = 1/(1+W), here {1 / (1 + w):.4g}" if w > 1 else ""
        raise ArgumentError(f"w must be from 0 to 1, as f = w*g + (1-w)*h, not {w:g}{advice}")
    return w


def checked_max_expanded(value: object) -> int:
    if value is None:
        return MOST_EXPANSIONS
    return min(checks.whole("max_expanded", value, 0), MOST_EXPANSIONS)


def weighted_bound(w: float, overestimate: float) -> float:
    """The limit on cost / optimum when h is at most `overestimate` times the true cost."""
    if w == 0 or overestimate == math.inf:
        return math.inf
    return max(1.0, overestimate * (1 - w) / w)
