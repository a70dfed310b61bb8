cimport cython

from pathkit.agents.ground cimport Ground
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
    cdef int slot, count, ending
    cdef int[10] cursors
    cdef double[10] xs, ys, via_costs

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
    cdef _choose_aim(self)
    cdef void _look_ahead(self, int cursor) noexcept
    cdef void _add_candidate(self, int cursor, double x, double y, double cost) noexcept
    cdef void _add_final_spot(self) noexcept
    cdef int _furthest_in_view(self) noexcept
    cdef int _nearest_in_reach(self) noexcept
    cdef void _aim_at(self, int index) noexcept
    cdef inline double _gap_to(self, double x, double y) noexcept
