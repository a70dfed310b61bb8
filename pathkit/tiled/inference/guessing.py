"""Guesses which tiles or objects are the walls, on a map that marks none or hardly any.

`load_tmx` never applies a guess. It only suggests one, in the message of `UnclearWallsError`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pathkit.tiled.conventions import NOT_IN_THE_WAY, NOT_WALLS, Role, wall_properties
from pathkit.tiled.inference.conflicts import WallResolver
from pathkit.tiled.inference.coverage import HARDLY_ANY, MOST, NEARLY_ALL, SEVERAL
from pathkit.tiled.model.items import MapItem
from pathkit.tiled.model.tiled_file import Layer
from pathkit.tiled.rules.classify import ClassifiedMap
from pathkit.tiled.rules.evidence import Sign, roles_of_item, roles_of_layer
from pathkit.tiled.rules.layer_items import items_of
from pathkit.tiled.rules.selection import LayerClassifier

MAZE_TILES = 4  # A lone layer with at most this many distinct tiles is likely floor and walls.
UNLIKELY = NOT_WALLS | NOT_IN_THE_WAY | {Role.SURFACE, Role.ZONE}


class Candidate(NamedTuple):
    """Some items of a layer that could be walls, each with the number of its uses."""

    layer: Layer
    items: list[tuple[MapItem, int]]
    share: float = 0
    """The fraction of the map's tiles that they cover. It is 0 for an object layer."""

    def without_filler(self) -> Candidate:
        """Drops the commonest tile, which in a layer that fills the map is likely the floor."""
        return Candidate(self.layer, sorted(self.items, key=lambda each: each[1])[:-1])


def unused(classified: ClassifiedMap, resolver: WallResolver) -> list[Candidate]:
    """For each layer, the items that could be walls because no rule has given them an effect.

    A layer that fills the map with a single tile is left out, as it can only be ground.
    """
    found = []
    for layer in classified.source.layers:
        items = list(_unused_items(layer, classified, resolver))
        tiles = sum(count for _, count in items) if layer.kind == "tiles" else 0
        share = tiles / resolver.coverage.tile_count
        if len(items) > (1 if share >= NEARLY_ALL else 0):
            found.append(Candidate(layer, items, share))
    return found


def _unused_items(
    layer: Layer, classified: ClassifiedMap, resolver: WallResolver
) -> Iterator[tuple[MapItem, int]]:
    """The items with no effect, or only a dismissed one, that nothing marks as harmless."""
    classifier = LayerClassifier(classified.selection, layer)
    accepted = {each.effect for each in resolver.walls() if each.layer is layer}
    for item, count in items_of(layer, classified.source.tilesets):
        is_used = any(not each.sign or each in accepted for each in classifier.effects(item))
        is_open = False in wall_properties(item.properties).values()
        if item.has_area and not (is_used or is_open or roles_of_item(item) & NOT_WALLS):
            yield item, count


def likeliest(candidates: list[Candidate], resolver: WallResolver) -> list[Candidate]:
    """The candidates most likely to be walls. Layers that fill the map are background.

    It returns the first of these that the map has:

    1. The other items of layers in which some block by their collision shapes.
    2. Hidden tile layers.
    3. The largest group of shapes with one name or class.
    4. The largest ground layer that leaves room for sky, as in a side-scroller.
    5. Layers of scenery.
    6. The largest tile layer, or else the first object layer.
    """
    tile_count = resolver.coverage.tile_count
    boxed = {each.layer: each.count / tile_count for each in resolver.walls(Sign.HIT_BOX)}
    partial = [each for each in candidates if each.share + boxed.get(each.layer, 0) < NEARLY_ALL]
    likely = [each for each in partial if not roles_of_layer(each.layer) & UNLIKELY]
    tiles = [each for each in likely if each.layer.kind == "tiles"]
    ground = [each for each in _with_role(Role.GROUND, likely) if each.share < MOST]
    hidden = [each for each in tiles if not each.layer.style.is_visible and each not in ground]
    return (
        [each for each in partial if each.layer in boxed]
        or [each for each in hidden if each.share >= HARDLY_ANY]
        or _commonest_shapes(likely)
        or _largest(ground)
        or _with_role(Role.SCENERY, likely)
        or _largest(tiles or likely)
    )


def _largest(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.share)[:1]


def _with_role(role: Role, candidates: list[Candidate]) -> list[Candidate]:
    return [each for each in candidates if role in roles_of_layer(each.layer)]


def _commonest_shapes(candidates: list[Candidate]) -> list[Candidate]:
    """The largest group of several shapes in one layer that share a class or name.

    Shapes are never drawn, so such a group must be there for the game's logic.
    """
    groups: dict[tuple[Layer, str], list[tuple[MapItem, int]]] = {}
    for layer, items, _ in candidates:
        for item, count in items:
            if item.tile is None:
                groups.setdefault((layer, item.type or item.name), []).append((item, count))
    found = [Candidate(key[0], items) for key, items in groups.items() if len(items) >= SEVERAL]
    return sorted(found, key=lambda each: -len(each.items))[:1]


def as_a_maze(candidates: list[Candidate]) -> list[Candidate]:
    """If just one layer fills the map, with few distinct tiles, guesses all but its commonest."""
    full = [each for each in candidates if each.share >= NEARLY_ALL]
    is_maze = len(full) == 1 and len(full[0].items) <= MAZE_TILES
    return [full[0].without_filler()] if is_maze else []
