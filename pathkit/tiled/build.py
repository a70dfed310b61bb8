"""Builds a `Level` from a classified map: paints the cells, then adds doors and portals."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.errors import MapError
from pathkit.grid.arrays import ALL_COST_ONE
from pathkit.grid.editor import MOST_TERRAINS
from pathkit.grid.geometry import Cell, Geometry
from pathkit.grid.grid import Grid, grid_from_arrays
from pathkit.grid.movement import MovementRules
from pathkit.tiled.doors import Door, Doors, Doorway, doorways, on_grid
from pathkit.tiled.level import Level
from pathkit.tiled.model.tiled_file import Layer, LayerStyle, TiledFile
from pathkit.tiled.portals import link_portals
from pathkit.tiled.raster.canvas import Canvas
from pathkit.tiled.raster.paint_commands import PaintTiles
from pathkit.tiled.rules.classify import ClassifiedMap
from pathkit.tiled.rules.selection import Effect


def build_level(classified: ClassifiedMap, subdivide: int, rules: MovementRules, tmx: Any) -> Level:
    """Rasterizes the map at `subdivide` cells to each side of a tile, and builds its grid.

    `tmx` is the `pytmx.TiledMap` that the caller passed, or None.
    """
    source, effects = classified.source, [each.effect for each in classified.findings]
    cells = source.geometry.cells = source.geometry.subdivided(subdivide)
    canvas = Canvas(source.geometry, subdivide, len(effects))
    canvas.paint(classified.commands)
    ways = doorways(classified.objects("door"), cells)
    costs, wall_ids = _costs_and_wall_ids(canvas, effects)
    walls = wall_ids != 0
    if classified.selection.has_floor:
        walls |= canvas.ids["floor"] == 0
    openings = _openings(canvas, ways, cells)
    walls &= ~openings
    if subdivide > 1 and cells.layout.is_staggered:
        walls |= _outside_the_tiles(canvas, source)
    placement: Any = {"tile_size": cells.tile_size, "origin": cells.origin, "layout": cells.layout}
    grid = grid_from_arrays(Grid, costs, walls, rules | placement)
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
    found = tuple(thin_walls), wall_ids * walls, classified.object_refs("blocked")
    level = Level(source, grid, subdivide, classified.report(), doors, *found, tmx)
    if portals := classified.objects("portal"):
        link_portals(portals, level.objects, grid)
    return level


def _index(cell: Cell, cells: Geometry) -> Cell:
    """The [y, x] of a cell in the grid's arrays."""
    return cell[1] - cells.origin[1], cell[0] - cells.origin[0]


def _costs_and_wall_ids(
    canvas: Canvas, effects: list[Effect]
) -> tuple[NDArray[np.float64], NDArray[Any]]:
    """Each cell's cost, and the id of the match that makes it a wall, or 0.

    A cell of infinite cost becomes a wall. Its cost is stored as 1, which applies if it is
    unblocked later.
    """
    wall_ids = canvas.ids["blocked"]
    if "cost" not in canvas.ids:
        return ALL_COST_ONE, wall_ids
    ids = canvas.ids["cost"]
    table = np.array([1.0, *(each.value if each.kind == "cost" else 1.0 for each in effects)])
    if (is_wall := table == math.inf).any():
        wall_ids = np.where(is_wall[ids], ids, wall_ids)
        table[is_wall] = 1
    return table.take(ids), wall_ids


def _openings(canvas: Canvas, ways: dict[str, Doorway], cells: Geometry) -> NDArray[np.bool_]:
    """The cells where walls are removed: those selected by `walkable=`, and those under doors."""
    openings: NDArray[np.bool_] = canvas.ids["walkable"] != 0
    for way in ways.values():
        for cell in way.cells:
            openings[_index(cell, cells)] = True
    return openings


def _outside_the_tiles(canvas: Canvas, source: TiledFile) -> NDArray[np.bool_]:
    """The cells that no tile covers.

    A staggered map has a zigzag edge, and subdividing it puts cells in the notches.
    """
    tiles = source.geometry.tiles
    everywhere = np.ones((tiles.height, tiles.width), np.uint8)
    layer = Layer("tiles", ("",), {}, LayerStyle(), source.root)
    canvas.paint([PaintTiles(layer, "map", everywhere, [[source.geometry.tile_outline]], None)])
    return ~canvas.ids["map"].astype(np.bool_)


def _name_terrains(grid: Grid, canvas: Canvas, effects: list[Effect]) -> None:
    """Copies the painted `terrain` properties to the grid."""
    names = dict.fromkeys(str(each.value) for each in effects if each.kind == "terrain")
    if len(names) > MOST_TERRAINS:
        raise MapError(f"it names {len(names)} terrains, over the limit of {MOST_TERRAINS}")
    for name in names:
        has_name = np.array([False, *(e.kind == "terrain" and e.value == name for e in effects)])
        grid.set_terrain(has_name.take(canvas.ids["terrain"]), name)
