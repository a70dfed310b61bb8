"""The entry point of the `pathkit` command. It runs a subcommand, and prints errors as one line."""

import argparse
import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

from pathkit import COMPILED, __version__
from pathkit.cli import demo_command, inspect_command, path_command, puzzle_command
from pathkit.cli.map_flags import as_flags
from pathkit.cli.text import printable
from pathkit.errors import ArgumentError, PathkitError, UnclearWallsError

BAD_INPUT = 2
INTERRUPTED = 130
# Rewrites the Python arguments that the library's error messages mention as flags.
AS_FLAGS = {
    r"\bdefaults=False": "--no-defaults",
    r"\b(walls|blocked|walkable|floor|costs)=$": r"--\1",
}


class Parser(argparse.ArgumentParser):
    """An argument parser that raises `ArgumentError` where argparse would exit."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        # argparse would take the cell -3,4 for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise ArgumentError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, by default the process's own, and returns the exit status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Its greeting would spoil --json.
    parser = Parser(prog="pathkit", description="Grid pathfinding for pygame and Tiled maps.")
    build = "compiled" if COMPILED else "uncompiled"
    parser.add_argument("--version", action="version", version=f"pathkit {__version__} ({build})")
    commands = parser.add_subparsers(required=True, metavar="{path,inspect,puzzle,demo}")
    path_command.configure(commands.add_parser("path", help="find a route across a map"))
    inspect_command.configure(commands.add_parser("inspect", help="explain a map's walls"))
    puzzle_command.configure(commands.add_parser("puzzle", help="solve a sliding puzzle"))
    demo_command.configure(commands.add_parser("demo", help="play the demos"))
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: _report("warning", message)
        try:
            options = parser.parse_args(arguments)
            return int(options.run(options))
        except UnclearWallsError as error:
            advice = "`pathkit inspect` lists the candidates; the best guess is"
            _report("error", f"{str(error).splitlines()[0]} {advice} {as_flags(error.walls)}")
        except (PathkitError, OSError) as error:
            _report("error", error)
        except KeyboardInterrupt:
            return INTERRUPTED
    return BAD_INPUT


def _report(kind: str, message: object) -> None:
    """Prints an error or a warning to stderr."""
    text = printable(str(message))
    for argument, flag in AS_FLAGS.items():
        text = re.sub(argument, flag, text)
    print(f"pathkit: {kind}: {text}", file=sys.stderr)
