"""A loaded Tiled map."""

from operator import attrgetter
from typing import Any, NamedTuple

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.grid import Grid
from pathkit.tiled.model import MapObject, TiledFile
from pathkit.tiled.pytmx_bridge import open_with_pytmx


class Match(NamedTuple):
    """In `layer`, `rule` gave `effect` to so many tiles or objects."""

    layer: str
    effect: str
    rule: str
    items: int


class Report(tuple[Match, ...]):
    """Which rule matched what. It prints as one line to a match."""

    def __str__(self) -> str:
        lines = (f"{m.layer!r}: {m.items} {m.effect}, by {m.rule}" for m in self)
        return "\n".join(lines) or "no rule matched anything"


class Level:
    """What `load_tmx` returns: the map's `grid`, its `objects`, and a `report` on its walls."""

    def __init__(self, source: TiledFile, grid: Grid, report: Report, tmx: Any) -> None:
        self.grid = grid
        self.objects = tuple(each for layer in source.layers for each in layer.objects)
        self.report = report
        self._path = source.path.absolute()
        # For drawing, as pytmx forgets which groups a tile layer is in.
        self._group_looks = [layer.group_look for layer in source.layers if layer.kind == "tiles"]
        self._tmx = tmx

    @property
    def tmx(self) -> Any:
        """The `pytmx.TiledMap`, opened on first use, with its images if pygame is installed."""
        if self._tmx is None:
            self._tmx = open_with_pytmx(self._path)
        return self._tmx

    def find_all(self, name: str) -> list[MapObject]:
        """The objects with this name or class, in any letter case, in the map's order."""
        wanted = _checked_name(name).casefold()
        return [o for o in self.objects if wanted in (o.name.casefold(), o.type.casefold())]

    def find(self, name: str) -> MapObject:
        """The first object with this name, or else with this class. Exact case comes first."""
        for label in ("name", "type"):
            if found := checks.same_names(_checked_name(name), self.objects, attrgetter(label)):
                return found[0]
        labels = sorted({label for o in self.objects for label in (o.name, o.type) if label})
        raise ArgumentError(
            f"the map has no object with the name or class {checks.show(name)}; "
            f"it has {checks.listing(labels) or 'no named objects'}"
        )

    def __repr__(self) -> str:
        return f"<Level {self._path.name!r}, {self.grid.width}x{self.grid.height}>"


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise ArgumentTypeError(f"an object's name must be a string, not {checks.show(name)}")
    if not name:
        raise ArgumentError("an object's name cannot be empty")
    return name
