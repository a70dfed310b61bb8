"""Decides what each tile and object does to the cells under it."""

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
    """`rule` says what chose it, and `value` is the cost or the name of the terrain."""

    kind: Literal["blocked", "walkable", "floor", "cost", "terrain", "door", "portal", "ignored"]
    rule: str
    value: float | str = ""
    sign: Sign | None = None
    """For a wall that the default rules found, and that has yet to be weighed."""
    by_shapes: bool = False
    """For the tiles that have collision shapes, in a layer of walls."""

    def describe(self) -> str:
        if isinstance(self.value, float):
            return f"{self.kind} {self.value:g}"
        return f"{self.kind} {self.value!r}" if self.value else self.kind


WALKABLE, FLOOR = Effect("walkable", "walkable="), Effect("floor", "floor=")
DOOR, PORTAL = Effect("door", "the object's class"), Effect("portal", "the object's class")
PRICE = Effect("ignored", "a 'cost' that is a price")
NO_TARGET = Effect("ignored", "a portal whose 'target' is not an object property")
POINT_DOOR = Effect("ignored", "a door that is a point, and so covers no cell")


class Selection:
    """The arguments of `load_tmx` that choose tiles and objects."""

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

    @property
    def settles_doubts(self) -> bool:
        """Whether the caller has said something of where the walls are."""
        return not self.finds_walls or bool(self.blocked) or self.has_floor

    @property
    def takes_whole_layers(self) -> bool:
        return all(given.takes_whole_layers for _, given in self._options)

    def option_naming(self, layer: str) -> str | None:
        return next((name for name, given in self._options if layer in given.names), None)

    @property
    def _options(self) -> list[tuple[str, SelectorSet]]:
        options = {"walls": self.walls, "blocked": self.blocked, "walkable": self.walkable}
        return [*options.items(), ("floor", self.floor), *(("costs", s) for s, _ in self.costs)]


class LayerClassifier:
    """A selection, applied to the items of one layer."""

    def __init__(self, selection: Selection, layer: Layer) -> None:
        self._selection = selection
        self._layer = layer
        self._defaults = LayerRules(layer) if selection.defaults else None

    def effects(self, item: MapItem) -> list[Effect]:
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
            # A portal's own cost is that of its link.
            own = {} if passage is PORTAL else item.properties
            effects += filter(None, (self._cost(item, own), self._terrain(item)))
        return effects

    def _wall(self, item: MapItem) -> Effect | None:
        if self._selects(self._selection.walls, item):
            return Effect("blocked", "walls=")
        if self._selects(self._selection.blocked, item):
            return Effect("blocked", "blocked=")
        if self._defaults and self._selection.finds_walls:
            if (evidence := self._defaults.evidence(item)) is None:
                return None
            sign, rule = evidence
            by_shapes = item.has_collision_shapes and sign in WHOLE_LAYERS
            rule += ", with collision shapes" if by_shapes else ""
            return Effect("blocked", rule, sign=sign, by_shapes=by_shapes)
        return None

    def _cost(self, item: MapItem, own: Properties) -> Effect | None:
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
            # An enum may be saved as its number.
            if type(name) in (str, int) and str(name).strip():
                return Effect("terrain", "the property 'terrain'", terrain_key(str(name)))
        return None

    def _selects(self, selectors: SelectorSet, item: MapItem) -> bool:
        return bool(selectors) and selectors.takes(self._layer, item)


def _door_or_portal(item: MapObject) -> Effect | None:
    kind = item.type.strip().casefold()
    if kind == "portal":
        target = named_property(item.properties, "target")
        return PORTAL if isinstance(target, ObjectId) and target else NO_TARGET
    return DOOR if kind == "door" else None


def cost_property(
    properties: Properties, describe_owner: Callable[[], str], allows_zero: bool = True
) -> float | None:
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
