cimport cython

from pathkit.grid.linked_lists cimport LinkedLists
from pathkit.grid.core cimport GridCore
from pathkit.grid.distance cimport Destinations, Metric
from pathkit.grid.table cimport CellTable
from pathkit.routing.index cimport IndexHeuristic

@cython.final
cdef class Goals:
    cdef GridCore core
    cdef CellTable table
    cdef LinkedLists links
    cdef Metric metric
    cdef Destinations destinations
    cdef int[::1] goals
    cdef int start, goal, goal_count, within, left, top, right, bottom
    cdef double[::1] by_link, without_link
    cdef IndexHeuristic index_heuristic
    cdef bint uses_index

    cdef void set_one(self, int goal, int within) noexcept nogil
    cdef set_many(self, object goals)
    cdef bint contains(self, int node) noexcept nogil
    cdef int node(self, int index) noexcept nogil
    cdef void load_index_heuristic(self) noexcept nogil
    cdef set_destinations(self, double per_short_axis, bint is_euclidean)
    cdef _add_link_entrances(self)
    cdef int _most_useful_link(self) noexcept nogil

cpdef nodes_within(CellTable table, object nodes, int steps)
