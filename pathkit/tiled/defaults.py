"""The default rules: how games usually mark walls in Tiled. Letter case never matters."""

import re
from typing import Any

from pathkit.tiled.layers import Layer
from pathkit.tiled.model import MapItem, MapObject, Properties

WALL_WORD = re.compile(r"collision.*|collid.*|walls?")
NEGATIONS = ("no", "non", "not")
WALL_LAYERS = ("border", "blocked", "solid")
WALL_OBJECT = re.compile(r"\s*(collision.*|wall|blocker|obstacle|solid)\s*", re.IGNORECASE)
MOVERS_LAYER = ("npc", "animal", "enem", "entit", "spawn", "player")
MOVER = re.compile(rf"({'|'.join(MOVERS_LAYER)}|hero)\w*( (start|spawn|\d+))?")
# The value at which each property blocks.
BLOCKING_VALUES = {
    **dict.fromkeys(("solid", "collides", "collision", "block", "blocked"), True),
    **dict.fromkeys(("walkable", "passable"), False),
}
TRUTHS = {
    **dict.fromkeys(("true", "yes", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "0", "0.0"), False),
}


class LayerDefaults:
    """The default rules as they apply within one layer. Each answer names the rule."""

    def __init__(self, layer: Layer) -> None:
        names = [name.strip().casefold() for name in layer.names]
        self._holds_obstacles = any(name.startswith("obstacle") for name in names)
        self._holds_movers = any(name.startswith(MOVERS_LAYER) for name in names)
        self._layer_rule = _blocking_property(layer.properties)
        if any(map(_names_a_wall_layer, layer.names)) or (
            self._holds_obstacles and layer.kind == "tiles"
        ):
            self._layer_rule = "the layer's name"

    def blocks(self, item: MapItem) -> str | None:
        rule = self._layer_rule or (
            _blocking_property(item.properties) if item.properties else None
        )
        if rule:
            return rule
        if isinstance(item, MapObject):
            if names_a_wall(item.name) or names_a_wall(item.type):
                return "the object's name or class"
            if self._holds_obstacles and not item.name:
                return "an unnamed object in a layer of obstacles"
            if self._holds_movers:
                return None
        return "collision shapes in the tileset" if item.has_collision_shapes else None

    def is_spawn(self, item: MapObject) -> bool:
        """Whether an object looks like the place where something that moves starts."""
        labels = item.name.strip().casefold(), item.type.strip().casefold()
        return (
            item.shape == "point"
            or self._holds_movers
            or (self._holds_obstacles and bool(item.name))
            or any(map(MOVER.fullmatch, labels))
        )


def names_a_wall(label: str) -> bool:
    """For an object's name or class. Of a name that is not empty, the rules ask nothing else."""
    return WALL_OBJECT.fullmatch(label) is not None


def named_property(properties: Properties, wanted: str) -> Any:
    """Its value, whatever the letter case of its name. None if it is missing or empty."""
    for name, value in reversed(properties.items()):
        if name.strip().casefold() == wanted and value != "":
            return value
    return None


def truth(value: object) -> bool | None:
    return TRUTHS.get(str(value).strip().casefold())


def _names_a_wall_layer(name: str) -> bool:
    if name.strip().casefold() in WALL_LAYERS:
        return True
    if not WALL_WORD.search(name.casefold()):
        return False
    for spelling in (name, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)):
        words = re.findall(r"[^\W\d_]+", spelling.casefold())
        for before, word in zip(["", *words], words, strict=False):
            if WALL_WORD.fullmatch(word) and before not in NEGATIONS:
                return True
    return False


def _blocking_property(properties: Properties) -> str | None:
    for name, value in properties.items():
        blocking = BLOCKING_VALUES.get(name.strip().casefold())
        if blocking is not None and truth(value) is blocking:
            return f"the property {name!r}"
    return None
