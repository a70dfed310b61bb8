cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.geometry cimport segments

@cython.final
cdef class WallSegments:
    cdef CellTable table
    cdef Lattice lattice
    cdef readonly double origin_x, origin_y, u_x, u_y, v_x, v_y, thinnest, ring
    cdef int side_count, all_moves
    cdef int[6] side_directions
    cdef double[7] corner_xs, corner_ys

    cdef int margin(self, double radius) noexcept nogil
    cdef double x_at(self, double u, double v) noexcept nogil
    cdef double y_at(self, double u, double v) noexcept nogil
    cdef bint is_in_the_open(self, int node, double radius) noexcept nogil
    cdef bint has_clearance(self, int u, int v, int span, (double, double) a, (double, double) b, double radius) noexcept nogil
    cdef (double, double) offset_from_wall(self, int u, int v, (double, double) point, double radius) noexcept
    cdef inline (double, double) _offset_from_side(self, int u, int v, int side, (double, double) to) noexcept
    cdef inline double _squared_clearance(self, int u, int v, (double, double) a, (double, double) b) noexcept nogil
    cdef inline int _solid_sides(self, int node) noexcept nogil
