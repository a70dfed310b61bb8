"""Reads the place and the shape of an <object>, on a map or in a tile."""

from collections.abc import Sequence
from contextlib import suppress
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.tiled.elements import checked_float, number
from pathkit.tiled.figures import Shape
from pathkit.tiled.limits import LARGEST_NUMBER

PLACE = ("x", "y", "width", "height", "rotation")
SHAPES: dict[str, Shape] = {
    "point": "point",
    "ellipse": "ellipse",
    "capsule": "capsule",
    "polygon": "polygon",
    "polyline": "polyline",
    "text": "text",
}


def place_of(element: Element) -> Sequence[float]:
    """The values of `PLACE`. The slow way is only for naming a fault."""
    get = element.get
    try:
        x, y, rotation = float(get("x", 0)), float(get("y", 0)), float(get("rotation", 0))
        width, height = float(get("width", 0)), float(get("height", 0))
        if abs(x) + abs(y) + abs(width) + abs(height) + abs(rotation) <= LARGEST_NUMBER:
            return x, y, width, height, rotation
    except ValueError:
        pass
    return [number(element, name, 0) for name in PLACE]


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
