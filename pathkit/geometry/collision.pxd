cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.geometry cimport segments
from pathkit.geometry.wall_segments cimport WallSegments

@cython.final
cdef class DiscMover:
    cdef WallSegments walls
    cdef CellTable table
    cdef Lattice lattice
    cdef double[6] normal_xs, normal_ys, side_distances
    cdef double x, y, shift_x, shift_y, epsilon, area
    cdef int u, v, node, side

    cdef void resume(self, double x, double y, int u, int v) noexcept
    cdef (double, double) place(self, double x, double y) noexcept
    cdef void jump(self, double from_x, double from_y, double x, double y) noexcept
    cdef double distance_to(self, double x, double y) noexcept
    cdef double exit_fraction(self, double dx, double dy) noexcept nogil
    cdef (double, double) slide(self, double dx, double dy, double radius) noexcept
    cdef bint push_out(self, double radius) noexcept
    cdef double line_cost(self, double x, double y, double radius) noexcept nogil
    cdef double _walk_line(self, double dx, double dy, double radius) noexcept nogil
    cdef void _cross(self, double dx, double dy) noexcept
    cdef inline double _distance_inside(self, int side) noexcept nogil
    cdef inline bint _may_exit(self) noexcept nogil
    cdef inline void _enter(self, int side) noexcept nogil
    cdef void _wrap(self) noexcept
