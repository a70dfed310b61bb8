"""Finds spawns, the objects where a map's characters start, and checks that they can move."""

from typing import Any, NamedTuple

from pathkit.cli.regions import Regions
from pathkit.routing.api.connectivity import connected
from pathkit.tiled.level import Level
from pathkit.tiled.load import read_level
from pathkit.tiled.model.items import MapObject
from pathkit.tiled.rules.evidence import LayerRules
from pathkit.tiled.subdivision import auto_choices


class Spawn(NamedTuple):
    """A spawn object, and what was found out about it."""

    item: MapObject
    region: int
    """0 in a wall or off the map."""
    is_cut_off: bool
    """Whether it has no way to the main region."""
    opened_by: int | None = None
    """The least `subdivide` that takes it out of its wall."""
    freed_by: int | None = None
    """The least `subdivide` that gives it a way to the main region."""


def find_spawns(level: Level) -> list[MapObject]:
    """The objects that look like spawns, apart from those that are walls or doors."""
    fixtures = {*level.wall_objects, *(o for door in level.doors.values() for o in door.objects)}
    return [
        each
        for layer in level.source.layers
        for each in filter(LayerRules(layer).is_spawn, layer.objects)
        if each not in fixtures
    ]


def main_region(spawns: list[MapObject], regions: Regions) -> int:
    """The largest region with a spawn in it. The largest of all may be the sea round an island."""
    return min(filter(None, (regions.at(each.cell) for each in spawns)), default=1)


def examine_spawns(level: Level, regions: Regions, options: dict[str, Any]) -> list[Spawn]:
    """Checks each spawn's way to the main region.

    While any is cut off, the map is loaded again with `options` and a finer `subdivide`, to see
    whether that would free it.
    """
    items = find_spawns(level)
    if not regions.sizes:
        return [Spawn(each, 0, True) for each in items]
    home = regions.first_cells[main_region(items, regions) - 1]
    spawns = [
        Spawn(each, regions.at(each.cell), not _can_reach(level, each, home)) for each in items
    ]
    for parts in auto_choices(level.source.geometry)[level.subdivide :]:
        if all(each.freed_by or not each.is_cut_off for each in spawns):
            break
        options = {**options, "subdivide": parts}
        finer, _ = read_level(level.source.path, **options)
        same = dict(zip(level.objects, finer.objects, strict=True))
        finer_home = finer.grid.cell_at(level.grid.center(home))
        for index, spawn in enumerate(spawns):
            if spawn.is_cut_off and finer.grid.walkable(same[spawn.item].cell):
                is_free = _can_reach(finer, same[spawn.item], finer_home)
                spawns[index] = spawn._replace(
                    opened_by=spawn.opened_by or parts,
                    freed_by=spawn.freed_by or (parts if is_free else None),
                )
    return spawns


def _can_reach(level: Level, item: MapObject, home: tuple[int, int]) -> bool:
    return level.grid.walkable(item.cell) and connected(level.grid, item.cell, home)
