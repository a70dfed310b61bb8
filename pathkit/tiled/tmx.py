"""Reads a TMX file into the model."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import blaming, reading
from pathkit.grid.geometry import Geometry
from pathkit.tiled import tile_data
from pathkit.tiled.elements import check_nesting, number, properties_of, read_root, whole
from pathkit.tiled.model import Layer, Look, TiledFile
from pathkit.tiled.objects import ObjectReader
from pathkit.tiled.tilesets import TilesetReader

KINDS: dict[str, Literal["tiles", "objects", "image", "group"]] = {
    "layer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "group",
}


def read_tmx(path: Path) -> TiledFile:
    with reading(path):
        root = read_root(path, "map")
        orientation = root.get("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise MapError(f"{show(orientation)} maps are not supported, only orthogonal ones")
        if whole(root, "infinite", 0):
            raise MapError("infinite maps are not supported; untick Infinite in Map Properties")
        tile_size = number(root, "tilewidth"), number(root, "tileheight")
        geometry = Geometry.checked(whole(root, "width"), whole(root, "height"), (0, 0), tile_size)
        tileset_reader = TilesetReader()
        tilesets = tileset_reader.read_all(root, path.parent)
        objects = ObjectReader(path.parent, geometry, tilesets, tileset_reader)
        top_level = Layer("group", (), {}, Look(), Look())
        return TiledFile(
            path, geometry, tilesets, list(_layers(root, top_level, geometry, objects))
        )


def _layers(
    parent: Element, group: Layer, geometry: Geometry, objects: ObjectReader
) -> Iterator[Layer]:
    check_nesting(len(group.names), "groups")
    for element in parent:
        if element.tag not in KINDS:
            continue
        name = element.get("name", "")
        with blaming(f"layer {show(name)}"):
            layer = Layer(
                KINDS[element.tag],
                (*group.names, name),
                {**group.properties, **properties_of(element)},
                _look(element).within(group.look),
                group.look,
            )
            layer.objects = [objects.read(each, layer) for each in element.findall("object")]
            if layer.kind == "tiles":
                _check_covers_map(element, geometry)
                layer.read_gids = partial(
                    tile_data.decode, element, geometry.width, geometry.height
                )
        yield layer
        if layer.kind == "group":
            yield from _layers(element, layer, geometry, objects)


def _look(layer: Element) -> Look:
    opacity = 0 if layer.get("visible") == "0" else number(layer, "opacity", 1)
    return Look((number(layer, "offsetx", 0), number(layer, "offsety", 0)), opacity)


def _check_covers_map(layer: Element, geometry: Geometry) -> None:
    size = whole(layer, "width", geometry.width), whole(layer, "height", geometry.height)
    corner = number(layer, "x", 0), number(layer, "y", 0)
    if size != (geometry.width, geometry.height) or corner != (0, 0):
        raise MapError(
            f"it is {size[0]} x {size[1]} tiles at ({corner[0]:g}, {corner[1]:g}), "
            f"but must cover the map of {geometry.width} x {geometry.height}"
        )
