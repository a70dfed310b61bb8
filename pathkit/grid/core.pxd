cimport cython

from pathkit.grid.cost_sources cimport CostSource
from pathkit.grid.lattice cimport Lattice
from pathkit.grid.query_filter cimport QueryFilter
from pathkit.grid.table cimport CellTable

@cython.final
cdef class GridCore:
    cdef readonly object editor, movement, unit, geometry, lock
    cdef readonly Lattice lattice
    cdef readonly CellTable ground, table
    cdef readonly QueryFilter filter
    cdef object __weakref__

    cpdef update(self, int[::1] nodes, long long version, bint always, bint may_ease)
    cpdef set_filter(self, QueryFilter new)

cpdef attachment_of(object grid, object make)
