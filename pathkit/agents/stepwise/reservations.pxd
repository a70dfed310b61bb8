cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.state cimport State

@cython.final
cdef class Reservations:
    cdef State state
    cdef readonly dict holders, leavers

    cdef bint is_vacant(self, int slot, int node) except -1
    cdef list cells(self, int slot, int node)
    cdef reserve(self, int slot, int node)
