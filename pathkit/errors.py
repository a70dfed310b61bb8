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


class MissingDependencyError(PathkitError, ImportError):
    """A feature needs a package that is not installed."""


class NoWallsWarning(UserWarning):
    """The default rules found no walls in a Tiled map."""
