cimport cython

from pathkit.graph.edges cimport Edges

@cython.final
cdef class Problem:
    cdef Edges edges
    cdef object goal_test, heuristic, table
    cdef int goal, estimated
    cdef double[::1] estimates

    cpdef set_goal(self, object goal, object is_goal)
    cpdef set_heuristic(self, object heuristic)
    cdef close(self)
    cpdef require_goal(self)
    cdef int read(self, int node) except -1
    cdef int estimate_new_nodes(self) except -1
    cpdef double estimate(self, object node) except -1
    cdef bint is_goal(self, int node) except -1 nogil
    cpdef list goals(self)
