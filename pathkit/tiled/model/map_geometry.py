"""Where a map's tiles and objects lie in pixels, and how its tiles subdivide into cells."""

from dataclasses import dataclass, replace

from pathkit.grid.geometry import Geometry, Point
from pathkit.tiled.model.affine import IDENTITY, Affine
from pathkit.tiled.model.figures import POLYGON, Figure


@dataclass
class MapGeometry:
    tiles: Geometry
    """The map as a grid with one cell to each tile."""
    cells: Geometry
    """`tiles`, subdivided as the level's grid is. Loading sets it once `subdivide` is known."""
    tile_size: Point
    """As the map declares it. `tiles.tile_size` can be a pixel less on a staggered map."""
    to_pixels: Affine
    """From the coordinates that objects are saved in. Only isometric and oblique maps need it."""

    @property
    def tile_outline(self) -> Figure:
        """The polygon of one tile, centred on (0, 0)."""
        corners = self.tiles.projection.corners
        return Figure(POLYGON, [value for corner in corners for value in corner], IDENTITY)

    @property
    def is_hex(self) -> bool:
        return self.tiles.layout.orientation == "hexagonal"

    @property
    def image_corner(self) -> Point:
        """The bottom left corner of a tile's image, relative to the centre of its tile."""
        if self.tiles.layout.orientation == "oblique":
            return self.tiles.projection.corners[3]
        return -self.tiles.tile_size[0] / 2, self.tiles.tile_size[1] / 2

    def subdivided(self, factor: int) -> Geometry:
        """The grid that has `factor` cells to each side of a tile."""
        tiles, layout = self.tiles, self.tiles.layout
        if factor == 1:
            return tiles
        width, height = tiles.width * factor, tiles.height * factor
        if layout.is_staggered:
            # Extra cells cover the tips of the diamonds in the last row and column.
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
