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
    cdef AgentGrid grid
    cdef DiscMover mover
    cdef Route route
    cdef CornerPicker corner_picker
    cdef int slot

    cdef void load(self, int slot) noexcept
    cdef void store(self) noexcept
    cdef void slide(self, int slot, double dx, double dy) noexcept
    cdef place(self, int slot)
    cdef steer(self, int slot, double dt)
    cdef travel(self, int slot, double dt)
    cdef bint is_in_range(self) except -1
    cdef bint _update_corner(self) except -1
    cdef inline (double, double) _goal(self) noexcept
    cdef double _range_left(self) noexcept
    cdef void _reach_corner(self) noexcept
    cdef void _finish(self) noexcept
    cdef bint _is_at_goal(self) noexcept
    cdef void _jump_to(self, int node) noexcept
