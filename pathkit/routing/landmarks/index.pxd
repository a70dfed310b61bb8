from pathkit.grid.core cimport GridCore
from pathkit.grid.linked_lists cimport LinkedLists
from pathkit.grid.steps cimport Steps
from pathkit.grid.table cimport CellTable, Watcher
from pathkit.routing.index cimport Index, IndexHeuristic

cdef class RepairQueue(Watcher):
    cdef LinkedLists links, backlinks
    cdef int[::1] nodes
    cdef unsigned char[::1] is_listed
    cdef int width, first, count

    cdef void eased(self, int left, int top, int right, int bottom) noexcept nogil
    cdef void _add_far_ends(self, LinkedLists links, int node) noexcept nogil
    cdef void add(self, int node) noexcept nogil
    cdef void drop_first(self) noexcept nogil

cdef class Landmarks(Index):
    cdef GridCore core
    cdef CellTable table
    cdef RepairQueue queue
    cdef int[::1] potentials
    cdef int columns
    cdef double per_cost
    cdef bint is_symmetric
    cdef Steps outgoing, incoming

    cpdef bint repair(self, long long budget) except -1
    cdef IndexHeuristic new_heuristic(self)
    cdef long long version(self) noexcept
    cdef void _relax_steps(self, int node, Steps steps) noexcept
    cdef inline void _relax(self, int node, int other, int step) noexcept
