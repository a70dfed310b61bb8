"""A loaded Tiled map."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import Numbers, checked_cell
from pathkit.grid.grid import Grid
from pathkit.tiled.doors import Doors
from pathkit.tiled.model.items import MapObject
from pathkit.tiled.model.object_table import ObjectRefs, dereference
from pathkit.tiled.model.tiled_file import TiledFile
from pathkit.tiled.raster.thin_walls import Edge
from pathkit.tiled.rules.report import Match, Report
lazy from pathkit.tiled.pytmx.to_pytmx import to_pytmx


@dataclass(eq=False)
class Level:
    """What `load_tmx` returns.

    Attributes:
        grid: Its cells, `subdivide` to each side of a tile.
        doors: By name.
        report: Which rule matched what.
        thin_walls: The pairs of cells that a polyline runs between.
        source: The map's layers and tilesets, as they were read.
    """

    source: TiledFile
    grid: Grid
    subdivide: int
    report: Report
    doors: Doors
    thin_walls: tuple[Edge, ...]
    _wall_ids: NDArray[Any]
    _wall_refs: ObjectRefs
    _tmx: Any

    @cached_property
    def objects(self) -> tuple[MapObject, ...]:
        """All of them, in the map's order."""
        return tuple(each for layer in self.source.layers for each in layer.objects)

    @cached_property
    def wall_objects(self) -> tuple[MapObject, ...]:
        """The objects that block."""
        return tuple(dereference(self._wall_refs))

    @property
    def tmx(self) -> Any:
        """The `pytmx.TiledMap`, made on first use, with its images if pygame is installed."""
        if self._tmx is None:
            self._tmx = to_pytmx(self.source)
        return self._tmx

    def why_blocked(self, cell: Numbers) -> Match | None:
        """The topmost entry of the report that made a wall of this cell, if there is one."""
        x, y = checked_cell("cell", cell)
        if cell not in self.grid:
            return None
        match_id = int(self._wall_ids[y - self.grid.origin[1], x - self.grid.origin[0]])
        return self.report[match_id - 1] if match_id else None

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
        return f"<Level {self.source.path.name!r}, {self.grid.width}x{self.grid.height}>"


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise ArgumentTypeError(f"an object's name must be a string, not {checks.show(name)}")
    if not name:
        raise ArgumentError("an object's name cannot be empty")
    return name
