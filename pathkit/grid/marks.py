"""The bits that mark an open cell as out of the ordinary. Fast paths leave such cells alone."""

from typing import Final

UNEVEN: Final = 1
"""A step leads to a cell of another cost."""

FENCED: Final = 2
"""A thin wall or a ledge is near, so moves may be one-way."""

LINKED: Final = 4
"""A link starts or ends here."""

IRREGULAR: Final = 8
"""Only the lattice knows where steps lead: the cell is on a seam, or the grid is staggered."""
