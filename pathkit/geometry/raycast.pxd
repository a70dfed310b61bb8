cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable

@cython.final
cdef class GridRay:
    cdef Lattice lattice
    cdef int[6] hex_directions
    cdef int start_u, start_v, du, dv, u, v, nudge, heading
    cdef int[4] exits
    cdef long long error

    cdef void begin(self, int node, int end_u, int end_v, int nudge) noexcept nogil
    cdef bint is_done(self) noexcept nogil
    cdef int advance(self) noexcept nogil
    cdef int skip_unmarked(self, CellTable table, Py_ssize_t node) noexcept nogil
    cdef int node(self) noexcept nogil
    cdef double fraction_before(self, int direction) noexcept nogil
    cdef double length(self) noexcept nogil
    cdef inline int _exit_of_square(self) noexcept nogil
    cdef int _exit_of_hexagon(self) noexcept nogil
    cdef inline long long _side_of_corner(self, int direction, int other) noexcept nogil
    cdef inline double _dot(self, double u, double v, double other_u, double other_v) noexcept nogil
