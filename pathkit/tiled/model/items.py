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
from pathkit.tiled.model.affine import IDENTITY, Affine, applied, standing
from pathkit.tiled.model.figures import Box, Figure, Shape, bounds, corners, figures_of
from pathkit.tiled.model.map_geometry import Stage
from pathkit.tiled.model.tile_transform import FLIPPED_DIAGONALLY, TURNED_120, Pose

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

    def pose(self, box: Box, gid: int, stage: Stage, size: Point) -> Pose:
        tileset = self.tileset
        return Pose.in_box(box, size, gid, tileset.offset, tileset.keeps_aspect, stage.is_hex)

    def pose_in_layer(self, gid: int, stage: Stage, size: Point) -> Pose:
        """From the centre of the map's tile that it stands on."""
        width, height = stage.tile_size if self.tileset.fits_grid else size
        left, bottom = stage.image_corner
        return self.pose((left, bottom - height, width, height), gid, stage, size)

    def shapes_at(self, pose: Pose) -> list[Figure]:
        transform = pose.transform()
        return [figure.moved(transform) for figure in self.shapes]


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
    stage: Stage = field(repr=False)

    @property
    def has_area(self) -> bool:
        """Points and text cover no cell."""
        return self.shape not in ("point", "text")

    @property
    def rect(self) -> Box:
        """Its bounds as (x, y, width, height), before rotation."""
        if self.tile is None:
            outline = self.points or corners(0.0, 0.0, *self.size)
            place = standing(self.stage.plane, self.position, 0)
        else:
            pose = self._upright_pose(self.tile, self.tile.size, self.size)
            outline = corners(0.0, 0.0, *pose.size)
            place = pose.carried(0, self.position).transform()
        pairs = zip(outline[::2], outline[1::2], strict=True)
        return bounds([value for pair in pairs for value in applied(place, *pair)])

    @property
    def center(self) -> Point:
        if self.tile is not None:
            return self.pose(self.tile, self.tile.size).center
        x, y, width, height = bounds(self.points) if self.points else (0.0, 0.0, *self.size)
        place = standing(self.stage.plane, self.position, self.rotation)
        return applied(place, x + width / 2, y + height / 2)

    @property
    def cell(self) -> Cell:
        """The cell under `center`."""
        return self.stage.cells.cell_under(*self.center)

    @property
    def plane(self) -> Affine:
        """A tile's image is not projected, as other shapes are."""
        return self.stage.plane if self.tile is None else IDENTITY

    @property
    def depends_on_aspect(self) -> bool:
        """Whether a change of size does more than stretch it."""
        if self.tile is None:
            return self.shape == "capsule"
        return self.tile.tileset.keeps_aspect or bool(self.gid & (FLIPPED_DIAGONALLY | TURNED_120))

    def pose(self, tile: Tile, image_size: Point) -> Pose:
        return self._upright_pose(tile, image_size, self.size).carried(self.rotation, self.position)

    def own_figures(self, by_collision_shapes: bool, size: Point) -> list[Figure]:
        """What it would cover at that size, before it is projected, turned and placed."""
        if self.tile is None:
            return figures_of(self.shape, size, self.points, IDENTITY)
        pose = self._upright_pose(self.tile, self.tile.size, size)
        if by_collision_shapes and self.tile.shapes:
            return self.tile.shapes_at(pose)
        return figures_of("rectangle", pose.size, (), pose.transform())

    def solid_figures(self) -> list[Figure]:
        place = standing(self.plane, self.position, self.rotation)
        return [figure.moved(place) for figure in self.own_figures(True, self.size)]

    def describe(self) -> str:
        return f"object {self.id} {show(self.name)}" if self.name else f"object {self.id}"

    def _upright_pose(self, tile: Tile, image_size: Point, size: Point) -> Pose:
        align = tile.tileset.alignment
        if align == "unspecified":
            is_isometric = self.stage.tiles.layout.orientation == "isometric"
            align = "bottom" if is_isometric else "bottomleft"
        across = 0.0 if align.endswith("left") else 1.0 if align.endswith("right") else 0.5
        down = 0.0 if align.startswith("top") else 1.0 if align.startswith("bottom") else 0.5
        width, height = size
        box = -across * width, -down * height, width, height
        return tile.pose(box, self.gid, self.stage, image_size)
