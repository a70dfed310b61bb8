"""Makes a `pytmx.TiledMap` of any map, even one whose file pytmx cannot open.

pytmx parses a simplified copy of the XML, with flattened groups and without properties, tile data
or tileset sheets. Those are then set on its objects directly.
"""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import pytmx
lazy import pygame
lazy from pytmx.util_pygame import pygame_image_loader

from pathkit.errors import MapError
from pathkit.files import reading
from pathkit.tiled.model.items import GID_BITS, MapObject, Tileset
from pathkit.tiled.model.tile_transform import TileTransform
from pathkit.tiled.model.tiled_file import Layer, TiledFile
from pathkit.tiled.pytmx.numbering import origin_shift, tiled_gids
from pathkit.tiled.read.elements import (
    child,
    class_of,
    number,
    properties_of,
    referenced_path,
    whole,
)
from pathkit.tiled.read.objects import SHAPES
lazy from pathkit.tiled.read.images import Images, transform_image

KINDS = ("group", "tiles", "image", "objects")  # The order in which pytmx lists layers.


def to_pytmx(source: TiledFile) -> Any:
    was_allowed = pytmx.TiledElement.allow_duplicate_names
    with reading(source.path):
        try:
            return _Converter(source).tmx
        except MapError:
            raise
        except Exception as error:  # pytmx raises bare Exceptions, among others.
            raise MapError(f"pytmx cannot hold it: {error!r}") from error
        finally:  # Each new map resets this option, on a class that all maps share.
            pytmx.TiledElement.allow_duplicate_names = was_allowed


