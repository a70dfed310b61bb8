"""Turns objects of the class "portal" into links of the grid."""

import math
from collections.abc import Sequence

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import blaming
from pathkit.grid.grid import Grid
from pathkit.tiled.conventions import named_property, truth
from pathkit.tiled.model.items import MapObject
from pathkit.tiled.rules.selection import cost_property


def link_portals(portals: Sequence[MapObject], objects: Sequence[MapObject], grid: Grid) -> None:
    """Links each portal's cell to that of the object that its `target` property points to.

    `objects` are all those of the map.
    """
    by_id = {each.id: each for each in objects}
    for portal in portals:
        with blaming(f"layer {show(portal.layer)}"):
            target_id = named_property(portal.properties, "target")
            if target_id not in by_id:
                raise MapError(
                    f"the target of the portal {portal.describe()} is object {target_id}, "
                    "which the map lacks"
                )
            _link(portal, by_id[target_id], grid)


def _link(portal: MapObject, target: MapObject, grid: Grid) -> None:
    """Adds a link that costs 1 and runs one way, unless `cost` or `one_way` says otherwise."""
    for end in (portal, target):
        if end.cell not in grid:
            raise MapError(f"{end.describe()} is an end of a portal, but lies off the map")
    cost = cost_property(portal.properties, portal.describe)
    one_way = truth(named_property(portal.properties, "one_way")) is not False
    if portal.cell != target.cell and cost != math.inf:
        grid.add_link(portal.cell, target.cell, 1 if cost is None else cost, one_way)
