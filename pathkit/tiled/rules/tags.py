"""The tags by which a selector tells the items of a layer apart, and the fewest that will do."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from pathkit.tiled.model.items import MapItem, MapObject
from pathkit.tiled.model.tiled_file import Layer, TiledFile
from pathkit.tiled.rules.layer_items import items_of

NOT, AND = "not ", " and "
NUMBERING = "0123456789 _-."


def tags_of(layer: Layer, item: MapItem) -> list[str]:
    """The most readable come first. The last two, taken together, fit no other item."""
    # "tree" also stands for "tree_12".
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
    """Those of every layer and group of this name."""
    for layer in source.layers:
        if name in layer.names:
            yield from ((layer, item) for item, _ in items_of(layer, source.tilesets))


def selectors_for(
    name: str, is_wanted: Callable[[Layer, MapItem], object], source: TiledFile
) -> list[str]:
    """The few selectors that take just the wanted items of the layers of this name."""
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
    """A greedy set cover of `wanted`, by conditions that none of `others` meets."""
    taken = {tag for tags in others for tag in tags}
    # A pair of tags starts with an item's label or its layer. These go with each among `others`.
    beside: dict[str, set[str]] = {tag: set() for tags in wanted for tag in (tags[1], tags[-2])}
    for tags in others:
        for anchor in filter(beside.__contains__, tags):
            beside[anchor].update(tags)
    shared = [tag for tag in others[0] if all(tag in tags for tags in others)]
    # Where something is named "not wall", those words cannot also mean the opposite of "wall".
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
