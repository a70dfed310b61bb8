from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

cdef class HeuristicSpace(Space):
    cdef CellTable table
    cdef Lattice lattice
    cdef Goals goals
    cdef int width, goal, goal_x, goal_y
    cdef bint is_field, is_euclidean, has_function, has_one_goal, uses_destinations, is_simple
    cdef double straight, diagonal, per_cost, per_potential, per_long_axis, per_short_axis
    cdef double overestimate, named_overestimate
    cdef SearchConfig config
    cdef object function

    cdef configure(self, SearchConfig config)
    cdef void follow_goals(self) noexcept nogil
    cdef apply_config(self, SearchConfig config)
    cdef int relax_successors(self, int count) except -1 nogil
    cdef bint is_goal(self, int node) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef inline double _base_estimate(self, int node) except? -1 nogil
    cdef inline double _distance(self, int node) noexcept nogil
    cdef double _ask_function(self, int node, double safe_estimate) except? -1 nogil
    cdef double _call_function(self, int node) except? -1
