"""A map's tiles and objects as plain data, whatever they were read from."""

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

GID_BITS = 0x0FFFFFFF  # The top four bits of a stored gid say how the tile is flipped.


class ObjectId(int):
    """The value of an object property: the id of the object that it points to, or 0."""


@dataclass
class Tileset:
    name: str
    tile_size: Point
    alignment: str
    offset: Point
    """How far from its place each tile is drawn."""
    fits_grid: bool
    keeps_aspect: bool
    element: Element
    folder: Path


@dataclass(eq=False)
class Tile:
    tileset: Tileset
    id: int
    type: str
    properties: Properties
    own_properties: Properties
    """Without the defaults of its class. A tile object may have another class."""
    size: Point
    shapes: list[Figure]
    """Its collision shapes, in the pixels of its image."""
    element: Element

    def transform_in_box(self, box: Box, gid: int, is_hex: bool, size: Point) -> TileTransform:
        tileset = self.tileset
        return TileTransform.in_box(box, size, gid, tileset.offset, tileset.keeps_aspect, is_hex)

    def pose_in_layer(self, gid: int, geometry: MapGeometry, size: Point) -> TileTransform:
        """From the centre of the map's tile that it stands on."""
        width, height = geometry.tile_size if self.tileset.fits_grid else size
        left, bottom = geometry.image_corner
        box = left, bottom - height, width, height
        return self.transform_in_box(box, gid, geometry.is_hex, size)

    def shapes_at(self, transform: TileTransform) -> list[Figure]:
        affine = transform.affine()
        return [figure.transformed(affine) for figure in self.shapes]


@dataclass(eq=False, slots=True)
class MapItem:
    """What a selector is shown: one kind of tile in a layer, or an object."""

    layer: str
    name: str
    type: str
    """The class, which Tiled also calls the type."""
    tileset: str | None
    id: int
    """As the editor shows it: a tile's id within its tileset, or an object's id."""
    properties: Properties
    tile: Tile | None = field(repr=False)

    @property
    def has_collision_shapes(self) -> bool:
        return self.tile is not None and bool(self.tile.shapes)

    @property
    def has_area(self) -> bool:
        return True

    def describe(self) -> str:
        return f"tile {self.id} of {show(self.tileset)}"


@dataclass(eq=False, slots=True)
class MapObject(MapItem):
    """An object, in the pixels that Tiled draws the map in."""

    shape: Shape
    position: Point
    """The point that it turns about."""
    size: Point
    rotation: float
    gid: int = field(repr=False)
    points: Sequence[float] = field(repr=False)
    """Those of a polygon or polyline as they were saved: x and y by turns."""
    element: Element = field(repr=False)
    geometry: MapGeometry = field(repr=False)

    @property
    def has_area(self) -> bool:
        """Points and text cover no cell."""
        return self.shape not in ("point", "text")

    @property
    def rect(self) -> Box:
        """Its bounds as (x, y, width, height), before rotation."""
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
        if self.tile is not None:
            return self.pose(self.tile, self.tile.size).center
        x, y, width, height = bounds(self.points) if self.points else (0.0, 0.0, *self.size)
        place = object_transform(self.geometry.to_pixels, self.position, self.rotation)
        return transform_point(place, x + width / 2, y + height / 2)

    @property
    def cell(self) -> Cell:
        """The cell under `center`."""
        return self.geometry.cells.cell_under(*self.center)

    @property
    def to_pixels(self) -> Affine:
        """A tile's image is not projected, as other shapes are."""
        return self.geometry.to_pixels if self.tile is None else IDENTITY

    @property
    def depends_on_aspect(self) -> bool:
        """Whether a change of size does more than stretch it."""
        if self.tile is None:
            return self.shape == "capsule"
        return self.tile.tileset.keeps_aspect or bool(self.gid & (FLIPPED_DIAGONALLY | ROTATED_120))

    def pose(self, tile: Tile, image_size: Point) -> TileTransform:
        local = self._local_transform(tile, image_size, self.size)
        return local.placed(self.rotation, self.position)

    def own_figures(self, by_collision_shapes: bool, size: Point) -> list[Figure]:
        """What it would cover at that size, before it is projected, turned and placed."""
        if self.tile is None:
            return figures_of(self.shape, size, self.points, IDENTITY)
        transform = self._local_transform(self.tile, self.tile.size, size)
        if by_collision_shapes and self.tile.shapes:
            return self.tile.shapes_at(transform)
        return figures_of("rectangle", transform.size, (), transform.affine())

    def solid_figures(self) -> list[Figure]:
        place = object_transform(self.to_pixels, self.position, self.rotation)
        return [figure.transformed(place) for figure in self.own_figures(True, self.size)]

    def describe(self) -> str:
        return f"object {self.id} {show(self.name)}" if self.name else f"object {self.id}"

    def _local_transform(self, tile: Tile, image_size: Point, size: Point) -> TileTransform:
        align = tile.tileset.alignment
        if align == "unspecified":
            is_isometric = self.geometry.tiles.layout.orientation == "isometric"
            align = "bottom" if is_isometric else "bottomleft"
        across = 0.0 if align.endswith("left") else 1.0 if align.endswith("right") else 0.5
        down = 0.0 if align.startswith("top") else 1.0 if align.startswith("bottom") else 0.5
        width, height = size
        box = -across * width, -down * height, width, height
        return tile.transform_in_box(box, self.gid, self.geometry.is_hex, image_size)
