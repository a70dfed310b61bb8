"""Finding and reading map files."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path

from pathkit import checks
from pathkit.errors import ArgumentError, MapError, MapNotFoundError

MAX_FILE_BYTES = 2**31


class blaming(AbstractContextManager[object]):
    """A context manager that prefixes each `MapError` from its block with `place`.

    It is a class because loaders enter it very often, and `contextmanager` is slower.
    """

    def __init__(self, place: str) -> None:
        self._place = place

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, MapError):
            raise type(error)(f"{self._place}: {error}") from error.__cause__


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with a file or its content into a `MapError` that names it."""
    with blaming(str(path)):
        try:
            yield
        except MapError:
            raise
        except FileNotFoundError:
            raise MapNotFoundError("no such file") from None
        except OSError as error:
            raise MapError(error.strerror or error) from None
        except UnicodeDecodeError as error:
            raise MapError(f"this is not UTF-8 text, from byte {error.start}") from None
        except (ArgumentError, UnicodeError) as error:
            raise MapError(error) from None


def read_bytes(path: Path) -> bytes:
    """A file's content. Raises `MapError` if it is huge, or is not a regular file."""
    if "\0" in os.fspath(path):
        raise MapError("a file name cannot hold a null character")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise MapError(f"the file is over the limit of {MAX_FILE_BYTES:,} bytes")
    if not path.is_file():  # A device or a pipe may never end.
        raise MapError("this is not a file")
    return path.read_bytes()


def bundled_maps() -> dict[str, Path]:
    """The file of each map that comes with pathkit, by name."""
    package = find_spec("pathkit.maps")
    folders = (package and package.submodule_search_locations) or ()
    return {path.stem: path for folder in folders for path in sorted(Path(folder).glob("*.tmx"))}


def bundled_map(name: str) -> Path:
    """Finds a Tiled map that comes with pathkit.

    Args:
        name: "village", "dungeon", "meadow" or "highlands".

    Returns:
        The path of its .tmx file, for `load_tmx`.

    Raises:
        ArgumentError: No bundled map has that name.

    >>> bundled_map("village").name
    'village.tmx'
    """
    maps = bundled_maps()
    return maps[checks.choice("the bundled map's name", name, maps)]
