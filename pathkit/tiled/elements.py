"""Reads the XML that maps, tilesets and templates have in common."""

import math
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import read_bytes

MAX_NESTING = 100
LARGEST_NUMBER = 1e15
JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj")
BOOLS = {"true": True, "false": False}


def read_root(path: Path, tag: str) -> Element:
    content = read_bytes(path)
    if path.suffix.lower() in JSON_SUFFIXES:
        raise MapError(f"a JSON {tag} is not supported; save it from Tiled as XML")
    try:
        root = fromstring(content)
    except (ParseError, LookupError, ValueError) as error:
        raise MapError(f"the XML is damaged or truncated: {error}") from None
    if root.tag != tag:
        raise MapError(f"this is not a Tiled {tag}: its root element is {show(root.tag)}")
    return root


def referenced_path(folder: Path, source: str) -> Path:
    return folder / source.replace("\\", "/")


def checked_float(text: str, what: str) -> float:
    with suppress(ValueError):
        value = float(text)
        if abs(value) <= LARGEST_NUMBER:
            return value
    raise MapError(f"{what} must be a number of ordinary size, not {show(text)}")


def number(element: Element, name: str, default: float | None = None) -> float:
    text = element.get(name)
    if text is not None:
        return checked_float(text, f"the {name} of <{element.tag}>")
    if default is None:
        raise MapError(f"<{element.tag}> has no {name}")
    return default


def whole(element: Element, name: str, default: int | None = None) -> int:
    value = number(element, name, default)
    if value < 0 or value != math.floor(value):
        raise MapError(
            f"the {name} of <{element.tag}> must be a whole number, 0 or more, not {value:g}"
        )
    return int(value)


def class_of(element: Element) -> str:
    """Tiled 1.9 wrote `class` where the other versions write `type`."""
    return element.get("type") or element.get("class") or ""


def check_nesting(depth: int, what: str) -> None:
    if depth > MAX_NESTING:
        raise MapError(f"{what} are nested more than {MAX_NESTING} deep")


def properties_of(element: Element, depth: int = 0) -> dict[str, Any]:
    return {
        entry.get("name", ""): _value_of(entry, depth)
        for group in element.findall("properties")
        for entry in group.findall("property")
    }


def _value_of(entry: Element, depth: int) -> Any:
    """A value that does not fit its declared type stays the text that it was."""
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
        if kind in ("int", "object"):
            return int(text)
    return text
