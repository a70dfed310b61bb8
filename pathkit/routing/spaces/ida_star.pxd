cimport cython

from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.ida_star cimport IdaStar
from pathkit.search.tree cimport Tree
from pathkit.search.ida_space cimport NumberedIdaSpace, IdaSpace

cdef class ListingSpace(GridSpace):
    cdef int[::1] listed_nodes
    cdef double[::1] listed_costs
    cdef int count

    cdef int offer_move(self, int record, int node, double cost) except -1 nogil
    cdef int offer_link(self, int record, int node, double cost) except -1 nogil

cdef class GridWalk(NumberedIdaSpace):
    cdef ListingSpace space
    cdef IdaStar search
    cdef int start

    cdef launch(self, int start, double w)
    cdef list nodes(self)
    cdef int list_successors(self, double cost) except -1 nogil
    cdef bint is_goal(self) except -1 nogil
