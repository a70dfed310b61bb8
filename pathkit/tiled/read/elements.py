"""Reads and checks the attributes and properties of XML elements.

In the functions that take a `default`, None makes the attribute required. A bad value raises
`MapError`.
"""

import math
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.tiled.limits import LARGEST_NUMBER, check_nesting
from pathkit.tiled.model.items import ObjectId

MAX_SHORT_DIGITS = 12
SIZE = ("width", "height")
BOOLS = {"true": True, "false": False}


def checked_gid(gid: int) -> int:
    if gid >= 2**32:
        raise MapError(f"the gid {gid} does not fit in 32 bits")
    return gid


def referenced_path(folder: Path, source: str) -> Path:
    """The path of a file that another names. Maps saved on Windows may use backslashes."""
    return folder / source.replace("\\", "/")


def checked_float(text: str, what: str) -> float:
    """Parses a finite number within `LARGEST_NUMBER`. `what` names it in the error."""
    try:
        if abs(value := float(text)) <= LARGEST_NUMBER:
            return value
    except ValueError:
        pass
    raise MapError(f"{what} must be a number of ordinary size, not {show(text)}")


def number(element: Element, name: str, default: float | None = None) -> float:
    text = element.get(name)
    if text is not None:
        return checked_float(text, f"the {name} of <{element.tag}>")
    if default is None:
        raise MapError(f"<{element.tag}> has no {name}")
    return default


def opacity_of(element: Element) -> float:
    """The opacity of a layer or object, clamped to between 0 and 1."""
    return min(max(number(element, "opacity", 1), 0), 1)


def is_short_decimal(text: str) -> bool:
    """Whether the text is only digits, and too short to need a check of its range."""
    return text.isdecimal() and len(text) <= MAX_SHORT_DIGITS


def integer(element: Element, name: str, default: int | None = None) -> int:
    """An attribute that must be an integer, of either sign. "3.0" is accepted."""
    value = number(element, name, default)
    if value != math.floor(value):
        raise MapError(f"the {name} of <{element.tag}> must be a whole number, not {value:g}")
    return int(value)


def whole(element: Element, name: str, default: int | None = None) -> int:
    """An attribute that must be an integer of 0 or more."""
    text = element.get(name)
    if text is not None and is_short_decimal(text):
        return int(text)
    value = integer(element, name, default)
    if value < 0:
        raise MapError(f"the {name} of <{element.tag}> must be 0 or more, not {value}")
    return value


def flag(element: Element, name: str, default: bool) -> bool:
    text = element.get(name)
    return default if text is None else text.lower() not in ("0", "false")


def child(element: Element, tag: str) -> Element:
    """The first child with this tag, or else an empty element, whose attributes all default."""
    found = element.find(tag)
    return Element(tag) if found is None else found


def class_of(element: Element) -> str:
    """The element's class, or "". Tiled 1.9 wrote `class` where other versions write `type`."""
    return element.get("type") or element.get("class") or ""


def properties_of(element: Element, depth: int = 0) -> dict[str, Any]:
    """The element's own custom properties, as Python values."""
    return {
        entry.get("name", ""): _value_of(entry, depth)
        for group in element.findall("properties")
        for entry in group.findall("property")
    }


def _value_of(entry: Element, depth: int) -> Any:
    """Converts a property by its declared type. A value that does not fit it stays as text."""
    check_nesting(depth, "properties")
    kind, text = entry.get("type"), entry.get("value", entry.text or "")
    if kind == "class":
        return properties_of(entry, depth + 1)
    if kind == "list":
        return [_value_of(item, depth + 1) for item in entry.findall("item")]
    if kind == "bool":
        return BOOLS.get(text.lower(), text)
    with suppress(ValueError):
        if kind == "float":
            return float(text)
        if kind == "int":
            return int(text)
        if kind == "object":
            return ObjectId(text)
    return text
