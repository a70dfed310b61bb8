cimport cython

from pathkit.grid.table cimport CellTable
from pathkit.routing.lanes cimport Lanes
from pathkit.routing.query cimport Query

@cython.final
cdef class Router:
    cdef CellTable table
    cdef Lanes lanes
    cdef object onward
    cdef int sweeps
    cdef list idle
    cdef readonly object default_plan

    cpdef find(self, object start, object goal, object plan)
    cpdef Query begin(self, object start, object goal, object plan)
    cpdef recycle(self, Query query)
    cdef Query _new_query(self)
