cimport cython

from pathkit.routing.paths cimport results
from pathkit.routing.engine.solver cimport Query

@cython.final
cdef class Worker:
    cdef Query query
    cdef object plan, storage
    cdef int[::1] starts, goals, cells
    cdef list paths
    cdef readonly int fewest_trips
    cdef int[65] ends
    cdef double[64] costs
    cdef long long[64] expansions

    cpdef int route(self, int first, int end) except -1
    cdef int _search_some(self, int first, int end) except -1 nogil
    cdef int _keep(self, int place, long long expanded) except -1 nogil
    cdef _reserve(self, int count)
