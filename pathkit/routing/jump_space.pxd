from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.lanes cimport Lanes
from pathkit.routing.target cimport Target
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

cdef class JumpSpace(GridSpace):
    cdef Lanes lanes
    cdef unsigned char[::1] onward, forced
    cdef int sweeps, branch, reach, record
    cdef double ray_units, sweep_units

    cdef int expand_batch(self, int first, int end) except -1 nogil
    cdef int expand(self, int record, double cost) except -1 nogil
    cdef inline int _sweep(self, int node, int x, int y, double cost, int direction) except -1 nogil
    cdef inline int _cast_ray(self, int node, int x, int y, double cost, int direction) except -1 nogil
    cdef inline bint _is_at_target(self, int x, int y) noexcept nogil
    cdef inline int _steps_to_target(self, int x, int y, int direction) noexcept nogil
    cdef inline int _offer(self, int node, double cost) except -1 nogil

cdef int _steps_into(int place, int step, int low, int high) noexcept nogil
