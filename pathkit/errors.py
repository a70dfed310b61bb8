"""Every exception that pathkit raises. Each also subclasses the matching built-in exception."""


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
    """A Tiled map does not show clearly which layers are walls. Name them with `walls=`.

    Attributes:
        doubts: A sentence for each thing that is unclear.
        walls: The best guess, in the form that `load_tmx` takes as `walls=`.
        candidates: Each selector that could be the walls, with a description of what it blocks.
    """

    doubts: list[str]
    walls: list[str]
    candidates: dict[str, str]


class MissingDependencyError(PathkitError, ImportError):
    """A feature needs a package that is not installed."""
