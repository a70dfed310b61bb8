"""Raises KeyboardInterrupt at each Python call in turn, which is where Ctrl-C can land."""

import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pathkit

PACKAGE = str(Path(pathkit.__file__).parent)


@contextmanager
def at_each_call(callback):
    """Calls back whenever one of pathkit's Python functions is entered or resumed."""

    def hook(frame, event, argument):
        if event == "call" and frame.f_code.co_filename.startswith(PACKAGE):
            callback()

    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(None)


def interrupt(action, number):
    """Runs `action`, and raises at its call of this number. Says whether it got that far."""
    calls, raised = count(), []

    def raise_in_turn():
        if next(calls) == number:
            raised.append(KeyboardInterrupt())
            raise raised[0]

    def swallow(unraisable):
        """Python drops an exception that lands in `__del__` or in a generator's clean-up."""
        if unraisable.exc_value not in raised:
            report(unraisable)

    report, sys.unraisablehook = sys.unraisablehook, swallow
    try:
        with at_each_call(raise_in_turn):
            action()
    except KeyboardInterrupt:
        if not raised:
            raise
    finally:
        sys.unraisablehook = report
    return bool(raised)


def interrupted(make, action, most=60):
    """Yields a new `make()` for each call that `action(made)` makes, interrupted at that call.

    Uncompiled code makes thousands of calls, so past `most` it takes every so many.
    """
    number = 0
    while True:
        made = make()
        if not interrupt(lambda made=made: action(made), number):
            assert number, "the action makes no Python call"
            return
        yield made
        number += 1 if pathkit.COMPILED else 1 + number // most
