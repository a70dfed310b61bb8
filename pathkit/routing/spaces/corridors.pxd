from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.heuristic cimport HeuristicSpace
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.tree cimport Tree

cdef class CorridorSpace(GridSpace):
    cdef int relax_successors(self, int count) except -1 nogil
    cdef inline int _run_on(self, int count) except -1 nogil
    cdef inline bint _move_on(self, int index) noexcept nogil
