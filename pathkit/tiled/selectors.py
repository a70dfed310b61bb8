"""Selectors as text: "Layer" for all of a layer, and "Layer:tag" for some of it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.tiled.census import items_of
from pathkit.tiled.layers import Layer
from pathkit.tiled.model import MapItem, MapObject
from pathkit.tiled.tmx import TiledFile

Selector: TypeAlias = str | Callable[[MapItem], object]
Selectors: TypeAlias = Selector | Iterable[Selector]

NOT, AND = "not ", " and "


@dataclass(frozen=True)
class Part:
    """The items of a layer or group that have some tags and lack others."""

    layer: str
    terms: tuple[tuple[str, bool], ...]

    def takes(self, item: MapItem) -> bool:
        tags = tags_of(item)
        return all((tag in tags) is is_wanted for tag, is_wanted in self.terms)


Checked: TypeAlias = Selector | Part


def tags_of(item: MapItem) -> list[str]:
    """Each way to tell an item from others in its layer, the most readable first."""
    is_object = isinstance(item, MapObject)
    tags = [
        "objects" if is_object else "tiles",
        *([item.type, item.name] if item.type or item.name else ["unnamed"]),
        *(f"{name}={value}" for name, value in item.properties.items()),
        "sprites" if is_object and item.tile else "",
        "shapes" if item.has_collision_shapes else "",
        f"#{item.id}" if is_object else f"{item.tileset}#{item.id}",
    ]
    return [tag.strip().casefold() for tag in tags if tag.strip()]


def _terms(condition: str, tags: Collection[str]) -> list[tuple[str, bool]]:
    """Each tag of a condition, and whether it is wanted. A name may itself hold "and" or "not"."""
    if condition in tags:
        return [(condition, True)]
    if condition.removeprefix(NOT) in tags:
        return [(condition.removeprefix(NOT), False)]
    return [(each.removeprefix(NOT), not each.startswith(NOT)) for each in condition.split(AND)]


def selects(selectors: Iterable[Checked], layer: Layer, item: MapItem) -> bool:
    for each in selectors:
        if isinstance(each, str):
            is_selected: object = each in layer.names
        elif isinstance(each, Part):
            is_selected = each.layer in layer.names and each.takes(item)
        else:
            is_selected = each(item)
        if is_selected:
            return True
    return False


def checked_selectors(option: str, selectors: Selectors, source: TiledFile) -> list[Checked]:
    if isinstance(selectors, str) or not checks.is_iterable(selectors):
        selectors = [selectors]  # type: ignore[list-item]
    return [each if callable(each) else _parsed(option, each, source) for each in selectors]


def _parsed(option: str, text: object, source: TiledFile) -> str | Part:
    if not isinstance(text, str):
        raise ArgumentTypeError(
            f"{option} takes layer names and functions, not {checks.show(text)}"
        )
    names = list(dict.fromkeys(layer.name for layer in source.layers))
    if found := checks.same_names(text, names, str):
        return found[0]
    # The name of a layer may hold a colon too, so the longest that fits is meant.
    for colon in (place for place in reversed(range(len(text))) if text[place] == ":"):
        if found := checks.same_names(text[:colon], names, str):
            return _part(option, found[0], text[colon + 1 :].strip().casefold(), source)
    raise ArgumentError(
        f"{option} names the layer {checks.show(text)}, which the map lacks; "
        f"its layers are {checks.listing(names)}"
    )


def _part(option: str, layer: str, condition: str, source: TiledFile) -> Part:
    """A mistyped tag would select nothing, or after "not" everything, so it is refused."""
    tags = dict.fromkeys(tag for _, item in _items_named(layer, source) for tag in tags_of(item))
    terms = _terms(condition, tags)
    for tag, _ in terms:
        if tag not in tags:
            raise ArgumentError(
                f"{option} names {checks.show(tag)}, which fits nothing in the layer "
                f"{checks.show(layer)}; it has {checks.listing(tags) or 'no tiles or objects'}"
            )
    return Part(layer, tuple(terms))


def _items_named(name: str, source: TiledFile) -> list[tuple[Layer, MapItem]]:
    layers = (layer for layer in source.layers if name in layer.names)
    return [(layer, item) for layer in layers for item, _ in items_of(layer, source.tilesets)]


def selectors_for(
    name: str, is_wanted: Callable[[Layer, MapItem], object], source: TiledFile
) -> list[str]:
    """The few selectors that take just the wanted items of the layers of this name."""
    wanted: list[list[str]] = []
    others: list[list[str]] = []
    for layer, item in _items_named(name, source):
        if item.has_area:
            (wanted if is_wanted(layer, item) else others).append(tags_of(item))
    if not wanted or not others:
        return [name] if wanted else []
    return [f"{name}:{tag}" for tag in _covering_tags(wanted, others)]


def _covering_tags(wanted: Sequence[list[str]], others: Sequence[list[str]]) -> list[str]:
    """A greedy set cover of `wanted`, by conditions that none of `others` meets."""
    forbidden = {condition for tags in others for condition in _conditions(tags)}
    shared = [tag for tag in others[0] if all(tag in tags for tags in others)]
    options = [
        [each for each in _conditions(tags) if each not in forbidden]
        + [NOT + tag for tag in shared if tag not in tags]
        for tags in wanted
    ]
    uses = Counter(each for conditions in options for each in conditions)
    return list(dict.fromkeys(max(each, key=uses.__getitem__) for each in options if each))


def _conditions(tags: list[str]) -> list[str]:
    """Each tag, and then the item's label together with each other tag but its id."""
    return [*tags, *(f"{tags[1]}{AND}{tag}" for tag in tags[2:-1])]
