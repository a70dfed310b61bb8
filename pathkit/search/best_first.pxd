cimport cython

from pathkit.search.frontier cimport Frontier
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

@cython.final
cdef class BestFirst:
    cdef Space space
    cdef Tree tree
    cdef Frontier frontier
    cdef double w, max_cost, trust
    cdef int rule, selected, goal
    cdef long long expanded
    cdef bint hit_cost_limit

    cdef begin(self, Space space, Frontier frontier, double w, int rule)
    cdef void limit_cost(self, double max_cost, double trust) noexcept nogil
    cdef int add_start(self, int node, double cost) except -1 nogil
    cdef bint run(self, long long budget) except -1 nogil
    cdef inline bint _select(self) except -1 nogil
    cdef inline int _relax(self, int parent, int node, double cost, double estimate) except -1 nogil
    cdef inline bint _revises(self, int record, double cost) noexcept nogil
    cdef inline int _new_record(self, int node) except -1 nogil
