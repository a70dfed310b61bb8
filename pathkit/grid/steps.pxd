from pathkit.grid.lattice cimport Lattice
from pathkit.grid.linked_lists cimport LinkedLists
from pathkit.grid.table cimport CellTable

cdef class Steps:
    cdef CellTable table
    cdef Lattice lattice
    cdef LinkedLists links
    cdef bint is_reversed, is_regular
    cdef int origin, moves, entry, node, direction
    cdef double diagonal_length, rate

    cdef void begin(self, int node) noexcept nogil
    cdef bint advance(self) noexcept nogil
    cdef double cost(self) noexcept nogil
    cpdef list nodes_from(self, int node)
    cdef double cost_between(self, int node, int other) noexcept nogil
    cdef double walk_cost(self, int node, int other) noexcept nogil
    cdef double leap_cost(self, int node, int other) noexcept nogil
    cdef double link_cost(self, int node, int other) noexcept nogil
    cdef bint is_leap(self, int node, int other) noexcept nogil
    cdef inline double _move_cost(self, int node, int other, int direction) noexcept nogil
