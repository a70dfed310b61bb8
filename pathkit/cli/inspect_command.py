"""`pathkit inspect`: shows the grid that a map gives, and explains why a spawn is stuck."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pathkit.cli import map_flags
from pathkit.cli.regions import Regions
from pathkit.cli.spawns import Spawn, examine_spawns, main_region
from pathkit.cli.text import printable
from pathkit.grid.geometry import Cell
from pathkit.grid.grid import Grid
from pathkit.tiled.doors import Door
from pathkit.tiled.inference.call_text import call_text
from pathkit.tiled.inference.diagnosis import WallDiagnosis
from pathkit.tiled.level import Level
from pathkit.tiled.load import read_level
from pathkit.tiled.model.tiled_file import Layer
lazy from pathkit.cli import picture

MOST_REGIONS_LISTED = 10
type Sections = dict[str, Iterable[str]]


def configure(parser: ArgumentParser) -> None:
    parser.description = "Lists a map's regions, and a Tiled map's layers, walls and spawns."
    parser.set_defaults(run=run)
    map_flags.add_map(parser)
    parser.add_argument("--png", metavar="FILE", type=Path, help="save the grid over the map")
    map_flags.add_options(parser)


def run(arguments: Namespace) -> int:
    file = map_flags.map_file(arguments.map)
    describe = _describe_level if map_flags.is_tiled(file) else _describe_grid
    summary, sections = describe(arguments, file)
    print(summary)
    for title, lines in sections.items():
        if body := "".join(f"\n  {printable(line)}" for line in lines):
            print(f"\n{title}{body}")
    return 0


def _describe_grid(arguments: Namespace, file: Path) -> tuple[str, Sections]:
    """The summary and the titled sections for a map that is not a Tiled map."""
    grid = map_flags.open_grid(arguments, file)
    regions = Regions(grid)
    if arguments.png:
        picture.save_inspection(arguments.png, grid, None, regions, ())
    return f"{file.name!r}: {_grid_summary(grid)}", {"Regions": _region_lines(regions)}


def _describe_level(arguments: Namespace, file: Path) -> tuple[str, Sections]:
    """The same for a Tiled map. If its walls are unclear, this describes the best guess."""
    options = map_flags.tiled_options(arguments, file)
    level, diagnosis = read_level(file, **options)
    if diagnosis.doubts:
        options = options | {"walls": diagnosis.walls}
        level, _ = read_level(file, **options)
    regions = Regions(level.grid)
    spawns = examine_spawns(level, regions, options)
    if arguments.png:
        picture.save_inspection(arguments.png, level.grid, level, regions, spawns)
    home = main_region([each.item for each in spawns], regions)
    return _summary(level), {
        "Unclear, so what follows is the best guess": diagnosis.doubts,
        "Layers, bottom first": map(_layer_line, level.source.layers),
        "Rules": str(level.report).splitlines(),
        "Unused layers, and what each would block": _unused_lines(level, diagnosis),
        "Regions": _region_lines(regions),
        "Doors": (_door_line(door, level, regions) for door in level.doors.values()),
        "Portals": (
            f"{_place(link.a, regions)} {'to' if link.one_way else 'and'} {_place(link.b, regions)}"
            for link in level.grid.links
        ),
        "Spawns": (_spawn_line(each, level, home) for each in spawns),
        "Call": _call_lines(file, options, diagnosis),
    }


def _unused_lines(level: Level, diagnosis: WallDiagnosis) -> Iterator[str]:
    """For each layer that no rule used, what it would block if it were named as the walls."""
    used = {match.layer for match in level.report if match.effect != "ignored"}
    return (f"{name!r}: {diagnosis.outcome(name)}" for name in diagnosis.layers if name not in used)


def _call_lines(file: Path, options: dict[str, Any], diagnosis: WallDiagnosis) -> Iterator[str]:
    """The `load_tmx` call that gives this grid, and then another way to ask for its walls.

    That is the flags for this command if the walls are named, or else a call that names them.
    """
    argument = repr(str(file))
    yield call_text(argument, options)
    if "walls" in options:
        yield f"or for this command: {map_flags.as_flags(options['walls'])}"
    elif options.get("defaults", True):
        stated = call_text(argument, options | {"walls": diagnosis.walls})
        yield f"or with its walls stated: {stated}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _summary(level: Level) -> str:
    grid, tiles = level.grid, level.source.geometry.tiles
    return (
        f"{level.source.path.name!r}: {grid.layout.orientation}, {tiles.width} x {tiles.height} "
        f"tiles of {tiles.tile_size[0]:g} x {tiles.tile_size[1]:g} pixels\n"
        f"grid: {_grid_summary(grid, f'subdivide={level.subdivide}')}"
        + (f", {_count(len(level.thin_walls), 'thin wall')}" if level.thin_walls else "")
    )


def _grid_summary(grid: Grid, *details: str) -> str:
    size = f"{grid.width} x {grid.height} cells from {_cell(grid.origin)}"
    blocked = f"{int((grid.costs == float('inf')).sum()):,} blocked"
    return ", ".join([size, *details, f"{grid.connectivity}-connected", blocked])


def _layer_line(layer: Layer) -> str:
    content: str = layer.kind
    if layer.read_gids is not None:
        content = _count(int((layer.read_gids() != 0).sum()), "tile")
    elif layer.kind == "objects":
        content = _count(len(layer.objects), "object")
    indent = "  " * (len(layer.names) - 1)
    return f"{indent}{layer.name!r}: {content}{'' if layer.style.is_visible else ', hidden'}"


def _region_lines(regions: Regions) -> Iterator[str]:
    listed = zip(regions.sizes[:MOST_REGIONS_LISTED], regions.first_cells, strict=False)
    for number, (size, cell) in enumerate(listed, 1):
        yield f"{number}: {_count(size, 'cell')}, from {_cell(cell)}"
    if rest := regions.sizes[MOST_REGIONS_LISTED:]:
        yield f"and {len(rest):,} more, of {_count(sum(rest), 'cell')} in all"
    if not regions.sizes:
        yield "none: every cell is blocked"


def _cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _place(cell: Cell, regions: Regions) -> str:
    region = regions.at(cell)
    return f"{_cell(cell)} in {f'region {region}' if region else 'a wall'}"


def _door_line(door: Door, level: Level, regions: Regions) -> str:
    """A door's state, and the regions next to it. It is opened briefly to find those."""
    was_open = door.is_open
    door.open()
    beside = [each for cell in door.cells for each in level.grid.neighbors(cell)]
    if not was_open:
        door.close()
    beside += [cell for edge in door.edges for cell in edge]
    touched = sorted({regions.at(cell) for cell in beside} - {0})
    label = "regions" if len(touched) > 1 else "region"
    where = f"{label} {', '.join(map(str, touched))}" if touched else "no region"
    return f"{door.name!r}: {'open' if was_open else 'shut'}, beside {where}"


