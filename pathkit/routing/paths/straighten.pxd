from pathkit.geometry.bresenham cimport DigitalLine
from pathkit.geometry.shortcuts cimport ShortcutFinder
from pathkit.grid.table cimport CellTable
from pathkit.routing.paths.reconstruct cimport PathBuffer

cdef class Straightener(ShortcutFinder):
    cdef PathBuffer path
    cdef CellTable table
    cdef DigitalLine line

    cdef bint lay_line(self, int start, int goal) except -1 nogil
    cdef void straighten(self) noexcept nogil
    cdef bint is_shortcut(self, int first, int last) noexcept nogil
    cdef inline void _straighten_leg(self, int anchor, int last) noexcept nogil
    cdef inline int _end_of_stretch(self, int anchor, int turn, int last) noexcept nogil
    cdef inline bint _is_taut(self, int turn) noexcept nogil
    cdef inline int _direction(self, int step) noexcept nogil
    cdef inline int _next_turn(self, int step, int last) noexcept nogil
    cdef inline bint _aim_line(self, int first, int last) noexcept nogil

cdef class AnyAngleStraightener(Straightener):
    cdef void straighten(self) noexcept nogil
    cdef bint is_shortcut(self, int first, int last) noexcept nogil
