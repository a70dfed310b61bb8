cimport cython

from pathkit.agents.ground cimport Ground
from pathkit.agents.pilot cimport Pilot
from pathkit.agents.routes cimport Route
from pathkit.agents.state cimport State
from pathkit.routing cimport flat

@cython.final
cdef class Turns:
    cdef State state
    cdef Pilot pilot
    cdef dict holders, leavers, claims, choices
    cdef set fixed
    cdef public bint is_turn_based
    cdef long long round

    cpdef place(self, int slot)
    cdef _hurry(self, int slot)
    cpdef lift(self, int slot)
    cpdef take_turn(self)
    cdef glide(self, double dt)
    cdef list _steppers(self)
    cdef _decide(self, list ready)
    cdef bint _choose(self, int slot, int pusher, double ceiling, int depth) except -1
    cdef list _options(self, int slot, int pusher, double ceiling)
    cdef double _rank_when_pushed(self, int pusher, int node, double rank) except -1
    cdef bint _is_behind_resting_mate(self, int slot) except -1
    cdef bint _is_done(self, int slot) except -1
    cdef bint _is_vacant(self, int slot, int node) except -1
    cdef list _cells(self, int slot, int node)
    cdef _judge(self, int slot, int node)
    cdef _begin_step(self, int slot, int node)
    cdef _keep_behind(self, list movers)
    cdef _end_step(self, int slot)
    cdef void _set_position(self, int slot, double x, double y) noexcept
    cdef _stand_on(self, int slot, int node)
