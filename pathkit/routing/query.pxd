cimport cython

from pathkit.grid.table cimport CellTable
from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.jump_space cimport JumpSpace
from pathkit.routing.trail cimport Trail
from pathkit.search.best_first cimport BestFirst
from pathkit.search.frontier cimport Buckets, Frontier, Heap, Queue, Stack
from pathkit.search.tree cimport Tree

@cython.final
cdef class Query:
    cdef CellTable table
    cdef Tree tree
    cdef GridSpace steps, space
    cdef JumpSpace jumps
    cdef Trail trail
    cdef BestFirst search
    cdef Buckets buckets
    cdef Heap heap
    cdef object asked, plan
    cdef int start, goal
    cdef double max_cost
    cdef long long max_expanded, version
    cdef readonly long long expanded
    cdef readonly object path

    cpdef begin(self, int start, int goal, object plan)
    cpdef advance(self, long long budget)
    cpdef list cells(self, bint closed)
    cdef _launch(self, object plan)
    cdef _seed(self, bint jumping)
    cdef Frontier _frontier(self, double w)
    cdef _refuse_edits(self)
    cdef _conclude(self)
    cdef double _bound(self) except? -1
    cdef _fail(self, object status)
