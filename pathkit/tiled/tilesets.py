"""Reads tilesets, embedded or external."""

from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.files import reading
from pathkit.tiled.elements import (
    class_of,
    number,
    properties_of,
    read_root,
    referenced_path,
    whole,
)
from pathkit.tiled.model import Tile, Tileset, Tilesets


class TilesetReader:
    """Reads each external file once, however many templates name it."""

    def __init__(self) -> None:
        self._external: dict[Path, Tileset] = {}

    def read_all(self, root: Element, folder: Path) -> Tilesets:
        return Tilesets(
            {whole(each, "firstgid"): self._read(each, folder) for each in root.findall("tileset")}
        )

    def _read(self, element: Element, folder: Path) -> Tileset:
        source = element.get("source")
        if not source:
            return _tileset(element)
        path = referenced_path(folder, source)
        if path not in self._external:
            with reading(path):
                self._external[path] = _tileset(read_root(path, "tileset"))
        return self._external[path]


def _tileset(element: Element) -> Tileset:
    offset = next(element.iterfind("tileoffset"), Element("tileoffset"))
    return Tileset(
        name=element.get("name", ""),
        tile_size=(number(element, "tilewidth", 0), number(element, "tileheight", 0)),
        alignment=element.get("objectalignment", "unspecified"),
        offset=(number(offset, "x", 0), number(offset, "y", 0)),
        tiles={whole(tile, "id"): _tile(tile) for tile in element.findall("tile")},
    )


def _tile(element: Element) -> Tile:
    image = element.find("image")
    sized = element if "width" in element.attrib else image
    size = None if sized is None else (number(sized, "width", 0), number(sized, "height", 0))
    shapes = (
        shape for group in element.findall("objectgroup") for shape in group.findall("object")
    )
    has_shapes = any(shape.find("point") is None for shape in shapes)
    return Tile(class_of(element), properties_of(element), has_shapes, size)
