"""Reads a layer's objects, with what they inherit from their tiles.

A map may hold many thousands, most of them alike but for their places. So the places are read
as arrays, and a `MapObject` is made only when it is asked for.
"""

from collections.abc import Callable, Hashable, Iterator
from xml.etree.ElementTree import Element

import numpy as np

from pathkit.tiled.model.figures import Affine, Figure, applied, moving, standing, then
from pathkit.tiled.model.items import GID_BITS, MapObject, checked_gid
from pathkit.tiled.model.map_geometry import Stage
from pathkit.tiled.model.outlines import Indices, Outlines, spread
from pathkit.tiled.read.elements import class_of, is_plain_whole, properties_of, whole
from pathkit.tiled.read.objects import places_of, shape_of
from pathkit.tiled.read.project import Project
from pathkit.tiled.read.tilesets import Tilesets

TELLING_ATTRIBUTES = ("name", "type", "class", "gid")


class Objects:
    def __init__(
        self,
        name: str,
        group: Element,
        offset: tuple[float, float],
        stage: Stage,
        tilesets: Tilesets,
        project: Project,
    ) -> None:
        self._name, self._stage, self._tilesets, self._project = name, stage, tilesets, project
        self._elements = group.findall("object")
        xs, ys, self._widths, self._heights, self._rotations = places = places_of(self._elements)
        places[:2] = applied(then(stage.plane, moving(*offset)), xs, ys)
        self._places = places
        self._made: dict[int, MapObject] = {}
        ids = [each.get("id", "0") for each in self._elements]
        if not (all(map(str.isdecimal, ids)) and is_plain_whole(max(ids, key=len, default="0"))):
            for each in self._elements:
                whole(each, "id", 0)  # Now, as reading an object later must not fail.

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[MapObject]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> MapObject:
        if index not in self._made:
            self._made[index] = self._read(self._elements[index], *self._places[:, index].tolist())
        return self._made[index]

    def _read(
        self, element: Element, x: float, y: float, width: float, height: float, rotation: float
    ) -> MapObject:
        (shape, points), properties = shape_of(element), properties_of(element)
        kind, tile, gid = class_of(element), None, whole(element, "gid", 0)
        if gid & GID_BITS:
            shape, points, tile = "tile object", (), self._tilesets.tile(checked_gid(gid))
            width, height = width or tile.size[0], height or tile.size[1]
            kind, properties = kind or tile.type, tile.own_properties | properties
        elif shape == "rectangle" and width == height == 0:
            shape = "point"
        properties = self._project.defaults(kind, "object") | properties
        tileset = None if tile is None else tile.tileset.name
        item = self._name, element.get("name", ""), kind, tileset, whole(element, "id", 0)
        place = shape, (x, y), (width, height), rotation
        return MapObject(*item, properties, tile, *place, gid, points, element, self._stage)

    def models(self, meaning_of_name: Callable[[str], Hashable], small: float) -> Indices:
        """For each object, the first that differs from it only in id, place, size and name.

        Their names must have the same meaning, and both or neither be at most `small` each way.
        """
        widths, heights = self._widths, self._heights
        sizes = (widths == 0) + 2 * (heights == 0) + 4 * (np.maximum(widths, heights) <= small)
        elements = self._elements
        names, *labels = ([each.get(key) for each in elements] for key in TELLING_ATTRIBUTES)
        meanings = [meaning_of_name(name) if name else None for name in names]
        contents = [_content(each) if len(each) else None for each in elements]
        keys = zip(meanings, *labels, sizes.tolist(), contents, strict=True)
        firsts: dict[Hashable, int] = {}
        return np.fromiter(
            map(firsts.setdefault, keys, range(len(elements)), strict=False), np.intp
        )

    def outlines(
        self, indices: Indices, models: Indices, by_collision_shapes: bool
    ) -> tuple[Outlines, Indices]:
        """The figures of some objects, and for each the place of its object among `indices`."""
        distinct, choices = np.unique(models, return_inverse=True)
        if rigid := [each for each in distinct.tolist() if self[each].depends_on_aspect]:
            distinct, choices = np.unique(
                np.where(np.isin(models, rigid), indices, models), return_inverse=True
            )
        figures: list[Figure] = []
        traits = []
        for item in map(self.__getitem__, distinct.tolist()):
            stretches = not item.points and not item.depends_on_aspect and all(item.size)
            own = item.own_figures(by_collision_shapes, (1.0, 1.0) if stretches else item.size)
            traits.append((len(figures), len(own), stretches, *item.size, *item.plane[:4]))
            figures += own
        table = np.array(traits)[choices].T
        owners, which = spread(*table[:2].astype(np.intp))
        stretches, usual_width, usual_height, *plane = table[2:, owners]
        x, y, width, height, rotation = self._places[:, indices[owners]]
        across = np.where(stretches, np.where(width, width, usual_width), 1)
        down = np.where(stretches, np.where(height, height, usual_height), 1)
        stretched: Affine = then((across, 0, 0, down, 0, 0), (*plane, 0, 0))
        return Outlines.of(figures).chosen(which).moved(
            standing(stretched, (x, y), rotation)
        ), owners


type Picks = list[tuple[Objects, Indices]]


def picked(picks: Picks) -> list[MapObject]:
    return [objects[index] for objects, indices in picks for index in indices.tolist()]


def _content(element: Element) -> Hashable:
    return tuple([(e.tag, len(e), e.text, *e.items()) for e in element.iter() if e is not element])
