"""Decides the effects of one tile or object, from the caller's options and the default rules."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from pathkit import checks
from pathkit.errors import ArgumentTypeError, MapError
from pathkit.grid.arrays import checked_cost
from pathkit.grid.editor import terrain_key
from pathkit.tiled.conventions import named_property
from pathkit.tiled.model.items import MapItem, MapObject, ObjectId, Properties
from pathkit.tiled.model.tiled_file import Layer, TiledFile
from pathkit.tiled.rules.evidence import WHOLE_LAYERS, LayerRules, Sign
from pathkit.tiled.rules.prices import is_price
from pathkit.tiled.rules.selectors import Selector, Selectors, SelectorSet


class Effect(NamedTuple):
    """What an item does to the cells under it.

    `rule` says in words what decided that. `value` is the cost, or the name of the terrain.
    """

    kind: Literal["blocked", "walkable", "floor", "cost", "terrain", "door", "portal", "ignored"]
    rule: str
    value: float | str = ""
    sign: Sign | None = None
    """The evidence for a wall that the default rules found. Only such walls can be dismissed."""
    by_shapes: bool = False
    """True for the tiles of a wall layer that have collision shapes, so they are counted apart."""

    def describe(self) -> str:
        """The effect as the report shows it, such as "cost 3"."""
        if isinstance(self.value, float):
            return f"{self.kind} {self.value:g}"
        return f"{self.kind} {self.value!r}" if self.value else self.kind


WALKABLE, FLOOR = Effect("walkable", "walkable="), Effect("floor", "floor=")
DOOR, PORTAL = Effect("door", "the object's class"), Effect("portal", "the object's class")
PRICE = Effect("ignored", "a 'cost' that is a price")
NO_TARGET = Effect("ignored", "a portal whose 'target' is not an object property")
POINT_DOOR = Effect("ignored", "a door that is a point, and so covers no cell")


class Selection:
    """The options of `load_tmx` that select tiles and objects, checked against the map."""

    def __init__(
        self,
        source: TiledFile,
        *,
        walls: Selectors | None = None,
        blocked: Selectors = (),
        walkable: Selectors = (),
        costs: Mapping[Selector, float] | None = None,
        floor: Selectors | None = None,
        defaults: bool = True,
    ) -> None:
        self.defaults = checks.choice("defaults", defaults, (True, False))
        self.finds_walls = self.defaults and walls is None
        self.has_floor = floor is not None
        self.walls = SelectorSet("walls", () if walls is None else walls, source)
        self.blocked = SelectorSet("blocked", blocked, source)
        self.walkable = SelectorSet("walkable", walkable, source)
        self.floor = SelectorSet("floor", () if floor is None else floor, source)
        if not isinstance(costs, Mapping | None):
            raise ArgumentTypeError(f"costs must map selectors to costs, not {checks.show(costs)}")
        self.costs = [
            (SelectorSet("costs", [key], source), checked_cost(f"costs[{checks.show(key)}]", cost))
            for key, cost in (costs or {}).items()
        ]
        self._sets = [self.walls, self.blocked, self.walkable, self.floor]
        self._sets += [selectors for selectors, _ in self.costs]

    @property
    def settles_doubts(self) -> bool:
        """Whether the caller has said where walls are, so `UnclearWallsError` is not raised."""
        return not self.finds_walls or bool(self.blocked) or self.has_floor

    @property
    def takes_whole_layers(self) -> bool:
        """Whether every selector is the name of a layer or group, with no tags or functions."""
        return all(each.takes_whole_layers for each in self._sets)

    def option_naming(self, layer: str) -> str | None:
        """The name of the first option that selects the whole of this layer, or None."""
        return next((each.option for each in self._sets if layer in each.names), None)


class LayerClassifier:
    """Applies a `Selection` to the items of one layer."""

    def __init__(self, selection: Selection, layer: Layer) -> None:
        self._selection = selection
        self._layer = layer
        self._defaults = LayerRules(layer) if selection.defaults else None

    def effects(self, item: MapItem) -> list[Effect]:
        """All the effects of an item. It may have several, such as a cost and a terrain."""
        selection, effects = self._selection, []
        passage = None
        if isinstance(item, MapObject):
            passage = _door_or_portal(item) if item.type and self._defaults else None
            if not item.has_area:
                return [POINT_DOOR if passage is DOOR else passage] if passage else []
        if self._selects(selection.walkable, item):
            effects.append(WALKABLE)
            passage = None if passage is DOOR else passage
        elif passage is not DOOR and passage is not PORTAL and (wall := self._wall(item)):
            effects.append(wall)
        if self._selects(selection.floor, item):
            effects.append(FLOOR)
        if passage:
            effects.append(passage)
        if selection.costs or item.properties or self._layer.properties:
            # A portal's `cost` is that of its link, and not of the cells under it.
            own = {} if passage is PORTAL else item.properties
            effects += filter(None, (self._cost(item, own), self._terrain(item)))
        return effects

    def _wall(self, item: MapItem) -> Effect | None:
        """The wall effect from `walls=`, or else `blocked=`, or else the default rules."""
        if self._selects(self._selection.walls, item):
            return Effect("blocked", "walls=")
        if self._selects(self._selection.blocked, item):
            return Effect("blocked", "blocked=")
        evidence = self._selection.finds_walls and self._defaults and self._defaults.evidence(item)
        if not evidence:
            return None
        by_shapes = item.has_collision_shapes and evidence.sign in WHOLE_LAYERS
        rule = evidence.rule + (", with collision shapes" if by_shapes else "")
        return Effect("blocked", rule, sign=evidence.sign, by_shapes=by_shapes)

    def _cost(self, item: MapItem, own: Properties) -> Effect | None:
        """The cost from the last entry of `costs=` that matches, or else `own`, or else the layer.

        `own` holds those properties of the item that apply to its cells.
        """
        for selector, cost in reversed(self._selection.costs):
            if self._selects(selector, item):
                return Effect("cost", "costs=", cost)
        if not self._defaults:
            return None
        value = named_property(own, "cost")
        is_priced = value is not None and is_price(value, item, self._layer)
        own_cost = None if is_priced else cost_property(own, item.describe)
        found = own_cost or cost_property(
            self._layer.properties, lambda: "the layer", allows_zero=False
        )
        if found:
            return Effect("cost", "the property 'cost'", found)
        return None if value is None else PRICE

    def _terrain(self, item: MapItem) -> Effect | None:
        for properties in (item.properties, self._layer.properties) if self._defaults else ():
            name = named_property(properties, "terrain")
            # Tiled can save the value of an enum as an int.
            if type(name) in (str, int) and str(name).strip():
                return Effect("terrain", "the property 'terrain'", terrain_key(str(name)))
        return None

    def _selects(self, selectors: SelectorSet, item: MapItem) -> bool:
        return bool(selectors) and selectors.takes(self._layer, item)


def _door_or_portal(item: MapObject) -> Effect | None:
    """The effect of an object's class, if that is "door" or "portal"."""
    kind = item.type.strip().casefold()
    if kind == "portal":
        target = named_property(item.properties, "target")
        return PORTAL if isinstance(target, ObjectId) and target else NO_TARGET
    return DOOR if kind == "door" else None


def cost_property(
    properties: Properties, describe_owner: Callable[[], str], allows_zero: bool = True
) -> float | None:
    """The checked value of a `cost` property, or None if there is none.

    `describe_owner` names the owner of the properties, and is called only for the error message.
    """
    value = named_property(properties, "cost")
    if value is None:
        return None
    try:
        cost = checks.number("cost", float(value) if isinstance(value, str) else value)
        return 0.0 if cost == 0 and allows_zero else checked_cost("cost", cost)
    except ValueError, TypeError:
        raise MapError(
            f"the property 'cost' of {describe_owner()} must be a positive number such as 2.5, "
            f"or inf to block, not {checks.show(value)}; if it is not a cost of movement, "
            "rename it or pass defaults=False"
        ) from None
