cimport cython

from pathkit.graph.edges cimport Edges
from pathkit.graph.problem cimport Problem
from pathkit.graph.spaces cimport GraphSpace, GraphIdaSpace
from pathkit.search.frontier cimport Heap
from pathkit.search.runner cimport BestFirstRunner, IdaStarRunner, Runner
from pathkit.search.tree cimport Tree

@cython.final
cdef class Query:
    cdef readonly Edges edges
    cdef readonly Problem problem
    cdef GraphSpace space
    cdef GraphIdaSpace ida_space
    cdef Tree tree
    cdef Heap heap
    cdef BestFirstRunner best_first
    cdef IdaStarRunner ida_star
    cdef readonly Runner runner
    cdef double w, max_cost
    cdef readonly long long max_expanded

    cpdef open(self, object graph, object start, object max_cost, object max_expanded)
    cpdef begin_best_first(self, double w)
    cpdef begin_ida_star(self, double w)
    cpdef object path(self, object status)
    cpdef dict settled_costs(self)
    cpdef object last_expanded(self)
    cpdef list successor_entries(self)
    cdef _return_to_pool(self)

cdef Query _take_query()
cpdef object find(
    object graph, object start, object goal, object is_goal, object heuristic, double w,
    object max_cost, object max_expanded, bint use_ida_star,
)
