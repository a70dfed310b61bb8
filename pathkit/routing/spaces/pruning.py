"""The moves that jump point search must still try, worked out from the movement rules.

Of all equally short ways, the search follows only those that sweep (move diagonally, or
horizontally on a 4-connected grid) as early as they can. The other directions are rays.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pathkit.grid.directions import ALL_MOVES, DIAGONAL_MOVES, EAST, STEPS, WEST
from pathkit.grid.movement import Corners, Offset, Openness, is_legal, step_mask

TIE_MARGIN = 4.0
"""A diagonal must be so many of the search's units from a tie: more than rounding can undo."""

WIDEST_SPREAD_TO_PRUNE = 2.0**20
"""Past this ratio of costs, sums of units may round, and pruning needs exact ties."""

HERE = (0, 0)
MOVE_BYTES = np.arange(256, dtype=np.uint8)
# Any diagonal strictly between one and two straight steps ranks two-step ways alike.
STRAIGHT_LENGTH, DIAGONAL_LENGTH = 2, 3


def sweep_moves(connectivity: int) -> int:
    return DIAGONAL_MOVES if connectivity == 8 else 1 << EAST | 1 << WEST


@cache
def onward_moves(connectivity: int, corners: Corners) -> NDArray[np.uint8]:
    """The moves to try, by [direction of arrival, move byte]. Arrival 8 is the start."""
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
    """Those of the onward moves that open ground would have pruned: they mark a jump point."""
    onward = onward_moves(connectivity, corners)
    return onward & ~onward[:, [ALL_MOVES]]


def _has_better_way(
    connectivity: int, corners: Corners, is_open: Openness, source: Offset, target: Offset
) -> NDArray[np.bool_]:
    """Whether some way from `source` to `target` outranks the one through the middle."""
    better = is_legal(connectivity, corners, is_open, source, target) | (source == target)
    through_middle = _rank(connectivity, source, HERE, target)
    for via in STEPS:
        rank = _rank(connectivity, source, via, target)
        if rank is not None and through_middle is not None and rank < through_middle:
            first = is_legal(connectivity, corners, is_open, source, via)
            better |= first & is_legal(connectivity, corners, is_open, via, target)
    return better


def _rank(connectivity: int, source: Offset, via: Offset, target: Offset) -> tuple[int, int] | None:
    """Shorter ways rank first, then those that end on a ray. None if this is not two steps."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in ((source, via), (via, target))]
    if not all(step in STEPS for step in steps):
        return None
    length = sum(DIAGONAL_LENGTH if all(step) else STRAIGHT_LENGTH for step in steps)
    return length, sweep_moves(connectivity) >> STEPS.index(steps[1]) & 1
