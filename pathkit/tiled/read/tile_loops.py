"""Compiled loops over every tile of a layer, which dominate the loading time of a large map."""

import cython

from pathkit.buffers import Ints
from pathkit.tiled.model.items import GID_BITS

COMMA = cython.declare(cython.int, ord(","))
SPACE = cython.declare(cython.int, ord(" "))
ZERO = cython.declare(cython.int, ord("0"))
WITHOUT_FLAGS = cython.declare(cython.uint, GID_BITS)
LARGEST_GID = cython.declare(cython.const[cython.longlong], 2**32 - 1)


def scan_csv(text: Ints, gids: Ints) -> tuple[int, int]:
    """Parses comma-separated gids into `gids`, until the text ends or `gids` is full.

    Returns how many were read, and the offset in `text` of the first bad value, or -1.
    """
    count: cython.Py_ssize_t = 0
    position: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = len(text)
    while count < len(gids):
        while position < end and text[position] <= SPACE:
            position += 1
        if position == end:
            break
        start: cython.Py_ssize_t = position
        gid: cython.longlong = 0
        while position < end and ZERO <= text[position] <= ZERO + 9 and gid <= LARGEST_GID:
            gid = gid * 10 + text[position] - ZERO
            position += 1
        if position == start or gid > LARGEST_GID:
            return count, start
        while position < end and text[position] <= SPACE:
            position += 1
        if position < end:
            if text[position] != COMMA:
                return count, start
            position += 1
        gids[count] = gid
        count += 1
    return count, -1


def count_tiles(gids: Ints, counts: Ints) -> None:
    """Adds the occurrences of each gid to `counts`, which is indexed by gid without flags."""
    index: cython.Py_ssize_t
    for index in range(len(gids)):
        counts[gids[index] & WITHOUT_FLAGS] += 1


def look_up(gids: Ints, table: Ints, values: Ints) -> None:
    """Sets `values[i] = table[gids[i]]` for each i, ignoring the flags of the gids."""
    index: cython.Py_ssize_t
    for index in range(len(gids)):
        values[index] = table[gids[index] & WITHOUT_FLAGS]
