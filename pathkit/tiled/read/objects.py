"""Reads the place and the shape of an <object>, on a map or in a tile."""

from collections.abc import Sequence
from contextlib import suppress
from xml.etree.ElementTree import Element

import numpy as np

from pathkit.checks import show
from pathkit.tiled.limits import LARGEST_NUMBER
from pathkit.tiled.model.figures import Shape
from pathkit.tiled.model.outlines import Floats
from pathkit.tiled.read.elements import checked_float, number

PLACE = ("x", "y", "width", "height", "rotation")
SHAPES: dict[str, Shape] = {
    "point": "point",
    "ellipse": "ellipse",
    "capsule": "capsule",
    "polygon": "polygon",
    "polyline": "polyline",
    "text": "text",
}


def places_of(elements: Sequence[Element]) -> Floats:
    """A row for each of `PLACE`, and a column for each element."""
    with suppress(ValueError):
        texts = [each.get(name, 0) for name in PLACE for each in elements]
        places = np.fromiter(map(float, texts), np.float64, len(texts))
        if (np.abs(places) <= LARGEST_NUMBER).all():
            return places.reshape(len(PLACE), -1)
    # The slow way names the fault.
    return np.array([[number(each, name, 0) for each in elements] for name in PLACE])


def shape_of(element: Element) -> tuple[Shape, Sequence[float]]:
    """With the points of a polygon or polyline. The last shape wins, as a template's is first."""
    for each in reversed(element):
        if each.tag in SHAPES:
            return SHAPES[each.tag], _points(each.get("points", ""))
    return "rectangle", ()


def _points(text: str) -> Sequence[float]:
    if not text:
        return ()
    pairs = [pair.partition(",") for pair in text.split()]
    with suppress(ValueError):
        values = [float(value) for x, _, y in pairs for value in (x, y)]
        if sum(map(abs, values)) <= LARGEST_NUMBER:
            return values
    what = f"each of the points {show(text)}"
    return [checked_float(value, what) for x, _, y in pairs for value in (x, y)]
