cimport cython

from pathkit.grid.table cimport CellTable
from pathkit.routing.jps cimport precompute
from pathkit.routing.paths cimport results
from pathkit.routing.landmarks.index cimport Landmarks
from pathkit.routing.jps.bitboards cimport Bitboards
from pathkit.routing.engine.solver cimport Query
from pathkit.routing.components.reachability cimport Reachability
from pathkit.search.tree cimport Tree
from pathkit.geometry.line_of_sight cimport LineOfSight

@cython.final
cdef class Router:
    cdef CellTable table
    cdef Bitboards lanes
    cdef Landmarks landmarks
    cdef object movement, acquire, release
    cdef dict plans
    cdef list idle, crew, indexes
    cdef public object walls
    cdef readonly Reachability reach
    cdef readonly LineOfSight sight
    cdef readonly object default_plan

    cpdef find(self, object start, object goal, object plan)
    cdef bint _tries_luck(self, Query query, int start, object goal, object plan) except -1
    cpdef routine_goals(self, int[::1] starts, object goals, object plan)
    cpdef path_along(self, list nodes, object cost=*)
    cpdef plan_for(self, tuple names, tuple values)
    cpdef adopt_landmarks(self, Landmarks landmarks)
    cpdef mend_landmarks(self)
    cpdef rehearse(self, bint is_wanted)
    cpdef Query take_query(self)
    cpdef recycle(self, Query query)
    cpdef pause(self, Query query)
    cpdef resume(self, Query query)
    cpdef list worker_queries(self, int count)
    cdef Query _new_query(self, Bitboards lanes)
    cdef Bitboards _new_lanes(self)
