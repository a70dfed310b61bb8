"""A Tiled map as plain data, whatever it was read from."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.grid.geometry import Cell, Geometry, Point

Properties: TypeAlias = Mapping[str, Any]
Gids: TypeAlias = NDArray[np.uint32]
Shape: TypeAlias = Literal[
    "rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text", "tile object"
]

GID_BITS = 0x0FFFFFFF  # The top four bits of a stored gid say how the tile is flipped.


@dataclass(eq=False)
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
    has_collision_shapes: bool = field(repr=False)

    def describe(self) -> str:
        return "the layer" if self.tileset is None else f"tile {self.id} of {show(self.tileset)}"


@dataclass(eq=False)
class MapObject(MapItem):
    """An object, in the pixels of the map. `rect` is (x, y, width, height) before rotation."""

    shape: Shape
    rect: tuple[float, float, float, float]
    rotation: float
    center: Point
    cell: Cell
    """The cell under `center`."""

    def describe(self) -> str:
        return f"object {self.id} {show(self.name)}" if self.name else f"object {self.id}"


@dataclass
class Tile:
    type: str = ""
    properties: Properties = field(default_factory=dict)
    has_collision_shapes: bool = False
    size: Point | None = None


@dataclass
class Tileset:
    name: str
    tile_size: Point
    alignment: str
    offset: Point
    """How far from its place each tile is drawn."""
    tiles: Mapping[int, Tile]

    def tile(self, tile_id: int) -> Tile:
        return self.tiles.get(tile_id) or Tile()


class Tilesets:
    """Looks tiles up by their global ids."""

    def __init__(self, by_first_gid: Mapping[int, Tileset]) -> None:
        self._tilesets = by_first_gid
        self._first_gids = sorted(by_first_gid)

    def locate(self, gid: int) -> tuple[Tileset, int]:
        gid &= GID_BITS
        index = bisect_right(self._first_gids, gid)
        if index == 0:
            raise MapError(f"tile {gid} belongs to no tileset")
        first_gid = self._first_gids[index - 1]
        return self._tilesets[first_gid], gid - first_gid


class Look(NamedTuple):
    """How a layer is drawn. A hidden one has no opacity."""

    offset: Point = (0.0, 0.0)
    opacity: float = 1.0

    def within(self, outer: "Look") -> "Look":
        offset = self.offset[0] + outer.offset[0], self.offset[1] + outer.offset[1]
        return Look(offset, self.opacity * outer.opacity)


@dataclass
class Layer:
    """A layer, with what it inherits from the groups around it."""

    kind: Literal["tiles", "objects", "image", "group"]
    names: tuple[str, ...]
    """Those of its groups, outermost first, and then its own."""
    properties: Properties
    look: Look
    group_look: Look
    """The part of `look` that comes from its groups."""
    objects: list[MapObject] = field(default_factory=list)
    read_gids: Callable[[], Gids] | None = None
    """Decodes on demand, so that only one layer's tiles are in memory at a time."""

    @property
    def name(self) -> str:
        return self.names[-1]


@dataclass
class TiledFile:
    path: Path
    geometry: Geometry
    tilesets: Tilesets
    layers: list[Layer]
    """Bottom first."""
