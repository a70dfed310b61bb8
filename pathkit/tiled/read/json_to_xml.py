"""Converts Tiled's JSON formats to the elements of its XML formats, so one reader serves both."""

import base64
from array import array
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement
lazy import json

import numpy as np

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import blaming
from pathkit.tiled.limits import check_nesting

type Record = dict[str, Any]

PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
IMAGE_KEYS = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}
PLAIN_SHAPES = ("point", "ellipse", "capsule")
NOT_ATTRIBUTES = {"data", "encoding", "compression", *IMAGE_KEYS, *PLAIN_SHAPES}


def from_json(content: bytes) -> Element:
    """Converts a map, template, world, project or tileset to its root element."""
    try:
        document = json.loads(content)
    except RecursionError:
        raise MapError("the JSON is nested too deep") from None
    except ValueError as error:
        raise MapError(f"the JSON is damaged or truncated: {error}") from None
    record = _record(document, "the JSON")
    # Early versions of Tiled wrote no "type", so the kind of document is told by its keys.
    if "layers" in record:
        return _map(record)
    if "object" in record:
        return _template(record)
    if "maps" in record or "patterns" in record:
        return _world(record)
    if "folders" in record or "propertyTypes" in record:
        return _project(record)
    return _tileset(record) if "tilewidth" in record else Element("document of another kind")


def property_element(name: str, value: object, kind: object = None, depth: int = 0) -> Element:
    """A <property> for a value. `kind` is Tiled's name for its type, or None to infer that."""
    check_nesting(depth, "properties")
    element = Element("property", name=name, type=str(kind or PROPERTY_TYPES.get(type(value), "")))
    if isinstance(value, dict):
        members = (property_element(str(k), v, None, depth + 1) for k, v in value.items())
        SubElement(element, "properties").extend(list(members))
    elif isinstance(value, list):
        for item in value:
            is_typed = isinstance(item, dict) and {"type", "value"} <= item.keys()
            content, item_kind = (item["value"], item["type"]) if is_typed else (item, None)
            element.append(property_element("", content, item_kind, depth + 1))
            element[-1].tag = "item"
    else:
        element.set("value", "" if value is None else str(value))
    return element


def _record(value: object, what: str) -> Record:
    if not isinstance(value, dict):
        raise MapError(f"{what} must be an object in braces, not {show(value)}")
    return value


def _list(parent: Record, key: str) -> list[Any]:
    values = parent.get(key) or []
    if not isinstance(values, list):
        raise MapError(f"{key!r} must be a list, not {show(values)}")
    return values


def _records(parent: Record, key: str) -> list[Record]:
    return [_record(value, f"each of {key!r}") for value in _list(parent, key)]


def _element(tag: str, record: Record) -> Element:
    """An element with the record's scalar values as attributes, its properties and its image."""
    element = Element(tag, _attributes(record.items()))
    if record.get("properties"):
        SubElement(element, "properties").extend(_properties(record))
    if record.get("image"):
        image = ((name, record.get(key)) for key, name in IMAGE_KEYS.items())
        SubElement(element, "image", _attributes(image))
    return element


def _attributes(items: Iterable[tuple[str, object]]) -> dict[str, str]:
    return {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in items
        if isinstance(value, (str, int, float)) and key not in NOT_ATTRIBUTES
    }


def _properties(record: Record) -> list[Element]:
    values = record["properties"]
    if isinstance(values, Mapping):  # Before Tiled 1.2, properties were a table by name.
        kinds = _record(record.get("propertytypes") or {}, "'propertytypes'")
        return [property_element(name, value, kinds.get(name)) for name, value in values.items()]
    return [
        property_element(str(each.get("name", "")), each.get("value"), each.get("type"))
        for each in _records(record, "properties")
    ]


def _map(record: Record) -> Element:
    element = _element("map", record)
    element.extend([_tileset(each) for each in _records(record, "tilesets")])
    _add_layers(element, record, 0)
    return element


