"""Expands object templates, by copying what each instance inherits into its element."""

from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.errors import MapError
from pathkit.files import reading
from pathkit.tiled.model.items import GID_BITS
from pathkit.tiled.read.documents import read_root
from pathkit.tiled.read.elements import SIZE, class_of, number, referenced_path, whole

NOT_INHERITED = ("id", "x", "y")


class Templates:
    """Reads and caches the templates of one map.

    `first_gid_of(tileset, folder)` gives the map's first gid for the <tileset> of a template that
    is saved in `folder`.
    """

    def __init__(self, first_gid_of: Callable[[Element, Path], int]) -> None:
        self._first_gid_of = first_gid_of
        self._objects: dict[tuple[Path, str], Element] = {}

    def fill_in(self, instance: Element, folder: Path) -> None:
        """Expands one instance in place. `folder` is that of the map or tileset that holds it."""
        source = instance.get("template", "")
        if (folder, source) not in self._objects:
            path = referenced_path(folder, source)
            with reading(path):
                self._objects[folder, source] = self._read(path)
        _inherit(instance, self._objects[folder, source])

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
            # A template has its own firstgid, so its gid is converted to the map's numbering.
            gid += self._first_gid_of(tileset, path.parent) - whole(tileset, "firstgid")
            template.set("gid", str(gid))
        return template


def _inherit(instance: Element, template: Element) -> None:
    """Merges a template into an instance, whose own attributes and children take precedence.

    As in Tiled, an empty name, a gid of 0 and a size with no area do not override the template.
    """
    own = instance.attrib | {"type": class_of(instance) or class_of(template)}
    if not own.get("name"):
        own.pop("name", None)
    if not whole(instance, "gid", 0):
        own.pop("gid", None)
    if min(number(instance, side, 0) for side in SIZE) <= 0:
        own = {name: value for name, value in own.items() if name not in SIZE}
    instance.attrib = template.attrib | own
    instance[:0] = list(template)


def instances_in(group: Element) -> list[Element]:
    """The objects of an <objectgroup> that use a template."""
    return [each for each in group.findall("object") if each.get("template")]
