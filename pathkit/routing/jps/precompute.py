"""Fills the cache with the jumps that routes will need, so that even the first ones are quick."""

import cython

from pathkit.grid import directions
from pathkit.routing.jps import cache
from pathkit.routing.jps.space import JumpSpace

ALL_MOVES = cython.declare(cython.int, directions.ALL_MOVES)
NODE_AT = cython.declare(cython.int, cache.NODE)
POINTS_AT = cython.declare(cython.int, cache.FIRST_POINT)


def fill_cache(space: JumpSpace) -> None:
    """Scans from every jump point, and then from the points found, while the cache has room.

    The entries lie in the order in which they were made, so they serve as the work queue.
    """
    space.scanner.limit_reach(cache.FULL_REACH, False)
    for node in range(space.lattice.size):
        _cache_jump_point(space, node)
    entry: cython.int = POINTS_AT
    while entry < space.cache.end:
        entry = _cache_successors(space, entry)


def _cache_jump_point(space: JumpSpace, node: cython.int) -> None:
    """Caches a cell's scan for each direction of arrival that gives it a forced neighbour."""
    moves: cython.int = space.moves[node]
    for arrival in range(8 if 0 < moves < ALL_MOVES else 0):
        can_arrive: cython.int = (moves & space.step_mask) >> (arrival ^ 4) & 1
        if can_arrive and space.scanner.forced[arrival << 8 | moves]:
            _cache_jumps(space, node, arrival)


def _cache_successors(space: JumpSpace, entry: cython.int) -> cython.int:
    """Caches the scan from each of an entry's points. Returns the next entry."""
    node: cython.int = space.cache.words[entry + NODE_AT]
    end: cython.int = space.cache.end_of(entry)
    for index in range(entry + POINTS_AT, end):
        point: cython.int = space.cache.words[index]
        _cache_jumps(space, node + space.offset_of(point), space.last_direction(point))
    return end


def _cache_jumps(space: JumpSpace, node: cython.int, arrival: cython.int) -> None:
    """Caches the scan that a search makes after arriving at a node in this direction."""
    moves: cython.int = space.onward[arrival << 8 | space.moves[node]]
    if space.cache.has_spare_room() and not (space.marks[node] or space.cache.find(node, moves)):
        space.scanner.jump(node % space.width, node // space.width, moves, True)
