"""Checks what the drawing functions are given."""

from pathkit import checks
from pathkit.errors import ArgumentTypeError


def require(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise ArgumentTypeError(f"{name} must be a {kind.__name__}, not {checks.show(value)}")
