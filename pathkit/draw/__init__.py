"""Draws levels, grids, paths, searches, fields, ranges and crowds on a pygame Surface.

Everything is drawn at its place in the map's pixels, times `zoom`, less `offset`. The functions
draw only what is in view, and are meant to be called every frame. A colour is a name, a
`pygame.Color`, or 3 or 4 numbers from 0 to 255.

Importing this without pygame raises `MissingDependencyError`.
"""

from importlib.util import find_spec

from pathkit.errors import MissingDependencyError

if find_spec("pygame") is None:
    raise MissingDependencyError(
        "drawing needs pygame or pygame-ce; get it with: python -m pip install pygame-ce"
    )

from pathkit.draw.agents import crowd
from pathkit.draw.flow import field
from pathkit.draw.highlights import area, cells, search
from pathkit.draw.overlays import grid, path
from pathkit.draw.tiles import level

__all__ = ["area", "cells", "crowd", "field", "grid", "level", "path", "search"]