class _Converter:
    """Builds the TiledMap, as `self.tmx`, when it is constructed."""

    def __init__(self, source: TiledFile) -> None:
        self._source = source
        self._shift = origin_shift(source.geometry)
        self._layers = sorted(source.layers, key=lambda layer: KINDS.index(layer.kind))
        self._gids = {layer: layer.read_gids() for layer in self._layers if layer.read_gids}
        self.tmx = pytmx.TiledMap()
        self.tmx.filename = str(source.path)
        self.tmx.parse_xml(self._map())
        self._drop_collision_groups()
        self._fill_in()
        if find_spec("pygame"):
            self._load_images()

    def _map(self) -> Element:
        """The simplified <map>. It is finite, and its first tile is (0, 0)."""
        tiles = self._source.geometry.tiles
        root = _copy(self._source.root, width=tiles.width, height=tiles.height, infinite=0)
        if tiles.layout.is_staggered and tiles.projection.turned(*tiles.origin)[1] % 2:
            root.set("staggerindex", "even" if tiles.layout.stagger_index == "odd" else "odd")
        root.extend([self._layer(layer) for layer in self._layers])
        for first_gid, tileset in self._source.tilesets.by_first_gid.items():
            root.append(self._tileset(first_gid, tileset))
        return root

    def _layer(self, layer: Layer) -> Element:
        # pytmx inherits nothing from groups, and parses only whole offsets; `_fill_in` sets them.
        element = _copy(layer.element, offsetx=0, offsety=0, visible=int(layer.style.is_visible))
        if layer.kind == "tiles":
            # pytmx only has to number each distinct tile. `_fill_in` expands that to the layer.
            distinct = np.unique(self._gids[layer]).tolist()
            element.attrib.update(width=str(len(distinct)), height="1")
            SubElement(element, "data", encoding="csv").text = ",".join(map(str, distinct))
        elif layer.kind == "image":
            SubElement(element, "image")
        element.extend([self._object(each) for each in layer.objects])
        return element

    def _object(self, item: MapObject) -> Element:
        x, y = number(item.element, "x", 0), number(item.element, "y", 0)
        width, height = item.size
        element = _plain_object(item.element, x=x - self._shift[0], y=y - self._shift[1])
        element.attrib.update(width=str(width), height=str(height))
        if item.type:
            element.set("type", item.type)
        return element

    def _tileset(self, first_gid: int, tileset: Tileset) -> Element:
        element = _copy(tileset.element, firstgid=first_gid)
        element.attrib.pop("source", None)
        element.extend([_copy(each) for each in tileset.element.findall("tileoffset")])
        for each in tileset.element.findall("tile"):
            tile = _copy(each, **{"type": class_of(each)} if class_of(each) else {})
            tile.extend([*self._images(each, tileset.folder), *each.findall("animation")])
            for group in each.findall("objectgroup"):
                shapes = [_plain_object(shape) for shape in group.findall("object")]
                SubElement(tile, "objectgroup").extend(shapes)
            element.append(tile)
        return element

    def _images(self, parent: Element, folder: Path) -> list[Element]:
        return [
            Element("image", image.attrib, source=source)
            for image in parent.findall("image")
            if (source := self._relative(image, folder))
        ]

    def _relative(self, image: Element, folder: Path) -> str | None:
        """The path of an image relative to the map's folder, or None if it is embedded."""
        name = image.get("source")
        return name and os.path.relpath(referenced_path(folder, name), self._source.path.parent)

    def _drop_collision_groups(self) -> None:
        """Removes the collision shapes of embedded tilesets, which pytmx mistakes for layers."""
        tmx = self.tmx
        del tmx.layers[len(self._layers) :]
        tmx.layernames = {layer.name: layer for layer in tmx.layers}
        tmx.objects_by_id = {each.id: each for each in tmx.objects}
        tmx.objects_by_name = {each.name: each for each in tmx.objects}

    def _fill_in(self) -> None:
        """Sets what the simplified XML left out: properties, tile data, offsets and image paths."""
        tmx, tiles = self.tmx, self._source.geometry.tiles
        tmx.properties, tmx.origin = properties_of(self._source.root), tiles.origin
        tilesets = self._source.tilesets.by_first_gid.values()
        for theirs, ours in zip(tmx.tilesets, tilesets, strict=True):
            sheet = child(ours.element, "image")
            theirs.properties = properties_of(ours.element)
            theirs.source, theirs.trans = self._relative(sheet, ours.folder), sheet.get("trans")
            theirs.width, theirs.height = whole(sheet, "width", 0), whole(sheet, "height", 0)
        for their_gid, gid in tiled_gids(tmx).items():
            if gid & GID_BITS:
                self._fill_in_tile(their_gid, gid & GID_BITS)
        for layer, live in zip(self._layers, tmx.layers, strict=True):
            live.properties, live.visible = properties_of(layer.element), layer.style.is_visible
            live.offsetx, live.offsety = (int(v) if v % 1 == 0 else v for v in layer.style.offset)
            live.opacity = layer.style.tint[3]
            if layer.kind == "tiles":
                places = np.unique(self._gids[layer], return_inverse=True)[1]
                live.width, live.height = tiles.width, tiles.height
                live.data = np.array(live.data[0])[places].reshape(tiles.height, -1).tolist()
            elif layer.kind == "image":
                image = child(layer.element, "image")
                live.source = self._relative(image, self._source.path.parent)
            elif layer.kind == "objects":
                for item, theirs in zip(layer.objects, live, strict=True):
                    theirs.properties |= item.properties

    def _fill_in_tile(self, their_gid: int, gid: int) -> None:
        """Gives each flipped or rotated variant of a tile the properties of that tile."""
        tmx = self.tmx
        tmx.tiledgidmap[their_gid] = gid  # pytmx does not mask off the flag ROTATED_120.
        for unturned, _ in tmx.gidmap.get(gid, ())[:1]:
            if (properties := tmx.tile_properties.get(unturned)) is not None:
                tile = self._source.tilesets.tile(gid)
                tmx.tile_properties[their_gid] = properties
                properties.update(tile.properties)
                _describe_colliders(properties, tile.element)

    def _load_images(self) -> None:
        """Fills `tmx.images` as `pytmx.load_pygame` would, but without needing a window."""
        tmx, images = self.tmx, Images(self._source)
        tmx.images, tmx.image_loader = [None] * tmx.maxgid, pygame_image_loader
        for their_gid, gid in tiled_gids(tmx).items():
            image = images.of_tile(self._source.tilesets.tile(gid)) if gid & GID_BITS else None
            if image is not None:
                size, is_hex = image.get_size(), self._source.geometry.is_hex
                transform = TileTransform.in_box((0, 0, *size), size, gid, (0, 0), False, is_hex)
                tmx.images[their_gid] = transform_image(image, transform)
        for layer, live in zip(self._layers, tmx.layers, strict=True):
            if layer.kind == "image" and (image := images.of_layer(layer)) is not None:
                live.gid, tmx.maxgid = tmx.maxgid, tmx.maxgid + 1
                tmx.images.append(image)
        if pygame.display.get_surface() is not None:
            tmx.images = [image and image.convert_alpha() for image in tmx.images]


def _describe_colliders(properties: dict[str, Any], tile: Element) -> None:
    """Gives pytmx's copies of a tile's collision shapes their properties."""
    shapes = child(tile, "objectgroup").findall("object")
    if isinstance(properties.get("colliders"), pytmx.TiledObjectGroup):
        for theirs, ours in zip(properties["colliders"], shapes, strict=False):
            theirs.properties = properties_of(ours)


def _copy(element: Element, **changes: object) -> Element:
    """A copy of an element without its children, and with some attributes changed."""
    return Element(element.tag, element.attrib | {k: str(v) for k, v in changes.items()})


def _plain_object(element: Element, **changes: object) -> Element:
    """A copy of an <object> with its shape, but without its properties."""
    copy = _copy(element, **changes)
    copy.extend([each for each in element if each.tag in SHAPES][-1:])
    return copy
