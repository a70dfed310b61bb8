"""The report of a level: which rule matched which tiles and objects."""

from typing import NamedTuple


class Match(NamedTuple):
    """One line of a level's report: a rule gave one effect to some items of a layer.

    Attributes:
        layer: The name of the layer.
        effect: What the items do, such as "blocked", "cost 3", "door" or "ignored".
        rule: What decided that, in words, such as "the layer's name" or "walls=".
        items: The number of tiles or objects.

    >>> print(Match("Walls", "blocked", "the layer's name", 12))
    'Walls': 12 blocked, by the layer's name
    """

    layer: str
    effect: str
    rule: str
    items: int

    def __str__(self) -> str:
        return f"{self.layer!r}: {self.items} {self.effect}, by {self.rule}"


class Report(tuple[Match, ...]):
    """A tuple of `Match`, from the bottom layer up. It prints with one match to a line."""

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "no rule matched anything"
