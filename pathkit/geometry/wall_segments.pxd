cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.geometry cimport segments

@cython.final
cdef class WallSegments:
    cdef CellTable table
    cdef Lattice lattice
    cdef readonly double origin_x, origin_y, u_x, u_y, v_x, v_y, thinnest, ring
    cdef int side_count
    cdef int[6] side_directions
    cdef double[7] corner_xs, corner_ys

    cdef int margin(self, double radius) noexcept nogil
    cdef double x_at(self, double u, double v) noexcept nogil
    cdef double y_at(self, double u, double v) noexcept nogil
    cdef int solid_sides(self, int node) noexcept nogil
    cdef bint is_in_the_open(self, int node) noexcept nogil
    cdef bint keeps_clear(self, int u, int v, double x0, double y0, double x1, double y1, double radius) noexcept nogil
