"""Checks the options that every kind of search takes."""

import inspect
import math
from collections.abc import Callable
from typing import Any

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError

ASTAR_W = 0.5
MOST_EXPANSIONS = 2**62


def checked_w(value: object) -> float:
    """The weight in f = w*g + (1-w)*h: 0 is greedy best-first, 0.5 is A*, and 1 Dijkstra."""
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


def checked_max_cost(value: object) -> float:
    return math.inf if value is None else checks.not_negative("max_cost", value)


def checked_ida_star_w(value: object) -> float:
    w = checked_w(value)
    if w == 0:
        raise ArgumentError("IDA* needs w above 0, or nothing limits its depth; use A* for w=0")
    return w


def checked_estimate(value: Any, node: object) -> float:
    """The value of a caller's heuristic at a node, as a float. A negative one counts as 0."""
    if type(value) not in (int, float) or not abs(value) <= checks.LARGEST_FLOAT:
        value = checks.number(f"the heuristic's value for {checks.show(node)}", value)
    return max(float(value), 0.0)


def blame_signature(name: str, function: Callable[..., Any], argument: str) -> None:
    """Raises a clearer error if a callback's `TypeError` came from not taking one argument.

    Call it while handling the `TypeError`. `argument` says in words what the callback is given.
    """
    try:
        inspect.signature(function).bind(argument)
    except TypeError:
        raise ArgumentTypeError(f"{name} must take one argument, {argument}") from None
    except ValueError:  # Some builtins have no signature.
        return
