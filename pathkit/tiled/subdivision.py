"""Chooses `subdivide`, the number of cells to each side of a tile."""

from collections.abc import Iterator

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Geometry
from pathkit.tiled import limits
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.outlines import Outlines
from pathkit.tiled.raster.paint_commands import PaintShapes
from pathkit.tiled.raster.snapping import is_aligned
from pathkit.tiled.rules.classify import ClassifiedMap

MAX_AUTO_SUBDIVIDE = 4
MAX_AUTO_CELLS = 2**24
WALL_KINDS = ("blocked", "walkable", "floor")


def checked_subdivide(subdivide: object, geometry: MapGeometry) -> int:
    """Checks a caller's explicit `subdivide` against the map's layout and size."""
    if isinstance(subdivide, str):
        raise ArgumentError(
            f"subdivide must be a whole number or 'auto', not {checks.show(subdivide)}"
        )
    factor = checks.whole("subdivide", subdivide, 1)
    if factor > 1 and geometry.is_hex:
        raise ArgumentError("subdivide must be 1 on a hexagonal map, as hexagons do not split")
    if geometry.tiles.width * geometry.tiles.height * factor**2 > limits.MAX_CELLS:
        raise ArgumentError(
            f"subdivide={checks.show(subdivide)} gives more than the limit of "
            f"{limits.MAX_CELLS:,} cells on this map"
        )
    return factor


def auto_choices(geometry: MapGeometry) -> range:
    """The values that "auto" may take on this map, from 1 up."""
    fitting = int((MAX_AUTO_CELLS / (geometry.tiles.width * geometry.tiles.height)) ** 0.5)
    return range(1, 1 + (1 if geometry.is_hex else max(min(fitting, MAX_AUTO_SUBDIVIDE), 1)))


def auto_subdivide(classified: ClassifiedMap) -> int:
    """The least value that aligns every wall with the cells, or else the greatest allowed."""
    geometry = classified.source.geometry
    *coarser, finest = auto_choices(geometry)
    walls = list(_walls(classified))
    for factor in coarser:
        cells = geometry.subdivided(factor)
        if all(is_aligned(outlines, cells, map_tiles) for outlines, map_tiles in walls):
            return factor
    return finest


def _walls(classified: ClassifiedMap) -> Iterator[tuple[Outlines, Geometry | None]]:
    """The shapes that decide what is walkable and may lie off the tile grid, doors included.

    Each set comes with the `map_tiles` argument that the snapper gets when it is painted.
    """
    tiles = classified.source.geometry.tiles
    if doors := classified.objects("door"):
        yield Outlines.of([figure for door in doors for figure in door.solid_figures()]), None
    for command in (each for each in classified.commands if each.kind in WALL_KINDS):
        if isinstance(command, PaintShapes):
            yield command.outlines, tiles
        elif not command.fills_its_tiles:
            yield command.outlines_at(tiles.center((0, 0))), None
