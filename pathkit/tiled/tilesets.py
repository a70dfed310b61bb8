"""Reads tilesets, embedded or external, and looks tiles up by their global ids."""

import os
from bisect import bisect_right, insort
from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import blaming, reading
from pathkit.tiled.documents import read_root
from pathkit.tiled.elements import child, class_of, number, properties_of, referenced_path, whole
from pathkit.tiled.figures import (
    IDENTITY,
    Affine,
    Figure,
    applied,
    figures_of,
    isometric_plane,
    moving,
    standing,
    then,
)
from pathkit.tiled.model import GID_BITS, Tile, Tileset
from pathkit.tiled.shapes import PLACE, shape_of

GIDS_FOR_A_TEMPLATES_TILESET = 2**20


class Tilesets:
    """A tile is read when it is first asked for: a map uses few of those in its tilesets."""

    def __init__(self, root: Element, folder: Path) -> None:
        self.by_first_gid: dict[int, Tileset] = {}
        self._first_gids: list[int] = []
        self._first_gid_of_file: dict[str, int] = {}
        self._elements: dict[int, dict[int, Element]] = {}
        self._tiles: dict[int, Tile] = {}
        for each in root.findall("tileset"):
            self._add(whole(each, "firstgid"), each, folder)

    def first_gid_of(self, element: Element, folder: Path) -> int:
        """For a template's tileset, which joins the map's if it is not among them."""
        file = os.path.normpath(referenced_path(folder, element.get("source", "")))
        if file in self._first_gid_of_file:
            return self._first_gid_of_file[file]
        first_gid = max(self._first_gids, default=0) + GIDS_FOR_A_TEMPLATES_TILESET
        self._add(first_gid, element, folder)
        return first_gid

    def tile(self, gid: int) -> Tile:
        gid &= GID_BITS
        if gid not in self._tiles:
            index = bisect_right(self._first_gids, gid)
            if index == 0:
                raise MapError(f"tile {gid} belongs to no tileset")
            first_gid = self._first_gids[index - 1]
            tileset, tile_id = self.by_first_gid[first_gid], gid - first_gid
            element = self._elements[first_gid].get(tile_id)
            if element is None:
                tile = Tile(tileset, tile_id, "", {}, tileset.tile_size, [], Element("tile"))
            else:
                with blaming(f"tile {tile_id} of {show(tileset.name)}"):
                    tile = _tile(tileset, tile_id, element)
            self._tiles[gid] = tile
        return self._tiles[gid]

    def _add(self, first_gid: int, element: Element, folder: Path) -> None:
        if source := element.get("source"):
            path = referenced_path(folder, source)
            with reading(path):
                self._add_embedded(first_gid, read_root(path, "tileset"), path.parent)
            self._first_gid_of_file[os.path.normpath(path)] = first_gid
        else:
            self._add_embedded(first_gid, element, folder)

    def _add_embedded(self, first_gid: int, element: Element, folder: Path) -> None:
        offset = child(element, "tileoffset")
        self.by_first_gid[first_gid] = Tileset(
            name=element.get("name", ""),
            tile_size=(whole(element, "tilewidth", 0), whole(element, "tileheight", 0)),
            alignment=element.get("objectalignment", "unspecified"),
            offset=(number(offset, "x", 0), number(offset, "y", 0)),
            fits_grid=element.get("tilerendersize") == "grid",
            keeps_aspect=element.get("fillmode") == "preserve-aspect-fit",
            element=element,
            folder=folder,
        )
        self._elements[first_gid] = {whole(tile, "id"): tile for tile in element.findall("tile")}
        insort(self._first_gids, first_gid)


def _tile(tileset: Tileset, tile_id: int, element: Element) -> Tile:
    image = child(element, "image")
    width, height = (
        whole(element, side, 0) or whole(image, side, 0) or usual
        for side, usual in zip(("width", "height"), tileset.tile_size, strict=True)
    )
    shapes: list[Figure] = []
    objects = child(element, "objectgroup").findall("object")
    plane = _collision_plane(tileset, height) if objects else IDENTITY
    for each in objects:
        x, y, across, down, rotation = (number(each, name, 0) for name in PLACE)
        shape, points = shape_of(each)
        place = standing(plane, applied(plane, x, y), rotation)
        shapes += figures_of(shape, (across, down), points, place)
    properties = properties_of(element)
    return Tile(tileset, tile_id, class_of(element), properties, (width, height), shapes, element)


def _collision_plane(tileset: Tileset, image_height: float) -> Affine:
    """An isometric tileset's shapes lie on a diamond at the foot of the image."""
    grid = child(tileset.element, "grid")
    if grid.get("orientation") != "isometric":
        return IDENTITY
    width, height = whole(grid, "width"), whole(grid, "height") or 1
    return then(isometric_plane(width, height, width // 2), moving(0, image_height - height))
