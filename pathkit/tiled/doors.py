"""Objects of the class "door", which a game opens and closes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell, Geometry
from pathkit.grid.grid import Grid
from pathkit.tiled.conventions import named_property, truth
from pathkit.tiled.model.items import MapObject
from pathkit.tiled.model.outlines import Outlines
from pathkit.tiled.raster import rasterize
from pathkit.tiled.raster.snapping import snapped
from pathkit.tiled.raster.thin_walls import Edge, edges_along


class Doorway(NamedTuple):
    """The objects that make up one door, and the cells and edges that they cover."""

    cells: set[Cell]
    edges: set[Edge]
    objects: list[MapObject]


def doorways(objects: Sequence[MapObject], cells: Geometry) -> dict[str, Doorway]:
    """Groups door objects by name, and rasterizes them. An unnamed one goes by its id: "#12"."""
    by_name: defaultdict[str, Doorway] = defaultdict(lambda: Doorway(set(), set(), []))
    if not objects:
        return {}
    figures, owners = [], []
    for each in objects:
        doorway, own = by_name[each.name or f"#{each.id}"], each.solid_figures()
        doorway.objects.append(each)
        figures += own
        owners += [doorway] * len(own)
    outlines, window = snapped(Outlines.of(figures), cells), rasterize.window_of(cells)
    for covered in rasterize.cover(outlines, cells.projection, window):
        for owner, x, y in zip(*(column.tolist() for column in covered), strict=True):
            owners[owner].cells.add((x, y))
    for owner, edge in edges_along(outlines, cells, window):
        owners[owner].edges.add(edge)
    return dict(by_name)


def on_grid(edges: Iterable[Edge], grid: Grid) -> list[Edge]:
    """The edges whose two cells both lie on the grid, sorted."""
    return sorted((a, b) for a, b in edges if a in grid and b in grid)


class Door:
    """A door of a level, from `level.doors`. All the door objects of one name act as one door.

    It starts shut, unless all its objects have a true `open` property. While shut, it is an
    obstacle on `cells` and a thin wall on each of `edges`.

    Attributes:
        name: Its key in `level.doors`: its objects' name, or an id such as "#12".
        cells: The (x, y) of each cell that it covers.
        edges: The pairs of cells that it separates, if it is drawn as a line between them.
        objects: Each `MapObject` that is part of it.
        obstacle: Its `Obstacle`. Pass it as `ignore=` for a unit that holds the key. It stands only
            on `cells`, so ignoring it does not open `edges`.

    >>> level = load_tmx(bundled_map("dungeon"))
    >>> door = level.doors["gate"]
    >>> door.is_open, level.grid.walkable(door.cells[0])
    (False, False)
    >>> door.open()
    >>> door.is_open, level.grid.walkable(door.cells[0])
    (True, True)
    """

    def __init__(self, name: str, doorway: Doorway, grid: Grid) -> None:
        self.name = name
        self.cells = tuple(sorted(doorway.cells))
        self.edges = tuple(on_grid(doorway.edges, grid))
        self.objects = tuple(doorway.objects)
        self.obstacle = grid.add_obstacle(())
        self._grid = grid
        self._is_open = True
        if not all(truth(named_property(each.properties, "open")) for each in self.objects):
            self.close()

    @property
    def is_open(self) -> bool:
        """Whether it is open. Change this with `open` and `close`."""
        return self._is_open

    def open(self) -> None:
        """Opens the door, by taking its obstacle and its thin walls off the level's grid.

        It is safe to call on an open door. Ctrl-C cannot leave the door half open.

        Raises:
            ArgumentError: The game has removed the door's `obstacle`.
        """
        self._set_open(True)

    def close(self) -> None:
        """Shuts the door, by putting its obstacle and its thin walls on the level's grid.

        It is safe to call on a shut door. Ctrl-C cannot leave the door half shut.

        Raises:
            ArgumentError: The game has removed the door's `obstacle`.
        """
        self._set_open(False)

    def _set_open(self, is_open: bool) -> None:
        try:
            self._edit_grid(is_open)
        except BaseException:
            # Each edit can safely be repeated, so after Ctrl-C a second pass finishes the change.
            # Undoing it instead would remove thin walls that the game had put on the same edges.
            self._edit_grid(is_open)
            raise

    def _edit_grid(self, is_open: bool) -> None:
        self.obstacle.move_to(() if is_open else self.cells)
        set_edge = self._grid.unblock_edge if is_open else self._grid.block_edge
        for edge in self.edges:
            set_edge(*edge)
        self._is_open = is_open

    def __repr__(self) -> str:
        return f"<Door {self.name!r}, {'open' if self._is_open else 'shut'}>"


class UnknownDoorError(ArgumentError, KeyError):
    """A `KeyError` whose message prints plainly, without the quotes that KeyError adds."""

    __str__ = ArgumentError.__str__


class Doors(dict[str, Door]):
    """A level's doors by name. Looking up an unknown name raises an error that lists them."""

    def __missing__(self, name: object) -> Door:
        raise UnknownDoorError(
            f"the map has no door named {checks.show(name)}; "
            f"it has {checks.listing(self) or 'no objects of the class door'}"
        )
