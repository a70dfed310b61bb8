"""What one layer paints onto the cells, for one kind of effect.

An ink is the number of a match in the report, counted from 1. Painting it lets a cell tell which
rule reached it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathkit.tiled.model.figures import POLYGON, Figure, moving
from pathkit.tiled.model.map_geometry import Stage
from pathkit.tiled.model.outlines import Indices, Outlines
from pathkit.tiled.model.tiled_file import Layer


class ShapeStroke(NamedTuple):
    layer: Layer
    kind: str
    outlines: Outlines
    inks: Indices
    """For each figure."""


class TileStroke(NamedTuple):
    layer: Layer
    kind: str
    inks: NDArray[Any]
    """For each tile of the map; 0 paints nothing."""
    footprints: list[list[Figure]]
    """What a tile covers, from its centre."""
    choices: NDArray[np.intp] | None
    """The footprint of each tile with an ink, row by row. None if all cover their own tile."""

    @property
    def fills_its_tiles(self) -> bool:
        return self.choices is None and self.layer.look.offset == (0, 0)


type Stroke = ShapeStroke | TileStroke


def whole_tile(stage: Stage) -> Figure:
    corners = stage.tiles.projection.corners
    return Figure(POLYGON, [value for corner in corners for value in corner], moving(0, 0))
