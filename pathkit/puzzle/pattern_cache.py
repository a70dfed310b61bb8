"""Keeps pattern tables in memory, and in the user's cache folder between runs.

A file is a checksum and then the table's bytes. Whatever goes wrong with one costs a rebuild.
"""

import io
import math
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from pathkit.puzzle import patterns

FORMAT = 1
"""Raise this when the meaning of a table's bytes changes."""
CHECKSUM_BYTES = 4

loaded: dict[int, NDArray[np.uint8]] = {}
"""The tables in memory, by anchor."""


def file_for(anchor: int) -> Path:
    from platformdirs import user_cache_path

    folder = os.environ.get("PATHKIT_CACHE") or user_cache_path("pathkit", appauthor=False)
    return Path(folder, f"15-puzzle-{anchor}.bin")


def load(anchor: int) -> bool:
    """Reads the table if there is a sound file of it. Returns whether it is now in `loaded`."""
    if anchor not in loaded:
        with suppress(OSError):
            file = file_for(anchor)
            if file.stat().st_size == CHECKSUM_BYTES + patterns.TABLE_BYTES:
                content = np.fromfile(file, np.uint8)
                table = content[CHECKSUM_BYTES:]
                if content[:CHECKSUM_BYTES].tobytes() == _checksum(anchor, table):
                    loaded[anchor] = table
    return anchor in loaded


def provide(anchor: int) -> Iterator[None]:
    """Loads the table or builds it, in short steps. At the end it is in `loaded`."""
    if load(anchor):
        return
    from tqdm import tqdm

    table = np.zeros(patterns.TABLE_BYTES, np.uint8)
    with tqdm(
        desc="Building the 15-puzzle's pattern tables",
        total=sum(math.perm(patterns.CELLS, len(group)) for group in patterns.GROUPS),
        bar_format="{l_bar}{bar}| {elapsed}",
        leave=False,
        file=sys.stderr or io.StringIO(),  # A windowed program may have no stderr.
    ) as progress:
        for added in patterns.fill(table, anchor):
            progress.update(added)
            yield
            if anchor in loaded:  # Another search has finished it first.
                return
    loaded[anchor] = table
    with suppress(OSError):
        _save(file_for(anchor), _checksum(anchor, table), table)


def _checksum(anchor: int, table: NDArray[np.uint8]) -> bytes:
    """It covers the recipe too, so a table that was made in another way fails it."""
    recipe = repr((FORMAT, patterns.groups_for(anchor), len(table))).encode()
    return zlib.crc32(table.data, zlib.crc32(recipe)).to_bytes(CHECKSUM_BYTES)


def _save(file: Path, checksum: bytes, table: NDArray[np.uint8]) -> None:
    """Renames a finished file into place, so that no reader sees half of one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch, file.name)
        with draft.open("wb") as stream:
            stream.writelines([checksum, table.data])
        draft.replace(file)
