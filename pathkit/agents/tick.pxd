cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.steering.avoidance cimport Avoidance
from pathkit.agents.steering.spatial_hash cimport SpatialHash
from pathkit.agents.steering.path_following cimport PathFollower
from pathkit.agents.state cimport State
from pathkit.agents.stepwise.turns cimport Turns
from pathkit.geometry cimport segments

@cython.final
cdef class Ticker:
    cdef State state
    cdef PathFollower follower
    cdef SpatialHash neighbors
    cdef Avoidance avoidance
    cdef readonly Turns turns

    cpdef teleport(self, int slot, double x, double y)
    cpdef slide(self, int slot, double dx, double dy)
    cpdef place(self)
    cdef _place(self, int slot)
    cpdef advance(self, double dt)
    cdef int _tick_count(self, double dt) noexcept
    cdef _tick(self, double dt)
    cdef _steer(self, double dt)
    cdef _integrate(self, double dt)
    cdef _apply_pushes(self)
    cdef void _return_if_displaced(self, int slot) noexcept
    cdef void _measure_progress(self, double dt) noexcept
    cdef inline bint _is_disc(self, int slot) noexcept
