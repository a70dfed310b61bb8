from pathkit.search.tree cimport Tree

cdef class Space:
    cdef Tree tree
    cdef int[::1] successors
    cdef double[::1] costs, estimates

    cdef reserve_successors(self, int count)
    cdef int expand(self, int record) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef bint is_goal(self, int node) except -1 nogil
