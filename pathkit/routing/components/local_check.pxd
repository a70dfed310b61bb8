cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.distance cimport Metric
from pathkit.grid.table cimport CellTable

@cython.final
cdef class LocalCheck:
    cdef CellTable table
    cdef Lattice lattice
    cdef Metric metric
    cdef unsigned int[32] seen
    cdef int[256] xs, ys
    cdef int left, top, goal_x, goal_y

    cdef bint finds_path(self, int start, int goal, int within) noexcept nogil
    cdef inline bint _step_forward(self, int depth) noexcept nogil
