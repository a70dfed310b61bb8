"""A map that has been read: its layers, its tilesets and its geometry."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Protocol
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.grid.geometry import Point
from pathkit.tiled.model.items import Gids, Properties, Tile, Tileset
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.object_table import ObjectTable

type LayerKind = Literal["tiles", "objects", "image", "group"]
type Tint = tuple[float, ...]

WHITE: Tint = (1.0, 1.0, 1.0, 1.0)


class LayerStyle(NamedTuple):
    """How a layer is drawn: its offset in pixels, its tint and its visibility."""

    offset: Point = (0.0, 0.0)
    tint: Tint = WHITE
    """The factors of red, green, blue and alpha. The last includes the layer's opacity."""
    is_visible: bool = True

    def within(self, outer: LayerStyle) -> LayerStyle:
        """This style combined with that of the group around the layer."""
        offset = self.offset[0] + outer.offset[0], self.offset[1] + outer.offset[1]
        tint = tuple(a * b for a, b in zip(self.tint, outer.tint, strict=True))
        return LayerStyle(offset, tint, self.is_visible and outer.is_visible)


@dataclass(eq=False)
class Layer:
    """A layer or group, with the properties and style that it inherits from its groups."""

    kind: LayerKind
    names: tuple[str, ...]
    """The names of its groups, outermost first, and then its own."""
    properties: Properties
    style: LayerStyle
    element: Element
    classes: tuple[str, ...] = ()
    """The class of each of `names`, or "" where there is none."""
    number: int = 0
    """Its position among all the map's layers and groups, from 1 at the bottom."""
    objects: ObjectTable | tuple[()] = ()
    read_gids: Callable[[], Gids] | None = None
    """Decodes a tile layer, anew on each call, so that a level need not keep every layer's array.
    """

    @property
    def name(self) -> str:
        return self.names[-1]


class TileLookup(Protocol):
    """Finds tiles by gid. `read.tilesets.Tilesets` implements it, and describes the methods."""

    by_first_gid: dict[int, Tileset]

    def tile(self, gid: int) -> Tile: ...
    def plain_gids(self, gids: Iterable[int]) -> set[int]: ...


@dataclass
class TiledFile:
    path: Path
    root: Element
    geometry: MapGeometry
    tilesets: TileLookup
    layers: list[Layer]
    """All layers and groups, flattened, from the bottom up. A group precedes its layers."""


def in_layer(layer: Layer) -> str:
    """How error messages refer to a layer."""
    return f"layer {show(layer.name)}"
