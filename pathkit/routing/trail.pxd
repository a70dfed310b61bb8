cimport cython

from pathkit.routing.grid_space cimport GridSpace

@cython.final
cdef class Trail:
    cdef GridSpace space
    cdef object storage
    cdef int[::1] cells, repeats
    cdef double[::1] spent
    cdef int last
    cdef bint is_uniform

    cdef _allocate(self, int capacity)
    cdef follow(self, int goal_record)
    cdef void straighten(self) noexcept nogil
    cdef void cut_loops(self) noexcept nogil
    cdef double tally(self) noexcept nogil
    cdef export(self)
    cdef int _count_steps(self, int record) noexcept nogil
    cdef inline int _fewest_steps(self, int across, int down) noexcept nogil
    cdef inline int _run_length(self, int across, int down) noexcept nogil
    cdef inline int _next_turn(self, int step) noexcept nogil
    cdef int _furthest_in_line(self, int anchor, int good) noexcept nogil
    cdef inline bint _walk_line(self, int first, int last, bint write) noexcept nogil
    cdef inline double _cost_at(self, int node) noexcept nogil
    cdef inline int _node(self, int step) noexcept nogil
    cdef inline int _x_of(self, int record) noexcept nogil
    cdef inline int _y_of(self, int record) noexcept nogil
    cdef inline void _set(self, int step, int x, int y) noexcept nogil
