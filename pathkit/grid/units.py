"""What sets one kind of unit apart, and the tables that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pathkit import checks
from pathkit.buffers import view
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.arrays import checked_cost
from pathkit.grid.cost_sources import CostSource, FootprintCosts, TerrainCosts
from pathkit.grid.editor import MOST_TERRAINS, Editor, terrain_key
from pathkit.grid.lattice import Lattice
from pathkit.grid.movement import Movement, Offset
from pathkit.grid.table import CellTable

LARGEST_UNIT = 64


@dataclass(frozen=True)
class Unit:
    offsets: tuple[Offset, ...] = ((0, 0),)
    """The cells that it stands on, in the lattice's coordinates."""
    terrain: Mapping[str, float] = field(default_factory=dict)
    elsewhere: float | None = None

    def varied(self, size: object, terrain: object, elsewhere: object) -> Unit:
        """This unit, but for the arguments that are not None."""
        unit = self
        if size is not None:
            side = checks.whole("size", size, 1)
            if side > LARGEST_UNIT:
                raise ArgumentError(
                    f"size is in cells, up to {LARGEST_UNIT}, not {checks.show(size)}"
                )
            unit = replace(unit, offsets=tuple((u, v) for v in range(side) for u in range(side)))
        if terrain is not None:
            unit = replace(unit, terrain={**self.terrain, **_checked_terrain(terrain)})
        if elsewhere is not None:
            unit = replace(unit, elsewhere=checked_cost("elsewhere", elsewhere))
        return unit

    def tables(self, editor: Editor, movement: Movement) -> list[CellTable]:
        """The table for one cell of the unit and, if it has more, that for the whole of it."""
        lattice = Lattice(editor.geometry, movement.wrap) if movement.wrap else editor.lattice
        ground = CellTable(lattice, movement, self._source(editor), editor.lock)
        if len(self.offsets) == 1:
            return [ground]
        footprint = FootprintCosts(ground.source, ground.costs, lattice, self.offsets)
        return [ground, CellTable(lattice, movement, footprint, editor.lock)]

    def _source(self, editor: Editor) -> CostSource:
        if not self.terrain and self.elsewhere is None:
            return CostSource(editor.layers)
        costs = np.full(MOST_TERRAINS + 1, self.elsewhere or 0.0)
        for name, cost in self.terrain.items():
            costs[editor.terrain_number(name)] = cost
        return TerrainCosts(editor.layers, view(costs))


def _checked_terrain(terrain: object) -> dict[str, float]:
    if not isinstance(terrain, Mapping):
        raise ArgumentTypeError(
            f"terrain must map names to costs, as {{'water': 1}} does, not {checks.show(terrain)}"
        )
    return {
        terrain_key(name): checked_cost(f"terrain[{checks.show(name)}]", cost)
        for name, cost in terrain.items()
    }
