"""Opens a map, tileset, template or project, in XML or JSON, as a tree of XML elements."""

from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from pathkit.checks import listing, show
from pathkit.errors import MapError
from pathkit.files import read_bytes
from pathkit.tiled.read.json_to_xml import from_json

PROJECT_SUFFIX, WORLD_SUFFIX = ".tiled-project", ".world"
JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj", PROJECT_SUFFIX, WORLD_SUFFIX)


def read_root(path: Path, tag: str) -> Element:
    """Parses a file, whose root element must be a `tag`. Its suffix says whether it is JSON."""
    content = read_bytes(path)
    root = from_json(content) if path.suffix.lower() in JSON_SUFFIXES else _from_xml(content)
    if root.tag == "world":
        maps = listing([each.get("fileName") for each in root]) or "those that its patterns match"
        raise MapError(
            f"this is a Tiled world, a list of maps, and not a {tag}; "
            f"load its maps one at a time: {maps}"
        )
    if root.tag != tag:
        raise MapError(f"this is not a Tiled {tag}: it holds a {show(root.tag)}")
    return root


def _from_xml(content: bytes) -> Element:
    try:
        _refuse_entities(content)
        return fromstring(content)
    except MapError:
        raise
    except (ParseError, expat.ExpatError, LookupError, ValueError) as error:
        raise MapError(f"the XML is damaged or truncated: {error}") from None


def _refuse_entities(content: bytes) -> None:
    """Rejects XML entities, whose expansion lets a small file fill the memory.

    Entities are declared before the first element, so this pass stops there.
    """

    def refuse(name: str, *_: object) -> NoReturn:
        raise MapError(f"it declares the XML entity {show(name)}, which Tiled never does")

    def stop(*_: object) -> NoReturn:
        raise StopIteration

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(StopIteration):
        parser.Parse(content)
