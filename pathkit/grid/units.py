"""What sets one kind of unit apart: its size, and what each terrain costs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pathkit import checks
from pathkit.buffers import view
from pathkit.errors import ArgumentError
from pathkit.grid.arrays import checked_cost, checked_cost_map
from pathkit.grid.cost_sources import CostSource, TerrainCosts
from pathkit.grid.editor import MOST_TERRAINS, Editor, terrain_key
from pathkit.grid.movement import Offset

LARGEST_UNIT = 64


@dataclass(frozen=True)
class Unit:
    """A kind of unit, as `Grid.for_unit` describes it. Its movement rules are kept separately."""

    offsets: tuple[Offset, ...] = ((0, 0),)
    """Its footprint: the cells that it covers, as offsets in the lattice's (u, v)."""
    terrain: Mapping[str, float] = field(default_factory=dict)
    elsewhere: float | None = None

    def with_options(self, size: object, terrain: object, elsewhere: object) -> Unit:
        """A copy that is changed by those arguments of `Grid.for_unit` that are not None."""
        unit = self
        if size is not None:
            side = checks.whole("size", size, 1)
            if side > LARGEST_UNIT:
                raise ArgumentError(
                    f"size is in cells, up to {LARGEST_UNIT}, not {checks.show(size)}"
                )
            unit = replace(unit, offsets=tuple((u, v) for v in range(side) for u in range(side)))
        if terrain is not None:
            costs = checked_cost_map("terrain", terrain, "names", "{'water': 1}", terrain_key)
            unit = replace(unit, terrain={**self.terrain, **costs})
        if elsewhere is not None:
            unit = replace(unit, elsewhere=checked_cost("elsewhere", elsewhere))
        return unit

    def cost_source(self, editor: Editor) -> CostSource:
        """The costs of single cells for this unit, leaving its size aside."""
        if not self.terrain and self.elsewhere is None:
            return CostSource(editor.layers)
        costs = np.full(MOST_TERRAINS + 1, self.elsewhere or 0.0)
        for name, cost in self.terrain.items():
            costs[editor.terrain_number(name)] = cost
        return TerrainCosts(editor.layers, view(costs))


ONE_CELL = Unit()
