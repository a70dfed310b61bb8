cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.steering.spatial_hash cimport SpatialHash
from pathkit.agents.state cimport State
from pathkit.geometry cimport segments

@cython.final
cdef class Avoidance:
    cdef State state
    cdef SpatialHash pairs
    cdef double dt, toward_x, toward_y, gap, span

    cdef void give_way(self, double dt) noexcept
    cdef void separate(self) noexcept
    cdef inline void _measure(self, int pair) noexcept
    cdef void _meet(self, int slot, int other, bint sidesteps) noexcept
    cdef void _join(self, int slot, int mate) noexcept
    cdef bint _is_on_final_spot(self, int slot) noexcept
    cdef void _sidestep(self, int slot) noexcept
    cdef void _hold_back(self, int slot, int other) noexcept
    cdef void _push_apart(self, int slot, int other) noexcept
    cdef void _make_room(self, int slot, int other) noexcept
    cdef inline bint _is_walking(self, int slot) noexcept
    cdef inline double _mobility(self, int slot, int other) noexcept
