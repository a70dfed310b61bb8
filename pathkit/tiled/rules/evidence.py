"""The sign, if any, that one tile or object is a wall. `weighing` compares these over the map."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from pathkit.tiled import conventions
from pathkit.tiled.conventions import BLOCKING, NOT_IN_THE_WAY, NOT_STATIC, NOT_WALLS, Role, Roles
from pathkit.tiled.model.items import MapItem, MapObject, Properties
from pathkit.tiled.model.tiled_file import Layer
from pathkit.tiled.read.elements import number


class Sign(IntEnum):
    # The map declares a wall.
    COLLISION_LAYER = auto()
    LAYER_ALONE = auto()
    """An item in a layer of walls, which the layer's other items may show up as none."""
    LABEL = auto()
    """The name or class of a tile or object."""
    LABEL_AND_PROPERTY = auto()
    PROPERTY = auto()
    EMPTY_PROPERTY = auto()
    # It hints at one.
    LAYER_NAME = auto()
    HIT_BOX = auto()
    # It does not say, but many games would block this.
    ODD_PROPERTY = auto()
    SOLID_OVERHEAD = auto()
    UNCLEAR_NAME = auto()
    UNMARKED_SHAPE = auto()
    UNMARKED_SPRITE = auto()


DECLARED = tuple(sign for sign in Sign if sign < Sign.LAYER_NAME)
SUSPECTED = tuple(sign for sign in Sign if sign > Sign.HIT_BOX)
WHOLE_LAYERS = Sign.COLLISION_LAYER, Sign.LAYER_NAME


class Evidence(NamedTuple):
    sign: Sign
    rule: str
    """In words, for the report."""


CLASS_PROPERTIES = ("type", "class", "kind", "tile")
BY_NAME = "the layer's name"
HIT_BOX = Evidence(Sign.HIT_BOX, "collision shapes in the tileset")
UNNAMED_OBSTACLE = Evidence(Sign.LAYER_ALONE, "an unnamed object in a layer of obstacles")
SOLID_OVERHEAD = Evidence(Sign.SOLID_OVERHEAD, "solid tiles that are drawn overhead")
UNCLEAR_NAME = Evidence(Sign.UNCLEAR_NAME, "a name that may mean walls")
UNMARKED_SHAPE = Evidence(Sign.UNMARKED_SHAPE, "unmarked shapes")
UNMARKED_SPRITE = Evidence(Sign.UNMARKED_SPRITE, "unmarked scenery")


def roles_of_layer(layer: Layer) -> Roles:
    """Of its name and class and those of its groups. A wall layer in a group of art is a wall."""
    return _nested_roles(layer.names, layer.classes)


@lru_cache(conventions.CACHED_NAMES)
def _nested_roles(names: tuple[str, ...], classes: tuple[str, ...]) -> Roles:
    roles: Roles = frozenset()
    for name, kind in zip(names, classes, strict=True):
        own = conventions.roles_of(name) | conventions.roles_of(kind)
        if own & BLOCKING:
            roles = own
        else:  # The "Floor" of a group "Block A" is a floor.
            roles = own | (roles - {Role.WALL} if own & {Role.GROUND, Role.SURFACE} else roles)
    return roles


def roles_of_item(item: MapItem) -> Roles:
    """Its class outranks its name: an event that is named "road block" is no wall."""
    of_name = conventions.roles_of_label(item.name)
    of_class = conventions.roles_of_label(_class_of(item))
    return of_class | (of_name - BLOCKING if of_class & NOT_WALLS else of_name)


def _class_of(item: MapItem) -> str:
    """Before tiles had classes, games gave them a property for that."""
    if item.type or not item.properties:
        return item.type
    values = (conventions.named_property(item.properties, name) for name in CLASS_PROPERTIES)
    return next((value for value in values if isinstance(value, str)), "")


class LayerRules:
    """The default rules as they apply within one layer."""

    def __init__(self, layer: Layer) -> None:
        self._layer = layer
        self._roles = roles = roles_of_layer(layer)
        said = conventions.wall_properties(layer.properties)
        self._declared = _by_property(layer.properties, said)
        if self._declared is None and False not in said.values() and Role.OPEN not in roles:
            if any(conventions.roles_of(kind) & BLOCKING for kind in layer.classes):
                self._declared = Evidence(Sign.COLLISION_LAYER, "the layer's class")
            elif Role.COLLISION in roles and roles & NOT_WALLS - {Role.MOVER}:
                self._declared = UNCLEAR_NAME  # As in "Coin collisions".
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
        """The strongest sign. What an item says of itself outranks what its layer says."""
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
        if roles & NOT_STATIC:
            return None
        # Games often keep their spawns and pickups among the objects of a layer of obstacles.
        if self._holds_obstacles and isinstance(item, MapObject):
            if not item.name:
                return UNNAMED_OBSTACLE
            if Role.SCENERY not in roles:
                return None if roles & NOT_WALLS else self._unmarked(item, roles) or UNMARKED_SHAPE
        if item.tile is not None and self._layer.look.is_visible:
            return Evidence(Sign.LAYER_NAME, BY_NAME)
        # What the game never draws cannot be mere art.
        return _as_labelled(Evidence(Sign.COLLISION_LAYER, BY_NAME), item)

    def _unmarked(self, item: MapItem, roles: Roles) -> Evidence | None:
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
        """Whether an object looks like the place where something that moves starts."""
        return (
            item.shape == "point"
            or Role.MOVER in self._roles | roles_of_item(item)
            or (self._holds_obstacles and bool(item.name))
        )


def _as_labelled(of_layer: Evidence, item: MapItem) -> Evidence:
    """In a layer of walls, an item that is called something else is a weaker case."""
    is_weaker = (item.name or _class_of(item)) and of_layer.sign is Sign.COLLISION_LAYER
    return of_layer._replace(sign=Sign.LAYER_ALONE) if is_weaker else of_layer


def _by_property(properties: Properties, said: dict[str, bool | None]) -> Evidence | None:
    for name, blocks in said.items():
        if blocks:
            return Evidence(Sign.PROPERTY, f"the property {name!r}")
    for name, blocks in said.items():
        if blocks is None:
            if properties[name] == "":
                return Evidence(Sign.EMPTY_PROPERTY, f"the empty property {name!r}")
            return Evidence(Sign.ODD_PROPERTY, f"a {name!r} that is neither true nor false")
    return None
