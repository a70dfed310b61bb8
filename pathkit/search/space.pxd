from pathkit.search.tree cimport Tree

cdef class Space:
    cdef Tree tree
    cdef bint asks_goal
    cdef int known_goal

    cdef int expand_batch(self, int count) except -1 nogil
    cdef int expand(self, int record, double cost) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef bint is_goal(self, int node) except -1 nogil
