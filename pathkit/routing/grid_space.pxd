from pathkit.grid.table cimport CellTable
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

cdef class GridSpace(Space):
    cdef CellTable table
    cdef double[::1] cell_costs
    cdef unsigned char[::1] moves
    cdef int[8] dx, dy, offsets
    cdef int[9] direction_by_signs
    cdef double[8] step_units
    cdef int[256] move_counts
    cdef short[2048] directions_in
    cdef short[512] listed
    cdef int width, goal, goal_x, goal_y, last_inner_node
    cdef bint has_diagonals, wants_cheaper, is_euclidean, has_function
    cdef double straight, diagonal, per_cost, per_long_axis, per_short_axis
    cdef double overestimate, named_overestimate
    cdef object plan, function

    cdef aim(self, int goal, object plan)
    cdef _adopt(self, object plan)
    cdef int expand_batch(self, int first, int end) except -1 nogil
    cdef inline int _list_steps(self, int index, int count) noexcept nogil
    cdef inline int _offer_step(self, int index, int direction) except -1 nogil
    cdef inline int _cheaper_moves(self, int node, double cost) noexcept nogil
    cdef inline double _units(self, Py_ssize_t node, int direction) noexcept nogil
    cdef inline double _best(self, Py_ssize_t node, int direction) noexcept nogil
    cdef int arrival(self, int dx, int dy) noexcept nogil
    cdef bint is_goal(self, int node) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef inline double _estimate(self, int node) except? -1 nogil
    cdef double _ask_function(self, int node, double safe_estimate) except? -1 nogil
    cdef double _call_function(self, int node) except? -1
