from pathkit.routing.index cimport IndexHeuristic
from pathkit.search.tree cimport Tree

cdef class LandmarkHeuristic(IndexHeuristic):
    cdef int[::1] potentials
    cdef int[32] lows, highs
    cdef Py_ssize_t columns
    cdef int touched
    cdef bint is_symmetric

    cdef void clear(self) noexcept nogil
    cdef void add_goal(self, Py_ssize_t node) noexcept nogil
    cdef void prefetch(self, Tree tree, int count) noexcept nogil
    cdef void raise_estimates(self, Tree tree, int count, double scale) noexcept nogil
    cdef int estimate(self, Py_ssize_t node) noexcept nogil
