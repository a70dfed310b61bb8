cimport cython

from pathkit.search.tree cimport Tree

@cython.final
cdef class Gauge:
    cdef int[::1] potentials
    cdef int[32] lows, highs
    cdef Py_ssize_t lanes
    cdef int touched
    cdef bint is_symmetric
    cdef double per_cost

    cdef void clear(self) noexcept nogil
    cdef void add_goal(self, Py_ssize_t node) noexcept nogil
    cdef void fetch(self, Tree tree, int count) noexcept nogil
    cdef void raise_estimates(self, Tree tree, int count, double scale) noexcept nogil
    cdef int gap(self, Py_ssize_t node) noexcept nogil
