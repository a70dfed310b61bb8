"""What one layer paints onto the cells, for one kind of effect.

An ink is the number of a match in the report, counted from 1. Painting it lets a cell tell which
rule reached it.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import translation
from pathkit.tiled.model.figures import Figure
from pathkit.tiled.model.outlines import Indices, Outlines
from pathkit.tiled.model.tiled_file import Layer


class PaintShapes(NamedTuple):
    layer: Layer
    kind: str
    outlines: Outlines
    ids: Indices
    """For each figure."""


class PaintTiles(NamedTuple):
    layer: Layer
    kind: str
    ids: NDArray[Any]
    """For each tile of the map; 0 paints nothing."""
    footprints: list[list[Figure]]
    """What a tile covers, from its centre."""
    choices: Indices | None
    """The footprint of each tile with an ink, row by row. None if all cover their own tile."""

    @property
    def fills_its_tiles(self) -> bool:
        return self.choices is None and self.layer.look.offset == (0, 0)

    def outlines_at(self, center: Point) -> Outlines:
        place = translation(*center)
        return Outlines.of([f.transformed(place) for each in self.footprints for f in each])


type PaintCommand = PaintShapes | PaintTiles
