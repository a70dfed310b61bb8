"""Raises KeyboardInterrupt at each Python call in turn, which is where Ctrl-C can land."""

import sys
from itertools import count
from pathlib import Path

import pathkit

PACKAGE = str(Path(pathkit.__file__).parent)


def interrupt(action, number):
    """Runs `action`, and raises at its call of this number. Says whether it got that far."""
    calls = count()

    def hook(frame, event, argument):
        is_ours = frame.f_code.co_filename.startswith(PACKAGE)
        if event == "call" and is_ours and next(calls) == number:
            raise KeyboardInterrupt

    sys.settrace(hook)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


def interrupted(make, action, most=60):
    """Yields a new `make()` for each call that `action(made)` makes, interrupted at that call.

    Uncompiled code makes thousands of calls, so past `most` it takes every so many.
    """
    number = 0
    while True:
        made = make()
        if not interrupt(lambda made=made: action(made), number):
            return
        yield made
        number += 1 if pathkit.COMPILED else 1 + number // most
