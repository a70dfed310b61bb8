from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.guided_space cimport GuidedSpace
from pathkit.routing.target cimport Target
from pathkit.search.tree cimport Tree

cdef class RunSpace(GridSpace):
    cdef int send_offers(self, int count) except -1 nogil
    cdef inline int _run_on(self, int count) except -1 nogil
    cdef inline bint _move_on(self, int index) noexcept nogil
