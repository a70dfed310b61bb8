from pathkit.routing.config cimport SearchConfig
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.tree cimport Tree

cdef class DijkstraSpace(GridSpace):
    cdef double[2048] lengths
    cdef Py_ssize_t improved
    cdef bint has_slow_marks

    cdef configure(self, SearchConfig config)
    cdef int expand_batch(self, int count) except -1 nogil
    cdef inline bint _needs_slow_path(self, Py_ssize_t node) noexcept nogil
    cdef inline void _step_from(self, Py_ssize_t node, double cost, bint is_reversed) noexcept nogil
    cdef inline void _step(self, Py_ssize_t node, double cost, Py_ssize_t first, int direction, Py_ssize_t other, bint is_reversed) noexcept nogil
    cdef inline int _enqueue_improved(self) except -1 nogil
    cdef int relax_move(self, int record, int node, double cost) except -1 nogil
    cdef int relax_link(self, int record, int node, double cost) except -1 nogil
