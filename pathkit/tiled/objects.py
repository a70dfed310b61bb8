"""Reads a map's objects, with what they inherit from their tiles."""

from xml.etree.ElementTree import Element

from pathkit.tiled.elements import class_of, properties_of, whole
from pathkit.tiled.figures import applied, moving, then
from pathkit.tiled.model import GID_BITS, Layer, MapObject, checked_gid
from pathkit.tiled.shapes import place_of, shape_of
from pathkit.tiled.stage import Stage
from pathkit.tiled.tilesets import Tilesets


def read_objects(layer: Layer, stage: Stage, tilesets: Tilesets) -> list[MapObject]:
    plane, layer_name = then(stage.plane, moving(*layer.look.offset)), layer.name
    objects = []
    for element in layer.element.findall("object"):
        x, y, width, height, rotation = place_of(element)
        shape, points = shape_of(element) if len(element) else ("rectangle", ())
        properties = properties_of(element) if len(element) else {}
        kind, tile, gid = class_of(element), None, _digits(element, "gid")
        if gid & GID_BITS:
            shape, tile = "tile object", tilesets.tile(checked_gid(gid))
            width, height = width or tile.size[0], height or tile.size[1]
            kind, properties = kind or tile.type, {**tile.properties, **properties}
        elif shape == "rectangle" and width == height == 0:
            shape = "point"
        objects.append(
            MapObject(
                layer_name,
                element.get("name", ""),
                kind,
                None if tile is None else tile.tileset.name,
                _digits(element, "id"),
                properties,
                tile,
                shape,
                applied(plane, x, y),
                (width, height),
                rotation,
                gid,
                points,
                element,
                stage,
            )
        )
    return objects


def _digits(element: Element, name: str) -> int:
    """`whole`, but quick in the usual case: a map may hold many thousands of objects."""
    text = element.get(name, "0")
    return int(text) if text.isdecimal() and len(text) < 12 else whole(element, name)
