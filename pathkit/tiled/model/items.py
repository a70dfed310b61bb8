"""Tilesets, tiles and objects as data, whichever format they were read from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from pathkit.checks import show
from pathkit.grid.geometry import Cell, Point
from pathkit.tiled.model.affine import IDENTITY, Affine, object_transform, transform_point
from pathkit.tiled.model.figures import Box, Figure, Shape, bounds, corners, figures_of
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.tile_transform import FLIPPED_DIAGONALLY, ROTATED_120, TileTransform

type Properties = dict[str, Any]
type Gids = NDArray[np.uint32]
"""Global tile ids, Tiled's numbering of tiles across all a map's tilesets. 0 is no tile."""

GID_BITS = 0x0FFFFFFF  # Masks off the top four bits of a gid, which flip or rotate the tile.


class ObjectId(int):
    """The value of an object property: the id of the object that it points to, or 0."""


@dataclass
class Tileset:
    name: str
    tile_size: Point
    alignment: str
    """The point of a tile object's image that lies at the object's position, such as "bottom"."""
    offset: Point
    """The pixels by which its tiles are shifted when drawn."""
    fits_grid: bool
    """Whether its tiles are drawn at the map's tile size instead of their own."""
    keeps_aspect: bool
    element: Element
    folder: Path
    """The folder that its images and templates are relative to."""


@dataclass(eq=False)
class Tile:
    tileset: Tileset
    id: int
    type: str
    properties: Properties
    own_properties: Properties
    """`properties` without the defaults of its class, as a tile object may have another class."""
    size: Point
    shapes: list[Figure]
    """Its collision shapes, in the pixels of its image."""
    element: Element

    def transform_in_box(self, box: Box, gid: int, is_hex: bool, size: Point) -> TileTransform:
        """Fits the tile's image, of `size` pixels, into `box` by its tileset's settings."""
        tileset = self.tileset
        return TileTransform.in_box(box, size, gid, tileset.offset, tileset.keeps_aspect, is_hex)

    def layer_transform(self, gid: int, geometry: MapGeometry, size: Point) -> TileTransform:
        """Where a tile layer draws an image of `size`, relative to the centre of the map's tile."""
        width, height = geometry.tile_size if self.tileset.fits_grid else size
        left, bottom = geometry.image_corner
        box = left, bottom - height, width, height
        return self.transform_in_box(box, gid, geometry.is_hex, size)

    def shapes_at(self, transform: TileTransform) -> list[Figure]:
        """Its collision shapes, moved as `transform` moves its image."""
        affine = transform.affine()
        return [figure.transformed(affine) for figure in self.shapes]


@dataclass(eq=False, slots=True)
class MapItem:
    """What a selector function receives: an object, or one distinct tile of a layer.

    Attributes:
        layer: The name of its layer.
        name: An object's name. It is "" for a tile.
        type: Its class, which Tiled also calls the type, or "".
        tileset: The name of its tileset, or None for an object that is not a tile object.
        id: As the editor shows it: a tile's id within its tileset, or an object's id.
        properties: Its custom properties, including those from its class, template and tile.

    >>> level = load_tmx(bundled_map("village"), walls=lambda item: item.layer == "Water")
    >>> level.why_blocked((16, 4)).rule
    'walls='
    """

    layer: str
    name: str
    type: str
    tileset: str | None
    id: int
    properties: Properties
    tile: Tile | None = field(repr=False)

    @property
    def has_collision_shapes(self) -> bool:
        """Whether its tile has solid shapes from Tiled's collision editor."""
        return self.tile is not None and bool(self.tile.shapes)

    @property
    def has_area(self) -> bool:
        """Whether it is of a kind that can cover cells, as every tile is."""
        return True

    def describe(self) -> str:
        """How error messages refer to it."""
        return f"tile {self.id} of {show(self.tileset)}"


