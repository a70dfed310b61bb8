"""The default rules for walls: the evidence that a single tile or object is one.

Each item is judged alone here. `inference.conflicts` then compares the evidence over the map.
"""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from pathkit.tiled import conventions
from pathkit.tiled.conventions import BLOCKING, NOT_IN_THE_WAY, NOT_STATIC, NOT_WALLS, Role, Roles
from pathkit.tiled.model.items import MapItem, MapObject, Properties
from pathkit.tiled.model.tiled_file import Layer
from pathkit.tiled.read.elements import number


class Sign(IntEnum):
    # Declared: the map says that this is a wall.
    COLLISION_LAYER = auto()
    """Its layer's name or class declares collisions, or names walls and it is never drawn."""
    LAYER_ALONE = auto()
    """Only its layer says so: it has another name or class, or is unnamed among "Obstacles"."""
    LABEL = auto()
    """Its own name or class, such as "wall"."""
    LABEL_AND_PROPERTY = auto()
    PROPERTY = auto()
    """A property of the item or its layer, such as a true `solid`."""
    EMPTY_PROPERTY = auto()
    """A property such as `solid` that has no value."""
    # Hinted: this is a wall, unless declared walls show it to be art.
    LAYER_NAME = auto()
    """A visible tile in a layer with a name such as "Walls"."""
    HIT_BOX = auto()
    """Its tile has collision shapes."""
    # Suspected: many games would block this. It never blocks by default, but may raise a doubt.
    ODD_PROPERTY = auto()
    """A property such as `solid` whose value is neither true nor false."""
    SOLID_OVERHEAD = auto()
    """A solid tile in a layer with a name such as "Roofs"."""
    UNCLEAR_NAME = auto()
    UNMARKED_SHAPE = auto()
    UNMARKED_SPRITE = auto()


DECLARED = tuple(sign for sign in Sign if sign < Sign.LAYER_NAME)
SUSPECTED = tuple(sign for sign in Sign if sign > Sign.HIT_BOX)
WHOLE_LAYERS = Sign.COLLISION_LAYER, Sign.LAYER_NAME


class Evidence(NamedTuple):
    sign: Sign
    rule: str
    """The reason in words, for the report."""


CLASS_PROPERTIES = ("type", "class", "kind", "tile")
"""Before Tiled gave tiles a class, games kept one in a property with one of these names."""
BY_NAME = "the layer's name"
HIT_BOX = Evidence(Sign.HIT_BOX, "collision shapes in the tileset")
UNNAMED_OBSTACLE = Evidence(Sign.LAYER_ALONE, "an unnamed object in a layer of obstacles")
SOLID_OVERHEAD = Evidence(Sign.SOLID_OVERHEAD, "solid tiles that are drawn overhead")
UNCLEAR_NAME = Evidence(Sign.UNCLEAR_NAME, "a name that may mean walls")
UNMARKED_SHAPE = Evidence(Sign.UNMARKED_SHAPE, "unmarked shapes")
UNMARKED_SPRITE = Evidence(Sign.UNMARKED_SPRITE, "unmarked scenery")


def roles_of_layer(layer: Layer) -> Roles:
    """The roles of a layer's name and class, and those that it inherits from its groups.

    A layer with a blocking role inherits none, so "Walls" in a group "Art" is not art.
    """
    return _nested_roles(layer.names, layer.classes)


@lru_cache(conventions.CACHED_NAMES)
def _nested_roles(names: tuple[str, ...], classes: tuple[str, ...]) -> Roles:
    roles: Roles = frozenset()
    for name, kind in zip(names, classes, strict=True):
        own = conventions.roles_of(name) | conventions.roles_of(kind)
        if own & BLOCKING:
            roles = own
        else:  # A layer "Floor" does not inherit WALL from a group "Block A".
            roles = own | (roles - {Role.WALL} if own & {Role.GROUND, Role.SURFACE} else roles)
    return roles


def roles_of_item(item: MapItem) -> Roles:
    """The roles of an item's name and class.

    The class outranks the name: an object of the class "event" named "road block" is not a wall.
    """
    of_name = conventions.roles_of_label(item.name)
    of_class = conventions.roles_of_label(_class_of(item))
    return of_class | (of_name - BLOCKING if of_class & NOT_WALLS else of_name)


def _class_of(item: MapItem) -> str:
    """The item's class, or else the first of `CLASS_PROPERTIES` that it has as text."""
    if item.type or not item.properties:
        return item.type
    values = (conventions.named_property(item.properties, name) for name in CLASS_PROPERTIES)
    return next((value for value in values if isinstance(value, str)), "")


