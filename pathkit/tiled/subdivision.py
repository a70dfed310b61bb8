"""Chooses how many cells go to the side of a tile."""

from collections.abc import Iterator

import numpy as np

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import ROUNDING
from pathkit.tiled import limits
from pathkit.tiled.figures import ELLIPSE, moving
from pathkit.tiled.outlines import Outlines
from pathkit.tiled.stage import Stage
from pathkit.tiled.survey import ShapeStroke, Survey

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


def auto_parts(survey: Survey, stage: Stage) -> int:
    """The fewest that put every wall's sides between cells, or else the most allowed."""
    choices = auto_choices(stage)
    if len(choices) == 1:
        return 1
    outlines = Outlines(*map(np.concatenate, zip(*_walls(survey, stage), strict=True)))
    # Measured in tiles, along the sides of one.
    top, right, _, left = np.array(stage.tiles.outline((0, 0)))
    basis = np.column_stack([right - top, left - top])
    points = np.linalg.inv(basis) @ np.array([outlines.xs - top[0], outlines.ys - top[1]])
    _, starts, ends = outlines.sides()
    is_slanted = (abs(points[:, starts] - points[:, ends]) > ROUNDING).all(axis=0)
    if not is_slanted.any() and not (outlines.kinds == ELLIPSE).any():
        for parts in choices:
            if (abs(points * parts - np.rint(points * parts)) <= ROUNDING).all():
                return parts
    return choices[-1]


def _walls(survey: Survey, stage: Stage) -> Iterator[Outlines]:
    yield Outlines.of(
        [figure for door in survey.objects("door") for figure in door.solid_figures()]
    )
    on_a_tile = moving(*stage.tiles.center((0, 0)))
    for stroke in (each for each in survey.strokes if each.kind in WALL_KINDS):
        if isinstance(stroke, ShapeStroke):
            yield stroke.outlines
        else:
            yield Outlines.of([f.moved(on_a_tile) for each in stroke.footprints for f in each])
