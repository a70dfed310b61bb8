"""The pixels of a map: where Tiled puts its tiles and objects, and how tiles split into cells."""

from dataclasses import dataclass, replace

from pathkit.grid.geometry import Geometry, Point
from pathkit.tiled.model.affine import IDENTITY, Affine
from pathkit.tiled.model.figures import POLYGON, Figure


@dataclass
class MapGeometry:
    tiles: Geometry
    cells: Geometry
    """`tiles`, subdivided."""
    tile_size: Point
    """As the map declares it."""
    to_pixels: Affine
    """From the coordinates that objects are saved in."""

    @property
    def tile_outline(self) -> Figure:
        corners = self.tiles.projection.corners
        return Figure(POLYGON, [value for corner in corners for value in corner], IDENTITY)

    @property
    def is_hex(self) -> bool:
        return self.tiles.layout.orientation == "hexagonal"

    @property
    def image_corner(self) -> Point:
        """The bottom left corner of a tile's image, from the centre of its tile."""
        if self.tiles.layout.orientation == "oblique":
            return self.tiles.projection.corners[3]
        return -self.tiles.tile_size[0] / 2, self.tiles.tile_size[1] / 2

    def subdivided(self, factor: int) -> Geometry:
        tiles, layout = self.tiles, self.tiles.layout
        if factor == 1:
            return tiles
        width, height = tiles.width * factor, tiles.height * factor
        if layout.is_staggered:
            # The small diamonds must also fill the tips that stick out of the last row and column.
            extra = tiles.projection.turned((factor + 1) // 2, factor - 1)
            width, height = width + extra[0], height + extra[1]
            layout = layout if factor % 2 else replace(layout, stagger_index="even")
        return Geometry.checked(
            width,
            height,
            (tiles.origin[0] * factor, tiles.origin[1] * factor),
            (tiles.tile_size[0] / factor, tiles.tile_size[1] / factor),
            replace(layout, skew=(layout.skew[0] / factor, layout.skew[1] / factor)),
        )
