"""Reads objects, with what they inherit from their templates and tiles."""

import math
from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import reading
from pathkit.grid.geometry import Geometry, Point
from pathkit.tiled.elements import (
    checked_float,
    class_of,
    number,
    properties_of,
    read_root,
    referenced_path,
    whole,
)
from pathkit.tiled.model import Layer, MapObject, Shape, Tile, Tilesets
from pathkit.tiled.tilesets import TilesetReader

SHAPES: dict[str, Shape] = {
    "point": "point",
    "ellipse": "ellipse",
    "capsule": "capsule",
    "polygon": "polygon",
    "polyline": "polyline",
    "text": "text",
}
NO_TILE = Tile()


class ObjectReader:
    def __init__(
        self, folder: Path, geometry: Geometry, tilesets: Tilesets, reader: TilesetReader
    ) -> None:
        self._folder = folder
        self._geometry = geometry
        self._tilesets = tilesets
        self._tileset_reader = reader
        self._templates: dict[str, tuple[Element, Tilesets]] = {}

    def read(self, element: Element, layer: Layer) -> MapObject:
        element, tilesets = self._with_template(element)
        x = number(element, "x", 0) + layer.look.offset[0]
        y = number(element, "y", 0) + layer.look.offset[1]
        width, height = number(element, "width", 0), number(element, "height", 0)
        shape: Shape = "rectangle"
        left = top = 0.0
        tile, tileset = NO_TILE, None
        if gid := whole(element, "gid", 0):
            shape = "tile object"
            tileset, tile_id = tilesets.locate(gid)
            tile = tileset.tile(tile_id)
            natural = tile.size or tileset.tile_size
            width, height = width or natural[0], height or natural[1]
            across, down = _anchor(tileset.alignment)
            # The tileset's offset stretches with the tile.
            left = (tileset.offset[0] / (natural[0] or 1) - across) * width
            top = (tileset.offset[1] / (natural[1] or 1) - down) * height
        for child in element:
            shape = SHAPES.get(child.tag, shape)
            if "points" in child.attrib:
                left, top, width, height = _bounds(child.attrib["points"])
        rotation = number(element, "rotation", 0)
        dx, dy = _rotated(left + width / 2, top + height / 2, rotation)
        return MapObject(
            layer=layer.name,
            name=element.get("name", ""),
            type=class_of(element) or tile.type,
            tileset=tileset.name if tileset else None,
            id=whole(element, "id", 0),
            properties={**tile.properties, **properties_of(element)},
            has_collision_shapes=tile.has_collision_shapes,
            shape="point" if shape == "rectangle" and width == height == 0 else shape,
            rect=(x + left, y + top, width, height),
            rotation=rotation,
            center=(x + dx, y + dy),
            cell=self._geometry.cell_under(x + dx, y + dy),
        )

    def _with_template(self, element: Element) -> tuple[Element, Tilesets]:
        """The object laid over its template, and the tilesets that its gid refers to."""
        source = element.get("template")
        if not source:
            return element, self._tilesets
        if source not in self._templates:
            self._templates[source] = self._read_template(referenced_path(self._folder, source))
        template, tilesets = self._templates[source]
        merged = Element(element.tag, template.attrib | element.attrib)
        merged.set("type", class_of(element) or class_of(template))
        merged.extend([*template, *element])
        return merged, self._tilesets if "gid" in element.attrib else tilesets

    def _read_template(self, path: Path) -> tuple[Element, Tilesets]:
        with reading(path):
            root = read_root(path, "template")
            template = root.find("object")
            if template is None:
                raise MapError("the template holds no object")
            return template, self._tileset_reader.read_all(root, path.parent)


def _anchor(alignment: str) -> Point:
    """Where a tile object's position lies in it, as fractions of its width and height."""
    if alignment == "unspecified":
        alignment = "bottomleft"
    across = 0.0 if alignment.endswith("left") else 1.0 if alignment.endswith("right") else 0.5
    down = 0.0 if alignment.startswith("top") else 1.0 if alignment.startswith("bottom") else 0.5
    return across, down


def _bounds(points: str) -> tuple[float, float, float, float]:
    pairs = [point.partition(",") for point in points.split()]
    what = f"each of the points {show(points)}"
    xs = [checked_float(x, what) for x, _, _ in pairs] or [0.0]
    ys = [checked_float(y, what) for _, _, y in pairs] or [0.0]
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _rotated(x: float, y: float, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos - y * sin, x * sin + y * cos
