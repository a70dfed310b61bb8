"""Reads <object> elements: those of a layer, and the collision shapes of a tile."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from pathkit.checks import show
from pathkit.tiled.limits import LARGEST_NUMBER
from pathkit.tiled.model import affine
from pathkit.tiled.model.figures import Figure, Shape, figures_of
from pathkit.tiled.model.items import GID_BITS, MapObject
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.object_table import ObjectTable
from pathkit.tiled.model.outlines import Floats
from pathkit.tiled.model.tiled_file import Layer, TiledFile, TileLookup
from pathkit.tiled.read.elements import (
    checked_float,
    checked_gid,
    class_of,
    is_short_decimal,
    number,
    properties_of,
    whole,
)
from pathkit.tiled.read.project import Project

PLACEMENT = ("x", "y", "width", "height", "rotation")
SHAPES: tuple[Shape, ...] = ("point", "ellipse", "capsule", "polygon", "polyline", "text")


def read_objects(layer: Layer, source: TiledFile, project: Project) -> ObjectTable:
    """Reads the placements of a layer's objects at once, and the rest of each on demand."""
    elements = layer.element.findall("object")
    placements = _placements(elements)
    to_pixels = affine.compose(source.geometry.to_pixels, affine.translation(*layer.style.offset))
    placements[:2] = affine.transform_point(to_pixels, *placements[:2])
    ids = [each.get("id", "0") for each in elements]
    if not (all(map(str.isdecimal, ids)) and is_short_decimal(max(ids, key=len, default="0"))):
        for each in elements:
            whole(each, "id", 0)  # A bad id must raise now, not when the game reads the object.
    read = partial(_read_object, layer.name, source.geometry, source.tilesets, project)
    return ObjectTable(elements, placements, read)


def _read_object(
    layer: str,
    geometry: MapGeometry,
    tilesets: TileLookup,
    project: Project,
    element: Element,
    place: Any,
) -> MapObject:
    """Reads one object, with the size, class and properties that it inherits from its tile.

    `place` is the object's values of `PLACEMENT`, with x and y in the map's pixels.
    """
    x, y, width, height, rotation = place
    (shape, points), properties = shape_of(element), properties_of(element)
    kind, tile, gid = class_of(element), None, whole(element, "gid", 0)
    if gid & GID_BITS:
        shape, points, tile = "tile object", (), tilesets.tile(checked_gid(gid))
        width, height = width or tile.size[0], height or tile.size[1]
        kind, properties = kind or tile.type, tile.own_properties | properties
    elif shape == "rectangle" and width == height == 0:
        shape = "point"
    properties = project.defaults(kind, "object") | properties
    tileset = None if tile is None else tile.tileset.name
    item = layer, element.get("name", ""), kind, tileset, whole(element, "id", 0), properties, tile
    size = width, height
    return MapObject(*item, shape, (x, y), size, rotation, gid, points, element, geometry)


def collision_figures(shape: Element, to_pixels: affine.Affine) -> list[Figure]:
    """The figures of one of a tile's collision shapes, in the pixels of the tile's image."""
    x, y, width, height, rotation = (number(shape, name, 0) for name in PLACEMENT)
    kind, points = shape_of(shape)
    place = affine.object_transform(to_pixels, affine.transform_point(to_pixels, x, y), rotation)
    return figures_of(kind, (width, height), points, place)


def _placements(elements: Sequence[Element]) -> Floats:
    """An array with a row for each attribute in `PLACEMENT`, and a column for each element."""
    with suppress(ValueError):
        texts = [each.get(name, 0) for name in PLACEMENT for each in elements]
        places = np.fromiter(map(float, texts), np.float64, len(texts))
        if (np.abs(places) <= LARGEST_NUMBER).all():
            return places.reshape(len(PLACEMENT), -1)
    # Some value is bad. Reading them one at a time raises an error that says which.
    return np.array([[number(each, name, 0) for each in elements] for name in PLACEMENT])


def shape_of(element: Element) -> tuple[Shape, Sequence[float]]:
    """An object's kind of shape, and its points if it is a polygon or polyline.

    The last shape element wins, since one that is inherited from a template comes first.
    """
    for each in reversed(element):
        if each.tag in SHAPES:
            return each.tag, _points(each.get("points", ""))
    return "rectangle", ()


def _points(text: str) -> Sequence[float]:
    """Parses "x,y x,y ..." to a flat list. If that fails, a slower pass names the bad value."""
    if not text:
        return ()
    pairs = [pair.partition(",") for pair in text.split()]
    with suppress(ValueError):
        values = [float(value) for x, _, y in pairs for value in (x, y)]
        if sum(map(abs, values)) <= LARGEST_NUMBER:
            return values
    what = f"each of the points {show(text)}"
    return [checked_float(value, what) for x, _, y in pairs for value in (x, y)]
