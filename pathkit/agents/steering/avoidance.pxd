cimport cython

from pathkit.agents.steering.spatial_hash cimport SpatialHash
from pathkit.agents.state cimport State
from pathkit.geometry cimport segments

@cython.final
cdef class Avoidance:
    cdef State state
    cdef SpatialHash neighbors
    cdef double dt, normal_x, normal_y, gap, span

    cdef void adjust_steps(self, double dt) noexcept
    cdef void separate(self) noexcept
    cdef inline void _measure(self, int pair) noexcept
    cdef inline double _along_normal(self, double x, double y) noexcept
    cdef void _avoid(self, int slot, int other, bint sidesteps) noexcept
    cdef void _settle_beside(self, int slot, int other) noexcept
    cdef bint _is_on_final_spot(self, int slot) noexcept
    cdef void _sidestep(self, int slot) noexcept
    cdef void _brake(self, int slot, int other) noexcept
    cdef void _push_apart(self, int slot, int other) noexcept
    cdef void _make_room(self, int slot, int other) noexcept
    cdef inline bint _is_walking(self, int slot) noexcept
    cdef inline double _mobility(self, int slot, int other) noexcept
