"""Decides what each tile and object does to the cells under it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError, MapError
from pathkit.grid.arrays import checked_cost
from pathkit.tiled.defaults import LayerDefaults
from pathkit.tiled.model import Layer, MapItem, Properties

Selector: TypeAlias = str | Callable[[MapItem], object]
Selectors: TypeAlias = Selector | Iterable[Selector]

WITHOUT_DEFAULTS = "pass defaults=False and choose layers with blocked="


class Effect(NamedTuple):
    """`kind` is "blocked", "walkable", "floor" or "cost"; `rule` says what chose it."""

    kind: str
    rule: str
    cost: float = 0.0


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

    def _checked(self, option: str, selectors: Selectors) -> list[Selector]:
        if isinstance(selectors, str) or not isinstance(selectors, Iterable):
            selectors = [selectors]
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

    def effects(self, item: MapItem) -> tuple[Effect, ...]:
        selection = self._selection
        effects = []
        if self._selects(selection.walkable, item):
            effects.append(Effect("walkable", "walkable="))
        elif rule := self._blocking_rule(item):
            effects.append(Effect("blocked", rule))
        if self._selects(selection.floor, item):
            effects.append(Effect("floor", "floor="))
        if cost := self._cost(item):
            effects.append(cost)
        return tuple(effects)

    def check_supported(self, item: MapItem) -> None:
        if self._defaults and (feature := self._defaults.unsupported(item)):
            raise _unsupported(item, feature, WITHOUT_DEFAULTS)

    def _blocking_rule(self, item: MapItem) -> str | None:
        self.check_supported(item)
        if self._selects(self._selection.blocked, item):
            return "blocked="
        return self._defaults.blocks(item) if self._defaults else None

    def _cost(self, item: MapItem) -> Effect | None:
        for selector, cost in reversed(self._selection.costs):
            if self._selects([selector], item):
                return Effect("cost", "costs=", cost)
        return _cost_property(item.properties, item.describe()) or _cost_property(
            self._layer.properties, "the layer"
        )

    def _selects(self, selectors: list[Selector], item: MapItem) -> bool:
        for selector in selectors:
            if selector in self._layer.names if isinstance(selector, str) else selector(item):
                return True
        return False


def refuse_any(effects: Sequence[Effect], item: MapItem, feature: str) -> None:
    """For an item whose cells cannot be worked out. The remedy depends on what chose it."""
    for effect in effects:
        if effect.rule.endswith("="):
            raise _unsupported(item, feature, f"leave it out of {effect.rule}")
        remedy = f"rename {effect.rule}" if effect.kind == "cost" else WITHOUT_DEFAULTS
        raise _unsupported(item, feature, remedy)


def _unsupported(item: MapItem, feature: str, remedy: str) -> MapError:
    return MapError(
        f"{item.describe()} would affect routes, but {feature} are not supported; "
        f"use tiles and upright rectangles, or {remedy}"
    )


def _cost_property(properties: Properties, owner: str) -> Effect | None:
    for name, value in properties.items():
        if name.strip().casefold() == "cost" and value != "":
            try:
                cost = checked_cost("cost", float(value) if isinstance(value, str) else value)
            except (ValueError, TypeError):
                raise MapError(
                    f"the property {name!r} of {owner} must be a positive number such as 2.5, "
                    f"or inf to block, not {checks.show(value)}"
                ) from None
            return Effect("cost", f"the property {name!r}", cost)
    return None
