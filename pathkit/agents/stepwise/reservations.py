"""The reservation table: which stepwise agent has which cell."""

from itertools import product

import cython

from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State


class Reservations:
    """An agent reserves the cells of its whole footprint, as soon as it starts towards them.

    Attributes:
        holders: The slot that has reserved each cell.
        leavers: The slot that has given up each cell, but is still gliding out of it.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.holders: dict[int, int] = {}
        self.leavers: dict[int, int] = {}

    def is_vacant(self, slot: cython.int, node: cython.int) -> cython.bint:
        """Whether no other agent holds any cell that this one would cover on a node."""
        for cell in self.cells(slot, node):  # noqa: SIM110
            if self.holders.get(cell, slot) != slot:
                return False
        return True

    def cells(self, slot: cython.int, node: cython.int) -> list[int]:
        """The cells that an agent covers when it stands on a node."""
        grid: AgentGrid = self.state.grids[self.state.grid_index[slot]]
        if grid.across == grid.down == 1:
            return [node]
        u, v = grid.lattice.u_of(node), grid.lattice.v_of(node)
        block = product(range(u, u + grid.across), range(v, v + grid.down))
        return [grid.lattice.node_at(each_u, each_v) for each_u, each_v in block]

    def reserve(self, slot: cython.int, node: cython.int) -> None:
        """Moves an agent's reservation to a node, or with -1 cancels it."""
        if self.state.node[slot] >= 0:
            for cell in self.cells(slot, self.state.node[slot]):
                del self.holders[cell]
        self.state.node[slot] = node
        if node >= 0:
            self.holders.update(dict.fromkeys(self.cells(slot, node), slot))
