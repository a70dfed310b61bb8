"""Decides what each tile and object does to the cells under it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError, MapError
from pathkit.grid.arrays import checked_cost
from pathkit.grid.editor import terrain_key
from pathkit.tiled.defaults import LayerDefaults, named_property
from pathkit.tiled.elements import ObjectId
from pathkit.tiled.layers import Layer
from pathkit.tiled.model import MapItem, MapObject, Properties

Selector: TypeAlias = str | Callable[[MapItem], object]
Selectors: TypeAlias = Selector | Iterable[Selector]

NO_AREA = ("point", "text")


class Effect(NamedTuple):
    """`rule` says what chose it, and `value` is the cost or the name of the terrain."""

    kind: Literal["blocked", "walkable", "floor", "cost", "terrain", "door", "portal", "ignored"]
    rule: str
    value: float | str = ""

    def describe(self) -> str:
        if isinstance(self.value, float):
            return f"{self.kind} {self.value:g}"
        return f"{self.kind} {self.value!r}" if self.value else self.kind


WALKABLE, FLOOR = Effect("walkable", "walkable="), Effect("floor", "floor=")
DOOR, PORTAL = Effect("door", "the object's class"), Effect("portal", "the object's class")
FREE_ITEM = Effect("ignored", "a 'cost' of 0, which can only be a price")
NO_TARGET = Effect("ignored", "a portal whose 'target' is not an object property")
POINT_DOOR = Effect("ignored", "a door that is a point, and so covers no cell")


class Selection:
    """The arguments of `load_tmx` that choose tiles and objects."""

    def __init__(
        self,
        layers: Sequence[Layer],
        blocked: Selectors,
        walkable: Selectors,
        costs: Mapping[Selector, float] | None,
        floor: Selectors | None,
        defaults: bool,
    ) -> None:
        self.layer_names = list(dict.fromkeys(layer.name for layer in layers))
        self.defaults = checks.choice("defaults", defaults, (True, False))
        self.has_floor = floor is not None
        self.blocked = self._checked("blocked", blocked)
        self.walkable = self._checked("walkable", walkable)
        self.floor = [] if floor is None else self._checked("floor", floor)
        if not isinstance(costs, Mapping | None):
            raise ArgumentTypeError(f"costs must map selectors to costs, not {checks.show(costs)}")
        self.costs = [
            (self._checked("costs", [key])[0], checked_cost(f"costs[{checks.show(key)}]", cost))
            for key, cost in (costs or {}).items()
        ]

    @property
    def has_functions(self) -> bool:
        costs = (selector for selector, _ in self.costs)
        return any(map(callable, (*self.blocked, *self.walkable, *self.floor, *costs)))

    def option_naming(self, layer: str) -> str | None:
        options = {"blocked": self.blocked, "walkable": self.walkable, "floor": self.floor}
        options["costs"] = [selector for selector, _ in self.costs]
        return next((name for name, selectors in options.items() if layer in selectors), None)

    def _checked(self, option: str, selectors: Selectors) -> list[Selector]:
        if isinstance(selectors, str) or not checks.is_iterable(selectors):
            selectors = [selectors]  # type: ignore[list-item]
        return [each if callable(each) else self._layer_name(option, each) for each in selectors]

    def _layer_name(self, option: str, name: object) -> str:
        if not isinstance(name, str):
            raise ArgumentTypeError(
                f"{option} takes layer names and functions, not {checks.show(name)}"
            )
        if found := checks.same_names(name, self.layer_names, str):
            return found[0]
        raise ArgumentError(
            f"{option} names the layer {checks.show(name)}, which the map lacks; "
            f"its layers are {checks.listing(self.layer_names)}"
        )


class LayerJudge:
    """A selection, applied to the items of one layer."""

    def __init__(self, selection: Selection, layer: Layer) -> None:
        self._selection = selection
        self._layer = layer
        self._defaults = LayerDefaults(layer) if selection.defaults else None

    def effects(self, item: MapItem) -> list[Effect]:
        selection, effects = self._selection, []
        passage = None
        if isinstance(item, MapObject):
            passage = _passage(item) if item.type and self._defaults else None
            if item.shape in NO_AREA:
                return [POINT_DOOR if passage is DOOR else passage] if passage else []
        if selection.walkable and self._selects(selection.walkable, item):
            effects.append(WALKABLE)
            passage = None if passage is DOOR else passage
        elif passage is not DOOR and passage is not PORTAL and (rule := self._blocking_rule(item)):
            effects.append(Effect("blocked", rule))
        if selection.floor and self._selects(selection.floor, item):
            effects.append(FLOOR)
        if passage:
            effects.append(passage)
        if selection.costs or item.properties or self._layer.properties:
            # A portal's own cost is that of its link.
            own = {} if passage is PORTAL else item.properties
            effects += filter(None, (self._cost(item, own), self._terrain(item)))
        return effects

    def _blocking_rule(self, item: MapItem) -> str | None:
        if self._selection.blocked and self._selects(self._selection.blocked, item):
            return "blocked="
        return self._defaults.blocks(item) if self._defaults else None

    def _cost(self, item: MapItem, own: Properties) -> Effect | None:
        for selector, cost in reversed(self._selection.costs):
            if self._selects([selector], item):
                return Effect("cost", "costs=", cost)
        if not self._defaults:
            return None
        cost_of_item = cost_property(own, item.describe)
        if cost_of_item:
            return Effect("cost", "the property 'cost'", cost_of_item)
        cost_of_layer = cost_property(
            self._layer.properties, lambda: "the layer", allows_zero=False
        )
        if cost_of_layer:
            return Effect("cost", "the property 'cost'", cost_of_layer)
        return None if cost_of_item is None else FREE_ITEM

    def _terrain(self, item: MapItem) -> Effect | None:
        for properties in (item.properties, self._layer.properties) if self._defaults else ():
            name = named_property(properties, "terrain")
            # An enum may be saved as its number.
            if type(name) in (str, int) and str(name).strip():
                return Effect("terrain", "the property 'terrain'", terrain_key(str(name)))
        return None

    def _selects(self, selectors: list[Selector], item: MapItem) -> bool:
        for selector in selectors:
            if selector in self._layer.names if isinstance(selector, str) else selector(item):
                return True
        return False


def _passage(item: MapObject) -> Effect | None:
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
    except (ValueError, TypeError):
        raise MapError(
            f"the property 'cost' of {describe_owner()} must be a positive number such as 2.5, "
            f"or inf to block, not {checks.show(value)}; if it is not a cost of movement, "
            "rename it or pass defaults=False"
        ) from None
