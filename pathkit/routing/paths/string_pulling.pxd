cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.geometry.raycast cimport GridRay
from pathkit.geometry.line_of_sight cimport LineOfSight
from pathkit.geometry.wall_segments cimport WallSegments

@cython.final
cdef class StringPuller:
    cdef LineOfSight sight
    cdef WallSegments walls
    cdef Lattice lattice
    cdef GridRay line
    cdef double radius, middle
    cdef int margin, body_side
    cdef list nodes, spent

    cpdef list points_along(self, list leg)
    cdef list _round_corners(self, list leg)
    cdef list _detour(self, int node, int end)
    cdef int _side_cell(self, int node, int other, int direction) except -1
    cdef bint _is_clear(self, int node, int other) noexcept nogil
    cdef int _furthest_in_view(self, int anchor) except -1
    cdef bint _is_shortcut(self, int first, int last) except -1
    cdef bint _fits(self, int node, int other) noexcept nogil
    cdef double _x(self, int node) noexcept nogil
    cdef double _y(self, int node) noexcept nogil
