cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.stepwise.reservations cimport Reservations
from pathkit.agents.steering.path_following cimport PathFollower
from pathkit.agents.stepwise.pibt cimport Pibt
from pathkit.agents.state cimport State
from pathkit.geometry cimport segments

@cython.final
cdef class Turns:
    cdef State state
    cdef readonly Reservations reservations
    cdef Pibt pibt
    cdef bint is_turn_based

    cdef place(self, int slot)
    cdef _snap(self, int slot)
    cpdef lift(self, int slot)
    cpdef take_turn(self)
    cdef glide(self, double dt)
    cdef list _placed_agents(self)
    cdef _run_round(self, list ready)
    cdef _begin_step(self, int slot, int node)
    cdef _keep_behind(self, list movers)
    cdef _end_step(self, int slot)
    cdef void _set_position(self, int slot, double x, double y) noexcept
