"""Checks for searches that take a caller's functions and limits."""

import inspect
import math
from collections.abc import Callable
from typing import Any

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.search.options import checked_w


def checked_max_cost(value: object) -> float:
    return math.inf if value is None else checks.not_negative("max_cost", value)


def checked_ida_star_w(value: object) -> float:
    w = checked_w(value)
    if w == 0:
        raise ArgumentError("IDA* needs w above 0, or nothing limits its depth; use A* for w=0")
    return w


def checked_estimate(value: Any, node: object) -> float:
    """What a caller's heuristic said of a node. No cost is negative, so 0 is as safe as less."""
    if type(value) not in (int, float) or not abs(value) <= checks.LARGEST_FLOAT:
        value = checks.number(f"the heuristic's value for {checks.show(node)}", value)
    return max(float(value), 0.0)


def blame_signature(name: str, function: Callable[..., Any], argument: str) -> None:
    """For when a call raised `TypeError`: explains it, if one argument was not what it takes."""
    try:
        inspect.signature(function).bind(argument)
    except TypeError:
        raise ArgumentTypeError(f"{name} must take one argument, {argument}") from None
    except ValueError:  # Some builtins have no signature.
        return
