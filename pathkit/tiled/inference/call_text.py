"""Writes a call of `load_tmx` as source code, for error messages and `pathkit inspect`."""

import math
from collections.abc import Mapping


def call_text(argument: str, options: Mapping[str, object]) -> str:
    """The call with these options. `argument` is the source code of its first argument.

    >>> print(call_text("'map.tmx'", {"walls": ["Trees"], "costs": {"Lava": math.inf}}))
    pk.load_tmx('map.tmx', walls=['Trees'], costs={'Lava': float('inf')})
    """
    written = (f"{name}={_literal(value)}" for name, value in options.items())
    return f"pk.load_tmx({', '.join([argument, *written])})"


def _literal(value: object) -> str:
    """A value as source code. A function is its name, and a lambda or the like is `...`."""
    if isinstance(value, float):
        return "float('inf')" if value == math.inf else repr(float(value))
    if isinstance(value, str):
        return repr(str(value))
    if isinstance(value, int | None):
        return repr(value)
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_literal(k)}: {_literal(v)}' for k, v in value.items())}}}"
    if isinstance(value, list | tuple | set):
        return f"[{', '.join(map(_literal, value))}]"
    name: str = getattr(value, "__name__", "")
    return name if name.isidentifier() else "..."
