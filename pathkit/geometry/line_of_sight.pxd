cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.geometry.raycast cimport GridRay

@cython.final
cdef class LineOfSight:
    cdef CellTable table
    cdef Lattice lattice
    cdef GridRay line
    cdef const unsigned char[::1] through
    cdef int viewer, seen

    cpdef bint sees(self, int node, int other, const unsigned char[::1] through) except -1
    cdef bint _is_clear_to(self, int u, int v) noexcept
    cdef bint _is_clear(self, int u, int v, int nudge) noexcept
    cdef inline bint _is_transparent(self, int node) noexcept
    cdef double walk_cost(self, int node, int other, bint charges_on_entry) noexcept nogil
    cdef double _walk(self, int node, int other, bint charges_on_entry, int nudge) noexcept nogil
