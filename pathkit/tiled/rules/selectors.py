"""Parses and matches selectors: "Layer" for a layer or group, "Layer:tag", or a function."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.tiled.model.items import MapItem
from pathkit.tiled.model.tiled_file import Layer, TiledFile
from pathkit.tiled.rules.tags import AND, NOT, items_named, tags_of

type Selector = str | Callable[[MapItem], object]
type Selectors = Selector | Iterable[Selector]
type Terms = list[tuple[str, bool]]
"""A conjunction of tags, each with True if an item must have it, or False if it must not."""


class SelectorSet:
    """The checked selectors of one option. An item is selected if any of them matches it."""

    def __init__(self, option: str, selectors: Selectors, source: TiledFile) -> None:
        self.option, self._source = option, source
        self.names: set[str] = set()
        """The layers and groups that are selected whole."""
        self._functions: list[Callable[[MapItem], object]] = []
        self._parts: dict[str, defaultdict[str | None, list[Terms]]] = {}
        """The conditions of "Layer:tag" selectors, by layer and then by one required tag.

        An item is then tested only against conditions that it may meet. Those that require no tag
        are under None.
        """
        self._known_tags: dict[str, dict[str, None]] = {}
        if isinstance(selectors, str) or not checks.is_iterable(selectors):
            selectors = [selectors]  # type: ignore[list-item]
        for each in selectors:
            if callable(each):
                self._functions.append(each)
            else:
                self._add_text(each)

    def __bool__(self) -> bool:
        return bool(self.names) or not self.takes_whole_layers

    @property
    def takes_whole_layers(self) -> bool:
        return not (self._functions or self._parts)

    def may_take_from(self, layer: Layer) -> bool:
        """Whether any item of the layer could be selected. If not, it need not be read."""
        named = any(name in self.names or name in self._parts for name in layer.names)
        return named or bool(self._functions)

    def takes(self, layer: Layer, item: MapItem) -> bool:
        if not self.names.isdisjoint(layer.names):
            return True
        for name in self._parts.keys() & layer.names:
            tags, parts = set(tags_of(layer, item)), self._parts[name]
            for terms in (each for key in (None, *tags) for each in parts.get(key, ())):
                if all((tag in tags) is is_wanted for tag, is_wanted in terms):
                    return True
        return any(function(item) for function in self._functions)

    def _add_text(self, text: object) -> None:
        if not isinstance(text, str):
            raise ArgumentTypeError(
                f"{self.option} takes layer names and functions, not {checks.show(text)}"
            )
        names = list(dict.fromkeys(layer.name for layer in self._source.layers))
        if found := checks.same_names(text, names, str):
            self.names.add(found[0])
            return
        # A layer's name may contain a colon too, so the longest name that matches wins.
        for colon in (place for place in reversed(range(len(text))) if text[place] == ":"):
            if found := checks.same_names(text[:colon], names, str):
                self._add_part(found[0], text[colon + 1 :].strip().casefold())
                return
        raise ArgumentError(
            f"{self.option} names the layer {checks.show(text)}, which the map lacks; "
            f"its layers are {checks.listing(names)}"
        )

    def _add_part(self, name: str, condition: str) -> None:
        """Adds the selector "name:condition".

        An unknown tag is an error: a typo would select nothing, or after "not" everything.
        """
        if name not in self._parts:
            items = items_named(name, self._source)
            self._known_tags[name] = dict.fromkeys(t for each in items for t in tags_of(*each))
            self._parts[name] = defaultdict(list)
        known = self._known_tags[name]
        terms = _terms(condition, known)
        for tag, _ in terms:
            if tag not in known:
                raise ArgumentError(
                    f"{self.option} names {checks.show(tag)}, which fits nothing in the layer "
                    f"{checks.show(name)}; it has {checks.listing(known) or 'no tiles or objects'}"
                )
        needed = [tag for tag, is_wanted in terms if is_wanted]
        self._parts[name][needed[-1] if needed else None].append(terms)


def _terms(condition: str, tags: Collection[str]) -> Terms:
    """Parses a condition such as "rock and not small", given the layer's known tags.

    A tag may itself contain "and" or "not", so the longest known tag is taken at each step.
    """
    terms, pieces = [], condition.split(AND)
    while pieces:
        joins = (AND.join(pieces[:count]) for count in range(len(pieces), 0, -1))
        term = next((t for t in joins if t in tags or t.removeprefix(NOT) in tags), pieces[0])
        is_wanted = term in tags or not term.startswith(NOT)
        terms.append((term if is_wanted else term.removeprefix(NOT), is_wanted))
        del pieces[: term.count(AND) + 1]
    return terms
