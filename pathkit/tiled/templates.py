"""Writes what objects inherit from their templates into the objects themselves."""

from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.errors import MapError
from pathkit.files import reading
from pathkit.tiled.documents import read_root
from pathkit.tiled.elements import class_of, referenced_path, whole
from pathkit.tiled.model import GID_BITS
from pathkit.tiled.tilesets import Tilesets

NOT_INHERITED = ("id", "x", "y")


class Templates:
    def __init__(self, folder: Path, tilesets: Tilesets) -> None:
        self._folder = folder
        self._tilesets = tilesets
        self._objects: dict[str, Element] = {}

    def fill_in(self, element: Element, source: str) -> None:
        if source not in self._objects:
            path = referenced_path(self._folder, source)
            with reading(path):
                self._objects[source] = self._read(path)
        template = self._objects[source]
        kind = class_of(element) or class_of(template)
        element.attrib = template.attrib | element.attrib | {"type": kind}
        element[:0] = list(template)

    def _read(self, path: Path) -> Element:
        root = read_root(path, "template")
        template, tileset = root.find("object"), root.find("tileset")
        if template is None:
            raise MapError("the template holds no object")
        if template.get("template"):
            raise MapError("a template cannot include a template")
        for name in NOT_INHERITED:
            template.attrib.pop(name, None)
        if gid := whole(template, "gid", 0):
            if tileset is None or gid & GID_BITS < whole(tileset, "firstgid"):
                raise MapError(f"tile {gid & GID_BITS} belongs to no tileset")
            # The template numbers its tiles in its own way.
            gid += self._tilesets.first_gid_of(tileset, path.parent) - whole(tileset, "firstgid")
            template.set("gid", str(gid))
        return template
