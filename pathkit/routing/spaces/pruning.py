"""The pruning rules of jump point search, as tables derived from the movement rules.

An open grid has many equally short paths between two cells. The search follows only the canonical
one, which makes its *sweep* moves as early as it can and its *ray* moves after them. Sweeps are
the diagonal moves, or on a 4-connected grid the horizontal ones. The other directions are rays.

The *onward* moves of a cell are those left after pruning, given the direction of arrival: JPS's
natural and forced neighbours. A cell with a forced neighbour is a *jump point*.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pathkit.grid.directions import ALL_MOVES, DIAGONAL_MOVES, EAST, STEPS, WEST
from pathkit.grid.movement import Corners, Offset, Openness, is_legal, step_mask

TIE_MARGIN = 4.0
"""To prune, a diagonal must differ from one and from two straight steps by this many units."""

WIDEST_SPREAD_TO_PRUNE = 2.0**20
"""The greatest ratio of cell costs at which g stays exact. Pruning relies on exact ties."""

HERE = (0, 0)
MOVE_BYTES = np.arange(256, dtype=np.uint8)
# Any diagonal strictly between one and two straight steps ranks two-step ways alike.
STRAIGHT_LENGTH, DIAGONAL_LENGTH = 2, 3


def sweep_moves(connectivity: int) -> int:
    """The directions that are sweeps, as a move byte."""
    return DIAGONAL_MOVES if connectivity == 8 else 1 << EAST | 1 << WEST


@cache
def onward_moves(connectivity: int, corners: Corners) -> NDArray[np.uint8]:
    """The moves left after pruning, by [direction of arrival, move byte].

    Arrival 8 stands for the start, from which nothing is pruned.
    """
    # A neighbour that no move leads to counts as a wall, which can only prune less.
    is_open = {step: MOVE_BYTES >> bit & 1 == 1 for bit, step in enumerate(STEPS)}
    is_open[HERE] = np.ones(len(MOVE_BYTES), np.bool_)
    table = np.tile(MOVE_BYTES & step_mask(connectivity), (len(STEPS) + 1, 1))
    for arrival, (dx, dy) in enumerate(STEPS):
        for bit, target in enumerate(STEPS):
            better = _has_better_way(connectivity, corners, is_open, (-dx, -dy), target)
            table[arrival, better] &= 0xFF ^ 1 << bit
    return table


@cache
def forced_moves(connectivity: int, corners: Corners) -> NDArray[np.uint8]:
    """The moves to forced neighbours: the onward moves that open ground would have pruned."""
    onward = onward_moves(connectivity, corners)
    return onward & ~onward[:, [ALL_MOVES]]


def _has_better_way(
    connectivity: int, corners: Corners, is_open: Openness, source: Offset, target: Offset
) -> NDArray[np.bool_]:
    """For each move byte, whether a path between two neighbours outranks that via the middle."""
    better = is_legal(connectivity, corners, is_open, source, target) | (source == target)
    through_middle = _rank(connectivity, source, HERE, target)
    for via in STEPS:
        rank = _rank(connectivity, source, via, target)
        if rank is not None and through_middle is not None and rank < through_middle:
            first = is_legal(connectivity, corners, is_open, source, via)
            better |= first & is_legal(connectivity, corners, is_open, via, target)
    return better


def _rank(connectivity: int, source: Offset, via: Offset, target: Offset) -> tuple[int, int] | None:
    """The sort key of a path of two steps, or None if the three cells do not form one.

    Shorter paths rank first, and among equals those that end on a ray.
    """
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in ((source, via), (via, target))]
    if not all(step in STEPS for step in steps):
        return None
    length = sum(DIAGONAL_LENGTH if all(step) else STRAIGHT_LENGTH for step in steps)
    return length, sweep_moves(connectivity) >> STEPS.index(steps[1]) & 1
