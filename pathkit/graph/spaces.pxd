from pathkit.graph.edges cimport Edges
from pathkit.graph.problem cimport Problem
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree
from pathkit.search.ida_space cimport NumberedIdaSpace

cdef class GraphSpace(Space):
    cdef Problem problem
    cdef Edges edges
    cdef double[::1] step_costs
    cdef int last_expanded

    cdef int expand(self, int record, double cost) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef bint is_goal(self, int node) except -1 nogil

cdef class GraphIdaSpace(NumberedIdaSpace):
    cdef Problem problem
    cdef Edges edges

    cdef int list_successors(self, double cost) except -1 nogil
    cdef bint is_goal(self) except -1 nogil
