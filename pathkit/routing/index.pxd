from pathkit.search.tree cimport Tree

cdef class IndexHeuristic:
    cdef double per_cost

    cdef void clear(self) noexcept nogil
    cdef void add_goal(self, Py_ssize_t node) noexcept nogil
    cdef int estimate(self, Py_ssize_t node) noexcept nogil
    cdef void raise_estimates(self, Tree tree, int count, double scale) noexcept nogil
    cdef void prefetch(self, Tree tree, int count) noexcept nogil

cdef class Index:
    cpdef bint repair(self, long long budget) except -1
    cdef IndexHeuristic new_heuristic(self)
    cdef long long version(self) noexcept
