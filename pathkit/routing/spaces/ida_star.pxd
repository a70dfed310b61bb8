from pathkit.grid.steps cimport Steps
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.search.ida_space cimport NumberedIdaSpace

cdef class GridIdaSpace(NumberedIdaSpace):
    cdef GridSpace space
    cdef Steps steps

    cdef int list_successors(self, double cost) except -1 nogil
    cdef bint is_goal(self) except -1 nogil