class LayerRules:
    """The default rules for walls, with what depends only on the layer worked out once."""

    def __init__(self, layer: Layer) -> None:
        self._layer = layer
        self._roles = roles = roles_of_layer(layer)
        said = conventions.wall_properties(layer.properties)
        self._declared = _by_property(layer.properties, said)
        if self._declared is None and False not in said.values() and Role.OPEN not in roles:
            if any(conventions.roles_of(kind) & BLOCKING for kind in layer.classes):
                self._declared = Evidence(Sign.COLLISION_LAYER, "the layer's class")
            elif Role.COLLISION in roles and roles & NOT_WALLS - {Role.MOVER}:
                self._declared = UNCLEAR_NAME  # "Coin collisions" may only detect pickups.
            elif Role.COLLISION in roles:
                self._declared = Evidence(Sign.COLLISION_LAYER, BY_NAME)
        is_moved = any(number(layer.element, f"parallax{axis}", 1) != 1 for axis in "xy")
        self._is_out_of_play = is_moved or bool(roles & {Role.OVERHEAD, Role.OPEN})
        self._is_named_walls = (
            Role.WALL in roles
            and not roles & (NOT_IN_THE_WAY | NOT_STATIC)
            and False not in said.values()
        )
        self._holds_obstacles = any(map(conventions.names_obstacles, layer.names))

    def evidence(self, item: MapItem) -> Evidence | None:
        """The strongest evidence that an item is a wall, or None.

        The item's own name, class and properties outrank those of its layer.
        """
        said = conventions.wall_properties(item.properties) if item.properties else {}
        roles, is_solid = roles_of_item(item), True in said.values()
        if not is_solid and (False in said.values() or Role.OPEN in roles):
            return None
        if item.tile is not None and self._is_out_of_play and not self._declared:
            return SOLID_OVERHEAD if is_solid and Role.OVERHEAD in self._roles else None
        if roles & BLOCKING:
            owner = "object's name or" if isinstance(item, MapObject) else "tile's"
            sign = Sign.LABEL_AND_PROPERTY if is_solid else Sign.LABEL
            return Evidence(sign, f"the {owner} class")
        if self._declared:
            return None if Role.SPAWN in roles else _as_labelled(self._declared, item)
        by_property = _by_property(item.properties, said)
        if self._is_named_walls and not is_solid:
            return self._in_a_wall_layer(item, roles)
        return by_property or self._unmarked(item, roles | self._roles)

    def _in_a_wall_layer(self, item: MapItem, roles: Roles) -> Evidence | None:
        """The evidence for an item in a layer named "Walls", "Obstacles" or the like."""
        if roles & NOT_STATIC:
            return None
        # Games often keep their spawns and pickups among the objects of a layer of obstacles.
        if self._holds_obstacles and isinstance(item, MapObject):
            if not item.name:
                return UNNAMED_OBSTACLE
            if Role.SCENERY not in roles:
                return None if roles & NOT_WALLS else self._unmarked(item, roles) or UNMARKED_SHAPE
        if item.tile is not None and self._layer.style.is_visible:
            return Evidence(Sign.LAYER_NAME, BY_NAME)
        # Shapes and hidden tiles are never drawn, so they cannot be art.
        return _as_labelled(Evidence(Sign.COLLISION_LAYER, BY_NAME), item)

    def _unmarked(self, item: MapItem, roles: Roles) -> Evidence | None:
        """The evidence for an item that no name or property marks as a wall."""
        if roles & NOT_WALLS:
            return None
        if item.has_collision_shapes:
            return HIT_BOX
        if roles & NOT_IN_THE_WAY:
            return None
        if Role.WALL not in roles and conventions.may_name_walls(self._layer.name):
            return UNCLEAR_NAME
        if not isinstance(item, MapObject) or item.properties or self._layer.properties:
            return None
        if item.tile is not None:
            return UNMARKED_SPRITE if Role.SCENERY in self._roles else None
        if Role.ZONE in roles:
            return None
        is_bare = not (item.name or item.type)
        return UNMARKED_SHAPE if is_bare or Role.GROUND in roles_of_item(item) else None

    def is_spawn(self, item: MapObject) -> bool:
        """Whether an object looks like the starting position of a character."""
        return (
            item.shape == "point"
            or Role.MOVER in self._roles | roles_of_item(item)
            or (self._holds_obstacles and bool(item.name))
        )


def _as_labelled(of_layer: Evidence, item: MapItem) -> Evidence:
    """Weakens a collision layer's evidence for an item that has a name or class of its own."""
    is_weaker = (item.name or _class_of(item)) and of_layer.sign is Sign.COLLISION_LAYER
    return of_layer._replace(sign=Sign.LAYER_ALONE) if is_weaker else of_layer


def _by_property(properties: Properties, said: dict[str, bool | None]) -> Evidence | None:
    """The evidence from properties. `said` is the result of `wall_properties` for them."""
    for name, blocks in said.items():
        if blocks:
            return Evidence(Sign.PROPERTY, f"the property {name!r}")
    for name, blocks in said.items():
        if blocks is None:
            if properties[name] == "":
                return Evidence(Sign.EMPTY_PROPERTY, f"the empty property {name!r}")
            return Evidence(Sign.ODD_PROPERTY, f"a {name!r} that is neither true nor false")
    return None
