"""Which stepwise agent has which cell."""

import cython

from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.state import State


class Reservations:
    """`holders` says who has each cell, and `leavers` who is still gliding out of one."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.holders: dict[int, int] = {}
        self.leavers: dict[int, int] = {}

    def is_vacant(self, slot: cython.int, node: cython.int) -> cython.bint:
        for cell in self.cells(slot, node):  # noqa: SIM110
            if self.holders.get(cell, slot) != slot:
                return False
        return True

    def cells(self, slot: cython.int, node: cython.int) -> list[int]:
        ground: AgentGrid = self.state.grounds[self.state.ground[slot]]
        if ground.across == ground.down == 1:
            return [node]
        u, v = ground.lattice.u_of(node), ground.lattice.v_of(node)
        return [
            ground.lattice.node_at(u + i, v + j)
            for i in range(ground.across)
            for j in range(ground.down)
        ]

    def stand_on(self, slot: cython.int, node: cython.int) -> None:
        if self.state.node[slot] >= 0:
            for cell in self.cells(slot, self.state.node[slot]):
                del self.holders[cell]
        self.state.node[slot] = node
        if node >= 0:
            self.holders.update(dict.fromkeys(self.cells(slot, node), slot))
