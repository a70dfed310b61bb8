"""Makes a level of a map that has been surveyed."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.errors import MapError
from pathkit.grid.arrays import ALL_COST_ONE
from pathkit.grid.editor import MOST_TERRAINS
from pathkit.grid.geometry import Cell, Geometry
from pathkit.grid.grid import Grid
from pathkit.grid.movement import MovementRules
from pathkit.tiled.doors import Door, Doors, Doorway, doorways, on_grid
from pathkit.tiled.level import Level
from pathkit.tiled.model.tiled_file import Layer, Look, TiledFile
from pathkit.tiled.portals import link_portals
from pathkit.tiled.raster.canvas import Canvas
from pathkit.tiled.raster.paint_commands import TileStroke
from pathkit.tiled.rules.classify import Survey
from pathkit.tiled.rules.selection import Effect


def build_level(survey: Survey, parts: int, rules: MovementRules, tmx: Any) -> Level:
    source, effects = survey.source, [each.effect for each in survey.findings]
    cells = source.stage.cells = source.stage.subdivided(parts)
    canvas = Canvas(source.stage, parts, len(effects))
    canvas.paint(survey.strokes)
    ways = doorways(survey.objects("door"), cells)
    costs, wall_inks = _costs_and_wall_inks(canvas, effects)
    walls = wall_inks != 0
    if survey.selection.has_floor:
        walls |= canvas.inks["floor"] == 0
    openings = _openings(canvas, ways, cells)
    walls &= ~openings
    if parts > 1 and cells.layout.is_staggered:
        walls |= _beyond_the_tiles(canvas, source)
    placement: Any = {"tile_size": cells.tile_size, "origin": cells.origin, "layout": cells.layout}
    grid = Grid._from_arrays(costs, walls, rules | placement)
    _name_terrains(grid, canvas, effects)
    door_edges = {edge for way in ways.values() for edge in way.edges}
    thin_walls = [
        edge
        for edge in on_grid(canvas.thin_walls - door_edges, grid)
        if not any(openings[_index(cell, cells)] for cell in edge)
    ]
    for edge in thin_walls:
        grid.block_edge(*edge)
    doors = Doors({name: Door(name, way, grid) for name, way in ways.items()})
    found = tuple(thin_walls), wall_inks * walls, survey.picks("blocked")
    level = Level(source, grid, parts, survey.report(), doors, *found, tmx)
    if portals := survey.objects("portal"):
        link_portals(portals, level.objects, grid)
    return level


def _index(cell: Cell, cells: Geometry) -> Cell:
    return cell[1] - cells.origin[1], cell[0] - cells.origin[0]


def _costs_and_wall_inks(
    canvas: Canvas, effects: list[Effect]
) -> tuple[NDArray[np.float64], NDArray[Any]]:
    """An infinite cost is a wall, whose own cost is 1."""
    wall_inks = canvas.inks["blocked"]
    if "cost" not in canvas.inks:
        return ALL_COST_ONE, wall_inks
    inks = canvas.inks["cost"]
    table = np.array([1.0, *(each.value if each.kind == "cost" else 1.0 for each in effects)])
    if (is_wall := table == math.inf).any():
        wall_inks = np.where(is_wall[inks], inks, wall_inks)
        table[is_wall] = 1
    return table.take(inks), wall_inks


def _openings(canvas: Canvas, ways: dict[str, Doorway], cells: Geometry) -> NDArray[np.bool_]:
    openings: NDArray[np.bool_] = canvas.inks["walkable"] != 0
    for way in ways.values():
        for cell in way.cells:
            openings[_index(cell, cells)] = True
    return openings


def _beyond_the_tiles(canvas: Canvas, source: TiledFile) -> NDArray[np.bool_]:
    """A subdivided staggered grid has cells in the notches of the map's edge."""
    tiles = source.stage.tiles
    everywhere = np.ones((tiles.height, tiles.width), np.uint8)
    layer = Layer("tiles", ("",), {}, Look(), source.root)
    canvas.paint([TileStroke(layer, "map", everywhere, [[source.stage.tile_outline]], None)])
    beyond: NDArray[np.bool_] = canvas.inks["map"] == 0
    return beyond


def _name_terrains(grid: Grid, canvas: Canvas, effects: list[Effect]) -> None:
    names = dict.fromkeys(str(each.value) for each in effects if each.kind == "terrain")
    if len(names) > MOST_TERRAINS:
        raise MapError(f"it names {len(names)} terrains, over the limit of {MOST_TERRAINS}")
    for name in names:
        has_name = np.array([False, *(e.kind == "terrain" and e.value == name for e in effects)])
        grid.set_terrain(has_name.take(canvas.inks["terrain"]), name)
