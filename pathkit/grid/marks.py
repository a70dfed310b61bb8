"""The bits of a cell's *mark*, which flags an open cell that needs the general-purpose code.

Around an unmarked cell, every move is two-way, costs the same per length, and adds a fixed offset
to the node. Fast paths such as JPS rely on that, and so stop at marked cells. One portal or one
patch of mud then slows a search only where it lies.
"""

from typing import Final

UNEVEN: Final = 1
"""A move leads to a cell of another cost. It is not tested on a FENCED or IRREGULAR cell."""

FENCED: Final = 2
"""This cell or a neighbour has a thin wall or a ledge, so moves may be barred or one-way."""

LINKED: Final = 4
"""A link starts or ends here."""

IRREGULAR: Final = 8
"""Only the lattice knows where steps lead: the cell is on a seam, or the grid is staggered."""
