"""`Level`, the result of loading a Tiled map."""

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
    """A loaded Tiled map, as `load_tmx` returns it.

    Attributes:
        grid: The `Grid` of its walls and costs.
        subdivide: The number of cells to each side of a tile.
        report: Which rule matched what, as a tuple of `Match`. Print it to read it.
        doors: Each `Door`, by name. An unknown name raises a `KeyError` that lists the doors.
        thin_walls: The pairs of cells that a polyline separates, not counting doors.
        source: The map's layers and tilesets, for pathkit's own drawing and command line.

    >>> level = load_tmx(bundled_map("village"))
    >>> level.grid.walkable(level.find("hero").cell)
    True
    """

    source: TiledFile
    grid: Grid
    subdivide: int
    report: Report
    doors: Doors
    thin_walls: tuple[Edge, ...]
    _wall_ids: NDArray[Any]
    """For each cell, the number in the report, from 1, of the match that blocked it; or 0."""
    _wall_refs: ObjectRefs
    _tmx: Any

    @cached_property
    def objects(self) -> tuple[MapObject, ...]:
        """Every object of the map, in the map's order, from the bottom layer up."""
        return tuple(each for layer in self.source.layers for each in layer.objects)

    @cached_property
    def wall_objects(self) -> tuple[MapObject, ...]:
        """The objects that were classified as walls."""
        return tuple(dereference(self._wall_refs))

    @property
    def tmx(self) -> Any:
        """The map as a `pytmx.TiledMap`, for pyscroll or other code that draws one.

        It is made on first use, with its images if pygame is installed. If `load_tmx` was given a
        TiledMap, this is that object.

        Raises:
            MapError: An image is missing or damaged, or pytmx cannot represent the map.
        """
        if self._tmx is None:
            self._tmx = to_pytmx(self.source)
        return self._tmx

    def why_blocked(self, cell: Numbers) -> Match | None:
        """Finds the entry of the report that made a wall of a cell when the map was loaded.

        Args:
            cell: The (x, y) of a cell of `grid`, not pixels.

        Returns:
            The topmost such `Match`. None if there is none: the cell was open, is off the grid, or
            is blocked only by a door, a later edit or lying outside `floor=`.

        Raises:
            ArgumentError: A coordinate is not a whole number.
            ArgumentTypeError: `cell` is not a pair of numbers.

        >>> level = load_tmx(bundled_map("village"))
        >>> level.why_blocked((16, 4)).layer
        'Water'
        >>> level.why_blocked(level.find("hero").cell) is None
        True
        """
        x, y = checked_cell("cell", cell)
        if cell not in self.grid:
            return None
        match_id = int(self._wall_ids[y - self.grid.origin[1], x - self.grid.origin[0]])
        return self.report[match_id - 1] if match_id else None

    def find_all(self, name: str) -> list[MapObject]:
        """Finds every object with a name or class.

        Args:
            name: The name or class, in any letter case.

        Returns:
            The objects in the map's order, or an empty list.

        Raises:
            ArgumentError: `name` is empty.
            ArgumentTypeError: `name` is not a string.

        >>> level = load_tmx(bundled_map("village"))
        >>> [each.name for each in level.find_all("HERO")], level.find_all("dragon")
        (['hero'], [])
        """
        wanted = _checked_name(name).casefold()
        return [o for o in self.objects if wanted in (o.name.casefold(), o.type.casefold())]

    def find(self, name: str) -> MapObject:
        """Finds the first object with a name, or else the first with that class.

        Args:
            name: The name or class. Any letter case matches, but the exact case is preferred.

        Returns:
            The `MapObject`.

        Raises:
            ArgumentError: No object matches, or `name` is empty. For no match, the message lists
                the names and classes that the map has.
            ArgumentTypeError: `name` is not a string.

        >>> level = load_tmx(bundled_map("village"))
        >>> hero = level.find("hero")
        >>> hero.cell == level.grid.cell_at(hero.center)
        True
        """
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
