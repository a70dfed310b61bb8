cimport cython

from pathkit.agents.ground cimport Ground
from pathkit.agents.holdings cimport Holdings
from pathkit.agents.pilot cimport Pilot
from pathkit.agents.precedence cimport Precedence
from pathkit.agents.state cimport State
from pathkit.routing cimport flat

@cython.final
cdef class Turns:
    cdef State state
    cdef Holdings holdings
    cdef Precedence precedence
    cdef bint is_turn_based

    cpdef place(self, int slot)
    cdef _hurry(self, int slot)
    cpdef lift(self, int slot)
    cpdef take_turn(self)
    cdef glide(self, double dt)
    cdef list _steppers(self)
    cdef _decide(self, list ready)
    cdef _begin_step(self, int slot, int node)
    cdef _keep_behind(self, list movers)
    cdef _end_step(self, int slot)
    cdef void _set_position(self, int slot, double x, double y) noexcept
