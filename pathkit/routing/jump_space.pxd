from pathkit.grid.table cimport CellTable
from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.lanes cimport Lanes
from pathkit.search.tree cimport Tree

cdef class JumpSpace(GridSpace):
    cdef Lanes lanes
    cdef unsigned char[::1] onward, forced
    cdef int[256] lowest_direction
    cdef int sweeps, branch, reach, count
    cdef double sweep_units

    cdef int expand(self, int record) except -1 nogil
    cdef inline void _sweep(self, int node, int x, int y, double cost, int direction) noexcept nogil
    cdef inline void _cast_ray(self, int node, int x, int y, double cost, int direction) noexcept nogil
    cdef inline void _offer(self, int node, double cost, bint wanted) noexcept nogil
