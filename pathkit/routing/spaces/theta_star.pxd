from pathkit.grid.steps cimport Steps
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.geometry.line_of_sight cimport LineOfSight
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree

cdef class AnyAngleSteps(Steps):
    cdef LineOfSight sight

    cdef double walk_cost(self, int node, int other) noexcept nogil
    cdef bint is_leap(self, int node, int other) noexcept nogil

cdef class ThetaStarSpace(GridSpace):
    cdef LineOfSight sight

    cdef int expand_batch(self, int count) except -1 nogil
    cdef int relax_move(self, int record, int node, double cost) except -1 nogil
