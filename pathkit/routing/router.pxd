cimport cython

from pathkit.grid cimport core as grid_core
from pathkit.grid.core cimport GridCore
from pathkit.grid.query_filter cimport QueryFilter
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.workspace cimport Workspace

@cython.final
cdef class Router:
    cdef readonly GridCore core
    cdef readonly Workspace workspace
    cdef readonly object lock
    cdef object acquire, release
    cdef readonly list overlays
    cdef dict configs
    cdef SearchConfig default_config

    cdef find(self, object start, object goal, SearchConfig config, QueryFilter filter)
    cpdef Workspace workspace_for(self, QueryFilter filter)
    cdef Workspace _nearest_overlay(self, QueryFilter filter)
    cpdef QueryFilter filter_for(self, object ignore)
    cpdef SearchConfig config_for(self, tuple names, tuple values)
    cpdef bint is_reachable(self, int start, int goal) except -1
    cpdef int component_of(self, int node) except -1
    cpdef list nearest_reachable(self, int start, int column, int row)

cpdef Router router_of(object grid)
