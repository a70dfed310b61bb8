"""A map's layers as plain data."""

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
    """How a layer is drawn."""

    offset: Point = (0.0, 0.0)
    tint: Tint = WHITE
    """What red, green, blue and alpha are multiplied by. Opacity is part of the last."""
    is_visible: bool = True

    def within(self, outer: LayerStyle) -> LayerStyle:
        offset = self.offset[0] + outer.offset[0], self.offset[1] + outer.offset[1]
        tint = tuple(a * b for a, b in zip(self.tint, outer.tint, strict=True))
        return LayerStyle(offset, tint, self.is_visible and outer.is_visible)


@dataclass(eq=False)
class Layer:
    """A layer, with what it inherits from the groups around it."""

    kind: LayerKind
    names: tuple[str, ...]
    """Those of its groups, outermost first, and then its own."""
    properties: Properties
    look: LayerStyle
    element: Element
    classes: tuple[str, ...] = ()
    """One for each of `names`; empty where there is none."""
    number: int = 0
    """Its place among all the map's layers and groups, from 1 at the bottom."""
    objects: ObjectTable | tuple[()] = ()
    read_gids: Callable[[], Gids] | None = None
    """Decodes on demand, so that only one layer's tiles are in memory at a time."""

    @property
    def name(self) -> str:
        return self.names[-1]


class TileLookup(Protocol):
    by_first_gid: dict[int, Tileset]

    def tile(self, gid: int) -> Tile: ...
    def plain_gids(self, gids: Iterable[int]) -> set[int]: ...


@dataclass
class TiledFile:
    path: Path
    root: Element
    stage: MapGeometry
    tilesets: TileLookup
    layers: list[Layer]
    """Bottom first."""


def in_layer(layer: Layer) -> str:
    return f"layer {show(layer.name)}"