def _spawn_line(spawn: Spawn, level: Level, home: int) -> str:
    """Where a spawn is. If it is stuck, this says why, and whether `subdivide` would help."""
    item = spawn.item
    start = f"{item.describe()} in {item.layer!r} at {_cell(item.cell)}"
    if item.cell not in level.grid:
        return f"{start}: OFF THE MAP"
    if not spawn.is_cut_off:
        return f"{start}: region {spawn.region}"
    if spawn.region:
        trouble = f"CUT OFF from region {home}, in region {spawn.region}"
    else:
        trouble = f"IN A WALL ({_cause(item.cell, level)})"
    if spawn.freed_by:
        return f"{start}: {trouble}; subdivide={spawn.freed_by} frees it"
    if spawn.opened_by and not spawn.region:
        return f"{start}: {trouble}; subdivide={spawn.opened_by} opens its cell, but it is cut off"
    return f"{start}: {trouble}; subdivide does not help"


def _cause(cell: Cell, level: Level) -> str:
    """What blocks a cell: a layer, a shut door, or the lack of a floor."""
    if match := level.why_blocked(cell):
        return f"{match.layer!r}, by {match.rule}"
    doors = [door for door in level.doors.values() if cell in door.cells and not door.is_open]
    return f"the shut door {doors[0].name!r}" if doors else "there is no floor"
