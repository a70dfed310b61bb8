"""Every exception that pathkit raises. Each is also the builtin that fits it."""


class PathkitError(Exception):
    """The base of all pathkit errors."""


class ArgumentError(PathkitError, ValueError):
    """An argument has a value that cannot be used."""


class ArgumentTypeError(PathkitError, TypeError):
    """An argument has the wrong type, or an option does not exist."""


class OutOfBoundsError(ArgumentError, IndexError):
    """A cell lies off the grid."""


class MapError(PathkitError, ValueError):
    """A map file is damaged, or uses something that pathkit cannot read."""


class MapNotFoundError(MapError, FileNotFoundError):
    """A map file, or a file that it refers to, does not exist."""


class UnclearWallsError(MapError):
    """A Tiled map does not show plainly where its walls are. `walls=` settles it.

    Attributes:
        doubts: What is unclear, in words.
        walls: The best guess, as `load_tmx` takes it.
        candidates: Selectors that could be the walls, each with what it would block.
    """

    doubts: list[str]
    walls: list[str]
    candidates: dict[str, str]


class MissingDependencyError(PathkitError, ImportError):
    """A feature needs a package that is not installed."""
