"""Scans the CSV of a tile layer, which is most of a large map's text."""

import cython

from pathkit.buffers import Ints

COMMA = cython.declare(cython.int, ord(","))
SPACE = cython.declare(cython.int, ord(" "))
ZERO = cython.declare(cython.int, ord("0"))
LARGEST_GID = cython.declare(cython.longlong, 2**32 - 1)


def scan(text: Ints, gids: Ints) -> tuple[int, int]:
    """Fills `gids`. Returns how many were read, and the place of the first fault or else -1.

    It stops early once `gids` is full.
    """
    count: cython.Py_ssize_t = 0
    place: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = len(text)
    while count < len(gids):
        while place < end and text[place] <= SPACE:
            place += 1
        if place == end:
            break
        start: cython.Py_ssize_t = place
        gid: cython.longlong = 0
        while place < end and ZERO <= text[place] <= ZERO + 9 and gid <= LARGEST_GID:
            gid = gid * 10 + text[place] - ZERO
            place += 1
        if place == start or gid > LARGEST_GID:
            return count, start
        while place < end and text[place] <= SPACE:
            place += 1
        if place < end:
            if text[place] != COMMA:
                return count, start
            place += 1
        gids[count] = gid
        count += 1
    return count, -1
