"""`pathkit demo`: plays a scene."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from pathkit import checks


def configure(parser: ArgumentParser) -> None:
    parser.description = "Click, and the hero walks there. With no display, saves a screenshot."
    parser.set_defaults(run=run)
    parser.add_argument("--frames", type=int, metavar="N", help="stop after N frames")
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save the last frame")


def run(arguments: Namespace) -> int:
    frames = None if arguments.frames is None else checks.whole("--frames", arguments.frames, 1)
    import_module("pathkit.draw")  # It says how to get pygame, if that is missing.
    scene = import_module("pathkit.demos.explore").Explore
    import_module("pathkit.demos.window").play(scene, frames, arguments.screenshot)
    return 0
