"""`pathkit demo`: opens the menu, or plays a scene."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from pathkit import checks
from pathkit.cli import map_flags
from pathkit.errors import ArgumentError

SCENES = ("menu", "explore", "lab", "chase", "towers", "tactics", "puzzle", "graph")


def configure(parser: ArgumentParser) -> None:
    parser.description = "Plays the demo scenes. With no display, saves a screenshot of one."
    parser.set_defaults(run=run)
    parser.add_argument("scene", nargs="?", choices=SCENES, metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--map", metavar="FILE", help="explore this Tiled map")
    parser.add_argument("--frames", type=int, metavar="N", help="stop after N frames")
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save the last frame")
    map_flags.add_tiled(parser)


def run(arguments: Namespace) -> int:
    frames = None if arguments.frames is None else checks.whole("--frames", arguments.frames, 1)
    if arguments.map is not None and arguments.scene not in (None, "explore"):
        raise ArgumentError(f"--map is for the scene 'explore', not {arguments.scene!r}")
    if arguments.map is None and map_flags.given(arguments, map_flags.MAP_OPTIONS):
        raise ArgumentError("the flags for Tiled maps need --map")
    file = None if arguments.map is None else map_flags.map_file(arguments.map)
    options = {} if file is None else map_flags.tiled_options(arguments, file)
    import_module("pathkit.draw")  # If pygame is missing, this raises an error with advice.
    window = import_module("pathkit.demos.window")
    window.play(arguments.scene, file, frames, arguments.screenshot, **options)
    return 0
