"""Which rule matched what."""

from typing import NamedTuple


class Match(NamedTuple):
    """In `layer`, `rule` gave `effect` to so many tiles or objects."""

    layer: str
    effect: str
    rule: str
    items: int

    def __str__(self) -> str:
        return f"{self.layer!r}: {self.items} {self.effect}, by {self.rule}"


class Report(tuple[Match, ...]):
    """It prints as one line to a match."""

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "no rule matched anything"
