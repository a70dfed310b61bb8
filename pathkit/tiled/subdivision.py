"""Chooses how many cells go to the side of a tile."""

from collections.abc import Iterator

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Geometry
from pathkit.tiled import limits
from pathkit.tiled.model.map_geometry import Stage
from pathkit.tiled.model.outlines import Outlines
from pathkit.tiled.raster.paint_commands import ShapeStroke
from pathkit.tiled.raster.snapping import is_aligned
from pathkit.tiled.rules.classify import Survey

MOST_AUTO_PARTS = 4
MOST_AUTO_CELLS = 2**24
WALL_KINDS = ("blocked", "walkable", "floor")


def checked_parts(subdivide: object, stage: Stage) -> int:
    if isinstance(subdivide, str):
        raise ArgumentError(
            f"subdivide must be a whole number or 'auto', not {checks.show(subdivide)}"
        )
    parts = checks.whole("subdivide", subdivide, 1)
    if parts > 1 and stage.is_hex:
        raise ArgumentError("subdivide must be 1 on a hexagonal map, as hexagons do not split")
    if stage.tiles.width * stage.tiles.height * parts**2 > limits.MAX_CELLS:
        raise ArgumentError(
            f"subdivide={checks.show(subdivide)} gives more than the limit of "
            f"{limits.MAX_CELLS:,} cells on this map"
        )
    return parts


def auto_choices(stage: Stage) -> range:
    fitting = int((MOST_AUTO_CELLS / (stage.tiles.width * stage.tiles.height)) ** 0.5)
    return range(1, 1 + (1 if stage.is_hex else max(min(fitting, MOST_AUTO_PARTS), 1)))


def auto_parts(survey: Survey) -> int:
    """The fewest that put every wall's sides between cells, or else the most allowed."""
    stage = survey.source.stage
    *coarser, finest = auto_choices(stage)
    walls = list(_walls(survey, stage))
    for parts in coarser:
        cells = stage.subdivided(parts)
        if all(is_aligned(outlines, cells, map_tiles) for outlines, map_tiles in walls):
            return parts
    return finest


def _walls(survey: Survey, stage: Stage) -> Iterator[tuple[Outlines, Geometry | None]]:
    """Those that may lie off the tile grid."""
    if doors := survey.objects("door"):
        yield Outlines.of([figure for door in doors for figure in door.solid_figures()]), None
    for stroke in (each for each in survey.strokes if each.kind in WALL_KINDS):
        if isinstance(stroke, ShapeStroke):
            yield stroke.outlines, stage.tiles
        elif not stroke.fills_its_tiles:
            yield stroke.outlines_at(stage.tiles.center((0, 0))), None
