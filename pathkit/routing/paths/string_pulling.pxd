from pathkit.grid.lattice cimport Lattice
from pathkit.geometry.raycast cimport GridRay
from pathkit.geometry.line_of_sight cimport LineOfSight
from pathkit.geometry.shortcuts cimport ShortcutFinder
from pathkit.geometry.wall_segments cimport WallSegments

cdef class StringPuller(ShortcutFinder):
    cdef LineOfSight sight
    cdef WallSegments walls
    cdef Lattice lattice
    cdef GridRay line
    cdef double radius, middle
    cdef int body_side
    cdef int[::1] nodes
    cdef double[::1] spent

    cpdef list points_along(self, list leg)
    cdef bint is_shortcut(self, int first, int last) noexcept nogil
    cdef list _round_corners(self, list leg)
    cdef list _detour(self, int node, int end)
    cdef int _side_cell(self, int node, int other, int direction) except -1
    cdef bint _is_clear(self, int node, int other) noexcept nogil
    cdef bint _fits(self, int node, int other) noexcept nogil
    cdef (double, double) _point(self, int node) noexcept nogil
