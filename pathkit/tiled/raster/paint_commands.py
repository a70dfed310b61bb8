"""What one layer paints onto the cells, for one kind of effect.

An ink is the number of a match in the report, counted from 1. Painting it lets a cell tell which
rule reached it.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import moving
from pathkit.tiled.model.figures import Figure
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
    choices: Indices | None
    """The footprint of each tile with an ink, row by row. None if all cover their own tile."""

    @property
    def fills_its_tiles(self) -> bool:
        return self.choices is None and self.layer.look.offset == (0, 0)

    def outlines_at(self, center: Point) -> Outlines:
        place = moving(*center)
        return Outlines.of([figure.moved(place) for each in self.footprints for figure in each])


type Stroke = ShapeStroke | TileStroke
