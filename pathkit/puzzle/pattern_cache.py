"""Keeps pattern tables in memory, and in the user's cache folder between runs.

A file holds a checksum and then the table's bytes. One that is missing, damaged or out of date is
rebuilt. A table enters `loaded`, or its file, only once it is complete.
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
lazy import platformdirs
lazy from tqdm import tqdm

from pathkit.puzzle import patterns

FORMAT = 1
"""Raise this when the meaning of a table's bytes changes."""
CHECKSUM_BYTES = 4

loaded: dict[int, NDArray[np.uint8]] = {}
"""The tables in memory, by anchor."""


def file_for(anchor: int) -> Path:
    """The cache file of an anchor's tables. `patterns` explains anchors."""
    folder = os.getenv("PATHKIT_CACHE") or platformdirs.user_cache_path("pathkit", appauthor=False)
    return Path(folder, f"15-puzzle-{anchor}.bin")


def load(anchor: int) -> bool:
    """Reads the table if it has a valid file. Returns whether it is now in `loaded`."""
    if anchor not in loaded:
        with suppress(OSError):
            file = file_for(anchor)
            if file.stat().st_size == CHECKSUM_BYTES + patterns.TABLE_BYTES:
                content = np.fromfile(file, np.uint8)
                table = content[CHECKSUM_BYTES:]
                if content[:CHECKSUM_BYTES].tobytes() == _checksum(anchor, table):
                    loaded[anchor] = table
    return anchor in loaded


def load_or_build(anchor: int) -> Iterator[None]:
    """Puts a table in `loaded`. If that means building it, this yields after each short step."""
    if load(anchor):
        return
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
    """A CRC of the table and of how it is laid out, so that a file in another layout fails it."""
    parameters = repr((FORMAT, patterns.groups_for(anchor), len(table))).encode()
    return zlib.crc32(table.data, zlib.crc32(parameters)).to_bytes(CHECKSUM_BYTES)


def _save(file: Path, checksum: bytes, table: NDArray[np.uint8]) -> None:
    """Renames a finished file into place, so that no reader sees half of one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent) as scratch:
        unfinished = Path(scratch, file.name)
        unfinished.write_bytes(checksum + table.data)
        unfinished.replace(file)
