cimport cython

from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

@cython.final
cdef class BestFirst:
    cdef Space space
    cdef Tree tree
    cdef int goal, batch_size, batch_counted, reopening_credit
    cdef bint may_give_up, gave_up
    cdef double lowest_estimate
    cdef long long expanded, advances

    cdef begin(self, Space space)
    cdef void restart(self) noexcept nogil
    cdef int add_start(self, int node, double cost) except -1 nogil
    cdef bint run(self, long long budget) except -1 nogil
    cdef list route(self)
    cdef list reached(self, bint expanded)
    cdef bint is_expanded(self, int record) noexcept nogil
    cdef inline bint _pop_batch(self) except -1 nogil
    cdef inline int _close(self, int popped) except -1 nogil
    cdef inline bint _count_batch(self, long long limit) noexcept nogil
    cdef inline bint _is_goal(self, int node) except -1 nogil
    cdef int _meet_goal(self, int record, bint is_approximate) except -1 nogil
    cdef inline int _batch_wanted(self) noexcept nogil
    cdef inline int _end_batch(self) except -1 nogil
