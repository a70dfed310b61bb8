cimport cython

from pathkit.agents.ground cimport Ground
from pathkit.agents.manners cimport Manners
from pathkit.agents.pairs cimport Pairs
from pathkit.agents.pilot cimport Pilot
from pathkit.agents.state cimport State
from pathkit.agents.turns cimport Turns
from pathkit.routing cimport flat

@cython.final
cdef class Motion:
    cdef State state
    cdef Pilot pilot
    cdef Pairs pairs
    cdef Manners manners
    cdef readonly Turns turns

    cpdef put(self, int slot, double x, double y)
    cpdef shove(self, int slot, double dx, double dy)
    cpdef place(self)
    cdef _place(self, int slot)
    cpdef advance(self, double dt)
    cdef int _tick_count(self, double dt) noexcept
    cdef _tick(self, double dt)
    cdef _steer(self, double dt)
    cdef _walk(self, double dt)
    cdef _jostle(self)
    cdef void _return_if_displaced(self, int slot) noexcept
    cdef void _take_stock(self, double dt) noexcept
    cdef inline bint _is_free(self, int slot) noexcept
