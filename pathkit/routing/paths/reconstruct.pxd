cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.routing.spaces.astar cimport GridSpace

@cython.final
cdef class Trail:
    cdef GridSpace space
    cdef Lattice lattice
    cdef object storage
    cdef int[::1] cells, repeats
    cdef double[::1] spent
    cdef int last, width, ray, sweep, sweeps
    cdef bint is_uniform, is_plain, is_square, is_loaded

    cdef _reserve(self, int last)
    cdef int _resize(self, int last) except -1 nogil
    cdef void _begin(self, bint is_loaded) noexcept nogil
    cdef load(self, GridSpace space, list nodes)
    cdef int follow(self, int goal_record) except -1 nogil
    cdef bint lay_line(self, int start, int goal) except -1 nogil
    cdef void straighten(self) noexcept nogil
    cdef void _straighten_leg(self, int anchor, int last) noexcept nogil
    cdef inline bint _is_taut(self, int turn) noexcept nogil
    cdef inline int _direction(self, int step) noexcept nogil
    cdef void pull_tight(self) noexcept nogil
    cdef void cut_loops(self) noexcept nogil
    cdef double tally(self) noexcept nogil
    cdef inline int _is_diagonal(self, int step) noexcept nogil
    cdef double step_cost(self, int node, int other) noexcept nogil
    cdef list leaps(self)
    cdef export(self)
    cdef int to_cells(self) noexcept nogil
    cdef int _count_steps(self, int record) noexcept nogil
    cdef inline bint _is_odd(self, int node) noexcept nogil
    cdef inline bint _is_leap(self, int step) noexcept nogil
    cdef inline int _next_turn(self, int step, int last) noexcept nogil
    cdef int _furthest_in_line(self, int anchor, int good, int last) noexcept nogil
    cdef inline int _end_of_stretch(self, int anchor, int turn, int last) noexcept nogil
    cdef inline bint _aim_line(self, int first, int last) noexcept nogil
    cdef bint _is_line_clear(self, int first, int last) noexcept nogil
    cdef void _draw_line(self, int first, int last) noexcept nogil
    cdef inline int _direction_by(self, int dx, int dy) noexcept nogil
    cdef inline int _node(self, int step) noexcept nogil
    cdef inline void _set_node(self, int step, int node) noexcept nogil
    cdef inline void _set(self, Py_ssize_t step, int u, int v) noexcept nogil

cdef long long _slope(long long sweeps, long long steps) noexcept nogil
cdef int _fewest_steps(int across, int down, bint has_diagonals) noexcept nogil
cdef int _ray_steps(int across, int down, bint has_diagonals) noexcept nogil