def _template(record: Record) -> Element:
    element = Element("template")
    if record.get("tileset"):
        element.append(_tileset(_record(record["tileset"], "'tileset'")))
    element.append(_object(_record(record["object"], "'object'")))
    return element


def _world(record: Record) -> Element:
    element = Element("world")
    element.extend([_element("map", each) for each in _records(record, "maps")])
    return element


def _project(record: Record) -> Element:
    """Projects have no XML format, so this invents one: a <folder> or <class> for each entry."""
    element = Element("project")
    for folder in _list(record, "folders"):
        SubElement(element, "folder", source=str(folder))
    for each in _records(record, "propertyTypes"):
        if each.get("type") == "class":
            usages = " ".join(map(str, _list(each, "useAs")))
            members = _records(each, "members")
            class_ = {"name": each.get("name"), "useAs": usages, "properties": members}
            element.append(_element("class", class_))
    return element


def _tileset(record: Record) -> Element:
    element = _element("tileset", record)
    for key in ("tileoffset", "grid"):
        if record.get(key):
            element.append(_element(key, _record(record[key], repr(key))))
    for each in _tile_records(record):
        tile = _element("tile", each)
        if each.get("objectgroup"):
            tile.append(_layer("objectgroup", _record(each["objectgroup"], "'objectgroup'")))
        if frames := _records(each, "animation"):
            SubElement(tile, "animation").extend([_element("frame", frame) for frame in frames])
        element.append(tile)
    return element


def _tile_records(tileset: Record) -> list[Record]:
    if isinstance(tileset.get("tiles"), list):
        return _records(tileset, "tiles")
    # Before Tiled 1.2, a tile's data was spread over three tables, each keyed by tile id.
    tiles, values, kinds = (
        _record(tileset.get(key) or {}, repr(key))
        for key in ("tiles", "tileproperties", "tilepropertytypes")
    )
    return [
        {"id": key, "properties": values.get(key), "propertytypes": kinds.get(key)}
        | _record(tiles.get(key, {}), "a tile")
        for key in tiles | values
    ]


def _add_layers(parent: Element, record: Record, depth: int) -> None:
    check_nesting(depth, "groups")
    for each in _records(record, "layers"):
        with blaming(f"layer {show(each.get('name', ''))}"):
            kind = each.get("type")
            if kind not in ("tilelayer", "objectgroup", "imagelayer", "group"):
                raise MapError(f"{show(kind)} is not a type of layer")
            parent.append(_layer("layer" if kind == "tilelayer" else str(kind), each))
        _add_layers(parent[-1], each, depth + 1)


def _layer(tag: str, record: Record) -> Element:
    element = _element(tag, record)
    element.attrib.pop("type", None)
    element.extend([_object(each) for each in _records(record, "objects")])
    if tag == "layer" and ("data" in record or "chunks" in record):
        data = SubElement(element, "data", encoding="base64")
        if record.get("encoding") == "base64" and record.get("compression"):
            data.set("compression", str(record["compression"]))
        data.text = _base64(record.get("data", ""))
        for each in _records(record, "chunks"):
            data.append(_element("chunk", each))
            data[-1].text = _base64(each.get("data", ""))
    return element


def _base64(tiles: Any) -> str:
    """Tile data as Base64, which the XML reader decodes fastest. A string is Base64 already."""
    if isinstance(tiles, str):
        return tiles
    try:
        return base64.b64encode(np.asarray(array("I", tiles), "<u4").data).decode()
    except TypeError, OverflowError:
        raise MapError("its data must be a list of whole numbers, from 0 to 2**32 - 1") from None


def _object(record: Record) -> Element:
    element = _element("object", record)
    for shape in PLAIN_SHAPES:
        if record.get(shape):
            SubElement(element, shape)
    for shape in ("polygon", "polyline"):
        if shape in record:
            points = (f"{each.get('x')},{each.get('y')}" for each in _records(record, shape))
            SubElement(element, shape, points=" ".join(points))
    if record.get("text"):
        text = _record(record["text"], "'text'")
        element.append(_element("text", text))
        element[-1].text = element[-1].attrib.pop("text", "")
    return element
