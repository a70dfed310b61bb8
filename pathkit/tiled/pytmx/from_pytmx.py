"""Reads a `pytmx.TiledMap` that a game holds: its file, with what the game has changed since.

pytmx forgets groups, templates and the shapes of objects, which only the file can tell.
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
    gids, size = tiled_gids(tmx), source.stage.tiles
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
    try:
        tiles = [gids[gid] for row in live.data for gid in row]
        return np.array(tiles, np.uint32).reshape(height, width)
    except KeyError as error:
        raise MapError(f"it holds the gid {error}, which the TiledMap does not know") from None
    except ValueError:
        raise MapError(f"its data is not {width} x {height} tiles") from None


def _tiles_over_chunks(live: Any, gids: dict[int, int], layer: Layer, source: TiledFile) -> Gids:
    """Of an infinite map, pytmx-ng holds only the layer's declared size, from the tile (0, 0).

    The tiles beyond that come from the file.
    """
    assert layer.read_gids is not None
    tiles, (left, top) = layer.read_gids().copy(), source.stage.tiles.origin
    paste(_tiles(live, gids, live.width, live.height), tiles, -left, -top)
    return tiles


class _LiveObjects:
    """Rewrites the file's <object> elements to say what the TiledMap's objects say now."""

    def __init__(self, tmx: Any, gids: dict[int, int], source: TiledFile) -> None:
        self._tmx, self._gids = tmx, gids
        self._their_gids = {gid: theirs for theirs, gid in gids.items()}
        # Only a map from `level.tmx` has an origin, and has been moved to it.
        self._shift = origin_shift(source.stage) if "origin" in vars(tmx) else (0.0, 0.0)
        self._layers = [layer for layer in source.layers if layer.kind == "objects"]
        # Old maps have no ids, so their objects pair off in order.
        self._saved: defaultdict[int, deque[Element]] = defaultdict(deque)
        for layer in self._layers:
            for element in layer.element.findall("object"):
                self._saved[whole(element, "id", 0)].append(element)

    def write(self) -> None:
        groups = defaultdict(list)
        for group in self._tmx.objectgroups:
            groups[group.name or ""].append(group)
        # From the end, as pytmx lists the collision shapes of embedded tilesets as layers first.
        pairs = [(each, (groups[each.name] or [[]]).pop()) for each in reversed(self._layers)]
        for layer, group in reversed(pairs):
            with blaming(in_layer(layer)):
                self._write_layer(layer, group)

    def _write_layer(self, layer: Layer, group: Any) -> None:
        others = [each for each in layer.element if each.tag != "object"]
        layer.element[:] = [*others, *map(self._element, group)]

    def _element(self, live: Any) -> Element:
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
        # Where pytmx has not read a template, its blanks are no changes.
        has_template = "template" in element.attrib
        if has_template and not (live.width and live.height):
            del values["width"], values["height"]
        for name, value in values.items():
            if value or not has_template or name in "xy":
                element.set(name, str(value))
        return element

    def _write_points(self, live: Any, element: Element) -> None:
        """pytmx keeps them in the map's coordinates, and they stay behind when x or y changes."""
        points = vars(live).get("points")
        # pytmx-ng also lists the corners of a rectangle, which its place and size already give.
        if not points or vars(live).get("object_type") == "rectangle":
            return
        x, y = number(element, "x", 0) - self._shift[0], number(element, "y", 0) - self._shift[1]
        saved = shape_of(element)[1]
        now = [value for px, py in points for value in (px - x, py - y)]
        if len(now) != len(saved) or math.dist(now, saved) > 1e-6:
            text = " ".join(f"{px - live.x},{py - live.y}" for px, py in points)
            SubElement(element, "polygon" if live.closed else "polyline", points=text)

    def _write_properties(self, live: Any, element: Element) -> None:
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
