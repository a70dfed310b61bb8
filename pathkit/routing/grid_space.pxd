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
    cdef int width, goal, goal_x, goal_y
    cdef bint has_diagonals, offers_all, is_euclidean, has_function
    cdef double straight, diagonal, per_cost, per_long_axis, per_short_axis
    cdef double overestimate, named_overestimate
    cdef object plan, function

    cdef aim(self, int goal, object plan)
    cdef _adopt(self, object plan)
    cdef int expand(self, int record) except -1 nogil
    cdef inline int _try_step(self, int offer, int node, double cost, int direction) noexcept nogil
    cdef int arrival(self, int dx, int dy) noexcept nogil
    cdef bint is_goal(self, int node) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef inline double _estimate(self, int node) except? -1 nogil
    cdef double _ask_function(self, int node, double safe_estimate) except? -1 nogil
    cdef double _call_function(self, int node) except? -1
