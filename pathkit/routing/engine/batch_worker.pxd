cimport cython

from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.solver cimport Solver
from pathkit.routing.engine.workspace cimport Workspace
from pathkit.routing.paths cimport results

@cython.final
cdef class BatchWorker:
    cdef Solver solver
    cdef SearchConfig config
    cdef object storage
    cdef int[::1] starts, goals, cells
    cdef list paths
    cdef readonly int fewest_trips
    cdef int[65] ends
    cdef double[64] costs
    cdef long long[64] expansions

    cpdef int route(self, int first, int end) except -1
    cdef int _solve_some(self, int first, int end) except -1 nogil
    cdef int _keep(self, int place) except -1 nogil

cpdef routine_goals(Workspace workspace, int[::1] starts, list goals, SearchConfig config)
