cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.steering.corner_picking cimport CornerPicker
from pathkit.agents.planning.routes cimport Route
from pathkit.agents.state cimport State
from pathkit.geometry.collision cimport DiscMover
from pathkit.geometry cimport segments

@cython.final
cdef class PathFollower:
    cdef State state
    cdef AgentGrid ground
    cdef DiscMover walker
    cdef Route route
    cdef CornerPicker lookout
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
