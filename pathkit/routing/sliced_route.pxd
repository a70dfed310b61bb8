cimport cython

from pathkit.grid.query_filter cimport QueryFilter
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.solver cimport Solver
from pathkit.routing.engine.strategies cimport Strategy
from pathkit.routing.engine.workspace cimport Workspace
from pathkit.routing.paths cimport results

@cython.final
cdef class SlicedRoute:
    cdef Workspace workspace
    cdef QueryFilter filter
    cdef SearchConfig config
    cdef Solver solver
    cdef int start, setbacks
    cdef long long version, edits
    cdef bint is_stale, is_advancing
    cdef object goal, status
    cdef list head, tail
    cdef readonly bint is_whole
    cdef readonly object path

    cpdef advance(self, long long budget)
    cpdef list nodes(self, bint closed)
    cpdef scores(self, int node)
    cdef long long _version(self)
    cdef _start_over(self)
    cdef _restart(self)
    cdef _work(self, object budget)
    cdef _repair(self, object found)
    cdef int _first_gap(self, Strategy strategy, list nodes) except -2
