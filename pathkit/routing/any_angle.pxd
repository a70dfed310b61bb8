from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.sight cimport Sight
from pathkit.routing.target cimport Target
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

cdef class AnyAngleSpace(GridSpace):
    cdef Sight sight

    cdef int expand_batch(self, int count) except -1 nogil
    cdef int offer_move(self, int record, int node, double cost) except -1 nogil
    cdef double walk_cost(self, int node, int other) noexcept nogil
    cdef bint is_leap(self, int node, int other) noexcept nogil
