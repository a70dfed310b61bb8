"""Reads tilesets, embedded or external, and looks tiles up by their global ids."""

import os
from bisect import bisect_right, insort
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.errors import MapError, MapNotFoundError
from pathkit.files import blaming, reading
from pathkit.tiled.conventions import is_sensor
from pathkit.tiled.model.affine import IDENTITY, Affine, compose, isometric_projection, translation
from pathkit.tiled.model.items import GID_BITS, Tile, Tileset
from pathkit.tiled.read.documents import read_root
from pathkit.tiled.read.elements import (
    SIZE,
    child,
    class_of,
    number,
    properties_of,
    referenced_path,
    whole,
)
from pathkit.tiled.read.objects import collision_figures
from pathkit.tiled.read.project import Project
from pathkit.tiled.read.templates import Templates, instances_in

GIDS_FOR_A_TEMPLATES_TILESET = 2**20
"""The gap left after the last first gid, when a template adds a tileset to the map."""
BUILT_IN_PREFIXES = (":/", "qrc:/")
"""These mark a tileset that is built into the editor, such as its automapping tiles."""


class Tilesets:
    """The tilesets of one map. Tiles are read on demand, since a map uses few of them."""

    def __init__(self, root: Element, folder: Path, project: Project) -> None:
        self.by_first_gid: dict[int, Tileset] = {}
        self.templates = Templates(self.first_gid_of)
        self._project = project
        self._missing: dict[int, str] = {}
        self._first_gids: list[int] = []
        self._first_gid_of_file: dict[str, int] = {}
        self._elements: dict[int, dict[int, Element]] = {}
        self._described: set[int] = set()
        self._tiles: dict[int, Tile] = {}
        for each in root.findall("tileset"):
            self._add(whole(each, "firstgid"), each, folder)

    def first_gid_of(self, element: Element, folder: Path) -> int:
        """The map's first gid for a template's <tileset>, which is added if the map lacks it."""
        file = os.path.normpath(referenced_path(folder, element.get("source", "")))
        if file in self._first_gid_of_file:
            return self._first_gid_of_file[file]
        first_gid = max(self._first_gids, default=0) + GIDS_FOR_A_TEMPLATES_TILESET
        self._add(first_gid, element, folder)
        return first_gid

    def plain_gids(self, gids: Iterable[int]) -> set[int]:
        """Those of `gids` that have no <tile> element, and so no class, properties or shapes.

        No tile is read, so this is a cheap way to find tiles that the rules will treat alike.
        """
        if self._missing or not self._first_gids:
            return set()  # The caller must then read each tile, which raises if its tileset is bad.
        least = self._first_gids[0]
        return {gid for gid in gids if gid >= least} - self._described

    def tile(self, gid: int) -> Tile:
        """The tile with this gid, flags aside. Raises `MapError` if no tileset has it."""
        gid &= GID_BITS
        if gid not in self._tiles:
            index = bisect_right(self._first_gids, gid)
            if index == 0:
                raise MapError(f"tile {gid} belongs to no tileset")
            first_gid = self._first_gids[index - 1]
            if first_gid in self._missing:
                raise MapNotFoundError(self._missing[first_gid])
            tileset, tile_id = self.by_first_gid[first_gid], gid - first_gid
            element = self._elements[first_gid].get(tile_id)
            if element is None:
                tile = Tile(tileset, tile_id, "", {}, {}, tileset.tile_size, [], Element("tile"))
            else:
                with blaming(f"tile {tile_id} of {show(tileset.name)}"):
                    tile = self._read_tile(tileset, tile_id, element)
            self._tiles[gid] = tile
        return self._tiles[gid]

    def _add(self, first_gid: int, element: Element, folder: Path) -> None:
        """Adds a <tileset>, which is embedded or names a file relative to `folder`."""
        source = element.get("source")
        if not source or source.startswith(BUILT_IN_PREFIXES):
            self._add_embedded(first_gid, element, folder)
            return
        path = referenced_path(folder, source)
        try:
            with reading(path):
                self._add_embedded(first_gid, read_root(path, "tileset"), path.parent)
        except MapNotFoundError as error:
            # Maps often list tilesets that they no longer use, so this raises only on use.
            self._add_embedded(first_gid, element, folder)
            self._missing[first_gid] = str(error)
        self._first_gid_of_file[os.path.normpath(path)] = first_gid

    def _add_embedded(self, first_gid: int, element: Element, folder: Path) -> None:
        offset = child(element, "tileoffset")
        tileset = Tileset(
            name=element.get("name", ""),
            tile_size=(whole(element, "tilewidth", 0), whole(element, "tileheight", 0)),
            alignment=element.get("objectalignment", "unspecified"),
            offset=(number(offset, "x", 0), number(offset, "y", 0)),
            fits_grid=element.get("tilerendersize") == "grid",
            keeps_aspect=element.get("fillmode") == "preserve-aspect-fit",
            element=element,
            folder=folder,
        )
        tiles = {whole(tile, "id"): tile for tile in element.findall("tile")}
        # Stored last, so that an error or Ctrl-C above cannot leave half a tileset.
        self.by_first_gid[first_gid], self._elements[first_gid] = tileset, tiles
        self._described.update([first_gid + tile_id for tile_id in tiles])
        insort(self._first_gids, first_gid)

    def _read_tile(self, tileset: Tileset, tile_id: int, element: Element) -> Tile:
        image, group = child(element, "image"), child(element, "objectgroup")
        width, height = (
            whole(element, side, 0) or whole(image, side, 0) or usual
            for side, usual in zip(SIZE, tileset.tile_size, strict=True)
        )
        for each in instances_in(group):
            try:
                self.templates.fill_in(each, tileset.folder)
            except MapNotFoundError:
                # Tilesets get copied without their templates. A shape with its own size needs none.
                if not collision_figures(each, IDENTITY):
                    raise
        to_pixels = _collision_projection(tileset, height) if len(group) else IDENTITY
        solids = filter(self._is_solid, group.findall("object"))
        shapes = [figure for each in solids for figure in collision_figures(each, to_pixels)]
        kind, own = class_of(element), properties_of(element)
        properties = self._project.defaults(kind, "tile") | own
        return Tile(tileset, tile_id, kind, properties, own, (width, height), shapes, element)

    def _is_solid(self, shape: Element) -> bool:
        """Whether a collision shape blocks. Authors draw trigger areas in that editor too."""
        kind = class_of(shape)
        properties = self._project.defaults(kind, "object") | properties_of(shape)
        return not is_sensor(shape.get("name", ""), kind, properties)


def _collision_projection(tileset: Tileset, image_height: float) -> Affine:
    """From the saved coordinates of a tile's collision shapes to the pixels of its image.

    In an isometric tileset, the shapes are drawn on a diamond at the bottom of the image.
    """
    grid = child(tileset.element, "grid")
    if grid.get("orientation") != "isometric":
        return IDENTITY
    width, height = whole(grid, "width"), whole(grid, "height") or 1
    projection = isometric_projection(width, height, width // 2)
    return compose(projection, translation(0, image_height - height))
