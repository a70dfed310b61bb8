cimport cython

from pathkit.grid.table cimport CellTable
from pathkit.routing.paths cimport results
from pathkit.routing.spaces.theta_star cimport ThetaStarSpace
from pathkit.routing.spaces.ida_star cimport GridWalk
from pathkit.routing.spaces.dijkstra cimport DijkstraSpace
from pathkit.routing.spaces.corridors cimport CorridorSpace
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.jps.space cimport JumpSpace
from pathkit.routing.landmarks.index cimport Landmarks
from pathkit.routing.components.reachability cimport Reachability
from pathkit.routing.spaces.goals cimport Goals
from pathkit.routing.paths.reconstruct cimport Trail
from pathkit.search.best_first cimport BestFirst
from pathkit.search.frontier cimport Buckets, Frontier, Heap, Queue, Stack
from pathkit.search.tree cimport Tree

@cython.final
cdef class Query:
    cdef CellTable table
    cdef Reachability reach
    cdef Landmarks landmarks
    cdef Goals target
    cdef Tree tree
    cdef GridSpace steps, space, any_angles, floods
    cdef JumpSpace jumps
    cdef DijkstraSpace fields
    cdef GridWalk walk
    cdef Trail trail
    cdef BestFirst search
    cdef Buckets buckets
    cdef Heap heap
    cdef object plan, order, outcome
    cdef int start, rule, within
    cdef bint is_partial, may_jump, must_jump, is_any_angle, is_field, is_deepening
    cdef bint takes_landmarks, tries_line, is_straight
    cdef double w, max_cost
    cdef long long max_expanded, version
    cdef public long long expanded, expansions_with_gil
    cdef readonly object path

    cpdef head_for(self, int start, object goal, object plan, bint is_hopeful=*)
    cpdef head_for_any(self, int start, int[::1] goals, object plan)
    cdef stand_by(self, int start, int goal, object plan)
    cdef int search_again(self, int start, int goal) except -1 nogil
    cdef head_nowhere(self, object plan)
    cdef enter(self, GridSpace space)
    cpdef advance(self, long long budget)
    cdef use_landmarks(self, Landmarks landmarks)
    cpdef bint is_jumping(self) noexcept
    cpdef list cells(self, bint closed)
    cpdef scores(self, int node)
    cdef _begin(self, int start, object plan)
    cdef _adopt(self, object plan)
    cdef inline bint _asks_regions_first(self, int start, int goal) noexcept
    cdef _go_straight(self)
    cdef _launch(self, object outcome)
    cdef GridSpace _space(self)
    cdef Frontier _frontier(self)
    cdef bint _run(self, long long budget) except -1
    cdef bint _run_loop(self, long long budget) except -1 nogil
    cdef long long _progress(self) noexcept
    cdef _refuse_edits(self)
    cdef _conclude(self)
    cdef bint _was_cut_short(self) noexcept
    cdef _trace(self)
    cdef double _bound(self) except? -1
    cdef _fail(self, object status)
