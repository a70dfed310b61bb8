cimport cython

from pathkit.agents.ground cimport Ground
from pathkit.agents.lookout cimport Lookout
from pathkit.agents.routes cimport Route
from pathkit.agents.state cimport State
from pathkit.agents.walker cimport Walker
from pathkit.routing cimport flat

@cython.final
cdef class Pilot:
    cdef State state
    cdef Ground ground
    cdef Walker walker
    cdef Route route
    cdef Lookout lookout
    cdef int slot

    cdef void take(self, int slot) noexcept
    cdef void put_back(self) noexcept
    cdef place(self)
    cdef steer(self, double dt)
    cdef travel(self, double dt)
    cdef bint _is_under_way(self) except -1
    cdef double range_left(self) noexcept
    cdef bint is_in_range(self) except -1
    cdef _reach_aim(self)
    cdef _finish(self)
    cdef void _jump_to(self, int node) noexcept
