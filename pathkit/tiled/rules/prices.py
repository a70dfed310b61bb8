"""Tells the price of an item from a movement cost, since maps use a `cost` property for both."""

import math
import re

from pathkit.tiled.conventions import Role, named_property
from pathkit.tiled.model.items import MapItem, MapObject
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.tiled_file import Layer
from pathkit.tiled.rules.evidence import roles_of_item, roles_of_layer

TERRAIN_ROLES = frozenset({Role.GROUND, Role.SURFACE, Role.HAZARD, Role.TRIGGER, Role.ZONE})
LEAST_PRICE = 10  # Ground is seldom this many times slower than other ground.
LARGEST_ITEM = 2  # In tiles, along each side.
AMOUNT = re.compile(r"[^\w-]*(\d{1,20})")  # As in "$50" and "50 gold".


def is_price(cost: object, item: MapItem, layer: Layer) -> bool:
    """Whether the value of an item's `cost` property is a price, and so must be ignored.

    The roles of the item and its layer decide where they can. Otherwise it is a price if it is at
    least `LEAST_PRICE`, on a tile object or on a small shape with a name or class.
    """
    own, of_layer = roles_of_item(item), roles_of_layer(layer)
    if Role.PICKUP in own:
        return cost != math.inf
    if own & TERRAIN_ROLES or Role.SCENERY in own:
        return False
    if named_property(item.properties, "terrain") is not None:
        return False
    if of_layer & {Role.PICKUP, Role.SHOP}:
        return cost != math.inf
    if not isinstance(item, MapObject) or of_layer & TERRAIN_ROLES:
        return False
    is_small = not item.points and max(item.size) <= largest_item_size(item.geometry)
    is_a_thing = item.tile is not None or (is_small and (item.name or item.type))
    amount = AMOUNT.match(str(cost))
    return bool(is_a_thing and amount and int(amount[1]) >= LEAST_PRICE)


def largest_item_size(geometry: MapGeometry) -> float:
    """The longest side, in pixels, of a shape that may be for sale. Larger ones are terrain."""
    return LARGEST_ITEM * max(geometry.tile_size)
