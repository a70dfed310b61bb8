from pathkit.search.best_first cimport BestFirst
from pathkit.search.ida_star cimport IdaStar

cdef class Runner:
    cpdef object advance(self, long long budget)
    cpdef long long expanded(self)
    cdef object _turn(self, long long budget)

cdef class BestFirstRunner(Runner):
    cdef BestFirst search

    cpdef long long expanded(self)
    cdef object _turn(self, long long budget)

cdef class IdaStarRunner(Runner):
    cdef IdaStar search

    cpdef long long expanded(self)
    cdef object _turn(self, long long budget)