@dataclass(eq=False, slots=True)
class MapObject(MapItem):
    """A `MapItem` that is an object. It is measured in the pixels that Tiled draws the map in.

    On an isometric or oblique map, those differ from the x and y that the file holds.

    Attributes:
        shape: "rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text" or "tile
            object".
        rotation: In degrees, clockwise.

    >>> hero = load_tmx(bundled_map("village")).find("hero")
    >>> hero.shape, hero.center, hero.cell
    ('point', (72.0, 216.0), (4, 13))
    """

    shape: Shape
    position: Point
    """Its origin in pixels, about which it rotates."""
    size: Point
    rotation: float
    gid: int = field(repr=False)
    points: Sequence[float] = field(repr=False)
    """A polygon's or polyline's points as saved, relative to its origin: x0, y0, x1, y1, ..."""
    element: Element = field(repr=False)
    geometry: MapGeometry = field(repr=False)

    @property
    def has_area(self) -> bool:
        """Whether it is of a kind that can cover cells. Points and text cannot."""
        return self.shape not in ("point", "text")

    @property
    def rect(self) -> Box:
        """Its bounding box before rotation, as (x, y, width, height) in pixels."""
        if self.tile is None:
            outline = self.points or corners(0.0, 0.0, *self.size)
            place = object_transform(self.geometry.to_pixels, self.position, 0)
        else:
            transform = self._local_transform(self.tile, self.tile.size, self.size)
            outline = corners(0.0, 0.0, *transform.size)
            place = transform.placed(0, self.position).affine()
        pairs = zip(outline[::2], outline[1::2], strict=True)
        return bounds([value for pair in pairs for value in transform_point(place, *pair)])

    @property
    def center(self) -> Point:
        """The (x, y) of the middle of its bounding box in pixels, after rotation."""
        if self.tile is not None:
            return self.tile_transform(self.tile, self.tile.size).center
        x, y, width, height = bounds(self.points) if self.points else (0.0, 0.0, *self.size)
        place = object_transform(self.geometry.to_pixels, self.position, self.rotation)
        return transform_point(place, x + width / 2, y + height / 2)

    @property
    def cell(self) -> Cell:
        """The (x, y) of the cell of the level's grid under `center`. It may be off the grid."""
        return self.geometry.cells.cell_under(*self.center)

    @property
    def to_pixels(self) -> Affine:
        """The projection of its local coordinates. Tiled projects shapes, but not tile images."""
        return self.geometry.to_pixels if self.tile is None else IDENTITY

    @property
    def depends_on_aspect(self) -> bool:
        """Whether resizing changes its figures by more than a scale along each axis."""
        if self.tile is None:
            return self.shape == "capsule"
        return self.tile.tileset.keeps_aspect or bool(self.gid & (FLIPPED_DIAGONALLY | ROTATED_120))

    def tile_transform(self, tile: Tile, image_size: Point) -> TileTransform:
        """Where a tile object's image, of `image_size`, is drawn in the map's pixels."""
        local = self._local_transform(tile, image_size, self.size)
        return local.placed(self.rotation, self.position)

    def own_figures(self, by_collision_shapes: bool, size: Point) -> list[Figure]:
        """Its figures at `size`, in local coordinates: before projection, rotation and position.

        A tile object is its whole image, or its tile's collision shapes if there are any and
        `by_collision_shapes` is true.
        """
        if self.tile is None:
            return figures_of(self.shape, size, self.points, IDENTITY)
        transform = self._local_transform(self.tile, self.tile.size, size)
        if by_collision_shapes and self.tile.shapes:
            return self.tile.shapes_at(transform)
        return figures_of("rectangle", transform.size, (), transform.affine())

    def solid_figures(self) -> list[Figure]:
        """The figures with which it would block, in the map's pixels."""
        place = object_transform(self.to_pixels, self.position, self.rotation)
        return [figure.transformed(place) for figure in self.own_figures(True, self.size)]

    def describe(self) -> str:
        return f"object {self.id} {show(self.name)}" if self.name else f"object {self.id}"

    def _local_transform(self, tile: Tile, image_size: Point, size: Point) -> TileTransform:
        """Places a tile object's image about (0, 0), by its tileset's object alignment."""
        align = tile.tileset.alignment
        if align == "unspecified":
            is_isometric = self.geometry.tiles.layout.orientation == "isometric"
            align = "bottom" if is_isometric else "bottomleft"
        across = 0.0 if align.endswith("left") else 1.0 if align.endswith("right") else 0.5
        down = 0.0 if align.startswith("top") else 1.0 if align.startswith("bottom") else 0.5
        width, height = size
        box = -across * width, -down * height, width, height
        return tile.transform_in_box(box, self.gid, self.geometry.is_hex, image_size)
