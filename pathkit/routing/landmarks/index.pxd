cimport cython

from pathkit.grid.linked_lists cimport LinkedLists
from pathkit.grid.table cimport CellTable, Watcher
from pathkit.routing.spaces.ida_star cimport ListingSpace
from pathkit.routing.landmarks.heuristic cimport Gauge
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.tree cimport Tree

cdef class Backlog(Watcher):
    cdef LinkedLists links, backlinks
    cdef int[::1] nodes
    cdef unsigned char[::1] is_listed
    cdef int width, first, count

    cdef void eased(self, int left, int top, int right, int bottom) noexcept nogil
    cdef void _add_far_ends(self, LinkedLists links, int node) noexcept nogil
    cdef void add(self, int node) noexcept nogil
    cdef int pop(self) noexcept nogil

@cython.final
cdef class Landmarks:
    cdef CellTable table
    cdef readonly Backlog backlog
    cdef int[::1] potentials
    cdef int lanes
    cdef double per_cost
    cdef bint is_symmetric
    cdef ListingSpace onward, backward
    cdef object forward_plan, backward_plan

    cpdef distrust_odd_cells(self)
    cpdef bint mend(self, long long budget) except -1
    cdef guide(self, Goals target)
    cdef _spread(self, int node, ListingSpace space)
    cdef inline bint _lower(self, Py_ssize_t there, Py_ssize_t here, int step) noexcept nogil
