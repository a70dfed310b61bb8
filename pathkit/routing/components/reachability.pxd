cimport cython

from pathkit.grid.distance cimport Metric
from pathkit.grid.table cimport CellTable
from pathkit.routing.components.local_check cimport LocalCheck
from pathkit.routing.components.labels cimport Components

@cython.final
cdef class Reachability:
    cdef CellTable table
    cdef Metric metric
    cdef Components components
    cdef LocalCheck local_check
    cdef dict exits
    cdef long long exits_version
    cdef set wanted
    cdef list ties
    cdef int column, row
    cdef double x, y, best
    cdef bint counts_steps

    cpdef bint is_reachable(self, int start, int goal, int within=*) except -1
    cpdef int component_of(self, int node) except -1
    cpdef list reachable_among(self, int start, int[::1] goals)
    cpdef list can_reach_any(self, int[::1] starts, int[::1] goals)
    cpdef list nearest(self, int start, int column, int row)
    cdef list nearest_to_any(self, int start, int[::1] goals)
    cdef int _label(self, int node) except -2
    cdef set _components_from(self, int start)
    cdef dict _exits(self)
    cdef _begin_scan(self, int start, bint counts_steps, double limit)
    cdef _scan(self, int column, int row)
    cdef _descend(self, int level, int left, int top)
    cdef _scan_chunk(self, int left, int top, int right, int bottom)
    cdef double _distance_to(self, int left, int top, int right, int bottom) noexcept
