"""The pixels of a map: where Tiled puts its tiles and objects, and how tiles split into cells."""

from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

from pathkit.grid.geometry import Cell, Geometry, Point
from pathkit.grid.layout import Layout
from pathkit.tiled.model.figures import IDENTITY, Affine, isometric_plane
from pathkit.tiled.read.elements import number, whole


@dataclass
class Stage:
    tiles: Geometry
    cells: Geometry
    """`tiles`, subdivided."""
    tile_size: Point
    """As the map declares it."""
    plane: Affine
    """From the coordinates that objects are saved in."""

    @classmethod
    def of_map(cls, root: Element, origin: Cell, width: int, height: int) -> Stage:
        orientation: Any = root.get("orientation", "orthogonal")
        declared = across, down = number(root, "tilewidth"), number(root, "tileheight")
        tile_size = Geometry.checked(1, 1, tile_size=declared).tile_size
        layout, plane = Layout(orientation), IDENTITY
        if orientation == "isometric":
            # The declared height counts, even on an infinite map.
            plane = isometric_plane(across, down, whole(root, "height") * across // 2)
            layout = Layout(orientation, offset=plane[4:])
        elif orientation == "oblique":
            skew = number(root, "skewx", 0), number(root, "skewy", 0)
            layout = Layout(orientation, skew=skew)
            plane = 1.0, skew[1] / across, skew[0] / down, 1.0, 0.0, 0.0
        elif layout.is_staggered:
            layout, tile_size = _staggered(root, layout, declared)
        tiles = Geometry.checked(width, height, origin, tile_size, layout)
        return cls(tiles, tiles, declared, plane)

    @property
    def is_hex(self) -> bool:
        return self.tiles.layout.orientation == "hexagonal"

    @property
    def image_corner(self) -> Point:
        """The bottom left corner of a tile's image, from the centre of its tile."""
        if self.tiles.layout.orientation == "oblique":
            return self.tiles.projection.corners[3]
        return -self.tiles.tile_size[0] / 2, self.tiles.tile_size[1] / 2

    def subdivided(self, parts: int) -> Geometry:
        tiles, layout = self.tiles, self.tiles.layout
        if parts == 1:
            return tiles
        width, height = tiles.width * parts, tiles.height * parts
        if layout.is_staggered:
            # The small diamonds must also fill the tips that stick out of the last row and column.
            extra = tiles.projection.turned((parts + 1) // 2, parts - 1)
            width, height = width + extra[0], height + extra[1]
            layout = layout if parts % 2 else replace(layout, stagger_index="even")
        return Geometry.checked(
            width,
            height,
            (tiles.origin[0] * parts, tiles.origin[1] * parts),
            (tiles.tile_size[0] / parts, tiles.tile_size[1] / parts),
            replace(layout, skew=(layout.skew[0] / parts, layout.skew[1] / parts)),
        )


def _staggered(root: Element, layout: Layout, declared: Point) -> tuple[Layout, Point]:
    """Tiled keeps these tiles on whole pixels, so an odd size loses one."""
    axis: Any = root.get("staggeraxis") or "y"
    index: Any = root.get("staggerindex") or "odd"
    side = number(root, "hexsidelength", 0) if layout.orientation == "hexagonal" else None
    sides = (side or 0, 0) if axis == "x" else (0, side or 0)
    across, down = (size - (size - flat) % 2 for size, flat in zip(declared, sides, strict=True))
    return replace(layout, stagger_axis=axis, stagger_index=index, hex_side=side), (across, down)
