"""Paint commands: what one layer paints onto the cells, for one kind of effect.

They are independent of the cell size, which is chosen after they are made. What they paint is a
match id: the number of a line of the report, counted from 1. So each cell records which rule
reached it, as in an ID buffer.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import translation
from pathkit.tiled.model.figures import Figure
from pathkit.tiled.model.outlines import Indices, Outlines
from pathkit.tiled.model.tiled_file import Layer


class PaintShapes(NamedTuple):
    """Paints the figures of an object layer. `kind` is that of the effect, such as "cost"."""

    layer: Layer
    kind: str
    outlines: Outlines
    ids: Indices
    """The match id of each figure."""


class PaintTiles(NamedTuple):
    """Paints the tiles of a tile layer. `kind` is that of the effect, such as "cost"."""

    layer: Layer
    kind: str
    ids: NDArray[Any]
    """The match id of each tile of the map, indexed [y, x]. 0 paints nothing."""
    footprints: list[list[Figure]]
    """The distinct areas that the tiles cover, in pixels from a tile's centre."""
    choices: Indices | None
    """The index of each painted tile's footprint, row by row. None if all are whole tiles."""

    @property
    def fills_its_tiles(self) -> bool:
        """Whether each tile covers exactly its own place on the map, so none needs rasterizing."""
        return self.choices is None and self.layer.style.offset == (0, 0)

    def outlines_at(self, center: Point) -> Outlines:
        """The figures of all the footprints, for a tile that is centred on this pixel."""
        place = translation(*center)
        return Outlines.of([f.transformed(place) for each in self.footprints for f in each])


type PaintCommand = PaintShapes | PaintTiles
