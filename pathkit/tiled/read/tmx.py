"""Reads a map file into a `TiledFile`. This is the entry point of the package."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.files import blaming, reading
from pathkit.grid.geometry import Cell
from pathkit.tiled import limits
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.tiled_file import Layer, LayerKind, LayerStyle, TiledFile, Tint, in_layer
from pathkit.tiled.read import tile_data
from pathkit.tiled.read.documents import read_root
from pathkit.tiled.read.elements import (
    child,
    class_of,
    flag,
    number,
    opacity_of,
    properties_of,
    whole,
)
from pathkit.tiled.read.objects import read_objects
from pathkit.tiled.read.orientation import read_geometry
from pathkit.tiled.read.project import Project
from pathkit.tiled.read.templates import instances_in
from pathkit.tiled.read.tile_data import Block
from pathkit.tiled.read.tilesets import Tilesets

KINDS: dict[str, LayerKind] = {
    "layer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "group",
}
COLOR = re.compile(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})")


def read_tmx(path: Path, amend: Callable[[TiledFile], None] | None = None) -> TiledFile:
    """Reads a map in XML or JSON, with its tilesets and templates. Tile data is decoded later.

    `amend` is called before the objects are read. It may change the layers and their elements,
    which is how a game's edits to a `pytmx.TiledMap` get in.
    """
    with reading(path):
        root = read_root(path, "map")
        path = path.absolute()  # Images are read later, perhaps from another working folder.
        project = Project(path.parent)
        tilesets = Tilesets(root, path.parent, project)
        top_level = Layer("group", (), {}, LayerStyle(), root)
        layers = list(_layers(top_level, project))
        is_infinite = flag(root, "infinite", False)
        blocks = {}
        for place, layer in enumerate(layers, 1):
            layer.number = place
            with blaming(in_layer(layer)):
                if layer.kind == "tiles":
                    blocks[layer] = tile_data.blocks_of(layer.element, root, is_infinite)
                elif layer.kind == "objects":
                    for each in instances_in(layer.element):
                        tilesets.templates.fill_in(each, path.parent)
        geometry = _checked_geometry(root, list(blocks.values()), is_infinite)
        for layer, parts in blocks.items():
            data = child(layer.element, "data")
            layer.read_gids = partial(tile_data.decode, data, parts, geometry.tiles)
        source = TiledFile(path, root, geometry, tilesets, layers)
        if amend is not None:
            amend(source)
        for layer in layers:
            if layer.kind == "objects":
                with blaming(in_layer(layer)):
                    layer.objects = read_objects(layer, source, project)
        return source


def _checked_geometry(root: Element, layers: list[list[Block]], is_infinite: bool) -> MapGeometry:
    """Finds the map's extent, which for an infinite map spans its chunks, and checks limits."""
    blocks = [block for layer in layers for block in layer if block.width and block.height]
    origin: Cell = 0, 0
    width, height = whole(root, "width"), whole(root, "height")
    if is_infinite and blocks:
        origin = min(block.x for block in blocks), min(block.y for block in blocks)
        width = max(block.x + block.width for block in blocks) - origin[0]
        height = max(block.y + block.height for block in blocks) - origin[1]
    elif is_infinite:
        width, height = max(width, 1), max(height, 1)
    limits.check_size(width, height)
    tiles = sum(max(width * height, sum(b.width * b.height for b in layer)) for layer in layers)
    limits.check_amount(
        "the bytes of its tiles, decompressed,", tiles * tile_data.GID_BYTES, limits.MAX_TILE_BYTES
    )
    return read_geometry(root, origin, width, height)


def _layers(group: Layer, project: Project) -> Iterator[Layer]:
    """Flattens the layers within a group, depth first, applying what each inherits."""
    limits.check_nesting(len(group.names), "groups")
    for element in group.element:
        if element.tag not in KINDS:
            continue
        names = *group.names, element.get("name", "")
        with blaming(f"layer {show(names[-1])}"):
            defaults = project.defaults(class_of(element), "layer")
            properties = group.properties | defaults | properties_of(element)
            style = _style(element).within(group.style)
        classes = *group.classes, class_of(element)
        layer = Layer(KINDS[element.tag], names, properties, style, element, classes)
        yield layer
        if layer.kind == "group":
            yield from _layers(layer, project)


def _style(layer: Element) -> LayerStyle:
    # Before Tiled 0.15, an image layer's offset was its x and y.
    is_old_image = layer.tag == "imagelayer" and "offsetx" not in layer.attrib
    x, y = (number(layer, axis, 0) if is_old_image else 0 for axis in "xy")
    offset = number(layer, "offsetx", x), number(layer, "offsety", y)
    *color, alpha = _tint(layer.get("tintcolor", ""))
    return LayerStyle(offset, (*color, alpha * opacity_of(layer)), flag(layer, "visible", True))


def _tint(text: str) -> Tint:
    """Parses #AARRGGBB or #RRGGBB to RGBA factors. As in Tiled, anything else is white."""
    match = COLOR.fullmatch(text)
    rgba = match[2] + (match[1] or "ff") if match else "ffffffff"
    return tuple(value / 255 for value in bytes.fromhex(rgba))
