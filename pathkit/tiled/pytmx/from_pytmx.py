"""Reads a `pytmx.TiledMap`, by rereading its file and applying the game's changes to that.

The TiledMap alone is not enough: pytmx drops groups, templates and the shapes of objects. Here
"live" or "theirs" is pytmx's version of something, and "saved" or "ours" is the file's.
"""

import math
from collections import defaultdict, deque
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import pytmx

from pathkit.errors import MapError
from pathkit.files import blaming
from pathkit.tiled.model.items import Gids, ObjectId
from pathkit.tiled.model.tiled_file import Layer, TiledFile, in_layer
from pathkit.tiled.pytmx.numbering import origin_shift, tiled_gids
from pathkit.tiled.read.elements import number, properties_of, whole
from pathkit.tiled.read.json_to_xml import PROPERTY_TYPES, property_element
from pathkit.tiled.read.objects import shape_of
from pathkit.tiled.read.tile_data import paste
from pathkit.tiled.read.tmx import read_tmx


def from_pytmx(tmx: Any) -> TiledFile:
    if not tmx.filename:
        raise MapError("this TiledMap has no filename, and pytmx drops what marks some walls")
    return read_tmx(Path(tmx.filename), partial(_amend, tmx))


def _amend(tmx: Any, source: TiledFile) -> None:
    """Replaces the tiles and objects that were read from the file with the TiledMap's."""
    gids, size = tiled_gids(tmx), source.geometry.tiles
    ours = [layer for layer in source.layers if layer.kind == "tiles"]
    theirs = [layer for layer in tmx.layers if isinstance(layer, pytmx.TiledTileLayer)]
    if [layer.name for layer in ours] != [layer.name or "" for layer in theirs]:
        raise MapError("the TiledMap's tile layers are no longer those of its file")
    for layer, live in zip(ours, theirs, strict=True):
        with blaming(in_layer(layer)):
            if vars(live).get("chunks"):
                layer.read_gids = _tiles_over_chunks(live, gids, layer, source).view
            else:
                layer.read_gids = _tiles(live, gids, size.width, size.height).view
    _LiveObjects(tmx, gids, source).write()


def _tiles(live: Any, gids: dict[int, int], width: int, height: int) -> Gids:
    """A pytmx tile layer as an array of Tiled's gids. `gids` comes from `tiled_gids`."""
    try:
        tiles = [gids[gid] for row in live.data for gid in row]
        return np.array(tiles, np.uint32).reshape(height, width)
    except KeyError as error:
        raise MapError(f"it holds the gid {error}, which the TiledMap does not know") from None
    except ValueError:
        raise MapError(f"its data is not {width} x {height} tiles") from None


def _tiles_over_chunks(live: Any, gids: dict[int, int], layer: Layer, source: TiledFile) -> Gids:
    """The tiles of a layer of an infinite map, with pytmx-ng's pasted over the file's.

    pytmx-ng holds only the layer's declared size, starting from the tile (0, 0).
    """
    assert layer.read_gids is not None
    tiles, (left, top) = layer.read_gids().copy(), source.geometry.tiles.origin
    paste(_tiles(live, gids, live.width, live.height), tiles, -left, -top)
    return tiles


class _LiveObjects:
    """Rewrites the file's <object> elements to match the TiledMap's current objects."""

    def __init__(self, tmx: Any, gids: dict[int, int], source: TiledFile) -> None:
        self._tmx, self._gids = tmx, gids
        self._their_gids = {gid: theirs for theirs, gid in gids.items()}
        # Only a map from `level.tmx` has an `origin`, and only its objects were shifted.
        self._shift = origin_shift(source.geometry) if "origin" in vars(tmx) else (0.0, 0.0)
        self._layers = [layer for layer in source.layers if layer.kind == "objects"]
        # In old maps every object has the id 0, so objects of one id are matched in order.
        self._saved: defaultdict[int, deque[Element]] = defaultdict(deque)
        for layer in self._layers:
            for element in layer.element.findall("object"):
                self._saved[whole(element, "id", 0)].append(element)

    def write(self) -> None:
        groups = defaultdict(list)
        for group in self._tmx.objectgroups:
            groups[group.name or ""].append(group)
        # Match from the end: pytmx first lists embedded tiles' collision shapes as if layers.
        pairs = [(each, (groups[each.name] or [[]]).pop()) for each in reversed(self._layers)]
        for layer, group in reversed(pairs):
            with blaming(in_layer(layer)):
                others = [each for each in layer.element if each.tag != "object"]
                layer.element[:] = [*others, *map(self._element, group)]

    def _element(self, live: Any) -> Element:
        """The saved element of a live object, updated; or a new one if the game added it."""
        saved = self._saved[live.id]
        element = saved.popleft() if saved else Element("object", id=str(live.id))
        if live.gid not in self._gids:
            raise MapError(
                f"object {live.id} has the gid {live.gid}, which the TiledMap does not know"
            )
        self._write_properties(live, element)
        x, y = live.x + self._shift[0], live.y + self._shift[1]
        self._write_points(live, element)
        # pytmx moves a tile object up by its height.
        y += live.height if live.gid and self._tmx.invert_y else 0
        values = {"x": x, "y": y, "width": live.width, "height": live.height}
        values |= {"rotation": live.rotation, "gid": self._gids[live.gid]}
        values |= {"name": live.name or "", "type": live.type or ""}
        # pytmx may not have read the template, so its empty values must not override that.
        has_template = "template" in element.attrib
        if has_template and not (live.width and live.height):
            del values["width"], values["height"]
        for name, value in values.items():
            if value or not has_template or name in "xy":
                element.set(name, str(value))
        return element

    def _write_points(self, live: Any, element: Element) -> None:
        """Writes a polygon's or polyline's points, if the game has changed them.

        pytmx stores them in map coordinates, and does not update them when x or y changes. So they
        are compared with the saved points at the saved position.
        """
        points = vars(live).get("points")
        # pytmx-ng also lists the corners of a rectangle, which x, y and the size already give.
        if not points or vars(live).get("object_type") == "rectangle":
            return
        x, y = number(element, "x", 0) - self._shift[0], number(element, "y", 0) - self._shift[1]
        saved = shape_of(element)[1]
        now = [value for px, py in points for value in (px - x, py - y)]
        if len(now) != len(saved) or math.dist(now, saved) > 1e-6:
            text = " ".join(f"{px - live.x},{py - live.y}" for px, py in points)
            SubElement(element, "polygon" if live.closed else "polyline", points=text)

    def _write_properties(self, live: Any, element: Element) -> None:
        """Writes the properties that the game has changed or added, and drops those it deleted.

        An instance of a template loses none, since pytmx may never have read them.
        """
        saved = properties_of(element)
        their_gid = self._their_gids.get(whole(element, "gid", 0))
        known = self._tmx.tile_properties.get(their_gid, {}) | saved
        if "template" not in element.attrib:
            for group in element.findall("properties"):
                group[:] = [each for each in group if each.get("name") in live.properties]
        kinds = {name: "object" for name, value in known.items() if isinstance(value, ObjectId)}
        changed = [
            property_element(name, value, kinds.get(name))
            for name, value in live.properties.items()
            if type(value) in (str, *PROPERTY_TYPES) and value != known.get(name)
        ]
        if changed:
            SubElement(element, "properties").extend(changed)
