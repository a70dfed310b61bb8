"""The tags in "Layer:tag" selectors, and how to write selectors for a given set of items."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from pathkit.tiled.model.items import MapItem, MapObject
from pathkit.tiled.model.tiled_file import Layer, TiledFile
from pathkit.tiled.rules.layer_items import items_of

NOT, AND = "not ", " and "
NUMBERING = "0123456789 _-."


def tags_of(layer: Layer, item: MapItem) -> list[str]:
    """All the tags of an item, in lower case, with the most readable first.

    `_set_cover` relies on the order. The second tag is normally the item's class or name. The last
    two are its layer's number and its identity, which together match no other item.
    """
    # An item named "tree_12" also gets the tag "tree".
    labels = [text for each in (item.type, item.name) for text in (each.rstrip(NUMBERING), each)]
    tags = [
        "objects" if isinstance(item, MapObject) else "tiles",
        *(labels if any(labels) else ["unnamed"]),
        *(f"{name}={value}" for name, value in item.properties.items()),
        "sprites" if isinstance(item, MapObject) and item.tile else "",
        "shapes" if item.has_collision_shapes else "",
        *(f"in {group}" for group in layer.names[:-1]),
        f"layer {layer.number}",
        _identity(item),
    ]
    return [tag.strip().casefold() for tag in tags if tag.strip()]


def _identity(item: MapItem) -> str:
    if not isinstance(item, MapObject):
        return f"{item.tileset}#{item.id}"
    # Objects had no ids before Tiled 0.11.
    return f"#{item.id}" if item.id else "at {:g},{:g}".format(*item.center)


def items_named(name: str, source: TiledFile) -> Iterator[tuple[Layer, MapItem]]:
    """The items of every layer of this name, and of the layers in every group of this name."""
    for layer in source.layers:
        if name in layer.names:
            yield from ((layer, item) for item, _ in items_of(layer, source.tilesets))


def selectors_for(
    name: str, is_wanted: Callable[[Layer, MapItem], object], source: TiledFile
) -> list[str]:
    """A short list of selectors that match exactly the wanted items under this layer name."""
    wanted: list[tuple[Layer, MapItem]] = []
    others: list[tuple[Layer, MapItem]] = []
    for layer, item in items_named(name, source):
        if item.has_area:
            (wanted if is_wanted(layer, item) else others).append((layer, item))
    if not wanted or not others:
        return [name] if wanted else []
    tags = ([tags_of(*each) for each in some] for some in (wanted, others))
    return [f"{name}:{condition}" for condition in _set_cover(*tags)]


def _set_cover(wanted: Sequence[list[str]], others: Sequence[list[str]]) -> list[str]:
    """Conditions that together match all of `wanted` and none of `others`, chosen greedily.

    Each item is given as its tags. A condition is one tag, a negated tag, or a pair that starts
    with the item's label or layer. Each wanted item takes the condition that matches the most
    wanted items.
    """
    taken = {tag for tags in others for tag in tags}
    # For each tag that can start a pair, the tags that occur together with it in `others`.
    beside: dict[str, set[str]] = {tag: set() for tags in wanted for tag in (tags[1], tags[-2])}
    for tags in others:
        for anchor in filter(beside.__contains__, tags):
            beside[anchor].update(tags)
    shared = [tag for tag in others[0] if all(tag in tags for tags in others)]
    # If an item has the tag "not wall", that text cannot also be the negation of "wall".
    known = taken.union(*wanted)
    shared = [tag for tag in shared if NOT + tag not in known]
    options = []
    for tags in wanted:
        alone = [tag for tag in tags if tag not in taken]
        pairs = [
            f"{anchor}{AND}{tag}"
            for anchor in (tags[1], tags[-2])
            for tag in tags
            if anchor in taken and tag in taken and tag not in beside[anchor]
        ]
        negations = [NOT + tag for tag in shared if tag not in tags]
        options.append(alone + pairs + negations or [f"{tags[-2]}{AND}{tags[-1]}"])
    uses = Counter(each for conditions in options for each in set(conditions))
    return list(dict.fromkeys(max(each, key=uses.__getitem__) for each in options))
