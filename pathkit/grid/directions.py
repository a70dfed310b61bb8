"""The eight directions, numbered clockwise from east, with y pointing down.

Odd ones are diagonal, and `direction ^ 4` is the opposite one. On staggered and hexagonal grids
they are steps in the lattice's (u, v) coordinates.

A *move byte* is a set of directions: bit `d` is set if a move in direction `d` is legal.
"""

from typing import Final

STEPS: Final = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
EAST, SOUTH, WEST, NORTH = 0, 2, 4, 6
LINK: Final = 8  # Stands in for the direction of a step that takes a link.
HEX_DIRECTIONS: Final = (0, 2, 3, 4, 6, 7)
ALL_MOVES, DIAGONAL_MOVES = 0b11111111, 0b10101010
# The direction of a step, by (sign of dy + 1) * 3 + (sign of dx + 1). No step at all gives 8.
BY_SIGNS = [(*STEPS, (0, 0)).index((dx, dy)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
