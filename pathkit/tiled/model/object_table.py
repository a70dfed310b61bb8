"""The objects of one layer, stored for bulk processing.

A map may hold many thousands of objects, most of which differ only in position and size. So those
are kept in arrays, rules run once on a prototype of each group of similar objects, and a
`MapObject` is made only when it is asked for.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import count
from xml.etree.ElementTree import Element

import numpy as np

from pathkit.tiled.model.affine import Affine, compose, object_transform
from pathkit.tiled.model.figures import Figure
from pathkit.tiled.model.items import MapObject
from pathkit.tiled.model.outlines import Floats, Indices, Outlines, expand_ranges

type ObjectReader = Callable[[Element, list[float]], MapObject]
"""Makes a `MapObject` from an <object> and its column of placements."""

KEY_ATTRIBUTES = ("name", "type", "class", "gid")


class ObjectTable:
    def __init__(self, elements: list[Element], placements: Floats, read: ObjectReader) -> None:
        """`placements` has a column for each element: x, y, width, height and rotation.

        The x and y are in the map's pixels; the others are as saved.
        """
        self._elements, self._placements, self._read = elements, placements, read
        self._made: dict[int, MapObject] = {}

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[MapObject]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> MapObject:
        if index not in self._made:
            placement = self._placements[:, index].tolist()
            self._made[index] = self._read(self._elements[index], placement)
        return self._made[index]

    def prototypes(self, name_key: Callable[[str], Hashable], small: float) -> Indices:
        """For each object, the index of the first object that the default rules treat alike.

        Two objects are alike if they have the same class, gid and child elements; if `name_key`
        gives the same for their names; and if their sizes agree on which sides are 0 and on whether
        both sides are at most `small`.
        """
        widths, heights = self._placements[2:4]
        sizes = (widths == 0) + 2 * (heights == 0) + 4 * (np.maximum(widths, heights) <= small)
        elements = self._elements
        names, *labels = ([each.get(key) for each in elements] for key in KEY_ATTRIBUTES)
        name_keys = [name_key(name) if name else None for name in names]
        contents = [_content(each) if len(each) else None for each in elements]
        keys = zip(name_keys, *labels, sizes.tolist(), contents, strict=True)
        firsts: dict[Hashable, int] = {}
        return np.fromiter(map(firsts.setdefault, keys, count()), np.intp)

    def outlines(
        self, indices: Indices, prototypes: Indices, by_collision_shapes: bool
    ) -> tuple[Outlines, Indices]:
        """The figures of the objects at `indices`, in the map's pixels.

        `prototypes` holds the prototype of each of those objects. A prototype's figures are built
        once, and then scaled, rotated and positioned for all its objects with NumPy. An object
        whose figures cannot be had by scaling serves as its own prototype.

        Returns the outlines, and for each figure the position of its object in `indices`.
        """
        distinct, choices = np.unique(prototypes, return_inverse=True)
        if rigid := [each for each in distinct.tolist() if self[each].depends_on_aspect]:
            prototypes = np.where(np.isin(prototypes, rigid), indices, prototypes)
            distinct, choices = np.unique(prototypes, return_inverse=True)
        figures: list[Figure] = []
        rows = []
        for item in map(self.__getitem__, distinct.tolist()):
            stretches = not item.points and not item.depends_on_aspect and all(item.size)
            own = item.own_figures(by_collision_shapes, (1.0, 1.0) if stretches else item.size)
            rows.append((len(figures), len(own), stretches, *item.size, *item.to_pixels[:4]))
            figures += own
        table = np.array(rows)[choices].T
        owners, which = expand_ranges(*table[:2].astype(np.intp))
        stretches, usual_width, usual_height, *to_pixels = table[2:, owners]
        x, y, width, height, rotation = self._placements[:, indices[owners]]
        across = np.where(stretches, np.where(width, width, usual_width), 1)
        down = np.where(stretches, np.where(height, height, usual_height), 1)
        stretched: Affine = compose((across, 0, 0, down, 0, 0), (*to_pixels, 0, 0))
        place = object_transform(stretched, (x, y), rotation)
        return Outlines.of(figures).take(which).transformed(place), owners


type ObjectRefs = list[tuple[ObjectTable, Indices]]
"""Some objects of some tables, by index, so that none has to be made yet."""


def dereference(object_refs: ObjectRefs) -> list[MapObject]:
    return [objects[index] for objects, indices in object_refs for index in indices.tolist()]


def _content(element: Element) -> Hashable:
    """A key that is equal for objects with the same shape and property elements."""
    return tuple([(e.tag, len(e), e.text, *e.items()) for e in element.iter() if e is not element])
