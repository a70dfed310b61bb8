from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.heuristic cimport HeuristicSpace

cdef class CorridorSpace(GridSpace):
    cdef int relax_successors(self, int count) except -1 nogil
    cdef inline int _follow_runs(self, int count) except -1 nogil
    cdef inline bint _follow_run(self, int index) noexcept nogil
