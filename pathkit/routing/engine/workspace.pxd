cimport cython

from pathkit.geometry.line_of_sight cimport LineOfSight
from pathkit.grid.core cimport GridCore
from pathkit.grid.query_filter cimport QueryFilter
from pathkit.grid.table cimport CellTable
from pathkit.routing.components.reachability cimport Reachability
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.solver cimport Solver
from pathkit.routing.index cimport Index
from pathkit.routing.jps cimport precompute
from pathkit.routing.jps.bitboards cimport Bitboards
from pathkit.routing.paths cimport results

@cython.final
cdef class Workspace:
    cdef readonly GridCore core
    cdef readonly CellTable table
    cdef readonly Reachability reachability
    cdef readonly LineOfSight sight
    cdef readonly Index index
    cdef public object walls
    cdef list bitboards, idle, node_maps

    cpdef Solver take(self, int thread=*)
    cdef Solver _new_solver(self, int thread)
    cpdef give_back(self, Solver solver)
    cdef suspend(self, Solver solver)
    cdef resume(self, Solver solver)
    cdef find(self, object start, object goal, SearchConfig config)
    cdef bint _finds_without_labels(self, Solver solver, int start, object goal, SearchConfig config) except -1
    cpdef check_suits(self, SearchConfig config)
    cpdef path_along(self, list nodes, object cost=*)
    cpdef long long version(self, QueryFilter filter)
    cpdef set_index(self, Index index)
    cpdef precompute_jumps(self, bint is_wanted)
